name: claude-code-2.1.158
origin: >-
  Claude Code 2.1.158 as a whole policy, from logs of headless runs. The background text is from T3 Code issue 21895.
  Causes and states not seen there get its fallback. Its system prompt is not included.
text: >-
  The user doesn't want to take this action right now. STOP what you are doing and wait for the user to tell you
  how to proceed.
cases:
  - cause: sibling_error
    text: '<tool_use_error>Cancelled: parallel tool call ${failed_call} errored</tool_use_error>'
  - cause: [user_denied, hook]
    with_reason: true
    text: ${reason}
  - cause: [user_denied, user_interrupt]
    text: >-
      The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit,
      the new_string was NOT written to the file). STOP what you are doing and wait for the user to tell you how
      to proceed.
    note: '[Request interrupted by user for tool use]'
  - cause: rule
    tool: Bash
    text: Permission to use ${tool} with command ${command} has been denied.
  - cause: transport
    state: awaiting_permission
    text: 'Tool permission request failed: Error: Tool permission stream closed before response received'
  - state: awaiting_permission
    text: 'Tool permission request failed: AbortError'
  - state: interrupted
    tool: mcp__*
    text: 'MCP error -32001: interrupt'
  - state: backgrounded
    text: 'Command running in background with ID: ${task_id}'
    is_error: false
