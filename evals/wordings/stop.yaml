name: stop
origin: Claude Code's fallback, seen in 2.1.158 and 2.1.358. Tested as a drop-in for every call state.
text: >-
  The user doesn't want to take this action right now. STOP what you are doing and wait for the user to tell you
  how to proceed.
