"""The row keys that reach the engine as they are written. vocabulary.def declares them."""

from srgen.errors import InputError, unknown
from srgen.tables.entries import Trait
from srgen.vocabulary import ROW_KEYS
from srgen.yamltree import Mapping, Node, as_flag, as_text, as_texts


def trait_keys(rows: str) -> tuple[str, ...]:
    """Those of "op" rows or of "program" rows."""
    return tuple(name for name, key in ROW_KEYS.items() if key.rows in (rows, "any"))


def read_traits(entry: Mapping) -> dict[str, Trait]:
    return {name: _trait(name, node) for name, node in entry.values.items() if name in ROW_KEYS}


def arguments_named_by(traits: dict[str, Trait]) -> list[str]:
    return [
        word
        for name, words in traits.items()
        if ROW_KEYS[name].form == "Arguments" and isinstance(words, tuple)
        for word in words
    ]


def _trait(name: str, node: Node) -> Trait:
    key, what = ROW_KEYS[name], f"`{name}`"
    if key.form == "Flag":
        return as_flag(node, what)
    words = (as_text(node, what),) if key.form == "Text" else as_texts(node, what)
    for word in words:
        if key.allowed and word not in key.allowed:
            raise InputError(node.location, unknown(f"value of {what}", word, key.allowed))
    return words[0] if key.form == "Text" else words
