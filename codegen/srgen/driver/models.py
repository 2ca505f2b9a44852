"""From a saved model and its inputs to their verdict, for `srgen model` and the Python API."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from srgen.driver.remedies import with_remedies
from srgen.driver.setup import Setup
from srgen.errors import SrgenError, unknown
from srgen.fuzz.reduced_programs import with_row_and_script
from srgen.fuzz.worker import start_worker
from srgen.harness.exported import takes_exported_programs
from srgen.harness.protocol import (
    WorkerError,
    parse_answer,
    parse_result,
    request_line,
    test_request,
)
from srgen.harness.results import OpResult, Status, worst_of
from srgen.harness.run import RunOptions
from srgen.harness.runtime import Runtime
from srgen.harness.scratch import private_file
from srgen.harness.workspace import Workspace
from srgen.plan.plans import PROGRAM_MARK, Plan
from srgen.schema.declarations import Schema
from srgen.tables.case_ids import error_in_case
from srgen.tables.divergences import read_divergences
from srgen.tables.folders import BUILTIN_DIVERGENCES, table_files

if TYPE_CHECKING:
    from srgen.model.inputs import Cases

USUAL_OPTIONS = RunOptions(timeout=600, max_bytes=16 * 2**30)


def subject_of(model: Path) -> str:
    return PROGRAM_MARK + re.sub(r"::+|[\udc80-\udcff]", "_", model.name)


def plan_for_a_model(setup: Setup) -> Plan:
    """The ops matter only for their kernels, and for checking the user's tables."""
    sources = setup.sources
    if setup.kernels or sources.known or sources.overrides or sources.native_yaml:
        return setup.plan()
    files = table_files([BUILTIN_DIVERGENCES])
    known = tuple(one for file in files for one in read_divergences(file, builtin=True))
    return Plan(Schema({}, {}), {}, (), divergences=known)


@dataclass(frozen=True)
class OpenModel:
    subject: str
    cases: "Cases"
    workspace: Workspace
    options: RunOptions  # which give a binary the model
    runtime: Runtime

    def ids_of(self, asked: str | None, usual: Iterable[str]) -> list[str]:
        """A `mode=` or `runtime=` term that stands with no runs holds for all the usual cases."""
        terms = asked.split(",") if asked else []
        options = [term for term in terms if term.startswith(("mode=", "runtime="))]
        if options and (error := error_in_case(",".join(options))):
            raise SrgenError(error)
        runs = ",".join(term for term in terms if term not in options)
        every_case = self.cases.checked | self.cases.timed
        if runs and runs not in every_case:
            raise SrgenError(unknown("case", runs, every_case))
        return [
            ",".join(options if one == "base" and options else [one, *options])
            for one in ([runs] if runs else usual)
        ]

    def check(self, only_case: str | None = None, tries_scripts: bool = True) -> OpResult:
        """Raises if the model cannot be loaded, or the inputs do not suit it."""
        ids = self.ids_of(only_case, self.cases.checked)
        program = self.subject.removeprefix(PROGRAM_MARK)
        causes = {known.id: known.cause for known in self.workspace.plan.divergences}
        results, nodes = [], None
        with start_worker(self.workspace.test_command(self.options), self.options) as worker:
            for done, case in enumerate(ids):
                self.workspace.builder.progress("Checking the model", done, len(ids))
                result = parse_result(worker.send(test_request(self.subject, case)))
                if result.has_bad_term:
                    raise SrgenError(result.reason)
                if result.counts["failed"] or result.counts["known"]:
                    failure = with_remedies(result.cases[0], program, worker, causes)
                    result = replace(result, cases=(failure,))
                results.append(result)
            with suppress(WorkerError):  # the runtime cannot take the model, as the results say
                nodes = parse_answer(worker.send(request_line("nodes", program=program)))["nodes"]
        result = self._joined(results, tries_scripts)
        return result if nodes is None else self._with_nodes(result, nodes)

    def _with_nodes(self, result: OpResult, nodes: dict[str, dict[str, int]]) -> OpResult:
        """`nodes` counts them by kind of kernel, then by op."""

        def ops_of(*kinds: str) -> dict[str, int]:
            return dict(
                sum((Counter(nodes.get(one)) for one in kinds), Counter[str]()).most_common()
            )

        kinds = [kind.name for kind in self.runtime.kernel_kinds if not kind.is_rewrite]
        return replace(
            result,
            node_counts={kind: sum(ops_of(kind).values()) for kind in kinds},
            fallback_ops=ops_of(*self.runtime.fallback_kinds),
            nodes_never_run=ops_of("never run"),
        )

    def _joined(self, results: Sequence[OpResult], tries_scripts: bool) -> OpResult:
        stem = "model_" + Path(self.subject.removeprefix(PROGRAM_MARK)).stem
        folder = self.workspace.folder / "reproducers"
        cases = []
        for case in (case for result in results for case in result.cases):
            name = re.sub(r"[^A-Za-z0-9]+", "_", stem[:100] + case.case.removeprefix("base"))
            cases.append(with_row_and_script(case, name, self.options, folder, tries_scripts))
        # Each of these runs was asked for, so one with no answer may not hide behind the others.
        rejections = tuple(one for result in results for one in result.rejections)
        status = worst_of({one.status for one in results})
        return OpResult(
            self.subject,
            Status.INVALID if rejections and status.is_fine else status,
            reason=rejections[0].reason if rejections else None,
            kernel=results[0].kernel,
            seconds=sum(one.seconds for one in results),
            counts=sum((one.counts for one in results), Counter[str]()),
            cases=tuple(cases),
            rejections=rejections,
        )


@contextmanager
def open_model(
    setup: Setup, plan: Plan, model: Path, runs: Sequence[tuple[object, ...]]
) -> Iterator[OpenModel]:
    """`model` is TorchScript."""
    from srgen.model.inputs import write_inputs  # it imports torch

    if takes_exported_programs(runtime := setup.options.runtime):
        raise SrgenError(
            f"--runtime {runtime} takes an exported program, and the model is TorchScript; "
            "save it with torch.export.save(torch.export.export(module, arguments), 'model.pt2')"
        )
    listed = {known.id for known in plan.divergences}
    for cause in set(setup.options.accepted) - listed:
        raise SrgenError(unknown("known fault", cause, listed))
    with private_file("inputs.pt") as inputs:
        cases = write_inputs(runs, inputs)
        with setup.workspace(plan, with_tests=False) as workspace:
            options = workspace.with_kernels(setup.options)
            options = replace(options, model=(model, inputs), every_case=True)
            yield OpenModel(subject_of(model), cases, workspace, options, setup.runtime)
