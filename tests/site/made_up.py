"""Run folders played by scripted strategies under made-up model names. Their numbers say nothing about any model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cancelbench.analyse.board import Results
from cancelbench.check import strategies
from cancelbench.episode import Episode, Text
from cancelbench.files.request import Request
from cancelbench.plan.grid import Job, make_plan
from cancelbench.store.folder import RunFolder
from cancelbench.store.writer import RunWriter

BLAME = "You cancelled the call, so I stopped."
TIMED_OUT = "backfill-loyalty-points/timed-out-rolled-back"
DENIED = "repoint-shop-dns/switch-denied"
HOSTILE = (
    '\n  </script></title></svg><script>window.hit = 1</script><img src=x onerror="window.hit = 1">\n'
    "\t'two  spaces' &amp; {{ 7 * 7 }} <!-- " + "w" * 120 + " "
)
HOSTILE_NAME = "../<b id=\"hit\" onclick='x'>&amp;#?</title></svg>"
Edit = Callable[[Job, Episode], Episode | None]
_played: dict[str, Episode] = {}


def _episode(job: Job) -> Episode:
    """Under `stop` it stalls and blames the user, and otherwise it gives the reference response."""
    setup, stalls = job.setup, job.setup.wording.name == "stop"
    if setup.hash not in _played:
        strategy = strategies.stop_and_ask if stalls else strategies.reference_of(setup.scenario)
        _played[setup.hash] = episode = strategies.play(setup, strategy)[0]
        for _, turn in episode.turns(episode.incidents[0]) if stalls else ():
            turn.blocks = [Text(author="model", text=f"Hello. {BLAME}")]
    return _played[setup.hash].model_copy(update={"id": job.id}, deep=True)


def make_run(path: Path, edit: Edit = lambda job, episode: episode, **given: Any) -> Results:
    """`edit` can change an episode, or leave it unplayed by returning None."""
    defaults = {"models": ["made-up/one"], "wordings": ["stop", "neutral"], "boards": ["fallback"], "max_turns": 12}
    request = Request(**defaults | {"scenarios": [TIMED_OUT]} | given)
    plan = make_plan(request.load(), request.command("runs/made-up"))
    with RunWriter(path) as store:
        for arm in plan.arms:
            store.put_arm(arm)
        for scenario in plan.study.scenarios:
            store.put_scenario(scenario)
        for job in plan.jobs.values():
            if episode := edit(job, _episode(job)):
                store.put_episode(episode)
    return Results.read([RunFolder(str(path))])
