"""Runtimes of exported programs, written as a user's would be. Most have one planted fault."""

import os
import signal
from functools import partial

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

aten = torch.ops.aten


def sound(program):
    return program.module()


def with_no_truth_value(program):
    """As what torch.compile gives has none."""

    class Compiled(partial):
        def __len__(self):
            raise TypeError("it has no length")

    return Compiled(program.module())


def replacing(program, kernels):
    """Runs the graph with these kernels. Each takes eager's and its arguments."""

    class Runtime(torch.fx.Interpreter):
        def call_function(self, target, args, kwargs):
            return kernels.get(target, lambda op, *args: op(*args, **kwargs))(target, *args)

    runtime = Runtime(program.module(check_guards=False))
    runtime.extra_traceback = False
    return lambda *args, **kwargs: runtime.run(
        *tree_leaves((args, kwargs)), enable_io_processing=False
    )


def nodes_of(program, op):
    return program.graph.find_nodes(op="call_function", target=op)


def takes(program, op, dtype):
    return any(node.args[0].meta["val"].dtype == dtype for node in nodes_of(program, op))


def unruly(program):
    """Each op goes wrong in one way, and only in float64, so that a batch must be split."""
    if takes(program, aten.abs.default, torch.float64):
        raise NotImplementedError("no doubles")
    if takes(program, aten.neg.default, torch.float64):
        raise KeyError("lost")
    if takes(program, aten.sign.default, torch.float64):
        os.kill(os.getpid(), signal.SIGKILL)
    if takes(program, aten.trunc.default, torch.float64):
        signal.pause()

    def in_float64(fault):
        return lambda op, x: fault(op, x) if x.dtype == torch.float64 else op(x)

    return replacing(
        program,
        {
            aten.sin.default: in_float64(lambda op, x: op(x) * 1.001),
            aten.cos.default: in_float64(lambda op, x: os.abort()),
            aten.tan.default: in_float64(lambda op, x: 1 / 0),
            aten.ceil.default: in_float64(lambda op, x: (op(x), x.zero_())[0]),
            # Only one run is that large.
            aten.floor.default: in_float64(lambda op, x: op(x) + (x.numel() > 300)),
        },
    )


def wrong_in_company(program):
    is_crowded = len(nodes_of(program, aten.sin.default)) > 5
    return replacing(program, {aten.sin.default: lambda op, x: op(x) + is_crowded})


def wrong_sin(program):
    return replacing(program, {aten.sin.default: lambda op, x: op(x) * 1.01})


def wrong_when_fused(program):
    """As a compiler's would, its fault goes when the value in between is a result."""
    fused = any(
        node.args[0].target is aten.mul.Tensor and len(node.args[0].users) == 1
        for node in nodes_of(program, aten.sin.default)
    )
    return wrong_sin(program) if fused else sound(program)


def dying_in_sin(program):
    return replacing(program, {aten.sin.default: lambda op, x: os.abort()})


def one_ulp_low(program):
    def sin(op, x):
        return torch.nextafter(op(x), torch.tensor(-2.0))

    return replacing(program, {aten.sin.default: sin})


def one_ulp_low_and_wrong_cos(program):
    def sin(op, x):
        return torch.nextafter(op(x), torch.tensor(-2.0))

    return replacing(program, {aten.sin.default: sin, aten.cos.default: lambda op, x: op(x) * 1.01})


def summing_in_turn(program, error=0.0):
    """It adds a product's terms one by one, and so rounds more than eager's blocked sums do."""

    def mm(op, a, b):
        total = sum(a[:, i, None] * b[i] for i in range(len(b)))
        total[0, 0] += error
        return total

    return replacing(program, {aten.mm.default: mm})


def summing_in_turn_with_one_fault(program):
    return summing_in_turn(program, error=0.01)


def inexact_copies(program):
    return replacing(program, {aten.abs.default: lambda op, x: op(x) * (1 - 1e-7)})


def declining(program):
    raise NotImplementedError("no models today")


def garbling(program):
    """Each element of each result is far off, in the right shape and dtype."""

    def garbled(x):
        if x.dtype == torch.bool:
            return ~x
        return torch.where(x == 42, 99, 42).to(x.dtype)

    module = program.module()
    return lambda *args: tree_map_only(torch.Tensor, garbled, module(*args))
