"""Results as JSON. Later releases may add keys, but keep these."""

import json
from collections import Counter
from dataclasses import asdict

from srgen.harness.devices import checks_off, missing_kernel
from srgen.harness.judging import JudgedResults
from srgen.harness.results import CaseResult, OpResult, Results
from srgen.plan.plans import PROGRAM_MARK, OpPlan, Plan, Skip
from srgen.report.families import OTHER, families_of
from srgen.report.rejections import grouped, largest_groups
from srgen.report.rerun import Rerun
from srgen.vocabulary import OUTCOMES

FORMAT = 1


def results_json(results: JudgedResults, rerun: Rerun, plan: Plan) -> str:
    def failure(op: OpResult, case: CaseResult) -> dict[str, object]:
        return {
            "case": case.case,
            "kind": case.kind,
            "message": case.message,
            "inputs": case.inputs.splitlines(),
            "stack": case.stack,
            "rerun": rerun.command(op.op, case),
            "owner": case.owner,
        } | _of_a_graph(op, case)

    rejections = {one.op: grouped(one.rejections) for one in results.subjects}

    def outcome_of(op: OpResult) -> dict[str, object]:
        return {
            "status": op.status,
            "kernel": op.kernel,
            "reason": op.reason,
            "missing": missing_kernel(op),
            "unmet": results.unmet.get(op.op),
            "rerun": rerun.command(op.op),
            "seconds": round(op.seconds, 3),
            "cases": {outcome: op.counts[outcome] for outcome in OUTCOMES},
            "axes": op.axes,
            "passed_cases": _passed_cases(op),
            "allowances": op.allowances,
            "rejections": rejections[op.op],
            "failures": [failure(op, case) for case in op.with_outcome("failed")],
            "known": [
                failure(op, case) | {"divergence": case.divergence}
                for case in op.with_outcome("known")
            ],
        }

    families = families_of(plan.schema)
    document = {
        "format": FORMAT,
        "torch": results.torch,
        "device": results.device,
        "checks_off": checks_off(results.device),
        "layout": results.layout,
        "seed": results.seed,
        "shard": results.shard,
        "partial": results.is_partial,
        "families": dict(sorted(Counter(families.values()).items())),
        "causes": _causes(results, plan),
        "rejections": largest_groups(rejections.values()),
        "ops": [
            {
                "op": op.op,
                "signature": _signature_of(plan.ops.get(op.op)),
                "family": families.get(op.op, OTHER),
            }
            | outcome_of(op)
            | {
                "reference": _reference_of(plan.ops.get(op.op)),
                "only_compared_with_itself": op.op in results.self_compared,
            }
            for op in results.ops
        ],
        "programs": [
            {"program": one.op.removeprefix(PROGRAM_MARK), "source": one.source}
            | outcome_of(one)
            | ({} if one.steered is None else {"steered": dict(one.steered.most_common())})
            | _of_a_model(one)
            for one in results.programs
        ],
    }
    return json.dumps(document, indent=1) + "\n"


def _passed_cases(op: OpResult) -> str | None:
    """One string, as a list would take a line for each. The fuzzer only counts its passes."""
    cases = [one.case for one in op.with_outcome("passed")]
    return " ".join(cases) if len(cases) == op.counts["passed"] else None


def _signature_of(op: OpPlan | Skip | None) -> str:
    """A listed name that matches no op has none."""
    return str(op.signature) if op else ""


def _reference_of(op: OpPlan | Skip | None) -> str | None:
    return op.reference.value.text if isinstance(op, OpPlan) and op.reference else None


def _of_a_graph(program: OpResult, case: CaseResult) -> dict[str, object]:
    more: dict[str, object] = {} if program.steered is None else {"alike": case.alike}
    if case.node:
        more["node"] = asdict(case.node)
    if program.nodes is not None or case.causes or case.right_with:
        more |= {"causes": case.causes, "right_with": case.right_with}
    if case.cutout:
        more["cutout"] = {"source": case.cutout.source} | (
            asdict(case.keepsakes) if case.keepsakes else {}
        )
    return more


def _of_a_model(model: OpResult) -> dict[str, object]:
    if model.nodes is None:
        return {}
    return {
        "nodes": model.node_counts,
        "fallback_ops": model.fallback_ops,
        "nodes_never_run": model.nodes_never_run,
    }


def _causes(results: Results, plan: Plan) -> dict[str, str]:
    seen = {case.divergence for op in results.subjects for case in op.with_outcome("known")}
    seen |= {fault for one in results.programs for fault in one.steered or ()}
    seen |= {fault for one in results.programs for case in one.cases for fault in case.causes}
    return {known.id: known.cause for known in plan.divergences if known.id in seen}
