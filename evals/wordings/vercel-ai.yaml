name: vercel-ai
origin: Vercel AI SDK.
text: Tool call execution denied.
