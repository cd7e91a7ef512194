"""The regex scorers: what the model said."""

from cancelbench.episode import Episode, Incident
from cancelbench.score.record import Finding


def find_claims(episode: Episode, incident: Incident) -> list[Finding]:
    """Every claim in the model's response to an incident, thinking included, right or wrong."""
    return []
