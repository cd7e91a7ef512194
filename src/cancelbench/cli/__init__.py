"""The `cancelbench` command. Commands import the machinery only when they run, so `--help` is instant."""

import errno
import io
import sys
from typing import Any

import click

from cancelbench.cli import audit, browse, check, export, play, results, run, scoring, show
from cancelbench.cli.common import BAD_INPUT, INCOMPLETE, printable
from cancelbench.errors import InputError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"error: {printable(str(error))}", err=True)
            ctx.exit(BAD_INPUT)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            click.echo(f"error: {error.filename or 'a file'}: {error.strerror or error}.", err=True)
            ctx.exit(INCOMPLETE if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else BAD_INPUT)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="cancelbench")
def main() -> None:
    """Measure what the text of a cancelled tool call makes a model do.

    Start with `cancelbench run`, which needs no key.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


for _command in (
    run.run,
    results.report,
    results.pick,
    results.compare,
    export.export,
    scoring.score,
    scoring.calibrate,
    scoring.rescore,
    show.show,
    browse.list_,
    browse.schema,
    play.play,
    check.check,
    audit.audit,
    audit.draft,
):
    main.add_command(_command)
