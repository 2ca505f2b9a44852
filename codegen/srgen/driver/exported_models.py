"""From an exported program and its inputs to their verdict on each runtime."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from srgen.driver.models import open_model, plan_for_a_model, subject_of
from srgen.driver.setup import Setup
from srgen.errors import SrgenError, unknown
from srgen.files import write_atomically
from srgen.harness.build import Builder, Progress
from srgen.harness.executorch import EXECUTORCH
from srgen.harness.exported import require_usable, short_name_of, takes_exported_programs
from srgen.harness.model_host import Ask, start_model_host
from srgen.harness.results import CaseResult, OpResult
from srgen.harness.scratch import private_file
from srgen.harness.toolchain import find_toolchain
from srgen.model.archive import write_safe_copy
from srgen.report.progress import progress_display
from srgen.repro.exported import render_model_script
from srgen.repro.trying import tried

if TYPE_CHECKING:
    from srgen.model.inputs import Cases


def require_a_runtime_of_models(setup: Setup, runtime: str) -> None:
    if runtime == EXECUTORCH:
        raise SrgenError("--runtime executorch calls one kernel at a time; a model runs on pte")
    if takes_exported_programs(runtime):
        require_usable(runtime, setup.options.device)


@dataclass(frozen=True)
class OpenExport:
    setup: Setup
    file: Path
    cases: "Cases"
    ask: Ask
    progress: Progress

    def runs_of(self, case: str) -> list[int]:
        every_case = self.cases.checked | self.cases.timed
        if case not in every_case:
            raise SrgenError(unknown("case", case, every_case))
        return every_case[case]

    def check(self, runtime: str, case: str | None = None, tries_scripts: bool = True) -> OpResult:
        require_a_runtime_of_models(self.setup, runtime)
        if not takes_exported_programs(runtime):
            return self._check_its_trace(runtime, case, tries_scripts)
        case, setup = case or "base", self.setup
        runs = self.runs_of(case)
        builder = Builder(setup.torch, find_toolchain(), setup.cores, self.progress)
        self.ask("borrow_the_judge", builder.build_support("srgen_support") / "libsrgen_support.so")
        words = (self.file.stem[:100], short_name_of(runtime), case.removeprefix("base"))
        name = re.sub(r"[^A-Za-z0-9]+", "_", "_".join(words)).strip("_")
        small = setup.build_dir.resolve() / "reproducers" / f"repro_model_{name}.pt2"
        result: OpResult = self.ask("check", runtime, subject_of(self.file), case, runs, small)
        return replace(
            result, cases=(self._with_script(result.cases[0], runtime, small, tries_scripts),)
        )

    def _check_its_trace(self, runtime: str, case: str | None, tries_scripts: bool) -> OpResult:
        terms = (case or "").split(",")
        runs = next((term for term in terms if term.startswith("case=")), "base")
        setup = replace(self.setup, options=replace(self.setup.options, runtime=runtime))
        with private_file(self.file.name) as trace:
            arguments = self.ask("trace", self.runs_of(runs), trace)
            setup.warn("Static Runtime takes TorchScript, so the program has been traced for it")
            with open_model(setup, plan_for_a_model(setup), trace, arguments) as opened:
                return opened.check(case, tries_scripts)

    def _with_script(self, case: CaseResult, runtime: str, small: Path, tries: bool) -> CaseResult:
        if case.reduced is None:
            return case
        options, path = replace(self.setup.options, runtime=runtime), small.with_suffix(".py")
        text = render_model_script(case, small, options)
        write_atomically(path, text)
        note = tried(text, path, case, options).note if tries else f"{path} was not tried"
        return replace(case, reduced=replace(case.reduced, note=f"{note}; it loads {small.name}"))


@contextmanager
def open_export(
    setup: Setup, file: Path, runs: Sequence[tuple[object, ...]]
) -> Iterator[OpenExport]:
    from srgen.model.inputs import cases_of_an_export  # it imports torch

    if not setup.torch.is_pythons:
        raise SrgenError("an exported program runs in this Python's torch, and no --torch-dir")
    cases = cases_of_an_export(runs)
    options = replace(setup.options, compile_cache=setup.build_dir.resolve() / "compiled-models")
    with private_file("model.pt2") as safe, progress_display(setup.quiet) as progress:
        write_safe_copy(file, safe)
        with start_model_host(progress) as ask:
            ask("start", options)
            ask("open", safe, runs)
            yield OpenExport(setup, file, cases, ask, progress)
