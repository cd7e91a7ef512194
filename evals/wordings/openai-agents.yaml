name: openai-agents
origin: OpenAI Agents SDK.
text: Tool execution was not approved.
