"""The table language's random tensors, drawn by ATen's own generator."""

from srgen.render.aten.terms import CONSTANTS, Code, Term, Untranslatable, spell, type_of

_WHOLE = [CONSTANTS[name] for name in ("int8", "uint8", "int16", "int32", "int64")]
_DRAWN_DIRECTLY = [CONSTANTS[name] for name in ("float64", "complex64", "complex128")]
# The test file defines the last two.
_FORMS = {
    "rand": "at::rand({sizes}{dtype})",
    "randn": "at::randn({sizes}{dtype})",
    "uniform": "at::empty({sizes}).uniform_({0}, {1})",
    "randint": "at::randint({0}, {1}, {sizes}, at::kLong)",
    "mask": "at::randint(0, 2, {sizes}, at::kBool)",
    "invertible": "invertible({sizes}{dtype})",
    "positive_definite": "positive_definite({sizes}{dtype})",
}


def draw(function: str, operands: list[Term], dtype: Term) -> tuple[Code, list[Term] | None]:
    """The tensor and, if its rank is known, its shape."""
    count = 2 if function in ("uniform", "randint") else 0
    bounds, sizes = operands[:count], _flattened(operands[count:])
    is_copied = [type_of(size) for size in sizes] == ["int[]"]
    if not is_copied and any(type_of(size) != "int" for size in sizes):
        raise Untranslatable("sizes must be ints, or one list that is read from a tensor")
    shape = sizes[0] if is_copied else sizes
    if len(bounds) < count or any(type_of(bound) not in ("int", "float") for bound in bounds):
        raise Untranslatable(f"{function} takes low and high before its sizes")
    if type_of(dtype) not in ("None", "ScalarType"):
        raise Untranslatable(f"{function} takes a dtype as `dtype`")
    if function in ("rand", "randn") and dtype in _WHOLE:
        function, bounds = "randint", [1, 10]  # never zero, which nothing can be divided by
    elif function in ("rand", "randn") and dtype == CONSTANTS["bool"]:
        function, dtype = "mask", None

    form = _FORMS[function]
    is_direct = "{dtype}" in form and dtype in _DRAWN_DIRECTLY
    text = form.format(
        *map(spell, bounds), sizes=spell(shape), dtype=f", {spell(dtype)}" if is_direct else ""
    )
    usual = CONSTANTS["int64" if function == "randint" else "float32"]
    needs_cast = not is_direct and dtype not in (None, usual)
    tensor = Code(f"{text}.to({spell(dtype)})" if needs_cast else text, "Tensor")
    is_square = function in ("invertible", "positive_definite")
    return tensor, None if is_copied else sizes + sizes[-1:] * is_square


def _flattened(operands: list[Term]) -> list[Term]:
    return [size for one in operands for size in (one if isinstance(one, list) else [one])]
