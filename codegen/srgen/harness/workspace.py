"""A build folder: from a plan to its binaries and their results."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from srgen.files import locked
from srgen.harness.absent_kernels import AbsentKernels
from srgen.harness.build import Builder, check_cmake_can_use
from srgen.harness.executorch import with_runtime_library
from srgen.harness.exported import takes_exported_programs
from srgen.harness.hosting import host_command, hosted_parts
from srgen.harness.programs import with_its_row
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions, run_tests
from srgen.harness.wrapped import Wrapper
from srgen.kernels.kernel_plan import KernelPlan
from srgen.kernels.selection import library_kernels, without_fallback_faults
from srgen.plan.plans import Plan, Skip, program_name
from srgen.render.kernels import render_library
from srgen.render.sources import render_tree, sharing_files_with
from srgen.render.tree import listed_files, write_tree


@dataclass(frozen=True)
class Workspace:
    plan: Plan
    builder: Builder
    folder: Path
    kernels: KernelPlan | None
    project: Path  # of the binaries
    has_graphs: bool  # whether a program row or a model may be run

    def binary(self, target: str, draws_programs: bool = False) -> Path:
        generated, folder = self.project / "generated", self.project / "cmake"
        return self.builder.build_target(
            generated, folder, target, self.has_graphs or draws_programs
        )

    def with_kernels(self, options: RunOptions) -> RunOptions:
        """Build the run's libraries. That of --kernels is last: it yields to the others."""
        options = with_runtime_library(options, self.builder)
        if takes_exported_programs(options.runtime):
            options = replace(options, compile_cache=self.folder.resolve() / "compiled")
        if self.kernels is None:
            return options
        # A project of its own, so that switching the kernels on and off rebuilds nothing.
        source, folder = self.folder / "kernels/generated", self.folder / "kernels/cmake"
        write_tree(source, render_library(self.kernels))
        library = self.builder.build_kernels(source, folder)
        return replace(options, libraries=(*options.libraries, library))

    def test_command(self, options: RunOptions, draws_programs: bool = False) -> list[str]:
        if parts := hosted_parts(options, self.builder.torch):
            module = self.binary("srgen_module", draws_programs)
            return host_command("srgen_run_tests", module, parts)
        return [str(self.binary("srgen_tests", draws_programs))]

    def results(
        self, selected: Sequence[str], options: RunOptions, wrapper: Wrapper | None = None
    ) -> Generator[OpResult, None, None]:
        """Starts the tests in the given order, and yields each result as it comes."""
        runnable = []
        for name in selected:
            if isinstance(op := self.plan.subjects[name], Skip):
                yield with_its_row(OpResult(name, Status.SKIPPED, op.reason), self.plan)
            else:
                runnable.append(name)
        if not runnable:
            return
        command, options = self.test_command(options), self.with_kernels(options)
        run = (
            wrapper.run_tests(command, runnable, options)
            if wrapper
            else run_tests(command, runnable, options, self.builder.jobs)
        )
        absent = AbsentKernels(self.builder, options)
        task = "Testing"
        if options.compile_cache:
            task = "Compiling and testing"
            self.builder.progress(task, 0, len(runnable))
        with closing(run):
            for done, result in enumerate(run, start=1):
                yield with_its_row(absent.as_skip(result), self.plan)
                if not wrapper:  # which has the terminal
                    self.builder.progress(task, done, len(runnable))

    def test(
        self,
        selected: Sequence[str],
        options: RunOptions,
        so_far: dict[str, OpResult] | None = None,
        wrapper: Wrapper | None = None,
        is_enough: Callable[[OpResult], bool] = lambda _: False,
    ) -> tuple[OpResult, ...]:
        """Each result also goes into `so_far` as it comes, for a run that is interrupted."""
        results = {} if so_far is None else so_far
        # A source that does not compile ends the run, and should do so early.
        ordered = sorted(selected, key=lambda name: program_name(name) is None)
        with closing(self.results(ordered, options, wrapper)) as run:
            for result in run:
                results[result.op] = result
                if is_enough(result):
                    break
        return tuple(results[name] for name in selected)


@contextmanager
def open_workspace(
    plan: Plan,
    builder: Builder,
    folder: Path,
    with_kernels: bool = False,
    with_tests: bool = True,
    selected: Collection[str] = (),
) -> Iterator[Workspace]:
    """`selected` is all that will be run, if that is known."""
    check_cmake_can_use(folder)
    kernels = library_kernels(plan) if with_kernels else None
    if kernels:
        plan = without_fallback_faults(plan, kernels)
    # A saved model needs only the known faults, which compile at once.
    project, plan = (folder, plan) if with_tests else (folder / "model", plan.only(()))
    with locked(folder):
        generated = project / "generated"
        # What was built before stays, so that going back to other ops compiles nothing.
        built = sharing_files_with(plan, selected, listed_files(generated)) if selected else plan
        write_tree(generated, render_tree(built))
        has_graphs = not selected or any(map(program_name, selected))
        yield Workspace(plan, builder, folder, kernels, project, has_graphs)
