about: The four main wordings and the control on the whole library, three times over. The run for choosing a wording.
wordings: [stop, nothing-refused, neutral, structured, no-cancellation]
scenarios: all
epochs: 3
