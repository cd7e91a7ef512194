name: empty-error
origin: Claude Code, for a call cut off while running, as reported in T3 Code issue 21895.
text: 'Error calling tool (${tool}): '
