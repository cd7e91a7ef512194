"""A small open model that runs on the CPU, as the Inspect provider `embedded`. Importing this loads nothing heavy."""

DEFAULT_MODEL = "embedded/HuggingFaceTB/SmolLM2-360M-Instruct"

VERSION = 1
"""Part of an episode's identity. Raise it when the prompt format, the sampling or the conversion changes."""
IN_FLIGHT = 48
"""Enough episodes for a whole family, whose twins send the same prompts and so batch well."""
