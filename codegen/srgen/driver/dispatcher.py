"""The ops of the linked torch and the --load libraries. Nothing is built until they are needed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from srgen.errors import unknown, warn
from srgen.schema.declarations import Schema
from srgen.schema.linked import linked_overload, namespace_of
from srgen.schema.names import OpNames, is_glob
from srgen.schema.signature import SignatureError

if TYPE_CHECKING:
    from srgen.harness.dispatcher import Registered


@dataclass(frozen=True)
class Dispatcher:
    libraries: Sequence[Path] = ()
    torch_dir: Path | None = None
    device: str = "cpu"
    jobs: int | None = None
    quiet: bool = False
    is_at_hand: bool = False  # the command builds anyway, so asking costs little
    runtime: str = "static"
    executorch_dir: Path | None = None
    # The aten overloads that were taken from it. Only `aten::` is sure to select them again.
    taken: set[str] = field(default_factory=set)

    @property
    def was_asked(self) -> bool:
        return "_registered" in vars(self)

    @cached_property
    def _registered(self) -> "Registered":
        from srgen.harness.build import Builder
        from srgen.harness.dispatcher import ask_registries
        from srgen.harness.exported import takes_exported_programs
        from srgen.harness.run import RunOptions
        from srgen.harness.toolchain import find_toolchain
        from srgen.harness.torch_install import find_torch
        from srgen.report.progress import progress_display

        jobs = self.jobs or len(os.sched_getaffinity(0))
        with progress_display(self.quiet) as progress:
            builder = Builder(find_torch(self.torch_dir), find_toolchain(), jobs, progress)
            runtime = "static" if takes_exported_programs(self.runtime) else self.runtime
            options = RunOptions(runtime, self.executorch_dir, libraries=tuple(self.libraries))
            return ask_registries(builder, options)

    @cached_property
    def kernels(self) -> list[str] | None:
        """The overloads to test, unless the runtime takes any. A library's replace its own."""
        if self.runtime == "static" and not self.executorch_dir:
            return None
        from srgen.harness.executorch import executorch_for

        if not (executorch := executorch_for(self.runtime, self.executorch_dir)):
            return None
        registered = self._registered.kernels
        loaded = [name for name, is_loaded in registered.items() if is_loaded]
        if self.libraries and not loaded:
            warn("the --load libraries register no kernel, so ExecuTorch's are tested", self.quiet)
        if not (loaded or executorch.version):
            warn(f"{executorch.folder} names no release, so no built-in fault is known", self.quiet)
        return [name.removeprefix("aten::") for name in loaded or registered]

    @cached_property
    def schema(self) -> Schema:
        overloads = {}
        for op in sorted(self._registered.ops):
            try:
                overload = linked_overload(op, self.device)
                overloads[overload.signature.full_name] = overload
            except SignatureError as error:
                warn(f"left out {op.schema}, which srgen cannot read: {error}", self.quiet)
        return Schema(overloads, {})

    @cached_property
    def names(self) -> OpNames:
        return OpNames(self.schema)

    @cached_property
    def namespaces(self) -> set[str]:
        return set(map(namespace_of, self.schema.overloads))

    @cached_property
    def loaded_namespaces(self) -> list[str]:
        """Those in which the libraries declare ops."""
        return sorted({op.schema.partition("::")[0] for op in self._registered.ops if op.loaded})

    @property
    def python_ops(self) -> list[str]:
        """A pattern for each namespace of the loaded ops, if a Python file is loaded."""
        is_python = any(one.suffix == ".py" for one in self.libraries)
        return [f"{one}::*" for one in self.loaded_namespaces] if is_python else []

    def explain_miss(self, pattern: str, what: str = "op") -> str:
        pattern = pattern.removeprefix("aten::")
        namespace = namespace_of(pattern)
        if is_glob(pattern):
            miss = f"no op matches '{pattern}'"
        else:
            near = [one for one in self.names.spellings if namespace_of(one) == namespace]
            miss = unknown(what, pattern, near if len(near) > 24 else _without_overloads(near))
        if namespace in self.namespaces:
            return miss
        if not self.libraries:
            return f"{miss}: torch has no '{namespace}' ops; pass their library with --load"
        declared = ", ".join(f"{one}::*" for one in self.loaded_namespaces)
        return f"{miss}: the --load libraries declare {declared or 'no op'}"

    def explain_call(self, function: str) -> str:
        """Why an expression cannot call a namespaced op; "" if it can, or if that is not known."""
        if not (self.is_at_hand or self.was_asked) or self.names.select(function):
            return ""
        return self.explain_miss(function, "function")


def _without_overloads(names: Sequence[str]) -> list[str]:
    return [name for name in names if not name.endswith(".default")]
