"""Results as JSON. Later releases may add keys, but keep these."""

import json

from srgen.harness.results import OUTCOMES, CaseResult, OpResult, Results
from srgen.report.rerun import Rerun

FORMAT = 1


def results_json(results: Results, rerun: Rerun) -> str:
    def failure(op: OpResult, case: CaseResult) -> dict[str, object]:
        return {
            "case": case.case,
            "kind": case.kind,
            "message": case.message,
            "inputs": case.inputs.splitlines(),
            "rerun": rerun.command(op.op, case),
        }

    document = {
        "format": FORMAT,
        "torch": results.torch,
        "device": results.device,
        "layout": results.layout,
        "seed": results.seed,
        "shard": results.shard,
        "ops": [
            {
                "op": op.op,
                "status": op.status,
                "kernel": op.kernel,
                "reason": op.reason,
                "seconds": round(op.seconds, 3),
                "cases": {outcome: op.counts[outcome] for outcome in OUTCOMES},
                "axes": op.axes,
                "failures": [failure(op, case) for case in op.with_outcome("failed")],
                "known": [
                    failure(op, case) | {"divergence": case.divergence}
                    for case in op.with_outcome("known")
                ],
            }
            for op in results.ops
        ],
    }
    return json.dumps(document, indent=1) + "\n"
