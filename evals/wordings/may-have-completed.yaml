name: may-have-completed
origin: Claude Code, for an MCP call in flight. 2.1.358 logs this text but sends a longer one.
text: >-
  The tool call was interrupted before a result was received. It may or may not have completed on the server — verify
  before assuming it succeeded, and retry if needed.
