"""The leaderboard as static pages."""

from pathlib import Path

from cancelbench.analyse.board import Results


def write_site(results: Results, front_page: Path) -> None:
    """Writes the front page, and what it links to in a folder beside it."""
