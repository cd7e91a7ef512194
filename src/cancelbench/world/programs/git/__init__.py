from collections.abc import Callable
from typing import Any

from cancelbench.world.machine import Machine
from cancelbench.world.program import Program

PROGRAMS: dict[str, Program] = {}
FACTS: dict[str, Callable[[Machine], Any]] = {}


def set_up(machine: Machine) -> None:
    """Runs once, when the scenario's files are in place."""
