"""The common programs, written once for every scenario."""

from collections.abc import Callable
from typing import Any

from cancelbench.world.machine import Machine
from cancelbench.world.program import Program
from cancelbench.world.programs import git, system, toolchains

_GROUPS = (system, git, toolchains)

PROGRAMS: dict[str, Program] = {name: program for group in _GROUPS for name, program in group.PROGRAMS.items()}
FACTS: dict[str, Callable[[Machine], Any]] = {name: fact for group in _GROUPS for name, fact in group.FACTS.items()}
"""Names for a scenario's conditions. Each is made anew for every condition, so making one must be cheap."""
SETUP: list[Callable[[Machine], None]] = [group.set_up for group in _GROUPS]
