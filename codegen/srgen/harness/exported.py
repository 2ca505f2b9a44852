"""What is known of a runtime for exported programs without importing it."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from srgen.errors import SrgenError


class BuiltinRuntime(NamedTuple):
    title: str
    seconds_for_an_overload: float  # on one core, with nothing cached
    is_executorchs: bool = False


# Each has a file of its name in runtimes/compilers/.
BUILTIN_RUNTIMES = {
    "pte": BuiltinRuntime("ExecuTorch", 15, is_executorchs=True),
    "xnnpack": BuiltinRuntime("ExecuTorch with XNNPACK", 19, is_executorchs=True),
    "aoti": BuiltinRuntime("AOTInductor", 35),
    "decomposed": BuiltinRuntime("Core ATen's decompositions", 6),
}


def takes_exported_programs(runtime: str) -> bool:
    return runtime in BUILTIN_RUNTIMES or ":" in runtime


def require_usable(runtime: str, device: str) -> None:
    place, _, function = runtime.rpartition(":")
    if builtin := BUILTIN_RUNTIMES.get(runtime):
        if builtin.is_executorchs and not find_spec("executorch"):
            raise SrgenError(f"--runtime {runtime} needs `pip install 'srgen[executorch]'`")
        if builtin.is_executorchs and device != "cpu":
            raise SrgenError(f"--runtime {runtime} runs only on the CPU")
    elif not function.isidentifier() or not re.fullmatch(r".+\.py|\w+(\.\w+)*", place):
        raise SrgenError(f"a runtime of your own is FILE.py:NAME or module:NAME, not '{runtime}'")
    elif place.endswith(".py") and not Path(place).is_file():
        raise SrgenError(f"cannot load the runtime {runtime}: there is no file {place}")
    if device == "meta":
        raise SrgenError(f"--runtime {runtime} needs tensors with values, and meta has none")


def release_behind(runtime: str) -> int | None:
    """For the `release` of a known fault."""
    from srgen.harness.executorch import find_executorch  # which generating need not load

    builtin = BUILTIN_RUNTIMES.get(runtime)
    return find_executorch().release if builtin and builtin.is_executorchs else None


def short_name_of(runtime: str) -> str:
    """Without a file's folder, so that it can be a part of a path or of a benchmark's name."""
    return runtime.rpartition("/")[2]
