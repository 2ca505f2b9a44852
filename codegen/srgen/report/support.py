"""Which dtypes and dim orders a kernel supports, as its cases have shown."""

import re

from srgen.harness.results import OpResult

_OF_ALL_INPUTS = re.compile(r"base|dtype=\w+|layout=\w+")


def support_of(op: OpResult) -> dict[str, list[str]]:
    """By outcome. `base` stands for the op's usual dtype, in contiguous tensors."""
    support: dict[str, list[str]] = {}
    for case in op.cases:
        if _OF_ALL_INPUTS.fullmatch(case.case) and case.outcome != "rejected":
            support.setdefault(case.outcome, []).append(case.case.rpartition("=")[2])
    return support
