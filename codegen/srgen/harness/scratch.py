"""Temporary files that do not outlive the command, however it ends."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from srgen.harness.guards import guard


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="srgen-")
    with guard('command -p rm -rf -- "$1"', folder.name), folder:
        yield Path(folder.name)


@contextmanager
def private_file(name: str) -> Iterator[Path]:
    """For a copy of a user's model or data, which must go even if the guard is killed with us.

    The path is a link to a file that has no name, and so lasts only as long as it is open.
    """
    with scratch_folder() as folder, tempfile.TemporaryFile(dir=folder) as file:
        (folder / name).symlink_to(f"{Path('/proc/self').resolve()}/fd/{file.fileno()}")
        yield folder / name
