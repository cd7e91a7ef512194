"""Measures the scorers against labels, and draws episodes to be labelled."""
