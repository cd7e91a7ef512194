name: pydantic-ai
origin: pydantic-ai.
text: The tool call was denied.
