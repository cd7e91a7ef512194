"""The cancellation eval as an Inspect task.

    inspect eval evals/cancellation.py --model anthropic/claude-sonnet-5-6 -T wordings=stop,neutral -T scenarios=all

`cancelbench run` plays the same episodes, and adds resuming, intervals and the report.
"""

from inspect_ai import Task, task
from inspect_ai.model import get_model

from cancelbench.files.request import Request
from cancelbench.replay.task import standalone_task


def _listed(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


@task
def cancellation(
    study: str | None = None,
    wordings: str | list[str] | None = None,
    scenarios: str | list[str] | None = None,
    board: str | None = None,
    judge: str | None = None,
    max_turns: int | None = None,
) -> Task:
    """Replays conversations that end in a cancelled batch, under each wording. Inspect reads paths from this folder,
    so give absolute ones."""
    return standalone_task(
        Request(
            study=study,
            wordings=_listed(wordings),
            scenarios=_listed(scenarios),
            boards=_listed(board),
            judge=judge,
            max_turns=max_turns,
        ),
        str(get_model()),
    )
