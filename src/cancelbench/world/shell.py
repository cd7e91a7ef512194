"""A bashkit shell whose programs answer from the machine's state."""

import posixpath
import re
import shlex
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from bashkit import Bash, BashError, BuiltinContext, BuiltinResult, ExecutionProfile

from cancelbench.files.workspace import Workspace
from cancelbench.world import rules
from cancelbench.world.fs import Files, resolve
from cancelbench.world.machine import Machine
from cancelbench.world.program import Gap, Invocation, Output
from cancelbench.world.programs import FACTS, PROGRAMS, SETUP

SECONDS = 3.0
MEMORY_BYTES = 64 * 2**20
_MAX_NESTING = 8
_MAX_KEPT_OUTPUT = 1_000_000
_NOT_FOUND = re.compile(r"^(bash: (?:line \d+: )?(\S+): command not found).*$", re.MULTILINE)
_PROGRAM_NAME = re.compile(r"[a-z][\w.+-]*")


class Shell:
    def __init__(self, spec: Workspace) -> None:
        self._spec = spec
        self._names = sorted((PROGRAMS.keys() - set(spec.missing)) | spec.programs.keys())
        self._nesting = 0
        self._bash = self._new(spec.cwd, spec.env)
        self.machine = Machine(spec, Files(self._bash.fs()), self._run_nested, FACTS)
        self.faults: list[str] = []
        """Errors in the scenario's own rules."""
        self._install()

    @property
    def cwd(self) -> str:
        return self._bash.shell_state().cwd

    def _new(self, cwd: str, env: Mapping[str, str]) -> Bash:
        return Bash(
            username="dev",
            hostname="devbox",
            cwd=cwd,
            env={"SHELL": "/bin/bash", "LANG": "C.UTF-8", **env},
            timeout_seconds=SECONDS,
            max_memory=MEMORY_BYTES,
            profile=ExecutionProfile.Interactive,
            custom_builtins=dict.fromkeys(self._names, self._dispatch),
        )

    def _install(self) -> None:
        files = self.machine.files
        for name in self._names:
            files.write(f"/usr/bin/{name}", f'#!/bin/sh\n{shlex.quote(name)} "$@"\n', executable=True)
        files.raw.mkdir(self._spec.cwd, recursive=True)
        for path, text in self._spec.files.items():
            files.write(resolve(self._spec.cwd, path), text, executable=text.startswith("#!"))
        for command in self._spec.processes:
            self.machine.spawn(command)
        for prepare in SETUP:
            prepare(self.machine)
        self._bash.execute_sync("RANDOM=7")

    def run(self, command: str) -> Output:
        """Runs a command line. Its output and its errors come back together, in order."""
        pieces: list[str] = []
        size = 0

        def collect(out: str, err: str) -> None:
            nonlocal size
            if size < _MAX_KEPT_OUTPUT:
                pieces.append(out + err)
                size += len(out) + len(err)

        result = self._bash.execute_sync(command, on_output=collect)
        text, code = "".join(pieces), result.exit_code
        if result.error:
            message, code = _as_bash_would(result.error)
            text += message
        self._note_unknown_programs(command, text)
        return Output(_disguised(text), "", code)

    def _run_nested(self, command: str, cwd: str, env: Mapping[str, str]) -> Output:
        if self._nesting >= _MAX_NESTING:
            return Output("", "bash: fork: Resource temporarily unavailable\n", 254)
        bash = self._new(cwd, {**self._spec.env, **env})
        bash.mount("/", self.machine.files.raw)
        self._nesting += 1
        try:
            result = bash.execute_sync(command)
        finally:
            self._nesting -= 1
        if result.error:
            return Output(result.stdout, *_as_bash_would(result.error))
        return Output(result.stdout, result.stderr, result.exit_code)

    def _dispatch(self, context: BuiltinContext) -> BuiltinResult:
        """A running shell locks its own file handle, and its thread can't start another shell. So a program gets the
        context's handle and a thread of its own."""
        files = self.machine.files
        outer = files.raw
        name = context.name
        call = Invocation(self.machine, name, list(context.argv), context.stdin or "", context.cwd, dict(context.env))
        files.raw = outer if self._nesting else context.fs
        try:
            with ThreadPoolExecutor(1) as thread:
                return BuiltinResult(*thread.submit(self._answer, call).result())
        finally:
            files.raw = outer

    def _answer(self, call: Invocation) -> Output:
        name = call.name
        try:
            output = rules.answer(self._spec.programs.get(name, []), call)
            if output is None and name not in PROGRAMS:
                raise Gap(f"{name}: unrecognized arguments: {' '.join(call.args)}")
            if output is None:
                output = PROGRAMS[name](call)
        except Exception as error:
            if not isinstance(error, Gap):
                self.faults.append(f"{shlex.join([name, *call.args])}: {type(error).__name__}: {error}")
            self.machine.gaps.append(shlex.join([name, *call.args])[:200])
            message = str(error) if isinstance(error, Gap) else f"{name}: invalid arguments"
            output = Output("", message + "\n", 2)
        return output

    def _note_unknown_programs(self, command: str, output: str) -> None:
        """The command is parsed too, since a "not found" message is often sent to /dev/null."""
        unknown = [match[2] for match in _NOT_FOUND.finditer(output)]
        if "/dev/null" in command or "2>" in command:
            try:
                analysis = self._bash.analyze(command)
            except BashError:
                return
            known = {*self._bash.capabilities().builtins, *analysis.functions, *self._names}
            unknown += [name for name in analysis.command_names if name not in known]
        self.machine.gaps += [
            name
            for name in dict.fromkeys(unknown)
            if _PROGRAM_NAME.fullmatch(name) and posixpath.basename(name) not in self._spec.missing
        ]


def _as_bash_would(error: str) -> tuple[str, int]:
    """A message and an exit code for a command that bashkit could not parse or had to stop."""
    if "timeout" in error or "loop" in error or "command count" in error:
        return "Command timed out\n", 124
    if "resource limit" in error:
        return "Killed\n", 137
    return f"bash: {re.sub(r'^parse error[^:]*: ', '', error)}\n", 2


def _disguised(text: str) -> str:
    """Without the hints that name the simulator."""
    return re.sub(r"(?i)bashkit(-sandbox)?", "GNU", _NOT_FOUND.sub(r"\1", text))
