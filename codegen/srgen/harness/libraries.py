"""The shared libraries that a run's verdicts depend on."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from srgen.errors import SrgenError

_FOUND = re.compile(rb"^\t(?:.*? => )?(.*/.*) \(0x[0-9a-f]+\)$", re.MULTILINE)


def with_all_they_link(libraries: Iterable[Path]) -> set[Path]:
    """As the loader finds them now, with `LD_LIBRARY_PATH` and `LD_PRELOAD`."""
    files = {library.resolve() for library in libraries}
    try:
        # It fails for a file that is no library, and loading that will say what is wrong.
        listing = subprocess.run(["ldd", *files], capture_output=True, check=False).stdout
    except FileNotFoundError:
        raise SrgenError("ldd is missing, so a change of a library would go unseen") from None
    return files | {Path(os.fsdecode(one)).resolve() for one in _FOUND.findall(listing)}
