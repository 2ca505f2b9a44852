"""Reads one override table."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from srgen.errors import InputError, unknown
from srgen.tables.case_ids import case_ids, case_pattern
from srgen.tables.entries import NESTED_REFERENCES, Default, Nesting, OpPattern, ProgramRow, Row
from srgen.tables.expression import CONSTANTS, SIZES, Call
from srgen.tables.script import read_script
from srgen.tables.traits import read_traits, trait_keys
from srgen.tables.value import Value, read_value
from srgen.vocabulary import WITNESSES
from srgen.yamlfile import load_list
from srgen.yamltree import BOOLEANS, Mapping, Node, as_flag, as_items, as_mapping, as_text, as_texts

_EXPECTED = "a list of rows such as `- ops: [addmv]` with `args:` below it"
_ROW_KEYS = (
    "ops",
    "args",
    "let",
    "cases",
    "reference",
    "dims",
    *trait_keys("op"),
    "undefined",
    "rightly_differs",
    "regressions",
    "nested",
    "skip",
    "if_present",
)
_PROGRAM_KEYS = (
    "program", "args", "let", "cases", "dims", *trait_keys("program"), "undefined", "regressions",
    "skip", "if_present",
)  # fmt: skip
_DEFAULT_KEYS = ("types", "names", "value", "dimension")
_TYPES = (
    "Tensor", "Scalar", "int", "SymInt", "float", "bool", "str", "ScalarType", "Layout", "Device",
    "MemoryFormat", "Generator",
)  # fmt: skip
_T = TypeVar("_T")
_WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def read_rows(path: Path, builtin: bool) -> list[Row | ProgramRow | Default]:
    return [_entry(as_mapping(item, "a row"), builtin) for item in load_list(path, _EXPECTED)]


def require(entry: Mapping, key: str) -> Node:
    if not as_items(entry.values.get(key)):
        raise InputError(entry.location, f"this row needs `{key}`")
    return entry.values[key]


def op_patterns(entry: Mapping, key: str = "ops") -> tuple[OpPattern, ...]:
    return tuple(
        OpPattern(name.strip(), item.location)
        for item in as_items(require(entry, key))
        for name in as_text(item, f"each of `{key}`").split(",")
    )


def words_among(node: Node, what: str, allowed: tuple[str, ...]) -> tuple[str, ...]:
    words = as_texts(node, f"the {what}s")
    for word in words:
        if word not in allowed:
            raise InputError(node.location, unknown(what, word, allowed))
    return words


def _entry(entry: Mapping, builtin: bool) -> Row | ProgramRow | Default:
    if "cause" in entry.values:
        raise InputError(entry.location, "this is a known divergence; pass its file with --known")
    if "types" in entry.values:
        return _default(entry, builtin)
    if "ops" not in entry.values and entry.values.keys() & {"program", "programs", "source", "ir"}:
        return _program(entry, builtin)
    entry.require_keys_among(_ROW_KEYS)
    return _row(entry, "ops", builtin)


def _program(entry: Mapping, builtin: bool) -> ProgramRow:
    entry.require_keys_among(_PROGRAM_KEYS)
    row = _row(entry, "program", builtin)
    keys = [key for key in ("source", "ir") if key in entry.values]
    if not keys:
        return ProgramRow(row, None)
    if len(keys) > 1:
        raise InputError(entry.keys["ir"], "a program has `source` or `ir`, not both")
    if len(row.ops) > 1 or not _WORD.fullmatch(row.ops[0].text):
        cause = "a program's name is one word of letters, digits and _"
        raise InputError(entry.keys["program"], cause)
    return ProgramRow(row, read_script(keys[0], entry.values[keys[0]]))


def _default(entry: Mapping, builtin: bool) -> Default:
    entry.require_keys_among(_DEFAULT_KEYS)
    if "value" not in entry.values:
        raise InputError(entry.location, "this row needs `value`")
    types = as_texts(require(entry, "types"), "`types`")
    for name in types:
        if (base := re.sub(r"[\[?].*", "", name)) not in _TYPES:
            raise InputError(entry.values["types"].location, unknown("type", base, _TYPES))
    return Default(
        types=frozenset(name.replace("SymInt", "int") for name in types),
        names=frozenset(as_texts(entry.values.get("names"), "`names`")),
        value=read_value(entry.values["value"]),
        is_dimension="dimension" in entry.values
        and as_flag(entry.values["dimension"], "`dimension`"),
        builtin=builtin,
    )


def _row(entry: Mapping, subjects: str, builtin: bool) -> Row:
    given = entry.values
    let = _values(given.get("let"), "`let`")
    for name, value in let.items():
        if name in SIZES or name in CONSTANTS:
            raise InputError(value.location, f"'{name}' is a word of the table language")

    def optional(key: str, read: Callable[[Node, str], _T]) -> _T | None:
        return read(given[key], f"`{key}`") if key in given else None

    return Row(
        ops=op_patterns(entry, subjects),
        args=_values(given.get("args"), "`args`"),
        let=let,
        cases={
            name: _values(node, f"the case '{name}'")
            for name, node in _named(given.get("cases"), "`cases`").items()
        },
        reference=optional("reference", _reference),
        dims=optional("dims", as_texts),
        traits=read_traits(entry),
        undefined=optional("undefined", _reasons) or {},
        rightly_differs=optional("rightly_differs", _witnesses) or {},
        regressions=optional("regressions", case_ids) or (),
        nested=optional("nested", _nesting),
        skip=optional("skip", _skip_reason),
        if_present=bool(optional("if_present", as_flag)),
        location=entry.location,
        builtin=builtin,
    )


def _named(node: Node | None, what: str) -> dict[str, Node]:
    if node is None:
        return {}
    mapping = as_mapping(node, what)
    for name, location in mapping.keys.items():
        if not _WORD.fullmatch(name):
            hint = "inside `{...}`, quote an expression that holds a comma"
            advice = hint if name.endswith((")", "]")) else "use letters, digits and _"
            raise InputError(location, f"'{name}' is not a name; {advice}")
    return mapping.values


def _values(node: Node | None, what: str) -> dict[str, Value]:
    return {name: read_value(value) for name, value in _named(node, what).items()}


def _reference(node: Node, what: str) -> Value:
    value = read_value(node)
    if isinstance(value.expression, Call) and value.expression.function == "choice":
        raise InputError(value.location, f"{what} has one value, so it cannot be a choice()")
    return value


def _reasons(node: Node, what: str) -> dict[str, str]:
    reasons = as_mapping(node, what)
    return {
        case_pattern(text, reasons.keys[text]): as_text(reason, "a reason")
        for text, reason in reasons.values.items()
    }


def _witnesses(node: Node, what: str) -> dict[str, str]:
    reasons = as_mapping(node, what)
    reasons.require_keys_among(WITNESSES)
    return {name: as_text(reason, "a reason") for name, reason in reasons.values.items()}


def _nesting(node: Node, what: str) -> Nesting:
    given = {"reference": node}
    if isinstance(node, Mapping):
        node.require_keys_among(("reference", "dense_op", "args", "batch_args"))
        given = node.values
    reference = as_text(given["reference"], what) if "reference" in given else "components"
    if reference not in NESTED_REFERENCES:
        raise InputError(node.location, unknown("reference", reference, NESTED_REFERENCES))
    return Nesting(
        reference=reference,
        dense_op=as_text(given["dense_op"], "`dense_op`") if "dense_op" in given else "",
        args=_values(given.get("args"), "`args`"),
        batch_args=_values(given.get("batch_args"), "`batch_args`"),
    )


def _skip_reason(node: Node, what: str) -> str:
    reason = as_text(node, f"{what}, the reason,")
    if BOOLEANS.get(reason.lower()):
        raise InputError(node.location, "`skip` takes the reason, such as `skip: needs cuDNN`")
    return "" if reason.lower() in BOOLEANS else reason
