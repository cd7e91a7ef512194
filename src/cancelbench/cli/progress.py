"""Live progress on stderr: a bar in a terminal, and a line now and then in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from cancelbench.cli.common import console
from cancelbench.models.meter import Meter
from cancelbench.report.numbers import dollars

_LOG_SECONDS = 10


def spending(meter: Meter) -> str:
    tokens = sum(count for _, count in meter.usage)
    if not tokens:
        return ""
    if meter.unpriced:
        return f", {tokens:,} tokens at an unknown price"
    return f", {tokens:,} tokens, {dollars(meter.spent)}" + (
        "" if meter.budget is None else f" ({dollars(max(meter.left, 0))} left)"
    )


@contextmanager
def live_progress(meter: Meter) -> Iterator[Callable[[int, int], None]]:
    errors = console(stderr=True)
    columns = (
        TextColumn("Playing"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}"),
    )
    bar = Progress(*columns, console=errors, transient=True, redirect_stdout=False)
    task = bar.add_task("")
    logged = 0.0

    def update(done: int, total: int) -> None:
        nonlocal logged
        if errors.is_terminal and total:
            bar.start()
            bar.update(task, completed=done, total=total, description=spending(meter).removeprefix(", "))
        elif total and (done == total or time.monotonic() - logged > _LOG_SECONDS):
            logged = time.monotonic()
            errors.print(f"Played {done} of {total} episodes{spending(meter)}")

    try:
        yield update
    finally:
        if errors.is_terminal:
            bar.stop()
