"""Fits a term to the type of an argument, by the rules of the support library's `coerce`."""

from srgen.render.aten.terms import Code, Term, spell, spell_all, type_of
from srgen.schema.declarations import Type

_ACCEPTED = {"float": ("int", "float"), "Scalar": ("bool", "int", "float", "Scalar")}
_ELEMENTS = {
    "int": "int64_t", "float": "double", "bool": "bool", "Tensor": "at::Tensor",
    "Scalar": "at::Scalar", "Tensor?": "std::optional<at::Tensor>",
}  # fmt: skip


def as_operand(term: Term, type_: Type) -> str | None:
    """C++ to pass to an ATen function, or None if the term is not of the type."""
    return _fitted(term, type_.plain, boxed=False)


def as_ivalue(term: Term, type_: Type) -> str | None:
    """C++ that converts to an IValue of exactly this type, or None."""
    return _fitted(term, type_.plain, boxed=True)


def _fitted(term: Term, type_: str, boxed: bool) -> str | None:
    if term is None:
        return ("c10::IValue()" if boxed else spell(None)) if type_.endswith("?") else None
    element, bracket, length = type_.removesuffix("?").removesuffix("]").partition("[")
    if not bracket:
        return _single(term, element)
    if isinstance(term, Code) and term.type == f"{element}[]":
        return term.text
    if element not in _ELEMENTS or not (isinstance(term, list) or length):
        return None
    items = term if isinstance(term, list) else [term] * int(length)
    texts = [_fitted(item, element, boxed=False) for item in items]
    if None in texts:
        return None
    braces = f"{{{spell_all([Code(str(text), element) for text in texts])}}}"
    if element == "Tensor?" or (boxed and element in ("bool", "Scalar")):
        return f"c10::List<{_ELEMENTS[element]}>({braces})"
    # In bare braces, one item or none would also fit an overload that takes no list.
    is_clear = not boxed and (len(items) > 1 or element == "bool")
    return braces if is_clear else f"std::vector<{_ELEMENTS[element]}>{braces}"


def _single(term: Term, type_: str) -> str | None:
    if type_ == "Device" and isinstance(term, str):
        return f"at::Device({spell(term)})"
    if type_of(term) not in _ACCEPTED.get(type_, (type_,)):
        return None
    if type_ == "float" and type_of(term) == "int":
        return spell(float(term)) if isinstance(term, int) else f"double({spell(term)})"
    return spell(term)
