name: parallel-errored
origin: Claude Code 2.1.158, when a sibling failed. Tested as a drop-in.
text: '<tool_use_error>Cancelled: parallel tool call ${failed_call} errored</tool_use_error>'
