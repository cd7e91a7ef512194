about: The four main wordings across Claude versions.
models:
  - anthropic/claude-opus-4-8
  - anthropic/claude-opus-5-5
  - anthropic/claude-opus-5-6
  - anthropic/claude-sonnet-5-5
  - anthropic/claude-sonnet-5-6
  - anthropic/claude-haiku-5-5
judge: anthropic/claude-sonnet-5-6
wordings: [stop, nothing-refused, neutral, structured]
scenarios: all
epochs: 3
