"""Progress bars on a terminal, and one line for each step anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from srgen.harness.build import Progress
from srgen.printable import printable, unescaped


@contextmanager
def progress_display(quiet: bool, shares_terminal: bool = False) -> Iterator[Progress]:
    if quiet or shares_terminal or not sys.stderr.isatty():
        announced = set()

        def announce(task: str, _done: int, _total: int) -> None:
            if not quiet and task not in announced:
                announced.add(task)
                print(f"{task}...", file=sys.stderr, flush=True)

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
