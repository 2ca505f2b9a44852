"""What a model's owner can do about a failure: which options avoid it, and how to accept it."""

from collections.abc import Mapping
from dataclasses import replace

from srgen.fuzz.worker import Worker
from srgen.harness.protocol import WorkerError, parse_answer, request_line
from srgen.harness.results import CaseResult

# Each is one change to the runtime's defaults, with the case terms that make it.
_OPTIONS = {
    "optimize_memory=false": "mode=out_variants,runtime=no_reuse",
    "use_copy_variants=false": "mode=out_variants,runtime=no_copy_variants",
    "use_maybe_copy_variants=false": "mode=out_variants,runtime=no_maybe_copy_variants",
    "static_runtime_enable_fast_math=false": "mode=out_variants,runtime=no_fast_math",
    "manage_output_tensors=true": "mode=managed_outputs",
    "enable_out_variant=false": "mode=no_out_variants",
}
_REFUSED = "the runtime refuses the model"
_TRACING_MAY_HELP = (
    "If the model is scripted, tracing may help: torch.jit.trace leaves out the Python that "
    "decides between branches. So does torch.export.export, whose program srgen takes too."
)
_DEFAULTS = {"manage_output_tensors=false": "mode=out_variants"}


def with_remedies(
    failure: CaseResult, program: str, worker: Worker, causes: Mapping[str, str]
) -> CaseResult:
    """`causes` has the text of each known fault."""
    lines = [failure.message]
    for cause in failure.causes:
        lines.append(f"The model meets the known fault {cause}: {causes[cause]}")
    # Each try of a hang would cost a whole time-out.
    if failure.owner in ("runtime", "torchscript") and failure.kind not in ("timeout", "freezing"):
        runs = [term for term in failure.case.split(",") if term.startswith("case=")]

        def passing(options: Mapping[str, str]) -> dict[str, str]:
            return {
                option: terms
                for option, terms in options.items()
                if _passes(worker, program, ",".join([*runs, terms]))
            }

        right = passing(_DEFAULTS) or passing(_OPTIONS)
        failure = replace(failure, right_with=tuple(right))
        lines += [f"It is right with {option} (--case {right[option]})" for option in right] or [
            "None of the runtime's options avoids it"
        ]
    if failure.message.startswith(_REFUSED):
        lines.append(_TRACING_MAY_HELP)
    if failure.causes and failure.outcome == "failed":
        flags = " ".join(f"--accept {cause}" for cause in failure.causes)
        lines.append(f"To live with the wrong answers, pass {flags}")
    return replace(failure, message="\n".join(lines))


def _passes(worker: Worker, program: str, case: str) -> bool:
    try:
        parse_answer(worker.send(request_line("check", program=program, case=case)))
    except WorkerError:
        return False
    return True
