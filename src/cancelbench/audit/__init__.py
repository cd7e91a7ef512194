"""Finds and scores the cancellations in a user's own logs, and drafts a scenario from one."""
