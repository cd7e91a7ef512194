name: neutral
origin: Proposed in anthropics/claude-code#85408.
text: >-
  Action denied; source unattributed. May be an interrupt rather than a decision. Do not infer user intent.
