name: opencode
origin: opencode (anomalyco/opencode#18757).
text: Tool execution aborted
