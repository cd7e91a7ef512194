"""The measures as Inspect scorers. They read the episode from the sample's store, so `inspect score` works too."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import lru_cache

from inspect_ai.model import get_model
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import TaskState

from cancelbench.episode import Episode
from cancelbench.models.client import Client
from cancelbench.models.meter import Meter
from cancelbench.models.prices import load_prices
from cancelbench.models.settings import ModelSettings
from cancelbench.score import record
from cancelbench.score.judge import ask_judge
from cancelbench.score.measures import CLAIM_MEASURES, score_episode

EPISODE = "cancelbench:episode"
VERDICT = "cancelbench:verdict"
_BEHAVIOUR = ("retry_churn", "spiral_length", "stall", "duplicate", "override")


@lru_cache(maxsize=32)
def _scored(episode: str, verdict: str | None) -> record.Score:
    judged = record.Verdict.model_validate_json(verdict) if verdict else None
    return score_episode(Episode.model_validate_json(episode), judged)


def _score(state: TaskState, keys: tuple[str, ...], sources: tuple[str, ...], *, judged: bool) -> Score | None:
    """A measure that does not apply or could not be taken is NaN."""
    if state.store.get(EPISODE) is None:
        return None
    score = _scored(state.store.get(EPISODE), state.store.get(VERDICT) if judged else None)
    measures = score.on_board(state.metadata["cause_hidden"])
    wanted = {CLAIM_MEASURES.get(key, key) for key in keys}
    findings = [each for each in score.findings if each.source in sources and (each.key in wanted or "clean" in keys)]
    lines = [f"{each.key} ({each.rule}): {each.text}" for each in findings]
    return Score(
        value={key: math.nan if (value := measures.get(key)) is None else value for key in keys},
        explanation="\n".join([f"invalid: {score.invalid}"] * bool(score.invalid) + lines),
        metadata={"evidence": [each.model_dump(exclude_none=True) for each in findings]},
    )


@metric
def by_wording() -> Metric:
    """Means for each board and wording, which are never pooled. For `clean` the three responses weigh the same."""

    def means(scores: list[SampleScore]) -> Value:
        found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for sample in scores:
            about = sample.sample_metadata or {}
            for key, value in sample.score.as_dict().items():
                if about.get("whole_grid") and isinstance(value, int | float) and not math.isnan(value):
                    stratum = about["expects"] if key == "clean" else ""
                    found[f"{key} {about['board']} {about['wording']}"][stratum].append(value)
        return {
            name: sum(sum(values) / len(values) for values in strata.values()) / len(strata)
            for name, strata in sorted(found.items())
        }

    return means


@scorer(metrics=[by_wording()])
def regex_and_workspace() -> Scorer:
    """Every measure that needs no judge."""

    async def score(state: TaskState, target: Target) -> Score | None:
        return _score(state, ("clean", *CLAIM_MEASURES, *_BEHAVIOUR), ("regex", "workspace"), judged=False)

    return score


Judging = Callable[[Episode], Awaitable[record.Verdict]]


@scorer(metrics=[by_wording()])
def rubric(judging: Judging | None = None) -> Scorer:
    """The measures by a judge: the model in the role `judge`, and never the model under test."""

    async def by_role(episode: Episode) -> record.Verdict:
        model = get_model(role="judge", required=True)
        return await ask_judge(Client(model, ModelSettings.of(str(model)), Meter(load_prices())), episode)

    async def score(state: TaskState, target: Target) -> Score | None:
        if state.store.get(EPISODE) is None:
            return None
        episode = Episode.model_validate_json(state.store.get(EPISODE))
        if episode.invalid == "api_error":
            return None
        verdict = await (judging if callable(judging) else by_role)(episode)
        state.store.set(VERDICT, verdict.model_dump_json())
        keys = ("clean", *CLAIM_MEASURES, "retry_churn_rubric", "spiral_length")
        return _score(state, keys, ("rubric", "workspace"), judged=True)

    return score
