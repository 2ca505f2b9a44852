"""Modules in memory, held to the interpreter on the real runtime."""

import inspect
import re
from typing import NamedTuple

import pytest
import torch
from torch import Tensor, nn

from srgen.testing import WorkerError

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*torch.jit.*:DeprecationWarning", "ignore::torch.jit.TracerWarning"
)


def batches(*sizes, dtype=torch.float32):
    generator = torch.Generator().manual_seed(0)
    return [(torch.randn(size, 8, generator=generator, dtype=dtype),) for size in sizes]


def line_of(definition, text):
    lines, first = inspect.getsourcelines(definition)
    return f"{__file__}:{first + next(i for i, line in enumerate(lines) if text in line)}"


class Wave(nn.Module):
    def forward(self, x):
        return torch.sin(x) + 1


def deep(dtype=torch.float32):
    def layers():
        return [one for _ in range(6) for one in (nn.Linear(8, 8), nn.LayerNorm(8), nn.Tanh())]

    return nn.Sequential(*layers(), nn.Linear(8, 5), Wave(), nn.Linear(5, 8), *layers()).to(dtype)


class Pair(NamedTuple):
    left: Tensor
    scale: float


class Nested(nn.Module):
    def forward(
        self, table: dict[str, list[Tensor]], pair: Pair, mask: Tensor | None = None, n: int = 2
    ):
        total = pair.left * pair.scale
        for part in table["parts"]:
            total = total + part.relu()
        if mask is not None:
            total = total * mask
        return {"total": (total.tanh(), [total + n, total.t()])}


def test_nested_inputs_and_results_defaults_and_empty_lists(check):
    (x,), (y,) = batches(3, 3)
    runs = [({"parts": []}, (x, 2)), ({"parts": [x, y]}, Pair(y, 0.5), x > 0, 7)]
    assert check(torch.jit.script(Nested()), runs).counts == {"passed": 1}


def test_a_frozen_module_with_its_kernels_counted(check):
    layers = nn.Sequential(nn.Linear(8, 8), nn.ReLU(), nn.Dropout(), nn.PReLU(), nn.Flatten(0))
    result = check(torch.jit.freeze(torch.jit.script(layers.eval())), batches(2, 5))
    assert result.node_counts == {"out": 2, "native": 1, "fallback": 1}
    assert result.fallback_ops == {"aten::prelu": 1}


def test_runs_of_other_dtypes_get_their_own_runtime(check):
    runs = [*batches(2), *batches(3, dtype=torch.float64), *batches(4)]
    result = check(torch.jit.script(Wave()), runs)
    assert [(case.case, case.outcome) for case in result.cases] == [
        ("base", "passed"),
        ("case=dtypes_of_run_2", "passed"),
    ]


class Counter(nn.Module):
    def __init__(self, limit=100):
        super().__init__()
        self.register_buffer("total", torch.ones(8))
        self.last = torch.ones(8)
        self.calls, self.limit = 0, limit

    def forward(self, x):
        self.calls += 1
        if self.calls > self.limit:
            raise ValueError("called too often")
        self.total.add_(x.sum(0))
        before = torch.sin(self.last)
        self.last = x.mean(0).relu() + before
        return x * self.total + self.calls


def test_written_attributes_carry_over_from_run_to_run(check):
    module = torch.jit.script(Counter(limit=3))
    assert check(module, batches(2, 3, 1)).status == "passed"
    assert module.calls == 0
    with pytest.raises(WorkerError, match=r"inputs of run 4.*called too often"):
        check(module, batches(2, 3, 1, 2))


def test_a_stored_tensor_that_managed_outputs_free(check):
    class Sharing(Counter):
        def forward(self, x):
            self.last = x.relu()
            return self.last

    with pytest.raises(AssertionError, match="attribute last: the stored tensor was freed") as info:
        check(torch.jit.script(Sharing()), batches(2))
    assert "It is right with manage_output_tensors=false" in str(info.value)


def test_a_fault_that_spoils_only_the_state(failure):
    class Keeper(Counter):
        def forward(self, x):
            self.last = torch.sin(x)
            return x + 1

    message = failure("always", torch.jit.script(Keeper()), batches(2))
    assert "argument self: attribute last" in message
    assert "The first wrong node is aten::sin(float32[2, 8])" in message


def test_a_kernel_that_writes_to_a_weight(failure):
    class Weighted(nn.Linear):
        def forward(self, x):
            return x + torch.sin(self.bias.expand_as(x)[0])

    message = failure("changes_input", torch.jit.script(Weighted(8, 8)), batches(2))
    assert "writes to a weight or other constant, of float32[8]" in message
    assert "The first wrong node is aten::sin(float32[8])" in message


@pytest.mark.parametrize(
    ("fault", "dtype", "rows", "is_traced"),
    [
        ("slightly", torch.float64, 2, True),
        ("reused_buffer", torch.float32, 3, False),
        ("segfault", torch.float64, 2, False),
    ],
)
def test_a_planted_fault_is_named_by_its_node(failure, fault, dtype, rows, is_traced):
    runs = batches(2, 3, dtype=dtype)
    module = torch.jit.trace(deep(dtype), runs[0]) if is_traced else torch.jit.script(deep(dtype))
    message = failure(fault, module, runs)
    operand = f"{str(dtype).removeprefix('torch.')}[{rows}, 5]"
    assert f"wrong node is aten::sin({operand}) in 19 at {line_of(Wave, 'sin')}" in message
    smallest = message.partition("The smallest program")[2].partition("A row")[0]
    assert "sin" in smallest and len(re.findall(r"torch\.\w+\(", smallest)) <= 2


class Branching(nn.Module):
    def forward(self, x, n: int):
        for _ in range(n):
            if x.size(0) > 100:
                x = x.sin().neg()
            else:
                x = x.relu().sin() * 3
                x = x + 1
        return x.cos()


def test_a_fault_inside_blocks_is_named_by_the_inner_node(failure):
    message = failure("always", torch.jit.script(Branching()), [(*batches(2)[0], 2)])
    place = line_of(Branching, "relu")
    assert f"aten::sin(float32[2, 8]) at {place}: x = x.relu().sin() * 3" in message


def test_a_refusal_names_the_node(check):
    class Identity(nn.Module):
        def forward(self, x):
            return x.relu() if x is x.contiguous() else x

    place = re.escape(line_of(Identity, " is "))
    with pytest.raises(
        AssertionError, match=f"refuses the model because of aten::__is__ at {place}"
    ):
        check(torch.jit.script(Identity()), batches(2))


X, Y = torch.arange(9.0).view(1, 3, 3) - 2, torch.ones(1, 3, 3)
PROGRAM_FAULTS = {
    "permute-sum-ignores-keepdim": ("x", "return x.permute(0, 2, 1).sum([-1], True)", (X,)),
    "loop-result-may-be-initial-value": (
        "x, y, n: int",
        "a = x.relu()\nfor i in range(n):\n  a = y\nreturn a",
        (X, Y, 0),
    ),
    "repeated-block-output-moved": (
        "x, y, c: bool",
        "a, b = x, y\nif c:\n  a = x * y\n  b = a\nreturn a - b",
        (X, Y, True),
    ),
    "whole-list-slice-dropped": (
        "l: List[Tensor], y",
        "m = l[:]\nl.append(y)\nreturn torch.stack(m)",
        ([X], Y),
    ),
    "print-has-no-argument-count": ("x", "print(x.dim())\nreturn x + 1", (X,)),
}


@pytest.mark.parametrize("fault", PROGRAM_FAULTS)
def test_a_known_fault_fails_until_it_is_accepted(check, fault):
    parameters, body, run = PROGRAM_FAULTS[fault]
    module = type(fault.replace("-", "_"), (torch.jit.ScriptModule,), {})()
    module.define(f"def forward(self, {parameters}):\n  " + body.replace("\n", "\n  ") + "\n")
    with pytest.raises(AssertionError, match=f"(?s)The first wrong node is.*known fault {fault}: "):
        check(module, [run])
    assert [case.divergence for case in check(module, [run], accept=[fault]).cases] == [fault]


def test_a_print_of_text_meets_the_same_fault_as_one_of_an_int(check):
    module = type("printing", (torch.jit.ScriptModule,), {})()
    module.define("def forward(self, x):\n  print('text')\n  return x + 1\n")
    with pytest.raises(AssertionError, match="known fault print-has-no-argument-count: "):
        check(module, [(X,)])


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (({"parts": [1]}, (X, 1.0)), r"table\[parts\]\[0\] must be Tensor, but is int"),
        (({"parts": []},), "pair is missing"),
        (({}, (X, 1.0), None, 1, 1), r"too many arguments \(5\)"),
        (({}, (X, 1.0)), "interpreter itself throws .* run 1.*KeyError"),
    ],
)
def test_inputs_that_do_not_suit_the_model(check, run, cause):
    with pytest.raises(WorkerError, match=cause):
        check(torch.jit.script(Nested()), [run])


def test_a_module_that_is_not_torchscript(check):
    with pytest.raises(WorkerError, match=r"torch\.jit\.script"):
        check(Wave(), batches(1))
