"""A short summary for the page of a CI job. Text from the results is escaped, or in a fence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from srgen.harness.results import OpResult, Results, Status
from srgen.printable import printable
from srgen.report.changes import lines_of, tally, worth_naming

# GitHub drops a summary of over 1 MiB.
_ENTRIES_SHOWN = 40
_LONGEST_LINE = 1000


def results_markdown(suites: Sequence[Results], is_fine: bool, notes: Sequence[str]) -> str:
    blocks = [
        "<!-- srgen -->",  # by which cli/stale.py knows an earlier summary
        f"## srgen {'passed' if is_fine else 'failed'}",
        *(f"> {_escaped(note[:1].upper() + note[1:])}." for note in notes),
        _table(suites),
    ]
    for suite in suites:
        where = f" ({_escaped(suite.label)})" * (len(suites) > 1)
        if suite.baseline_torch is None:
            failing = [_lines_of_failure(one) for one in suite.subjects if not one.status.is_fine]
            blocks += _section(f"Failures{where}", failing)
            continue
        blocks.append(_escaped(tally(suite)) + where)
        for title, is_worse in (("Worse than the baseline", True), ("Fixed", False)):
            entries = [[*lines_of(one)] for one in worth_naming(suite) if one.is_worse == is_worse]
            blocks += _section(title + where, entries)
    return printable("\n\n".join(blocks)) + "\n"


def _table(suites: Sequence[Results]) -> str:
    lines = [
        "| Ops and programs | Passed | Known | Failing | Skipped | Cases compared |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for suite in suites:
        counts = Counter(
            one.status if one.status.is_fine else Status.FAILED for one in suite.subjects
        )
        figures = [
            counts[one] for one in (Status.PASSED, Status.KNOWN, Status.FAILED, Status.SKIPPED)
        ]
        figures.append(sum(one.compared for one in suite.subjects))
        title = _escaped(f"{suite.runtime.title} on torch {suite.torch}: {suite.label}")
        lines.append(f"| {title} | {' | '.join(f'{one:,}' for one in figures)} |")
    return "\n".join(lines)


def _lines_of_failure(op: OpResult) -> list[str]:
    if not (failures := op.with_outcome("failed")):
        return [f"{op.op}: {op.status}", f"  {op.reason}", f"  rerun: {op.rerun}"]
    first, more = failures[0], f", and {len(failures) - 1} more" * (len(failures) > 1)
    heading = f"{op.op}: {first.case} [{first.kind}]{more}"
    return [heading, f"  {first.message}", f"  rerun: {first.rerun}"]


def _section(title: str, entries: Sequence[Sequence[str]]) -> Iterator[str]:
    if entries:
        text = "\n".join(line[:_LONGEST_LINE] for one in entries[:_ENTRIES_SHOWN] for line in one)
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
        yield from (f"### {title}", f"{fence}text\n{text}\n{fence}")
    if len(entries) > _ENTRIES_SHOWN:
        yield f"The HTML report has {len(entries) - _ENTRIES_SHOWN:,} more."


def _escaped(text: str) -> str:
    return re.sub(r"[][\\`*_<>|&~#$@!]|:(?=\S)", r"\\\g<0>", " ".join(text.split())[:_LONGEST_LINE])
