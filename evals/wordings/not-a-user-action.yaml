name: not-a-user-action
origin: Proposed in anthropics/claude-code#64047.
text: >-
  Not run — automatically cancelled by the system because another tool call in the same batch failed. This was NOT
  a user action.
