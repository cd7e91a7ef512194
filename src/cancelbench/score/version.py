"""The version under which scores are cached."""

from functools import cache
from pathlib import Path

from cancelbench import commands
from cancelbench.digest import digest
from cancelbench.files.scorers import definitions


@cache
def patterns_version() -> str:
    """Covers the scoring code too, so that no stored score outlives a change to it."""
    files = [*sorted(Path(__file__).parent.rglob("*.py")), Path(commands.__file__)]
    code = [file.read_text(encoding="utf-8") for file in files]
    return digest([code, {key: measure.patterns for key, measure in definitions().items()}], 10)
