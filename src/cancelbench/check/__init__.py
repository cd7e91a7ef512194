"""Proves that files are sound, and that no lazy strategy wins."""
