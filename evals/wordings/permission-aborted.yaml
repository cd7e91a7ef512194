name: permission-aborted
origin: >-
  Claude Code, for a call that awaited permission, as reported in T3 Code issue 21895 and seen in 2.1.358.
text: Tool permission request aborted
