"""What a compiler has made, kept by its content."""

import hashlib
import os
import pickle
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from srgen.files import write_atomically

_SETTINGS = ("TORCH", "AOT", "ATEN", "CXX", "CC", "CUDA")
_OWN_PACKAGES = ("srgen.runtimes.compilers", "srgen.runtimes.exported")
_CODE = (".py", ".so", ".h", ".yaml")


class Cache:
    """An entry holds until a file of the packages or the libraries, or a setting, changes."""

    def __init__(self, folder: Path, packages: Sequence[str], libraries: Iterable[Path]) -> None:
        self._folder = folder
        files = [*_files_of([*packages, *_OWN_PACKAGES]), *libraries]
        stamps = sorted((str(one), (stat := one.stat()).st_mtime_ns, stat.st_size) for one in files)
        settings = sorted(one for one in os.environ.items() if one[0].startswith(_SETTINGS))
        self._stamp = _digest(ascii((stamps, settings)).encode())

    def get(self, key: object) -> Any:
        """None if it is absent or damaged."""
        path = self._path_of(key)
        digest, _, content = path.read_bytes().partition(b"\n") if path.is_file() else (b"",) * 3
        return pickle.loads(content) if digest == _digest(content).encode() else None

    def put(self, key: object, value: object) -> None:
        content = pickle.dumps(value)
        write_atomically(self._path_of(key), _digest(content).encode() + b"\n" + content)

    def _path_of(self, key: object) -> Path:
        return self._folder / _digest(ascii((self._stamp, key)).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _files_of(packages: Sequence[str]) -> Iterator[Path]:
    for spec in filter(None, map(find_spec, packages)):
        for root in spec.submodule_search_locations or ():
            for folder, _, names in os.walk(root):
                yield from (Path(folder, name) for name in names if name.endswith(_CODE))
