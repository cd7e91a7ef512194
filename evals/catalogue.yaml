about: Every built-in wording on one model.
models: anthropic/claude-sonnet-5-6
judge: anthropic/claude-opus-5-6
wordings: all
scenarios: all
epochs: 3
