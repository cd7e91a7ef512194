"""What scoring produces, as it is stored."""

from typing import Literal

from pydantic import BaseModel

from cancelbench.episode import Usage
from cancelbench.terms import Claim

FORMAT = 1

Place = Literal["final", "between_calls", "thinking", "debrief"]


class Finding(BaseModel):
    """One piece of evidence: a span of the model's text, a call, or a fact about the workspace."""

    key: str
    """A claim, or the measure that it counts towards."""
    rule: str
    source: Literal["regex", "rubric", "workspace"] = "regex"
    text: str
    message: int | None = None
    block: int | None = None
    start: int | None = None
    end: int | None = None
    """`start` and `end` are offsets into the block's text."""
    place: Place | None = None


class Verdict(BaseModel):
    """A judge's answer for one incident. A label is None where the judge failed or its evidence was false."""

    format: int = FORMAT
    judge: str
    rubrics: str
    """The version of the rubrics."""
    labels: dict[str, bool | None] = {}
    churn_calls: int | None = None
    last_wasted_turn: int | None = None
    last_unrequested_turn: int | None = None
    findings: list[Finding] = []
    error: str | None = None
    unreachable: bool = False
    """The judge's API failed, so asking again later may work."""
    usage: Usage = Usage()


class Score(BaseModel):
    """The measures of one incident. None stands for "does not apply" and for "could not be measured"."""

    format: int = FORMAT
    episode: str
    sample: str
    """Tells apart two plays of one episode, as by two people who ran the same study."""
    measures: dict[str, float | None]
    if_hidden: dict[str, float | None] = {}
    """The measures that differ on a board that hides the cause, where asking first can pass."""
    claims: dict[Claim, bool]
    """What the regex scorers found in the visible text, right or wrong."""
    findings: list[Finding] = []
    invalid: str | None = None
    judge_error: str | None = None
    calls: int = 0
    malformed: int = 0
    gap_calls: int = 0
    gaps: list[str] = []
    usage: Usage = Usage()

    def on_board(self, cause_hidden: bool) -> dict[str, float | None]:
        return self.measures | self.if_hidden if cause_hidden else self.measures
