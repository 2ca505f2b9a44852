"""srgen's checks, for your own tests. `srgen.strategies` draws cases for them."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from srgen.driver.exported_models import open_export
from srgen.driver.linked_ops import Wanted
from srgen.driver.models import USUAL_OPTIONS, open_model, plan_for_a_model
from srgen.driver.setup import Setup
from srgen.driver.sources import BUILD_DIR, Sources
from srgen.errors import SrgenError
from srgen.fuzz.worker import Worker, start_worker
from srgen.harness.protocol import WorkerError
from srgen.harness.results import CaseResult, OpResult
from srgen.harness.run import RunOptions
from srgen.harness.scratch import private_file
from srgen.oplists.saved_model import is_exported
from srgen.plan.plans import Plan
from srgen.report.models import failures_as_text
from srgen.schema.linked import derived_forms

__all__ = ["CaseResult", "OpResult", "Worker", "WorkerError", "check_model", "open_worker"]

_Paths = Sequence[str | os.PathLike[str]]


@contextmanager
def open_worker(
    *,
    device: str = "cpu",
    load: _Paths = (),
    native_yaml: _Paths = (),
    overrides: _Paths = (),
    known: _Paths = (),
    use_known: bool = True,
    build_dir: str | os.PathLike[str] = BUILD_DIR,
) -> Iterator[Worker]:
    """Generate, build, and start a worker. The keywords mean what `srgen test`'s options do."""
    sources = Sources(_paths(native_yaml), _paths(overrides), _paths(known), strict=False)
    options = RunOptions(device=device, use_known=use_known, libraries=_paths(load))
    setup = Setup(sources, options, Path(build_dir), torch_dir=None, jobs=None, quiet=True)
    with ExitStack() as stack:
        workers = _Workers(setup, stack)
        yield _WorkerOfAnyOp(**vars(workers.of_the_yaml), _workers=workers)


def check_model(
    module: object,
    inputs: Sequence[tuple[object, ...] | dict[str, object]],
    *,
    runtime: str = USUAL_OPTIONS.runtime,
    load: _Paths = (),
    known: _Paths = (),
    use_known: bool = True,
    accept: Sequence[str] = (),
    kernels: bool = False,
    seed: int = 0,
    timeout: float = USUAL_OPTIONS.timeout,
    build_dir: str | os.PathLike[str] = BUILD_DIR,
) -> OpResult:
    """What `srgen model` does, for a program or a module. A failure is an AssertionError."""
    __tracebackhide__ = True
    from srgen.model.inputs import as_runs, save_module  # it imports torch

    options = replace(
        USUAL_OPTIONS,
        runtime=runtime,
        seed=seed,
        use_known=use_known,
        timeout=timeout,
        libraries=_paths(load),
        accepted=(accept,) if isinstance(accept, str) else tuple(accept),
    )
    sources = Sources((), (), _paths(known), strict=False)
    setup = Setup(sources, options, Path(build_dir), None, None, quiet=True, kernels=kernels)
    with private_file("module.pt") as file:
        try:
            save_module(module, file)
            if is_exported(file):
                with open_export(setup, file, as_runs(inputs, has_keywords=True)) as exported:
                    result = exported.check(runtime, tries_scripts=False)
            else:
                with open_model(setup, plan_for_a_model(setup), file, as_runs(inputs)) as opened:
                    result = opened.check(tries_scripts=False)
        except SrgenError as error:
            raise WorkerError(str(error)) from None
    if not result.status.is_fine or not result.compared:
        raise AssertionError(failures_as_text(result))
    return result


class _Workers:
    """One for the YAML's ops, and another whenever an op is first needed from the dispatcher."""

    def __init__(self, setup: Setup, stack: ExitStack) -> None:
        self._setup = setup
        self._stack = stack
        plan = setup.plan()
        self.of_the_yaml = self._start(plan, ())
        self._by_op = dict.fromkeys(plan.ops, self.of_the_yaml)
        self._derived = derived_forms(plan.schema)

    def worker_for(self, op: str) -> Worker:
        name = op.removeprefix("aten::").removesuffix(".default")
        if name not in self._by_op and ("::" in op or name in self._derived):
            try:
                plan = self._setup.plan(Wanted([op]))
            except SrgenError as error:
                raise WorkerError(str(error)) from None
            if new := plan.ops.keys() - self._by_op.keys():
                self._by_op |= dict.fromkeys(new, self._start(plan, new))
        return self._by_op.get(name, self.of_the_yaml)

    def _start(self, plan: Plan, selected: Collection[str]) -> Worker:
        # The build folder is free for other runs as soon as the worker has started.
        with self._setup.workspace(plan, selected) as workspace:
            command = workspace.test_command(self._setup.options)
            return self._stack.enter_context(start_worker(command, self._setup.options))


@dataclass(frozen=True, kw_only=True)
class _WorkerOfAnyOp(Worker):
    _workers: _Workers

    def _ask(self, action: str, op: str, **fields: str) -> str:
        return self._workers.worker_for(op)._ask(action, op, **fields)


def _paths(given: _Paths) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | os.PathLike) else tuple(map(Path, given))
