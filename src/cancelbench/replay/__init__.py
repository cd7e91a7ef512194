"""Plays a scenario to a model, and records the episode."""
