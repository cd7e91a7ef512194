"""From an episode to its measures."""
