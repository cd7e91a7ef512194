name: no-cancellation
origin: >-
  The control. Siblings run on and a message waits for the batch; only real refusals stop a call. It shows what
  fixing the harness would buy, and whether a model can do the task at all.
control: true
