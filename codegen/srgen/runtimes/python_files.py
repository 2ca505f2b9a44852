"""Imports the Python that a user names."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from srgen.errors import SrgenError


def import_file(path: Path) -> ModuleType:
    """Once, as ops can be defined only once. Its neighbours can be imported, as a script's can."""
    return _imported(path.resolve())


@cache
def _imported(path: Path) -> ModuleType:
    earlier = sys.modules.get(path.stem)
    if earlier and getattr(earlier, "__file__", None) == str(path):
        return earlier
    name = f"srgen_loaded_{path.stem}" if earlier else path.stem
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.path.append(str(path.parent))
    sys.modules[name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def told_with_its_place(lead: str) -> Iterator[None]:
    """Turns what a user's module raises while it is imported into one line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [
            one for one in traceback.extract_tb(error.__traceback__) if one.name == "<module>"
        ]
        place = f"{frames[0].filename}:{frames[0].lineno}: " if frames else ""
        raise SrgenError(f"{lead}: {place}{type(error).__name__}: {error}") from None
