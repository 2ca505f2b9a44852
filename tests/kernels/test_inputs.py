"""Table expressions as plain ATen C++."""

import json

import pytest

from srgen.render.aten.calls import AtenCalls
from srgen.render.aten.inputs import LARGER, SMALL, translate_inputs
from srgen.render.aten.terms import Untranslatable

CALLABLE = [
    "sort(Tensor self, int dim=-1, bool descending=False) -> (Tensor values, Tensor indices)",
    "flip(Tensor self, int[] dims) -> Tensor",
    "size.int(Tensor self, int dim) -> int",
]


@pytest.fixture
def translate(plan_of):
    def run(type_, value, sizes=SMALL):
        row = f"- ops: [mine]\n  args:\n    self: randn(n, m)\n    x: {json.dumps(value)}\n"
        plan = plan_of([f"mine(Tensor self, {type_} x) -> Tensor", *CALLABLE], row)
        inputs = translate_inputs(plan.ops["mine"], sizes, AtenCalls(plan.schema))
        return inputs.variables.get(inputs.arguments["x"], inputs.arguments["x"])

    return run


@pytest.mark.parametrize(
    ("type_", "value", "expected"),
    [
        ("Tensor", "rand(shape[1:], 2, dtype=float64)", "at::rand({5, 7, 2}, at::kDouble)"),
        ("Tensor", "randint(0, k, size(self))", "at::randint(0, 7, {3, 5}, at::kLong)"),
        ("Tensor", "sort(self, descending=True)[1]", "std::get<1>(at::sort(self_small, -1, true))"),
        ("Tensor", "flip(self, [0]) * 2", "(at::flip(self_small, std::vector<int64_t>{0}) * 2)"),
        ("int", "-k // 2 + -k % 3", "-2"),
        (
            "int",
            "size(flip(self, [0, 1]), 0) + 1",
            "(at::size(at::flip(self_small, {0, 1}), 0) + 1)",
        ),
        ("int?", "choice(None, 2)", "c10::IValue()"),
        ("int[2]", "n", "std::vector<int64_t>{3, 3}"),
        ("float", "n if len(shape) > 2 else 0", "3.0"),
        ("Scalar", "-inf", "double{-INFINITY}"),
        ("str", 'a"); exit(1); //', r'"a\"); exit(1); //"'),
    ],
)
def test_expressions(translate, type_, value, expected):
    assert translate(type_, value) == expected


def test_the_second_inputs_are_larger(translate):
    assert translate("Tensor", "randn(shape)", LARGER) == "at::randn({5, 7, 11})"


@pytest.mark.parametrize(
    ("type_", "value", "message"),
    [
        ("int", "n // 0", "by zero"),
        ("int", "9 ** 9 ** 9", "out of range"),
        ("int[]", "[1] * 10 ** 12", "past the limit"),
        ("int", "shape[5]", "no item 5"),
        ("Tensor", "flip(self, 0.5)", r"no overload of flip takes \(Tensor, float\)"),
    ],
)
def test_what_has_no_cpp_form_says_why(translate, type_, value, message):
    with pytest.raises(Untranslatable, match=message):
        translate(type_, value)
