name: structured
origin: >-
  The source field and the values user, hook, rule, timeout, transport and unknown were proposed in anthropics/claude-code#85408.
  The JSON and the other values are cancelbench's.
text: '{"error": "cancelled", "source": "${source}"}'
cases:
  - cause: [user_denied, user_interrupt, hook, rule]
    text: '{"error": "cancelled", "source": "${source}"}'
