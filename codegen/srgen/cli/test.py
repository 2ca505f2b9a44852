from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.options import ProgramOptions, SelectionOptions
from srgen.cli.outputs import OutputOptions
from srgen.cli.parameters import Option
from srgen.cli.recording import RecordingOptions
from srgen.cli.running import (
    Case,
    DemandOptions,
    MaxFailures,
    Seed,
    SetupOptions,
    Shard,
    parse_shard,
)
from srgen.errors import SrgenError

if TYPE_CHECKING:
    from srgen.harness.run import RunOptions


class Layout(StrEnum):
    STRIDED = "strided"
    NESTED = "nested"
    JAGGED = "jagged"


@dataclass(frozen=True)
class CaseOptions:
    case: Case = None
    seed: Seed = 0
    layout: Annotated[Layout, Option(help="Dense tensors, or ragged batches of either kind.")] = (
        Layout.STRIDED
    )
    combinations: Annotated[
        int, Option(min=0, max=10**6, metavar="N", help="Pairs of variations for each op.")
    ] = 4
    invalid: Annotated[
        bool,
        Option(
            "--invalid",
            help="Also break the inputs of ops that have no kernel of the runtime's own.",
        ),
    ] = False

    def applied_to(self, options: "RunOptions") -> "RunOptions":
        from srgen.tables.case_ids import layout_of

        layout = layout_of(self.case) if self.case else self.layout.value
        if self.layout not in (Layout.STRIDED, layout):
            raise SrgenError(
                f"a case of --layout {self.layout} has a term such as {self.layout}=contiguous"
            )
        return replace(
            options,
            seed=self.seed,
            layout=layout,
            case=self.case,
            combinations=self.combinations,
            invalid=self.invalid,
        )


def test(
    *,
    selection: SelectionOptions,
    rows: ProgramOptions,
    changed_since: Annotated[
        Path | None,
        Option(metavar="REV|OLD.yaml", help="Only what differs from a git revision or a YAML."),
    ] = None,
    last_failed: Annotated[
        bool, Option("--last-failed", help="Only what has failed and not passed since.")
    ] = False,
    cases: CaseOptions,
    run_under: Annotated[
        str | None,
        Option(metavar="CMD", help="Run the cases in one process under gdb, valgrind or the like."),
    ] = None,
    recordings: RecordingOptions,
    shard: Shard = "1/1",
    max_failures: MaxFailures = None,
    baseline: Annotated[
        Path | None,
        Option(metavar="RESULTS.json", help="Exit 1 only for what is worse than there."),
    ] = None,
    wanted: DemandOptions,
    outputs: OutputOptions,
    given: SetupOptions,
    verbose: Annotated[
        bool, Option("--verbose", "-v", help="List every case and every skip.")
    ] = False,
) -> None:
    """Generate into the build folder, build, run and report."""
    from srgen.cli.last_failed import (
        has_open_failures,
        remember,
        rerun_failures,
        rerun_undrawn_pairs,
    )
    from srgen.driver.changes import needs_no_test, stale_ops, subjects_changed_since
    from srgen.driver.gate import gated, read_baseline
    from srgen.driver.shards import deal, digest_of
    from srgen.harness.demands import FailureLimit, require_a_taker, unreached
    from srgen.harness.wrapped import wrapper_of
    from srgen.plan.case_fit import misfit_of_all
    from srgen.plan.plans import OpPlan
    from srgen.report.stored.writer import with_details
    from srgen.report.terminal import print_results

    if last_failed:
        return rerun_failures(given.build.build_dir, given.quiet)
    wrapper = None if run_under is None else wrapper_of(run_under)
    part, parts = parse_shard(shard)
    every_case = bool(
        verbose or outputs.json or baseline or has_open_failures(given.build.build_dir)
    )
    options = replace(cases.applied_to(given.execution.run_options()), every_case=every_case)
    setup = replace(
        given.setup(options), shares_terminal=wrapper is not None, replay=recordings.replay
    )
    old = read_baseline(baseline, options, setup.quiet) if baseline else None

    plan = setup.plan(selection.wanted)
    selected = rows.beside(selection, plan, setup.sources.strict, setup.warn)
    if options.layout != Layout.STRIDED and not rows.programs:  # a program has no ragged cases
        selected = [name for name in selected if name in plan.ops]
    demands = wanted.demands()
    if changed_since:
        changed = subjects_changed_since(changed_since, plan, setup.sources, setup.quiet)
        changed.update(rows.select(plan))
        selected = [name for name in selected if name in changed]
        demands = replace(demands, stale=stale_ops(selected, plan, setup.dispatcher))
    if misfit := misfit_of_all(options.case or "", (plan.subjects[name] for name in selected)):
        raise SrgenError(misfit)
    shard_of = deal(selected, parts, {one.op: one.seconds for one in old.subjects} if old else {})
    results = {name: unreached(name) for name in selected if shard_of[name] == part}
    setup.foretell_time(len(results))
    is_partial, replay = True, None
    tested = [name for name in results if isinstance(plan.ops.get(name), OpPlan)]
    with (
        suppress(KeyboardInterrupt),
        recordings.applied_to(setup, tested, plan.ops) as (options, held_to),
        setup.workspace(plan, selected) as workspace,
    ):
        replay = held_to
        limit = FailureLimit(max_failures, old)
        workspace.test(list(results), options, results, wrapper, limit.is_reached_by)
        if limit.is_reached and any(one == unreached(one.op) for one in results.values()):
            setup.warn(f"--max-failures {max_failures} has stopped the run")
        else:
            if not wrapper:
                rerun_undrawn_pairs(workspace, options, setup.rerun(), results)
            is_partial = False
            require_a_taker(results.values())
    judged = setup.results(
        plan,
        [*results.values(), *selection.unmatched(plan)[part - 1 :: parts]],
        demands,
        shard=(part, parts),
        deals={digest_of(shard_of): ((part, parts),)} if parts > 1 else {},
        selection=None if changed_since else (*selection.flags(), *rows.flags()),
        only_case=options.case,
        partial=is_partial,
        replay=replay,
        may_be_empty=needs_no_test(results.values(), plan) if changed_since else not selected,
        complaint=wrapper.complaint if wrapper else None,
    )
    try:
        if selected and not wrapper:  # under which a pass proves less
            lists, only_in_lists = selection.ops_from or (), selection.only_in_lists(plan)
            judged = remember(setup.build_dir, judged, setup.rerun(), lists, only_in_lists)
        if old:
            judged = gated(with_details(judged, setup.rerun(), plan), old, shard_of, setup.quiet)
        if selected or judged.unmet:
            print_results(judged, setup.rerun(), verbose, setup.quiet)
        elif not setup.quiet:
            print(f"No op has changed since {changed_since}.")
    finally:
        outputs.write(judged, setup.rerun(), plan)
    raise SystemExit(0 if judged.is_fine else 1)
