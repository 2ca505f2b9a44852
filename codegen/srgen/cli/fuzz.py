from dataclasses import dataclass, replace
from typing import Annotated

from srgen.cli.outputs import OutputOptions
from srgen.cli.parameters import Option
from srgen.cli.running import (
    DemandOptions,
    MaxFailures,
    OwnKernelSelectionOptions,
    Seed,
    SetupOptions,
    Shard,
    parse_shard,
)
from srgen.errors import SrgenError


@dataclass(frozen=True)
class EffortOptions:
    nodes: Annotated[
        int, Option(min=1, max=200, metavar="N", help="Draw programs of up to N ops.")
    ] = 1
    examples: Annotated[
        int | None,
        Option(
            min=1, max=10**12, metavar="N", help="Cases for each op (100), or programs (1,000)."
        ),
    ] = None
    time: Annotated[
        float | None,
        Option(min=0.1, max=10**8, metavar="SECONDS", help="Go on for this long."),
    ] = None
    case: Annotated[
        str | None, Option(metavar="draw=I", help="With --nodes: only program number I.")
    ] = None
    seed: Seed = 0
    shard: Shard = "1/1"
    max_failures: MaxFailures = None


def fuzz(
    *,
    selection: OwnKernelSelectionOptions,
    effort: EffortOptions,
    wanted: DemandOptions,
    outputs: OutputOptions,
    given: SetupOptions,
) -> None:
    """Draw cases of one op, or whole programs, and shrink what fails."""
    from srgen.driver import fuzzing
    from srgen.report.terminal import plain_console, print_failures, print_totals

    if sum(one is not None for one in (effort.examples, effort.time, effort.case)) > 1:
        raise SrgenError(
            "give --examples or --time, not both" + (", nor --case" * bool(effort.case))
        )
    if effort.case is not None and effort.nodes == 1:
        raise SrgenError("--case needs --nodes; `srgen test --case` runs a case of one op")
    search = fuzzing.Search(
        effort.examples, effort.time, effort.seed, parse_shard(effort.shard), effort.max_failures
    )
    options = given.execution.run_options()
    # The values' seed is part of an op's case, so that its id alone reruns it.
    setup = given.setup(replace(options, seed=effort.seed) if effort.nodes > 1 else options)
    plan = setup.plan(selection.wanted)
    selected = selection.select(plan, setup.sources.strict, setup.warn)
    rerun = setup.rerun()
    if effort.nodes > 1:
        rerun = replace(rerun, lead=("fuzz", "--nodes", str(effort.nodes), *selection.flags()))
        found = fuzzing.fuzz_programs(setup, plan, selected, search, effort.nodes, effort.case)
    else:
        found = fuzzing.fuzz_single_ops(setup, plan, selected, selection.is_given, search)

    part, parts = search.shard
    ops = [
        *map(found.ops.__getitem__, sorted(found.ops)),
        *selection.unmatched(plan)[part - 1 :: parts],
    ]
    judged = setup.results(
        plan,
        [*ops, *found.programs],
        wanted.demands(),
        seed=effort.seed,
        shard=search.shard,
        partial=found.is_partial,
    )
    try:
        for result in judged.subjects:
            if not result.status.is_fine and result.op not in found.shown:
                print_failures(plain_console(), result, rerun)
        print_totals(judged, verbose=False, quiet=setup.quiet)
    finally:
        outputs.write(judged, rerun, plan)
    raise SystemExit(0 if judged.is_fine else 1)
