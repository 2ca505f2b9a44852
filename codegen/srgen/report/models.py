"""What `srgen model` says of a model, beyond what a test run does."""

from collections import Counter
from statistics import median

from rich.text import Text

from srgen.bench.measurements import SHARE_COUNTER, Measurements
from srgen.harness.results import OpResult
from srgen.report.terminal import plain_console, print_failures

_OPS_SHOWN = 8


def print_model(result: OpResult, heading: str = "") -> None:
    console = plain_console()
    if heading:
        console.print(heading, style="bold")
    for case in result.with_outcome("known"):
        causes = ", ".join(case.causes)
        console.print(f"ACCEPTED {result.op} {case.case}: {causes}", style="bold yellow")
        console.print("  " + case.message.replace("\n", "\n  "))
    for case_id, why in result.allowances.items():
        console.print(f"{case_id} needed the allowance for rounding: {why}", style="yellow")
    if (counts := result.node_counts) is None:
        return
    kinds = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    console.print(f"Nodes by kind of kernel: {kinds}")
    if ops := result.fallback_ops:
        console.print("Ops that fall back: " + ", ".join(f"{op} ({ops[op]})" for op in ops))
    if ops := result.nodes_never_run:
        listed = ", ".join(f"{op} ({ops[op]})" for op in ops)
        note = f"Nodes that no run reached, and so were not checked: {sum(ops.values())}"
        console.print(f"{note}; {listed}", style="yellow")


def failures_as_text(result: OpResult) -> str:
    console = plain_console()
    with console.capture() as text:
        print_failures(console, result, rerun=None)
    return Text.from_ansi(text.get()).plain.strip()


def costliest_ops(measured: Measurements) -> dict[str, dict[str, float]]:
    """For each case, the ops' shares of the runtime's time, the largest first."""
    shares: dict[str, dict[str, list[float]]] = {}
    for entry in sorted(measured.benchmarks, key=lambda entry: entry["family_index"]):
        for key, share in entry.items():
            if entry["run_type"] == "iteration" and key.startswith(SHARE_COUNTER):
                of_case = shares.setdefault(entry["run_name"].split("/")[1], {})
                of_case.setdefault(key.removeprefix(SHARE_COUNTER), []).append(share)
    return {
        case: dict(Counter({op: median(one) for op, one in ops.items()}).most_common(_OPS_SHOWN))
        for case, ops in shares.items()
    }


def print_costliest_ops(measured: Measurements) -> None:
    for case, ops in costliest_ops(measured).items():
        shares = ", ".join(f"{op} {share:.0%}" for op, share in ops.items())
        plain_console().print(f"Costliest ops of {case}: {shares}")
