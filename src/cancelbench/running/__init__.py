"""Carries out a plan: what to play next, when to stop, and what it will cost."""
