"""Results for a person."""

import sys
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from textwrap import indent
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from srgen.harness.devices import checks_off, missing_kernels
from srgen.harness.results import UNDECLARED, OpResult, ReducedProgram, Results, Status
from srgen.harness.runtime import Runtime
from srgen.printable import printable, unescaped
from srgen.report.changes import lines_of, tally, worth_naming
from srgen.report.rejections import largest_groups
from srgen.report.rerun import Rerun
from srgen.report.support import support_of
from srgen.report.witnesses import listed, replay_lines, witness_lines
from srgen.vocabulary import OUTCOMES, USUAL_OUTCOMES

_FAILURES_SHOWN = 3  # in full, for each op
_SKIPS_SHOWN = 10
_DECLINES_SHOWN = 3
_OWNERS = {"runtime": "the runtime", "torchscript": "TorchScript's own passes"}


class _PrintableConsole(Console):
    def render_str(self, text: str, **style: Any) -> Text:
        """Every string that is printed comes through here, a table's cells too."""
        return super().render_str(printable(text), **style)


def plain_console() -> Console:
    # Messages are text, never markup, and a wrapped command could not be pasted.
    return _PrintableConsole(
        file=unescaped(sys.stdout), markup=False, highlight=False, emoji=False, soft_wrap=True
    )


def print_results(results: Results, rerun: Rerun, verbose: bool, quiet: bool) -> None:
    console = plain_console()
    shown = {op.op for op in results.subjects if not op.status.is_fine} & {*results.blamed}
    for op in results.subjects:
        if verbose and op.cases:
            console.print(f"{op.op}: {op.status}, kernel {op.kernel or 'unknown'}", style="bold")
            for case in op.cases:
                message = case.message or case.allowance
                detail = f": {' '.join(message.split())}" if message else ""
                console.print(f"  {case.outcome:8} {case.case}{detail}")
        if op.op in shown:
            print_failures(console, _without_accepted(op, results), rerun)
    _print_changes(console, results, shown)
    print_totals(results, verbose, quiet)


def print_merged(suites: Sequence[Results], quiet: bool) -> None:
    """Why they fail, in short, as each failure was shown where it ran."""
    console = plain_console()
    for suite in suites:
        if len(suites) > 1 and not (quiet and suite.is_fine):
            console.print(suite.label, style="bold")
        if suite.baseline_torch is None and suite.blamed:
            console.print(f"FAILING {' '.join(suite.blamed)}", style="red")
        _print_changes(console, suite)
        if suite.problem:
            console.print(suite.problem, style="red")
        if suite.baseline_torch is not None and not quiet:
            console.print(tally(suite))


def _without_accepted(op: OpResult, results: Results) -> OpResult:
    new = {case for one in results.regressions if one.op == op.op for case in one.cases}
    return replace(op, cases=tuple(one for one in op.cases if one.case in new)) if new else op


def _print_changes(console: Console, results: Results, shown: Collection[str] = ()) -> None:
    for change in worth_naming(results):
        heading, *details = lines_of(change)
        word, style = ("WORSE", "red") if change.is_worse else ("BETTER", "green")
        console.print(f"{word} {heading}", style=style)
        for line in () if change.op in shown else details:
            console.print(line)


def print_totals(results: Results, verbose: bool, quiet: bool) -> None:
    console = plain_console()
    print_unmet(console, results.unmet)
    if not quiet:
        _print_skips(console, results, verbose)
        _print_declines(console, results, verbose)
        _print_device_limits(console, results, verbose)
        _print_self_compared(console, results, verbose)
        for line in (*replay_lines(results, verbose), *witness_lines(results, verbose)):
            console.print(line)
        _print_summary(console, results)
    if results.problem:
        console.print(results.problem, style="red")


def print_unmet(console: Console, unmet: dict[str, str]) -> None:
    for name, why in unmet.items():
        console.print(f"UNMET {name}: {why}", style="red")


def print_failures(console: Console, op: OpResult, rerun: Rerun | None) -> None:
    heading = f"{op.status.upper()} {op.op}" + (f" (kernel: {op.kernel})" if op.kernel else "")
    console.print(heading, style="bold red")
    if op.reason:
        console.print(indent(op.reason, "  "))
    if rerun and op.status is Status.INVALID and not op.is_program:
        suggest = rerun.suggest_command(op.op)
        console.print(f"  Its base case needs a row; `{suggest}` searches for one.")
    failures = op.with_outcome("failed")
    shown = len(failures) if op.is_drawn else _FAILURES_SHOWN  # each has its own cause
    for case in failures[:shown]:
        alike = f", and {case.alike} more like it" if case.alike else ""
        console.print(f"  {case.case} [{case.kind}]{alike}", style="bold")
        console.print(indent(f"{case.message}\n{case.inputs}".strip(), "    "))
        for depth, frame in enumerate(case.stack):
            console.print(f"    #{depth} {frame}")
        if case.reduced:
            _print_reduced(console, case.reduced, case.owner)
        if rerun:
            console.print(f"    rerun: {rerun.command(op.op, case)}", style="cyan")
    if others := failures[shown:]:
        console.print("  also: " + " ".join(f"{case.case} [{case.kind}]" for case in others))
    console.print()


def _print_reduced(console: Console, reduced: ReducedProgram, owner: str) -> None:
    console.print(f"    The smallest program that fails, by a fault of {_OWNERS[owner]}:")
    console.print(indent(reduced.source.rstrip(), "      "))
    if reduced.row:
        console.print("    A row that keeps it, for a table that you pass with --overrides:")
        console.print(indent(reduced.row.rstrip(), "      "))
    console.print(f"    Reproducer: {reduced.note}")
    console.print(indent(reduced.script, "      "), end="")


def _print_skips(console: Console, results: Results, verbose: bool) -> None:
    skipped = [op for op in results.subjects if op.status is Status.SKIPPED]
    if undeclared := [op.op for op in skipped if op.reason == UNDECLARED]:
        console.print(f"Kernels that torch has no schema for: {', '.join(undeclared)}")
        skipped = [op for op in skipped if op.reason != UNDECLARED]
    if len(skipped) > _SKIPS_SHOWN and not verbose:
        what = "overloads and programs" if skipped[-1].is_program else "overloads"
        console.print(f"{len(skipped)} {what} were skipped; --verbose and --json say why.")
        # These mean that the YAML and torch are out of step, which is seldom intended.
        skipped = [op for op in skipped if (op.reason or "").startswith("the linked torch")]
    for op in skipped:
        console.print(f"skipped {op.op}: {op.reason}", style="yellow")


def _print_declines(console: Console, results: Results, verbose: bool) -> None:
    for op in results.ops if verbose and results.runtime.may_decline else ():
        if support := support_of(op):
            parts = (f"{outcome} {' '.join(terms)}" for outcome, terms in support.items())
            console.print(f"{op.op}: {'; '.join(parts)}")
    groups = largest_groups(results.subjects, lambda op: op.declines)
    for reason, count, ops in groups if verbose else groups[:_DECLINES_SHOWN]:
        more = f" and {len(ops) - 1} more" if ops[1:] else ""
        console.print(f"Declined in {count} cases, by {ops[0]}{more}: {reason}")
    if groups and not verbose:
        console.print("--verbose and --json say which dtypes and dim orders each kernel supports.")


def _print_device_limits(console: Console, results: Results, verbose: bool) -> None:
    if missing := missing_kernels(results.subjects):
        shown = [f"{kernel} ({len(waiting)})" for kernel, waiting in missing.items()]
        note = f"Not implemented on {results.device}, with the tests that need each"
        console.print(f"{note}: {listed(shown, verbose)}", style="yellow")
    if off := checks_off(results.device):
        console.print(f"Not checked on {results.device}: {', '.join(off)}.")


def _print_self_compared(console: Console, results: Results, verbose: bool) -> None:
    if ops := [op.op for op in results.ops if op.only_compared_with_itself]:
        note = "Each of these was only compared with itself, as no row gives it a `reference:`"
        console.print(f"{note}: {listed(ops, verbose)}", style="yellow")


def _summary_table(title: str, results: list[OpResult], runtime: Runtime) -> Table:
    kinds = [kind.name for kind in runtime.kernel_kinds]
    table = Table(title, box=None, pad_edge=False)
    for heading in (*kinds, "no graph", "all"):
        table.add_column(heading, justify="right")

    def add_row(name: str, ops: list[OpResult]) -> None:
        kernels = Counter(op.kernel for op in ops)
        table.add_row(name, *(str(kernels[kind] or "") for kind in (*kinds, None)), str(len(ops)))

    for status in Status:
        if ops := [op for op in results if op.status is status]:
            add_row(status, ops)
    add_row("with a passing case", [op for op in results if op.counts["passed"]])
    return table


def _print_summary(console: Console, results: Results) -> None:
    if results.ops or not results.programs:
        console.print(_summary_table("overloads", results.ops, results.runtime), soft_wrap=False)
    if results.programs:
        console.print(
            _summary_table("programs", results.programs, results.runtime), soft_wrap=False
        )
    for steered in (one.steered for one in results.programs if one.steered):
        counts = ", ".join(f"{fault} {count}" for fault, count in steered.most_common())
        console.print(f"Programs that were steered round a known fault: {counts}")
    if allowed := sum(len(one.allowances) for one in results.subjects):
        console.print(f"Passes that needed the allowance for rounding: {allowed}")
    if results.baseline_torch is not None:
        accepted = {one.op for one in results.subjects if not one.status.is_fine} - {
            *results.blamed
        }
        console.print(f"{tally(results)} Failing as in the baseline: {len(accepted)}.")
    totals = sum((op.counts for op in results.subjects), Counter[str]())
    outcomes = OUTCOMES if results.runtime.may_decline or totals["declined"] else USUAL_OUTCOMES
    cases = ", ".join(f"{totals[outcome]} {outcome}" for outcome in outcomes)
    layout = "" if results.layout == "strided" else f", {results.layout}"
    place = f"{results.runtime.prefix}{results.device}{layout}"
    console.print(
        f"Cases: {cases} (torch {results.torch}, {place}, seed {results.seed})",
        style="green" if results.is_fine else "red",
    )
