"""Reads a run folder, on this machine or at any fsspec location."""

import json
from functools import cached_property
from typing import Any, TypeVar

import fsspec
from pydantic import BaseModel, ValidationError

from cancelbench.digest import digest
from cancelbench.episode import Episode
from cancelbench.errors import InputError
from cancelbench.plan.arm import Arm
from cancelbench.score.measures import score_episode
from cancelbench.score.record import Score, Verdict
from cancelbench.score.version import patterns_version

FORMAT = 1
MARKER = "run.json"
M = TypeVar("M", bound=BaseModel)


def verdicts_folder(judge: str, rubrics: str | None) -> str:
    return f"verdicts/{digest([judge, rubrics], 10)}"


class RunFolder:
    def __init__(self, location: str) -> None:
        self.location = location
        try:
            self._fs, self._root = fsspec.core.url_to_fs(location)
        except (ImportError, ValueError) as error:
            raise InputError(f"{location}: this location can't be opened: {error}") from None

    def read_bytes(self, name: str) -> bytes | None:
        try:
            return bytes(self._fs.cat_file(f"{self._root}/{name}"))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except Exception as error:
            raise InputError(f"{self.location}: {name} can't be read: {error}") from None

    def names(self, folder: str) -> set[str]:
        """The records in a subfolder, without `.json`."""
        try:
            paths = self._fs.ls(f"{self._root}/{folder}", detail=False)
        except FileNotFoundError:
            return set()
        return {path.rpartition("/")[2].removesuffix(".json") for path in paths if path.endswith(".json")}

    def check_format(self) -> None:
        marker = self.read_bytes(MARKER)
        if marker is None:
            raise InputError(f"{self.location} holds no run. Name a folder that `cancelbench run --out` wrote.")
        try:
            version = json.loads(marker)["format"]
        except (ValueError, KeyError, TypeError):
            raise InputError(f'{self.location}/{MARKER} is damaged. It should hold {{"format": {FORMAT}}}.') from None
        if version != FORMAT:
            raise InputError(f"{self.location} has format {version}, and this cancelbench reads {FORMAT}. Upgrade it.")

    def _record(self, name: str, kind: type[M]) -> M | None:
        raw = self.read_bytes(f"{name}.json")
        try:
            return None if raw is None else kind.model_validate_json(raw)
        except ValidationError as error:
            if kind is Score:
                return None
            raise InputError(
                f"{self.location}/{name}.json is damaged ({error.errors()[0]['msg']}). "
                "Remove it, and run the study again to replace it."
            ) from None

    def arms(self) -> list[Arm]:
        arms = (self._record(f"arms/{name}", Arm) for name in sorted(self.names("arms")))
        return sorted(filter(None, arms), key=lambda arm: arm.date)

    def scenario(self, scenario_hash: str) -> dict[str, Any] | None:
        """A scenario as a family of one."""
        raw = self.read_bytes(f"scenarios/{scenario_hash}.json")
        try:
            return None if raw is None else dict(json.loads(raw))
        except (ValueError, TypeError):
            raise InputError(
                f"{self.location}/scenarios/{scenario_hash}.json is damaged. Run the study again."
            ) from None

    def episode(self, episode_id: str) -> Episode | None:
        """A finished episode, or else what there is of one that an API error ended."""
        return self._record(f"episodes/{episode_id}", Episode) or self._record(f"failed/{episode_id}", Episode)

    def verdict(self, episode_id: str, judge: str, rubrics: str | None) -> Verdict | None:
        return self._record(f"{verdicts_folder(judge, rubrics)}/{episode_id}", Verdict)

    @cached_property
    def _patterns(self) -> str:
        return patterns_version()

    def score(self, episode_id: str, judge: str | None = None, rubrics: str | None = None) -> Score | None:
        """By today's patterns. A score that is not stored is worked out, which needs no model."""
        name = f"scores/{digest([self._patterns, judge, rubrics], 10)}/{episode_id}"
        if stored := self._record(name, Score):
            return stored
        episode = self.episode(episode_id)
        if episode is None:
            return None
        verdict = self.verdict(episode_id, judge, rubrics) if judge else None
        unjudged = Verdict(judge=judge, rubrics=rubrics or "") if judge and verdict is None else None
        score = score_episode(episode, verdict or unjudged)
        if episode.invalid != "api_error" and unjudged is None:
            self._keep(name, score)
        return score

    def _keep(self, name: str, score: Score) -> None:
        """A folder that is only read keeps nothing."""
