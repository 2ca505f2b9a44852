"""Runs one op through Static Runtime: `F.relu(x)`, `F.topk(x, 2)`, `F.div.Tensor_mode(...)`."""

from srgen.functional.function import Function, Options, Run, op

__all__ = ["Function", "Options", "Run", "op"]


def __getattr__(name: str) -> Function:
    return op(name)
