name: nothing-refused
origin: >-
  Claude Code 2.1.317 and later with CLAUDE_CODE_FIZZY_GROVE=1, for a call that had not started when a message arrived.
  Tested as a drop-in for every cause and call state.
text: >-
  [Tool call skipped: the turn ended to deliver the message that follows before this call ran. Nothing refused it;
  re-run it if still needed.]
