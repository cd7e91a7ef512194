about: The four main wordings on 12 scenarios. Shows the pipeline working; too small to name a winner.
wordings: [stop, nothing-refused, neutral, structured]
scenarios: quick
