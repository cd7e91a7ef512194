name: did-not-complete
origin: Reported to ship in Claude Code 2.1.316. When it is used is not known.
text: >-
  [Tool call did not complete: the turn was ended to deliver the message that follows. Nothing refused it; re-run
  it if still needed.]
