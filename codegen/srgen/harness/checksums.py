"""Finds the files of a CMake folder that were damaged since they were built.

Ninja goes by dates, so to it a cut-off file is up to date.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path

from srgen.files import write_atomically

_RECORD = "srgen-checksums.json"
_PRODUCTS = ("CMakeFiles/**/*.o", "libsrgen_*", "srgen_*")
_CONFIGURATION = (
    "CMakeCache.txt",
    "build.ninja",
    "SrgenTargets*.cmake",
    "CMakeFiles/rules.ninja",
    "CMakeFiles/[0-9]*/*.cmake",
    "CMakeFiles/*/Unity/*.cxx",
)


def record(folder: Path) -> None:
    sums = [_checksums(folder, patterns) for patterns in (_PRODUCTS, _CONFIGURATION)]
    write_atomically(folder / _RECORD, json.dumps(sums))


def remove_damage(folder: Path) -> bool:
    """Delete the damaged products. Returns whether the folder is still rightly configured."""
    with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
        products, configuration = json.loads((folder / _RECORD).read_bytes())
        for name, checksum in _checksums(folder, _PRODUCTS).items():
            if products.get(name, checksum) != checksum:
                (folder / name).unlink()
        return bool(configuration == _checksums(folder, _CONFIGURATION))
    return False


def _checksums(folder: Path, patterns: tuple[str, ...]) -> dict[str, int]:
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {str(path.relative_to(folder)): zlib.crc32(path.read_bytes()) for path in paths}
