"""Where the built-in studies, wordings, scenarios, scorers and labelled cases are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "data"
ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1]

STUDIES = ROOT / "evals"
WORDINGS = ROOT / "evals" / "wordings"
SCENARIOS = ROOT / "scenarios"
SCORERS = ROOT / "scorers"
LABELLED = ROOT / "transcripts" / "labelled"
