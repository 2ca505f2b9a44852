"""Results as JSON. Later releases may add keys, but keep these."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from operator import attrgetter
from typing import Any

from srgen.harness.devices import checks_off
from srgen.harness.results import OpResult, Results
from srgen.harness.runtime import Runtime
from srgen.plan.plans import OpPlan, Plan, program_name
from srgen.report.families import families_of
from srgen.report.rejections import grouped, largest_groups
from srgen.report.rerun import Rerun
from srgen.report.support import support_of
from srgen.vocabulary import USUAL_OUTCOMES

FORMAT = 1
Json = dict[str, Any]

KEY_OF_FIELD = {"counts": "cases", "node_counts": "nodes", "reduced": "cutout"}
_OF_OPS = {"op", "signature", "family", "reference", "only_compared_with_itself"}
_OF_OPS |= {"witnesses", "left_out", "only_recorded", "not_recorded"}
_OF_MODELS = {"node_counts", "fallback_ops", "nodes_never_run"}
_OF_GRAPHS = {"reduced", "alike", "node", "causes", "right_with"}


def with_details(results: Results, rerun: Rerun, plan: Plan) -> Results:
    """Adds what a reader needs who has neither the plan nor the command."""
    if results.families:  # it has been done
        return results
    families = families_of(plan.schema)

    def detailed(op: OpResult) -> OpResult:
        planned, passes = plan.ops.get(op.op), [one.case for one in op.with_outcome("passed")]
        reference = planned.reference if isinstance(planned, OpPlan) else None
        return replace(
            op,
            cases=tuple(
                replace(one, rerun=rerun.command(op.op, one)) if one.kind else one
                for one in op.cases
            ),
            # The fuzzer only counts its passes.
            passed_cases=" ".join(passes) if len(passes) == op.counts["passed"] else None,
            support=support_of(op) if results.runtime.may_decline else {},
            rerun=rerun.command(op.op),
            signature=str(planned.signature) if planned else "",
            family=families.get(op.op, op.family),
            reference=reference.value.text if reference else None,
            stored=None,
        )

    cases = [case for op in results.subjects for case in op.cases]
    met = {fault for case in cases for fault in (case.divergence, *case.causes)}
    met.update(*(one.steered or () for one in results.subjects))
    return replace(
        results,
        subjects=tuple(map(detailed, results.subjects)),
        families=dict(sorted(Counter(families.values()).items())),
        causes={known.id: known.cause for known in plan.divergences if known.id in met},
    )


def results_json(suites: Sequence[Results]) -> str:
    documents = [*map(_suite_json, suites)]
    whole = documents[0] if len(suites) == 1 else {"format": FORMAT, "runs": documents}
    return json.dumps(whole, indent=1) + "\n"


def runtime_json(runtime: Runtime) -> Json:
    kinds = [*map(asdict, runtime.kernel_kinds)]
    return {"runtime": runtime.name, "runtime_title": runtime.title, "kernel_kinds": kinds}


def subject_json(op: OpResult) -> Json:
    def listed(outcome: str) -> list[Json]:
        left_out = {
            "outcome",
            "allowance",
            "steered",
            "repeats",
            *(() if op.is_program else _OF_GRAPHS),
        }
        return [
            _keys(one, left_out | {key for key, value in vars(one).items() if value is None})
            | {"inputs": one.inputs.splitlines()}
            | ({"node": asdict(one.node)} if one.node else {})
            | (
                {"cutout": _keys(one.reduced, ("ir", "arguments", "runs", "nodes"))}
                if one.reduced
                else {}
            )
            for one in op.with_outcome(outcome)
        ]

    left_out = {
        "cases",
        "has_bad_term",
        "runtime",
        "stored",
        *(_OF_OPS if op.is_program else ["source"]),
    }
    left_out.update(
        _OF_MODELS if op.node_counts is None else (), () if op.is_drawn else ["steered"]
    )
    return (
        ({"program": program_name(op.op)} if op.is_program else {})
        | _keys(op, left_out)
        | {
            "seconds": round(op.seconds, 3),
            "cases": dict.fromkeys(USUAL_OUTCOMES, 0) | op.counts,
            "allowances": op.allowances,
            "rejections": [*map(vars, grouped(op.rejections))],
            "declines": [*map(vars, grouped(op.declines))],
            "failures": listed("failed"),
            "known": listed("known"),
        }
    )


def _suite_json(results: Results) -> Json:
    unused = [] if results.merged_shards else ["merged_shards"]
    return {
        "format": FORMAT,
        **runtime_json(results.runtime),
        "checks_off": checks_off(results.device),
        **(results.stored or {}),
        **_keys(results, ("runtime", "subjects", "stored", *unused)),
        "changes": [*map(vars, results.changes)],
        "replay": results.replay and asdict(results.replay),
        **{
            key: [
                {"reason": reason, "count": count, "ops": len(ops)}
                for reason, count, ops in largest_groups(results.subjects, attrgetter(key))
            ]
            for key in ("rejections", "declines")
        },
        "ops": [one.stored or subject_json(one) for one in results.ops],
        "programs": [one.stored or subject_json(one) for one in results.programs],
    }


def _keys(record: object, left_out: Collection[str]) -> Json:
    fields = vars(record).items()
    return {KEY_OF_FIELD.get(name, name): value for name, value in fields if name not in left_out}
