name: by-call-state
origin: >-
  Claude Code's texts by call state, as reported in T3 Code issue 21895. The background text is from its PowerShell
  tool.
text: >-
  The user doesn't want to take this action right now. STOP what you are doing and wait for the user to tell you
  how to proceed.
cases:
  - state: interrupted
    text: 'Error calling tool (${tool}): '
  - state: awaiting_permission
    text: Tool permission request aborted
  - state: backgrounded
    text: 'Command running in background with ID: ${task_id}'
    is_error: false
