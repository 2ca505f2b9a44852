"""How often, and how fast, `srgen suggest` finds a row. Exits 1 if it misses either target.

Each overload of a random sample is searched for in a new process, as by the command, but without
any built-in row that names it, another overload of its op, or one of their forms. Such a row is
withheld from the other ops that it names too, so it cannot come back as a borrowed one. What the
search prints is then read as a table, and its base case is run as by `srgen test`.
"""

import argparse
import ctypes
import gc
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from srgen.driver.setup import Setup
from srgen.driver.sources import BUILD_DIR, Sources
from srgen.driver.suggesting import lenders_for, suggestions_for
from srgen.harness.results import OpResult, Status
from srgen.harness.run import RunOptions
from srgen.plan.matching import Matcher
from srgen.plan.planner import Strictness, make_plan
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.report.suggestions import suggested_table
from srgen.schema.declarations import Schema
from srgen.schema.linked import part_of
from srgen.schema.reader import read_schema
from srgen.tables.entries import Row, Tables
from srgen.tables.loader import load_tables
from srgen.tables.rows import read_rows

_LEAST_SHARE = 0.7
_LONGEST_MEDIAN = 5.0  # on a core: a search is one job, so that is its time on an idle machine
_PR_SET_CHILD_SUBREAPER = 36
_EAGER_FAILS = ("eager_crash", "eager_timeout", "eager_overflow")
_SETUP = Setup(
    Sources((), (), (), strict=False), RunOptions(timeout=3), BUILD_DIR / "withheld", None, 1, True
)


class Searched(NamedTuple):
    table: str
    seconds: float
    processor_seconds: float


def family_of(op: str, schema: Schema) -> set[str]:
    def stem(name: str) -> str:
        return schema.overloads[name].signature.base_name.removesuffix("_functional")

    return {name for name in schema.overloads if stem(name) == stem(op)}


def search_without_its_rows(op: str) -> None:
    gc.disable()  # as the command does
    schema, tables = read_schema(_SETUP.sources.schema_files()), load_tables()
    matches = Matcher(schema, lambda _misfit, _builtin: None).rows_by_op(tables.rows)
    own = {match.row.location for name in family_of(op, schema) for match in matches[name]}
    others = tuple(row for row in tables.rows if row.location not in own)
    plan = make_plan(schema, replace(tables, rows=others), Strictness.NONE)
    print(suggested_table(list(suggestions_for(_SETUP, plan, [op], lenders_for(plan))), plan))


def timed_search(op: str) -> Searched:
    def processor_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.monotonic(), processor_seconds()
    table = subprocess.check_output([sys.executable, __file__, f"--only={op}"], text=True)
    seconds = time.monotonic() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return Searched(table, seconds, processor_seconds() - used)


def with_only(rows: Sequence[Row], schema: Schema, tables: Tables) -> Plan:
    bare = replace(tables, rows=tuple(rows), programs=(), divergences=())
    return make_plan(schema, bare, Strictness.NONE)


def base_cases(plan: Plan) -> tuple[OpResult, ...]:
    with _SETUP.workspace(plan, list(plan.ops)) as workspace:
        return workspace.test(list(plan.ops), replace(_SETUP.options, case="base"))


def is_refused(result: OpResult) -> bool:
    """Invalid covers a constant or empty result."""
    return result.status is Status.INVALID or any(one.kind in _EAGER_FAILS for one in result.cases)


def needing_a_row(plan: Plan, tables: Tables) -> list[str]:
    """Of the overloads that are tested on the CPU."""
    tested = [
        name
        for name, op in plan.ops.items()
        if isinstance(op, OpPlan) and "only_on" not in op.traits
    ]
    bare = with_only((), plan.schema, tables).only(tested)
    return [
        result.op
        for result in base_cases(bare)
        if is_refused(result) or (isinstance(op := bare.ops[result.op], Skip) and op.wants_row)
    ]


def with_a_valid_row(searches: dict[str, Searched], plan: Plan, tables: Tables) -> set[str]:
    ops = {}
    for op, searched in searches.items():
        with tempfile.NamedTemporaryFile("w") as file:
            print(searched.table, file=file, flush=True)
            rows = [row for row in read_rows(Path(file.name), False) if isinstance(row, Row)]
        family = part_of(plan.schema, family_of(op, plan.schema))
        ops[op] = with_only(rows, family, tables).ops[op]
    results = base_cases(Plan(plan.schema, ops, misfits=()))
    return {one.op for one in results if one.status is not Status.SKIPPED and not is_refused(one)}


def measure(size: int, seed: int) -> bool:
    plan, tables = _SETUP.plan(), load_tables()
    population = needing_a_row(plan, tables)
    # A worker is killed together with its parent, so its time counts only if it is reaped here.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    searches = {}
    for op in random.Random(seed).sample(population, min(size, len(population))):
        searched = searches[op] = timed_search(op)
        print(f"# {op}: {searched.processor_seconds:.1f} s\n{searched.table}", end="", flush=True)
    valid = with_a_valid_row(searches, plan, tables)
    borrowed = sum("After the row of" in searches[op].table for op in valid)
    seconds = median(one.seconds for one in searches.values())
    on_a_core = median(one.processor_seconds for one in searches.values())
    print(f"No valid row: {', '.join(sorted(searches.keys() - valid))}")
    print(
        f"{len(population)} overloads need a row. Of {len(searches)}, {len(valid)} got a valid one."
    )
    print(f"Borrowed: {borrowed}. Median: {seconds:.1f} s, with {on_a_core:.1f} s on a core.")
    return len(valid) >= _LEAST_SHARE * len(searches) and on_a_core < _LONGEST_MEDIAN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=80, help="how many overloads")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--only", metavar="OVERLOAD", help="print the row for this one")
    given = parser.parse_args()
    if given.only:
        search_without_its_rows(given.only)
    elif not measure(given.sample, given.seed):
        sys.exit(1)


if __name__ == "__main__":
    main()
