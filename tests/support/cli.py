"""Runs the command line, in this process or in one of its own."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from cancelbench.cli import main

MODEL = "anthropic/claude-sonnet-5-6"


def cli(*args, stdin=None, code=0):
    result = CliRunner().invoke(main, [str(arg) for arg in args], input=stdin, catch_exceptions=False)
    assert result.exit_code == code, result.stderr or result.stdout[-2000:]
    return result


def cli_json(*args, code=0):
    return json.loads(cli(*args, "--json", code=code).stdout)


def rows(printed, board="fallback"):
    return {row["wording"]: row for row in printed["results"] if row["board"] == board}


def values(row):
    return {key: estimate["value"] for key, estimate in row["measures"].items()}


def spawn(*args, env=None, **options):
    command = [sys.executable, "-m", "cancelbench", *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=os.environ | (env or {}), **pipes, **options)
