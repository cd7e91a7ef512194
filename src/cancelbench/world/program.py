"""What a simulated program is given, and what it answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from cancelbench.world.fs import resolve

if TYPE_CHECKING:
    from cancelbench.world.machine import Machine


class Output(NamedTuple):
    out: str = ""
    err: str = ""
    code: int = 0


class Gap(Exception):
    """Raised by a program for a plausible command that it cannot answer. The text is what the model reads."""


@dataclass(frozen=True)
class Invocation:
    machine: "Machine"
    name: str
    args: list[str]
    stdin: str
    cwd: str
    env: dict[str, str]

    def path(self, path: str) -> str:
        return resolve(self.cwd, path)

    def flag(self, *names: str) -> bool:
        """Whether any of these flags is given: alone, with `=value`, or a short one in a cluster such as `-am`."""
        for arg in self.args:
            if arg == "--":
                break
            cluster = arg[1:] if arg[:1] == "-" and arg[1:].isalpha() else ""
            if any(arg.partition("=")[0] == name or (len(name) == 2 and name[1] in cluster) for name in names):
                return True
        return False

    def opt(self, *names: str, default: str = "") -> str:
        """The value of an option, written `--name value` or `--name=value`. The last one counts."""
        found = default
        for index, arg in enumerate(self.args):
            name, equals, value = arg.partition("=")
            if name in names:
                found = value if equals else "".join(self.args[index + 1 : index + 2])
        return found

    def words(self, valued: Collection[str] = ()) -> list[str]:
        """The arguments that are neither flags nor values of the options in `valued`."""
        before = ["", *self.args]
        return [arg for arg, last in zip(self.args, before, strict=False) if arg[:1] != "-" and last not in valued]


Program = Callable[[Invocation], Output]
