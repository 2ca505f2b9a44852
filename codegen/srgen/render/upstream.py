"""The two generated files of PyTorch's tree: Static Runtime's kernels, and their tests."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from srgen.kernels.folders import NO_UPSTREAM_TEST, WITH_NAN
from srgen.kernels.kernel_plan import KernelPlan
from srgen.kernels.listed import reasons_by_op
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.render.aten.calls import AtenCalls
from srgen.render.aten.inputs import LARGER, SMALL, Inputs, translate_inputs
from srgen.render.aten.terms import Untranslatable
from srgen.render.kernels import by_op, headers, kernel_environment
from srgen.resources import SUPPORT_FOLDER
from srgen.schema.declarations import Argument, Overload, Signature
from srgen.schema.names import OpNames

_INT_TYPES = re.compile(r"ScalarType|Layout|MemoryFormat")


class Test(NamedTuple):
    signature: Signature
    small: Inputs
    larger: Inputs
    has_nan: bool


@dataclass(frozen=True)
class TestPlan:
    tests: tuple[Test, ...]
    untested: dict[str, str]  # the reason, by full name


def plan_tests(plan: Plan, kernels: KernelPlan) -> TestPlan:
    calls = AtenCalls(plan.schema)
    names = OpNames(plan.schema)
    with_nan, listed = reasons_by_op(WITH_NAN, names), reasons_by_op(NO_UPSTREAM_TEST, names)
    tests, untested = [], {}
    for name in kernels.kernels:
        op = plan.ops[name]
        if isinstance(op, Skip):
            untested[name] = op.reason
        elif reason := listed.get(name) or _why_incomparable(op, plan.schema.overloads[name]):
            untested[name] = reason
        else:
            try:
                small, larger = (translate_inputs(op, sizes, calls) for sizes in (SMALL, LARGER))
                tests.append(Test(op.signature, small, larger, name in with_nan))
            except Untranslatable as error:
                untested[name] = f"its inputs have no plain ATen form: {error}"
    return TestPlan(tuple(tests), untested)


def render_kernels(kernels: KernelPlan) -> str:
    # PyTorch's build knows nothing of srgen, so the file carries the header that it needs.
    shared = (SUPPORT_FOLDER / "include/srgen/kernel.h").read_text(encoding="utf-8")
    return (
        kernel_environment()
        .get_template("upstream_ops.cpp.j2")
        .render(
            shared=shared.partition("#pragma once\n")[2].strip(),
            headers=headers(kernels),
            out_variants=by_op(kernels.out_variants()),
            views=by_op(kernels.views()),
        )
    )


def render_tests(plan: TestPlan) -> str:
    environment = kernel_environment()
    environment.filters["ir_type"] = _ir_type
    return environment.get_template("upstream_tests.cc.j2").render(plan=plan)


def _why_incomparable(op: OpPlan, overload: Overload) -> str:
    if "nondeterministic_seeded" in overload.tags:
        return "it is random, and testStaticRuntime does not reseed between runs"
    if isinstance(compare := op.traits.get("compare"), tuple) and set(compare) != {"values"}:
        return "its values are unspecified, and testStaticRuntime compares them"
    return ""


def _ir_type(argument: Argument) -> str:
    return _INT_TYPES.sub("int", argument.type.unsized)
