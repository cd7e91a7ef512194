"""From scores to estimates, ranks and decisions."""
