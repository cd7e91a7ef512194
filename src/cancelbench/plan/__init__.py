"""From a study to the episodes that it needs."""
