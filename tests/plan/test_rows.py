import inspect
import re

import pytest
from torchgen.static_runtime import config

from srgen.errors import InputError
from srgen.harness.torch_install import installed_native_yaml
from srgen.plan.planner import Strictness, make_plan
from srgen.plan.plans import OpPlan, Skip
from srgen.render import cpp
from srgen.schema.reader import read_schema
from srgen.tables.loader import load_tables

FAMILY = [
    "blend.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor",
    "blend_.Tensor(Tensor(a!) self, Tensor other, *, Scalar alpha=1) -> Tensor(a!)",
    "blend.out(Tensor self, Tensor other, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)",
    "blend.Scalar(Tensor self, Scalar other) -> Tensor",
]


def values(plan, op):
    return {name: cpp.value(one.value) for name, one in plan.ops[op].arguments.items()}


def test_defaults_by_name_then_schema_then_type(plan_of):
    plan = plan_of(
        ["f(Tensor x, int dim=-1, int i=9, float? p=None, Scalar? s, int r=Mean) -> int"]
    )
    assert values(plan, "f") == {
        "x": "randn(shape)",
        "dim": "0",
        "i": "9",
        "p": "choice(None, 0.5)",
        "s": "None",
        "r": "1",
    }
    assert plan.ops["f"].dims == {"dim"}


def test_later_wins_argument_by_argument(plan_of):
    plan = plan_of(
        FAMILY,
        """
        - {ops: blend_, args: {alpha: 4}}
        - {ops: blend.Tensor, args: {alpha: 3, other: rand(k)}}
        - {ops: blend, args: {self: rand(m), other: rand(m)}}
        - {ops: "ble*", args: {self: rand(n)}}
        """,
    )
    functional = {"self": "rand(m)", "other": "rand(k)", "alpha": "3"}
    assert values(plan, "blend.Tensor") == functional
    assert values(plan, "blend_.Tensor") == functional | {"alpha": "4"}
    assert values(plan, "blend.out") == functional | {"out": "out_buffer()"}
    assert values(plan, "blend.Scalar") == {"self": "rand(m)", "other": "2"}
    assert plan.ops["blend.out"].functional == "blend.Tensor"


def test_a_users_glob_beats_a_builtin_overload_row(plan_of):
    plan = plan_of(
        ["mm(Tensor self, Tensor mat2) -> Tensor"], "- {ops: 'm*', args: {self: rand(k)}}"
    )
    assert values(plan, "mm")["self"] == "rand(k)"


def test_skips_say_why(plan_of):
    plan = plan_of(
        [*FAMILY, "odd(Future x) -> Tensor", "quiet(Tensor x) -> ()"],
        """
        - {ops: blend, skip: needs a quantum computer}
        - {ops: blend.Scalar, skip: false}
        """,
    )
    assert plan.ops["blend.out"].reason == "needs a quantum computer"
    assert isinstance(plan.ops["blend.Scalar"], OpPlan)
    assert "type Future" in plan.ops["odd"].reason
    assert "nothing to compare" in plan.ops["quiet"].reason


@pytest.mark.parametrize(
    ("type_", "typed", "in_cpp"),
    [
        ("str", "no", '"no"'),
        ("str", "'ij,jk->ik'", '"ij,jk->ik"'),
        ("str", "\"'mean'\"", '"mean"'),
        ("str", "2", '"2"'),
        ("str?", "null", "None"),
        ("str?", "none", '"none"'),
        ("bool", "no", "false"),
        ("bool", "True", "true"),
        ("float", "1e-5", "1e-05"),
        ("float", "-.inf", '-constant("inf")'),
        ("int?", "~", "None"),
        ("int[]", "[1, 2]", "list(1, 2)"),
        ("int[]", "\n      - 1\n      - n", "list(1, n)"),
        ("Tensor[]", "[rand(n, m), rand(k)]", "list(rand(n, m), rand(k))"),
        ("Tensor?[]", "[null, mask(m)]", "list(None, mask(m))"),
        ("Tensor", '"rand(n, m)"', "rand(n, m)"),
    ],
)
def test_yamls_own_traps_in_values(plan_of, type_, typed, in_cpp):
    plan = plan_of([f"f({type_} x) -> Tensor"], f"- ops: f\n  args:\n    x: {typed}\n")
    assert values(plan, "f") == {"x": in_cpp}


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("- ops:\n  - blend\n  - blnd", 3, "unknown op 'blnd'; did you mean 'blend'?"),
        ("- ops: blend\n  arg: {}", 2, "unknown key 'arg'; did you mean 'args'?"),
        (
            "- ops: blend\n  args:\n    otherr: 1",
            3,
            "unknown argument 'otherr'; did you mean 'other'?",
        ),
        (
            "- ops: blend\n  args:\n    self: randm(n)",
            3,
            "unknown function 'randm'; did you mean 'rand",
        ),
        (
            "- ops: blend\n  args:\n    self: rand(shap)",
            3,
            "unknown name 'shap'; did you mean 'shape'?",
        ),
        ("- ops: blend\n  args:\n    self: 3", 3, "'self' takes Tensor"),
        ("- ops: blend\n  args:\n    self:", 3, "the value is missing"),
        ("- ops: blend\n  args:\n    self: 'lambda: 1'", 3, "not part of the table language"),
        ("- ops: blend\n  args:\n    self: other\n    other: self", 3, "self -> other -> self"),
        ("- ops: blend\n  args: {self: rand(n, m)}", 2, "quote an expression that holds a comma"),
        ("- ops: blend\n  dims: [dimm]", 1, "unknown argument 'dimm'"),
        ("- ops: blend\n  compare: metdata", 2, "did you mean 'metadata'?"),
        ("- ops: blend\n  skip: true", 2, "takes the reason"),
        ("- ops: blend\n  let:\n    unused: randm(n)", 3, "unknown function 'randm'"),
        ("- args: {self: rand(n)}", 1, "needs `ops`"),
        ("- types: Tensr\n  value: rand(n)", 1, "did you mean 'Tensor'?"),
    ],
)
def test_a_bad_row_names_its_line_and_cause(plan_of, lines, line, words):
    with pytest.raises(InputError) as caught:
        plan_of(FAMILY, lines)
    assert (caught.value.location.path.name, caught.value.location.line) == ("rows.yaml", line)
    assert words in caught.value.cause


def test_a_builtin_row_that_does_not_fit_skips_its_op(plan_of):
    plan = plan_of(["take_along_dim(Tensor input, Tensor indices, int? dim=None) -> Tensor"])
    assert isinstance(plan.ops["take_along_dim"], Skip)
    assert "unknown name 'self'" in plan.ops["take_along_dim"].reason


def test_every_op_with_special_values_in_torchgen_has_a_row():
    plan = make_plan(read_schema([installed_native_yaml()]), load_tables(), Strictness.ALL_ROWS)
    source = inspect.getsource(config.override_test_values)
    conditions = re.findall(r'if op_name (?:== "\w+"|in [({\[][^:]*):', source)
    special = set(re.findall(r'"(\w+)"', "".join(conditions)))
    with_rows = {
        op.signature.name
        for op in plan.ops.values()
        if isinstance(op, OpPlan)
        and (op.cases or any(one.origin == "row" for one in op.arguments.values()))
    }
    names = special & {op.signature.name for op in plan.ops.values()}
    assert len(names) > 35
    assert names - with_rows == set()


def test_a_lazy_bit_is_undefined_only_on_what_an_op_without_results_writes(plan_of):
    ops = plan_of(
        ["my::fill(Tensor x, Tensor(a!) y) -> ()", "my::fill_(Tensor(a!) x) -> Tensor(a!)"]
    ).ops
    assert {term.split("=")[0] for term in ops["my::fill"].undefined} == {"layout", "layout.y"}
    assert ops["my::fill_"].undefined == {}
