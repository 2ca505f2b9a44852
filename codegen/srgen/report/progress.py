"""Progress bars on a terminal, and anywhere else a line for each step and for each minute of it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from srgen.harness.build import Progress
from srgen.printable import printable, unescaped

_SECONDS_BETWEEN_LINES = 60


@contextmanager
def progress_display(quiet: bool, shares_terminal: bool = False) -> Iterator[Progress]:
    if quiet or shares_terminal or not sys.stderr.isatty():
        announced: dict[str, float] = {}

        def announce(task: str, done: int, total: int) -> None:
            last = announced.get(task)
            if not quiet and (last is None or monotonic() - last > _SECONDS_BETWEEN_LINES):
                announced[task] = monotonic()
                count = "" if last is None or total == 1 else f" {done} of {total}"
                print(f"{task}...{count}", file=sys.stderr, flush=True)

        yield announce
        return

    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(file=unescaped(sys.stderr)),
        transient=True,
    ) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def update(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(printable(task))
            bars.update(tasks[task], completed=done, total=total)

        yield update
