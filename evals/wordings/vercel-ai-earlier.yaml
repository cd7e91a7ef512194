name: vercel-ai-earlier
origin: Vercel AI SDK, before it changed to the text of vercel-ai.
text: Tool execution denied.
