"""What `srgen explain` says about one overload or program."""

from collections.abc import Iterator
from textwrap import indent

from srgen.plan.plans import PROGRAM_MARK, Binding, OpPlan, Skip
from srgen.render.sources import source_of
from srgen.report.rows import as_yaml, row_lines
from srgen.schema.linked import DISPATCHER
from srgen.tables.entries import ProgramRow


def explain_op(op: OpPlan | Skip, is_linked: bool = False) -> Iterator[str]:
    yield str(op.signature)
    yield f"  form: {op.signature.kind}"
    if isinstance(op, Skip):
        yield f"  skipped: {op.reason}"
        return
    yield f"  test: {source_of(op.signature.full_name, is_linked)}"
    yield from _rows_of(op, f"--ops {op.signature.exact_name}")


def explain_program(program: OpPlan | Skip, definition: ProgramRow) -> Iterator[str]:
    yield f"program {definition.name}, at {definition.row.location}"
    yield indent(definition.text, "    ")
    if isinstance(program, Skip):
        yield f"  skipped: {program.reason}"
        return
    yield f"  test: {source_of(PROGRAM_MARK + definition.name)}"
    yield from _rows_of(program, f"--programs {definition.name}")


def _rows_of(op: OpPlan, selection: str) -> Iterator[str]:
    for name, binding in (op.shared | op.arguments).items():
        yield f"  {_assignment(name, binding)}" + (", a dimension" if name in op.dims else "")
    for case, bindings in op.cases.items():
        yield f"  case={case}:"
        yield from (f"    {_assignment(name, binding)}" for name, binding in bindings.items())
    if op.reference:
        yield f"  {_assignment('reference', op.reference)}"
    elif "::" in op.signature.name:
        yield "  no reference: it is only compared with itself, unless the runtime has a kernel"
    if op.functional:
        yield f"  must agree with: {op.functional}"
    for key, value in op.traits.items():
        if key not in ("source", "ir"):
            yield f"  {key}: {', '.join(value) if isinstance(value, tuple) else value}"
    if op.nested:
        yield f"  ragged batches are judged by: {op.nested.reference}"
    yield from (f"  regression case: {case}" for case in op.regressions)
    for witness, reason in op.rightly_differs.items():
        yield f"  no {witness} witness: {reason}"
    for cases, reason in op.undefined.items():
        yield f"  undefined for {cases}: {reason}"
    for known in op.divergences:
        cases = " ".join(known.cases + (("except", *known.excepted) if known.excepted else ()))
        diagnosis = "".join(f", {key} {value.text}" for key, value in known.diagnosis.items())
        yield f"  known divergence {known.id}, in {cases}{diagnosis}: {known.cause}"
    yield f"  cases: base, and the variations that `srgen test {selection} --verbose` lists"


def starter_row(op: OpPlan) -> Iterator[str]:
    """The op's present values as a row, to paste into a table and edit."""
    let, args = (
        {name: one.value.source for name, one in bindings.items()}
        for bindings in (op.shared, op.arguments)
    )
    yield from row_lines([op.signature.exact_name], let, args)
    if op.reference:
        yield f"  reference: {as_yaml(op.reference.value.source)}"
    elif "::" in op.signature.name:
        yield "  # reference: an expression of the arguments that the result must equal"


def _assignment(name: str, binding: Binding) -> str:
    place = f" at {binding.value.location}" if binding.origin != "out= buffer" else ""
    if binding.origin == "schema default" or binding.value.location is DISPATCHER:
        place = ""
    return f"{name} = {binding.value.source}  # {binding.origin}{place}"
