"""Reaching models: settings, prices, retries and the budget."""
