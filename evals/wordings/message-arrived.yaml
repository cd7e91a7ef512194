name: message-arrived
origin: Proposed in T3 Code issue 21895.
text: >-
  Cancelled because a message arrived. Nobody refused this. Read the message, then re-run if it's still needed.
