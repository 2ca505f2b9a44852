"""What the commands that build share: a workspace, and the way to rerun a case in it."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from srgen.driver.dispatcher import Dispatcher
from srgen.driver.linked_ops import Wanted
from srgen.driver.planning import misfit_warning, plan_for
from srgen.driver.sources import BUILD_DIR, Sources
from srgen.errors import SrgenError, warn
from srgen.harness.build import Builder
from srgen.harness.demands import Demands
from srgen.harness.executorch import EXECUTORCH
from srgen.harness.exported import BUILTIN_RUNTIMES, require_usable, takes_exported_programs
from srgen.harness.hosting import hosted_parts
from srgen.harness.results import OpResult, Results
from srgen.harness.run import RunOptions
from srgen.harness.runtime import STATIC_RUNTIME, Runtime
from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import Torch, find_torch
from srgen.harness.workspace import Workspace, open_workspace
from srgen.plan.plans import Plan
from srgen.report.progress import progress_display
from srgen.report.rerun import Rerun
from srgen.schema.linked import is_linked, namespace_of

_LONGEST_FOLDER_NAME = 100


@dataclass(frozen=True)
class Setup:
    sources: Sources
    options: RunOptions
    build_dir: Path
    torch_dir: Path | None
    jobs: int | None
    quiet: bool
    kernels: bool = False
    shares_terminal: bool = False  # with a debugger
    replay: Path | None = None  # the recording that eager is held to

    @cached_property
    def torch(self) -> Torch:
        return find_torch(self.torch_dir)

    @cached_property
    def runtime(self) -> Runtime:
        """Until a result says more: only the test binary knows any other than the usual one."""
        name = self.options.runtime
        return STATIC_RUNTIME if name == STATIC_RUNTIME.name else Runtime(name, name, ())

    @cached_property
    def dispatcher(self) -> Dispatcher:
        options = self.options
        return Dispatcher(
            options.libraries,
            self.torch_dir,
            options.device,
            self.jobs,
            self.quiet,
            is_at_hand=True,
            runtime=options.runtime,
            executorch_dir=options.executorch_dir,
        )

    def plan(self, wanted: Wanted | None = None) -> Plan:
        is_usual = (self.options.device, self.options.layout) == ("cpu", "strided")
        if self.options.runtime == EXECUTORCH and (self.kernels or not is_usual):
            raise SrgenError("--runtime executorch takes no --device, --layout or --kernels")
        if takes_exported_programs(runtime := self.options.runtime):
            require_usable(runtime, self.options.device)
            if self.kernels or self.options.layout != "strided":
                raise SrgenError(f"--runtime {runtime} takes no --layout or --kernels")
        if self.torch_dir:
            hosted_parts(self.options, self.torch)  # it raises now, before anything is built
        plan = plan_for(self.sources, wanted, self.dispatcher)
        self.warn(misfit_warning(plan))
        return plan

    @property
    def cores(self) -> int:
        return self.jobs or len(os.sched_getaffinity(0))

    def foretell_time(self, overloads: int) -> None:
        runtime = BUILTIN_RUNTIMES.get(self.options.runtime)
        if not runtime or self.quiet or self.options.case:
            return
        minutes = overloads * runtime.seconds_for_an_overload / min(self.cores, overloads or 1) / 60
        if minutes >= 1:
            print(
                f"Compiling {overloads} overloads takes about {minutes:.0f} min with {self.cores} "
                "jobs, unless they are cached. --shard deals them out to several machines.",
                file=sys.stderr,
            )

    def warn(self, message: str) -> None:
        warn(message, self.quiet)

    @contextmanager
    def workspace(
        self, plan: Plan, selected: Collection[str] = (), with_tests: bool = True
    ) -> Iterator[Workspace]:
        """`selected` is all that will be run, if that is known."""
        folder = self.build_dir
        linked = {name for name, one in plan.schema.overloads.items() if is_linked(one)}
        runtime = self.options.runtime
        if runtime == EXECUTORCH or takes_exported_programs(runtime):
            folder /= "own-runtime" if ":" in runtime else runtime  # it has other known faults
        elif selected and linked.issuperset(selected):
            # A project of its own: the YAML's ops need not compile first, nor link again after.
            namespaces = "+".join(sorted({namespace_of(name) or "aten" for name in linked}))
            plan = plan.narrowed_to(linked).only(linked)
            folder = folder / "dispatcher" / namespaces[:_LONGEST_FOLDER_NAME]
        elif self.options.libraries and not self.sources.native_yaml and not linked:
            self._warn_of_ops_left_out(plan, selected)
        torch = self.torch
        if self.options.device.partition(":")[0] == "cuda" and not torch.has_cuda:
            raise SrgenError(f"cannot use cuda: torch {torch.version} was built without CUDA")
        if self.kernels and (self.options.device, self.options.layout) != ("cpu", "strided"):
            raise SrgenError("--kernels needs --device cpu and strided tensors, as out variants do")
        with (
            self.builder() as builder,
            open_workspace(plan, builder, folder, self.kernels, with_tests, selected) as workspace,
        ):
            yield workspace

    @contextmanager
    def builder(self) -> Iterator[Builder]:
        with progress_display(self.quiet, self.shares_terminal) as progress:
            yield Builder(self.torch, find_toolchain(), self.cores, progress)

    def _warn_of_ops_left_out(self, plan: Plan, selected: Collection[str]) -> None:
        """A run of the whole YAML is seldom what the owner of custom ops meant."""
        if plan.ops.keys() <= set(selected):
            for name in self.dispatcher.loaded_namespaces:
                self.warn(f"the loaded '{name}' ops are not run without --ops '{name}::*'")

    def results(
        self, plan: Plan, found: Iterable[OpResult], demands: Demands | None = None, **more: Any
    ) -> Results:
        """`more` has the other fields of the results."""

        found = list(found)
        runtime = next((one.runtime for one in found if one.runtime), self.runtime)

        def judged(op: OpResult) -> OpResult:
            falls_back = op.kernel in runtime.fallback_kinds
            return replace(
                op,
                unmet=demands.unmet_by(op, runtime) if demands else None,
                only_compared_with_itself=falls_back and op.op in without_reference,
            )

        options, without_reference = self.options, plan.without_reference
        subjects = tuple(sorted(map(judged, found), key=lambda one: one.is_program))
        results = Results(
            runtime, self.torch.version, options.device, options.seed, subjects, options.layout
        )
        return replace(results, **more)

    def rerun(self, usual: RunOptions | None = None) -> Rerun:
        given, usual = self.options, usual or RunOptions()
        choices = [
            ("--runtime", given.runtime, usual.runtime),
            ("--executorch-dir", given.executorch_dir, None),
            ("--seed", given.seed, usual.seed),
            ("--device", given.device, usual.device),
            ("--layout", given.layout, usual.layout),
            ("--timeout", given.timeout, usual.timeout),
            ("--compile-timeout", given.compile_timeout, usual.compile_timeout),
            ("--max-bytes", given.max_bytes, usual.max_bytes),
            ("--build-dir", self.build_dir, BUILD_DIR),
            ("--torch-dir", self.torch_dir, None),
            *(("--load", library, None) for library in given.libraries),
            *(("--accept", cause, None) for cause in given.accepted),
        ]
        flags = [
            word
            for flag, value, default in choices
            if value != default
            for word in (flag, str(value))
        ]
        flags += ["--invalid"] if given.invalid else []
        flags += [] if given.witnesses else ["--no-witnesses"]
        flags += ["--replay", str(self.replay)] if self.replay else []
        flags += ["--kernels"] if self.kernels else []
        flags += [*self.sources.flags(), *([] if given.use_known else ["--no-known"])]
        return Rerun(tuple(flags), frozenset(self.dispatcher.taken))
