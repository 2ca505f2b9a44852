"""Finds the function that `--runtime` names, and what its module says of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from srgen.errors import SrgenError
from srgen.harness.exported import BUILTIN_RUNTIMES
from srgen.harness.runtime import KernelKind, Runtime
from srgen.runtimes.python_files import import_file, told_with_its_place

_COMPILED = {"compiled": "The runtime's function took the program."}
_EAGERS = "fallback"
_REMOVED = KernelKind("removed", "The compiler leaves no code for the node.", False, True)


@dataclass(frozen=True)
class RuntimeFunction:
    prepare: Callable[[Any], Callable[..., Any]]
    runtime: Runtime
    # Set if the callables can be pickled: the packages whose files decide what they hold.
    cache_depends_on: tuple[str, ...]
    small_programs_are_cheap: bool

    def kernel_of(self, prepared: Any, nodes: Iterable[str]) -> str:
        """The first kind that serves one of the nodes."""
        kinds = [kind.name for kind in self.runtime.kernel_kinds]
        by_node: Mapping[str, str] | None = getattr(prepared, "kernels", None)
        if by_node is None:
            return kinds[0]
        found = set(map(by_node.get, nodes))
        return next((kind for kind in kinds if kind in found), _REMOVED.name)


def find_function(name: str) -> RuntimeFunction:
    is_builtin = name in BUILTIN_RUNTIMES
    place, _, attribute = name.rpartition(":")
    place = f"srgen.runtimes.compilers.{name}" if is_builtin else place
    with told_with_its_place(f"cannot load the runtime {name}"):
        module = import_file(Path(place)) if place.endswith(".py") else import_module(place)
    if not callable(prepare := getattr(module, attribute, None)):
        raise SrgenError(f"cannot load the runtime {name}: {place} has no function '{attribute}'")
    declared = getattr(module, "KERNEL_KINDS", None)
    kinds = [
        KernelKind(kind, meaning, is_own=kind != _EAGERS)
        for kind, meaning in (declared or _COMPILED).items()
    ]
    runtime = Runtime(
        name,
        BUILTIN_RUNTIMES[name].title if is_builtin else attribute,
        (*kinds, _REMOVED) if declared else tuple(kinds),
    )
    packages = getattr(module, "CACHE_DEPENDS_ON", ())
    is_cheap = getattr(module, "SMALL_PROGRAMS_ARE_CHEAP", False)
    return RuntimeFunction(prepare, runtime, packages, is_cheap)
