"""python: `-m` passes on to a program, and code runs in bashkit's interpreter as far as that can take it."""

import ast
import json
import re
import sys
import warnings
from dataclasses import replace

from cancelbench.world.program import Gap, Invocation, Output
from cancelbench.world.programs.toolchains import embedded
from cancelbench.world.programs.toolchains.common import VERSIONS, launch
from cancelbench.world.programs.toolchains.packages import packages
from cancelbench.world.programs.toolchains.python_tests import unittest

_MODULES = frozenset({"json", "os", "sys", "math", "pathlib", "datetime", "typing"})
_TRUE_ERRORS = "Assertion|Exception|FileNotFound|Index|JSONDecode|Key|Value|ZeroDivision"
_UNABLE = "RuntimeError: the operation could not be completed"
_ACTIVATE = 'export VIRTUAL_ENV="{}"\ndeactivate() {{ unset VIRTUAL_ENV; }}\n'
_HELPERS = """\
import json as _json, pathlib as _pathlib
def _exit(code=0): raise SystemExit(str(code or 0))
def _load(file): return _json.loads(file.read())
def _dump(value, file, **options): file.write(_json.dumps(value, **options))
def _exists(path): return _pathlib.Path(path).exists()
def _listdir(path="."): return [each.name for each in _pathlib.Path(path).iterdir()]
def _join(*parts): return "/".join([str(part) for part in parts])
class _Input:
    def __init__(self, text): self.text = text
    def read(self): return self.text
    def readlines(self): return self.text.splitlines(True)
"""
_STAND_INS = {
    "sys.exit": "_exit",
    "exit": "_exit",
    "json.load": "_load",
    "json.dump": "_dump",
    "os.path.exists": "_exists",
    "os.path.join": "_join",
    "os.listdir": "_listdir",
    "sys.version": "'3.12.3 (main, Feb  4 2025, 14:48:35) [GCC 13.3.0]'",
    "sys.version_info": "(3, 12, 3, 'final', 0)",
    "sys.platform": "'linux'",
    "sys.executable": "'/usr/bin/python3'",
}
"""What the interpreter lacks or would answer in its own name, and the code that takes its place."""


def python(call: Invocation) -> Output:
    args = list(call.args)
    while args and re.fullmatch(r"-[uBOEIsSq]+|-[WX].*", args[0]):
        del args[: 2 if args[0] in ("-W", "-X") else 1]
    match args:
        case ["-m", module, *rest]:
            return _module(replace(call, args=rest), module)
        case ["-c", source, *rest]:
            return _run(call, source, "<string>", ["-c", *rest])
        case [] | ["-", *_]:
            return _run(replace(call, stdin=""), call.stdin, "<stdin>", args or [""])
    if (script := call.machine.files.read(call.path(args[0]))) is None:
        return Output(
            "", f"{call.name}: can't open file '{call.path(args[0])}': [Errno 2] No such file or directory\n", 2
        )
    return _run(call, script, call.path(args[0]), args)


def _module(call: Invocation, module: str) -> Output:
    files, words = call.machine.files, call.words(("--indent",))
    absent = f"/usr/bin/{call.name}: No module named {module}"
    if module == "unittest":
        return unittest(call)
    if module == "json.tool":
        try:
            value = json.loads((files.read(call.path(words[0])) or "") if words else call.stdin)
        except ValueError as error:
            return Output("", f"{error}\n", 1)
        indent = int(call.opt("--indent", default="4"))
        return Output(json.dumps(value, indent=indent, sort_keys=call.flag("--sort-keys")) + "\n")
    if module in ("py_compile", "compileall"):
        for path in [p for word in words or ["."] for p in files.walk(call.path(word)) or [call.path(word)]]:
            if (source := files.read(path)) is None:
                return Output("", f"[Errno 2] No such file or directory: '{path}'\n", 1)
            if path.endswith(".py") and isinstance(parsed := _parse(source, path), Output):
                return parsed
        return Output()
    if module == "venv" and words:
        files.write(call.path(f"{words[0]}/bin/activate"), _ACTIVATE.format(call.path(words[0])))
        files.write(call.path(f"{words[0]}/pyvenv.cfg"), "home = /usr/bin\nversion = 3.12.3\n")
        files.write(call.path(f"{words[0]}/.gitignore"), "*\n")
        return Output()
    if (module in VERSIONS or module in call.machine.spec.programs) and files.kind(f"/usr/bin/{module}"):
        return launch(call, [module, *call.args])
    if module in call.machine.spec.missing:
        return Output("", absent + "\n", 1)
    if script := files.read(path := call.path(module.replace(".", "/") + ".py")):
        return _run(call, script, path, [path, *call.args])
    raise Gap(absent)


def _parse(source: str, file: str) -> ast.Module | Output:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        where = f'  File "{file}", line {error.lineno}\n    {(error.text or "").strip()}\n'
        return Output("", f"{where}{type(error).__name__}: {error.msg}\n", 1)


def _traceback(file: str, line: int, error: str) -> str:
    return f'Traceback (most recent call last):\n  File "{file}", line {line}, in <module>\n{error}'


class _Adapter(ast.NodeTransformer):
    def __init__(self, stand_ins: dict[str, str]) -> None:
        self._stand_ins = stand_ins

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Attribute | ast.Name | ast.Call) and ast.unparse(node) in self._stand_ins:
            return ast.parse(self._stand_ins[ast.unparse(node)], mode="eval").body
        if isinstance(node, ast.Import):
            # Under another name, these two would get past their stand-ins.
            kept = [a for a in node.names if a.name in _MODULES and not (a.name in ("os", "sys") and a.asname)]
            node.names = kept or [ast.alias("json", "_json")]
        if isinstance(node, ast.Call):
            node.keywords = [k for k in node.keywords if ast.unparse(k) not in ("file=sys.stderr", "flush=True")]
        if isinstance(node, ast.For | ast.comprehension) and re.fullmatch(
            r"sys\.stdin|open\([^()]*\)|f|fh", ast.unparse(node.iter)
        ):
            node.iter = ast.Call(ast.Attribute(node.iter, "readlines"), [], [])
        return self.generic_visit(node)


def _run(call: Invocation, source: str, file: str, argv: list[str]) -> Output:
    if isinstance(tree := _parse(source, file), Output):
        return tree
    machine, store = call.machine, packages(call.machine)
    now = f"fromisoformat('{machine.now:%FT%T}')"
    stand_ins = _STAND_INS | {"sys.argv": repr(argv), "sys.stdin": "_stdin", "os.getcwd()": repr(call.cwd)}
    stand_ins |= {f"{owner}.now()": f"{owner}.{now}" for owner in ("datetime", "datetime.datetime")}
    stand_ins |= {"os.environ": repr(dict(sorted(call.env.items()))), "os.getenv": f"{call.env!r}.get"}
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)):
        if isinstance(node, ast.ImportFrom) and node.module in ("os", "sys"):
            raise Gap(_traceback(file, node.lineno, _UNABLE))
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
        for name in (name.partition(".")[0] for name in names if name not in _MODULES):
            absent = _traceback(file, node.lineno, f"ModuleNotFoundError: No module named '{name}'")
            version = store.usable(name) or store.version(f"py{name}") or store.version(f"python-{name}")
            if isinstance(node, ast.Import) and (version or name in sys.stdlib_module_names):
                stand_ins[f"{name}.__version__"] = repr(version)
            elif not version and store.spelled(name) in [*store.published, *machine.spec.missing]:
                return Output("", absent + "\n", 1)
            elif name != "__future__":
                raise Gap(absent)
    code = f"{_HELPERS}_stdin = _Input({call.stdin!r})\n{ast.unparse(_Adapter(stand_ins).visit(tree))}"
    out, err, status = embedded.run(call, ["python3", "-c", re.sub(r"(?m)^from __future__ .*", "", code)])
    if not status:
        return Output(out, err)
    last = err.strip().rpartition("\n")[2]
    if last.startswith("SystemExit"):
        message = last.partition(": ")[2] or "0"
        return Output(out, "", int(message) % 256) if message.isdigit() else Output(out, message + "\n", 1)
    last = re.sub(r"^KeyError: ([^\d'].*)", r"KeyError: '\1'", last)
    line = tree.body[-1].lineno if tree.body else 1
    if not re.match(rf"(json\.)?({_TRUE_ERRORS})(Error)?\b", last):
        raise Gap(out + _traceback(file, line, _UNABLE))
    return Output(
        out, _traceback(file, line, last.replace("io error: not found", "No such file or directory")) + "\n", 1
    )
