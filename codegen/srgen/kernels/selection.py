"""Chooses the kernels of the loadable library, and those of PyTorch's generated_ops.cpp."""

from collections.abc import Iterable
from dataclasses import replace

from srgen.kernels.conversions import convert, is_convertible
from srgen.kernels.folders import HAND_WRITTEN, IN_RUNTIME, WITHHELD
from srgen.kernels.kernel_plan import Kernel, KernelPlan
from srgen.kernels.listed import reasons_by_op
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.schema.declarations import Argument, Kind, Schema, Signature, Type
from srgen.schema.linked import is_linked
from srgen.schema.names import OpNames
from srgen.tables.entries import Divergence
from srgen.vocabulary import KIND_OWNERS


def library_kernels(plan: Plan) -> KernelPlan:
    """Out variants for the overloads that the runtime leaves to the interpreter."""
    names = OpNames(plan.schema)
    reasons = _untested(plan) | reasons_by_op(WITHHELD, names) | reasons_by_op(IN_RUNTIME, names)
    return _choose(plan, _out_forms(plan.schema), reasons)


def upstream_kernels(plan: Plan) -> KernelPlan:
    """Out variants and views for every op that PyTorch does not write by hand."""
    names = OpNames(plan.schema)
    # This output replaces the runtime's generated kernels, so it must lose none of them.
    kept = reasons_by_op(IN_RUNTIME, names)
    doubts = _untested(plan) | reasons_by_op(WITHHELD, names)
    reasons = {name: reason for name, reason in doubts.items() if name not in kept}
    views = {name: None for name, op in plan.ops.items() if op.signature.kind is Kind.VIEW}
    candidates = _derived_out_forms(plan.schema, kept) | _out_forms(plan.schema) | views
    return _choose(plan, candidates, reasons | reasons_by_op(HAND_WRITTEN, names))


def _is_eagers(known: Divergence) -> bool:
    """Whether it shows whatever calls the op."""
    return (
        known.intermittent
        or all(KIND_OWNERS[kind] == "eager" or kind == "rejected_case" for kind in known.kinds)
        or all(case.startswith("invalid.") for case in known.cases)
    )


def without_fallback_faults(plan: Plan, kernels: KernelPlan) -> Plan:
    """The built-in divergences of the interpreter neither excuse a kernel nor are due from it."""
    ops = dict(plan.ops)
    for name in kernels.kernels:
        if isinstance(op := ops[name], OpPlan):
            kept = tuple(one for one in op.divergences if _is_eagers(one) or not one.builtin)
            ops[name] = op._replace(divergences=kept)
    return replace(plan, ops=ops)


def _out_forms(schema: Schema) -> dict[str, Signature | None]:
    return {
        functional: signature
        for name, functional in schema.functional_forms.items()
        if (signature := schema.overloads[name].signature).kind is Kind.OUT
        and not is_linked(schema.overloads[name])
    }


def _derived_out_forms(schema: Schema, names: Iterable[str]) -> dict[str, Signature | None]:
    """`autogen` out= forms. They compute and then copy, so no new kernel is built on one."""
    buffer = Argument("out", Type("Tensor", alias="a!"), keyword_only=True)
    forms: dict[str, Signature | None] = {}
    for name in names:
        signature = schema.overloads[name].signature
        if (
            f"{signature.name}.out" in schema.overloads[name].autogen
            and len(signature.returns) == 1
        ):
            forms[name] = replace(
                signature, overload="out", arguments=(*signature.arguments, buffer)
            )
    return forms


def _untested(plan: Plan) -> dict[str, str]:
    return {
        name: "it has no test on the CPU: "
        + (op.reason if isinstance(op, Skip) else f"it runs only on {op.traits['only_on']}")
        for name, op in plan.ops.items()
        if isinstance(op, Skip) or op.traits.get("only_on", "cpu") != "cpu"
    }


def _choose(
    plan: Plan, candidates: dict[str, Signature | None], reasons: dict[str, str]
) -> KernelPlan:
    kernels, left_out = {}, {}
    for name in sorted(candidates.keys() & plan.ops.keys()):
        signature, out_form = plan.ops[name].signature, candidates[name]
        if reason := reasons.get(name) or _obstacle(signature, out_form):
            left_out[name] = reason
        else:
            kernels[name] = _kernel(signature, out_form)
    return KernelPlan(kernels, left_out)


def _obstacle(signature: Signature, out_form: Signature | None) -> str:
    if "::" in signature.name:
        return "it is not an aten op, so torch has no header for it"
    arguments = (*signature.arguments, *(out_form.arguments if out_form else ()))
    for argument in arguments:
        if argument.type.is_written and not argument.is_out:
            return f"it writes to '{argument.name}'"
    if {result.type.plain for result in signature.returns} != {"Tensor"}:
        return "the memory planner manages only results that are single tensors"
    if not out_form and len(signature.returns) > 1:
        return "it is a view with several results"
    for argument in arguments:
        if not is_convertible(argument):
            return f"srgen cannot convert '{argument.name}', of type {argument.type}"
    return ""


def _kernel(signature: Signature, out_form: Signature | None) -> Kernel:
    positions = {argument.name: index for index, argument in enumerate(signature.arguments)}
    inputs, out_inputs = (
        tuple(convert(one, positions[one.name]) for one in arguments if not one.is_out)
        for arguments in (signature.arguments, out_form.arguments if out_form else ())
    )
    return Kernel(signature, inputs, out_form, out_inputs)
