"""What an entry of the YAML says about an overload's behaviour, besides its signature."""

from collections.abc import Collection, Iterator

from srgen.schema.declarations import Overload, Schema
from srgen.yamltree import Mapping, Node, Scalar

# These shape only the C++ and Python bindings. Any other key counts, a later release's too.
_OF_THE_BINDINGS = frozenset({
    "func", "variants", "python_module", "category_override", "cpp_no_default_args",
    "manual_cpp_binding", "use_const_ref_for_mutable_tensors",
})  # fmt: skip


def implementation_of(overload: Overload) -> dict[str, str]:
    """Such as `dispatch: CPU` to `add_cpu`. How the YAML orders and groups them does not show."""
    values = overload.entry.values if overload.entry else {}
    return {
        key: text
        for name, node in values.items()
        if name not in _OF_THE_BINDINGS
        for key, text in _flattened(name, node)
        if text
    }


def _flattened(key: str, node: Node) -> Iterator[tuple[str, str]]:
    if not isinstance(node, Mapping):
        yield key, ", ".join(sorted(_words(node)))
        return
    for names, value in node.values.items():
        for name in names.split(","):
            yield from _flattened(f"{key}: {name.strip()}", value)


def _words(node: Node) -> list[str]:
    if isinstance(node, Scalar):
        return [" ".join(word.split()) for word in node.text.split(",")]
    items = node.values.values() if isinstance(node, Mapping) else node.items
    return [word for item in items for word in _words(item)]


def other_forms(schema: Schema, names: Collection[str]) -> set[str]:
    """The overloads that share a functional form or a structured kernel with one of these."""
    forms = schema.functional_forms
    functional = {forms.get(name, name) for name in names}
    found = {name for name in schema.overloads if forms.get(name, name) in functional}
    delegating = {
        name
        for name, overload in schema.overloads.items()
        if implementation_of(overload).get("structured_delegate") in found
    }
    return (found | delegating).difference(names)
