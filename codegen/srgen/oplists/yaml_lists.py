"""The YAML files in which back ends and selective builds name their ops."""

from collections.abc import Iterator
from pathlib import Path

from srgen.errors import InputError, Location
from srgen.oplists.op_list import Listed, OpList, Reach, is_name, listed
from srgen.yamlfile import parse_documents
from srgen.yamltree import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_flag,
    as_items,
    as_mapping,
    as_text,
    is_null,
)

SCHEMA_FORM = "a list of `func` entries"

_ENTRY_KEYS = ("op", "func")
_SECTIONS = (
    "supported", "autograd", "full_codegen", "ir_gen", "symint",  # torchgen's
    "official", "custom", "custom_autograd", "quant", "tocpu",  # Ascend's
    "aten",  # Cambricon's
)  # fmt: skip
# `non_native` declares nodes of a lazy back end's own, under names such as `view`.
_OTHER_SECTIONS = (
    "non_native", "unsupported", "all_version", "extra_headers",
    "build_features", "custom_classes", "debug_info", "kernel_metadata", "et_kernel_metadata",
)  # fmt: skip
_ALL_OPS = "include_all_operators"
_ALL_OVERLOADS = "include_all_overloads"
# These files' own tools let a key stand twice, which matters only for a key that is read here.
_READ_KEYS = frozenset({*_ENTRY_KEYS, *_SECTIONS, "operators", _ALL_OPS, _ALL_OVERLOADS})


def read_yaml_list(path: Path, content: bytes) -> OpList:
    documents = parse_documents(path, content, unique_keys=_READ_KEYS)
    if unknown := [name for one in documents for name in _unknown_keys(one)]:
        parse_documents(path, content, unique_keys=unknown)  # the second would hide the first
    parts = [_document(path, document) for document in documents if not is_null(document)]
    return OpList(
        path,
        parts[0].form if parts else "empty",
        tuple(op for part in parts for op in part.ops),
        tuple(section for part in parts for section in part.unknown_sections),
    )


def _document(path: Path, document: Node) -> OpList:
    if isinstance(document, Sequence):
        return _bare_list(path, document.items)
    if isinstance(document, Mapping):
        if document.keys.keys() & {"operators", _ALL_OPS}:
            return _sections(path, "a selective build's list", document, Reach.EVERY_OVERLOAD)
        if document.keys.keys() & _SECTIONS:
            return _sections(path, "a back end's list of ops", document, Reach.UNNAMED_OVERLOAD)
    raise InputError(
        document.location,
        "expected a list of ops, or a key such as `supported`, `official` or `operators`",
    )


def _unknown_keys(document: Node) -> list[str]:
    """Of the sections that are not known to hold ops, but may."""
    if not isinstance(document, Mapping):
        return []
    known = (*_SECTIONS, *_OTHER_SECTIONS, "operators")
    return [
        key for key, node in document.values.items() if key not in known and _may_hold_ops(node)
    ]


def _bare_list(path: Path, items: list[Node]) -> OpList:
    items = [item for item in items if not is_null(item)]
    ops = tuple(_entry(item, Reach.EVERY_OVERLOAD) for item in items)
    entries = [item for item in items if isinstance(item, Mapping)]
    if not entries:
        return OpList(path, "a list of op names", ops)
    has_op = any("op" in entry.keys for entry in entries)
    return OpList(path, "a list of ExecuTorch's kernels" if has_op else SCHEMA_FORM, ops)


def _sections(path: Path, form: str, document: Mapping, reach: Reach) -> OpList:
    ops, unknown = list(_selected(document)), _unknown_keys(document)
    for section, node in document.values.items():
        if section in _SECTIONS:
            ops += _entries(node, reach)
        elif section in unknown:  # an op too many does no harm, but a dropped one passes untested
            ops += _unknown_section(section, document.keys[section], node, reach)
    return OpList(path, form, tuple(ops), tuple(unknown))


def _entries(node: Node, reach: Reach) -> list[Listed]:
    return [_entry(item, reach) for item in as_items(node) if not is_null(item)]


def _may_hold_ops(node: Node) -> bool:
    """A lone value is a setting, as is a list of paths."""
    if isinstance(node, Sequence):
        return any(not isinstance(one, Scalar) or is_name(one.text) for one in node.items)
    return isinstance(node, Mapping) and bool(node.keys)


def _unknown_section(name: str, location: Location, node: Node, reach: Reach) -> list[Listed]:
    try:
        return _entries(node, reach)
    except InputError as error:
        raise InputError(
            location,
            f"unknown section '{name}', which may hold ops but is no list of them (line "
            f"{error.location.line}: {error.cause}); list them under `supported`, or remove it",
        ) from None


def _selected(document: Mapping) -> Iterator[Listed]:
    if _flag(document, _ALL_OPS, default=False):
        yield Listed("*", Reach.PATTERN)
    operators = document.values.get("operators")
    if not isinstance(operators, Mapping):
        yield from (_entry(item, Reach.EVERY_OVERLOAD) for item in as_items(operators))
        return
    for name, node in operators.values.items():
        has_all = _flag(as_mapping(node, f"`{name}`"), _ALL_OVERLOADS, default=True)
        reach = Reach.EVERY_OVERLOAD if has_all else Reach.UNNAMED_OVERLOAD
        yield listed(name, reach, operators.keys[name])


def _flag(mapping: Mapping, key: str, default: bool) -> bool:
    return as_flag(mapping.values[key], f"`{key}`") if key in mapping.values else default


def _entry(item: Node, reach_of_name: Reach) -> Listed:
    if isinstance(item, Scalar):
        return listed(item.text, reach_of_name, item.location)
    keys = [key for key in _ENTRY_KEYS if isinstance(item, Mapping) and key in item.keys]
    if not isinstance(item, Mapping) or len(keys) != 1:
        raise InputError(item.location, "expected an op's name, or an entry with `op` or `func`")
    node = item.values[keys[0]]
    return listed(as_text(node, f"`{keys[0]}`"), Reach.UNNAMED_OVERLOAD, node.location)
