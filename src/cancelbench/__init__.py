"""Measures what the text of a cancelled tool call makes a model do."""
