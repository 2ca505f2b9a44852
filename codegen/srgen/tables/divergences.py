"""Reads one table of known divergences."""

import re
from pathlib import Path

from srgen.errors import InputError
from srgen.tables.model import DEVICES, FAILURE_KINDS, Divergence
from srgen.tables.rows import op_patterns, require, words_among
from srgen.yamltree import (
    Mapping,
    Node,
    as_flag,
    as_items,
    as_mapping,
    as_text,
    as_texts,
    load_list,
)

_EXPECTED = "a list of known divergences, each with `id`, `cause` and `where`"
_SCOPE_KEYS = ("ops", "cases", "kinds", "torch", "devices", "intermittent")
_BOUND = re.compile(r"\s*(>=|<|==)\s*([0-9]{1,3})\.([0-9]{1,3})\s*")

Version = tuple[int, int]


def read_divergences(path: Path, builtin: bool) -> list[Divergence]:
    divergences = []
    for item in load_list(path, _EXPECTED):
        entry = as_mapping(item, "a known divergence")
        entry.require_keys_among(("id", "cause", "where", *_SCOPE_KEYS))
        # One cause may show differently from op to op; each scope inherits the entry's keys.
        for node in as_items(entry.values.get("where")) or [Mapping(entry.location, {}, {})]:
            scope = as_mapping(node, "each of `where`")
            scope.require_keys_among(_SCOPE_KEYS)
            merged = Mapping(scope.location, entry.values | scope.values, entry.keys | scope.keys)
            divergences.append(_divergence(merged, builtin))
    return divergences


def _divergence(entry: Mapping, builtin: bool) -> Divergence:
    since, before = _versions(entry.values["torch"]) if "torch" in entry.values else (None, None)
    return Divergence(
        id=as_text(require(entry, "id"), "`id`"),
        cause=as_text(require(entry, "cause"), "`cause`"),
        ops=op_patterns(entry),
        cases=as_texts(require(entry, "cases"), "`cases`"),
        kinds=words_among(require(entry, "kinds"), "kind", FAILURE_KINDS),
        devices=words_among(entry.values["devices"], "device", DEVICES)
        if "devices" in entry.values
        else ("cpu",),
        since=since,
        before=before,
        intermittent="intermittent" in entry.values
        and as_flag(entry.values["intermittent"], "`intermittent`"),
        builtin=builtin,
    )


def _versions(node: Node) -> tuple[Version | None, Version | None]:
    since = before = None
    for text in as_text(node, "`torch`").split(","):
        bound = _BOUND.fullmatch(text)
        if not bound:
            raise InputError(node.location, '`torch` takes a range such as ">=2.11, <2.14"')
        major, minor = int(bound[2]), int(bound[3])
        if bound[1] != "<":
            since = (major, minor)
        if bound[1] != ">=":
            before = (major, minor + (bound[1] == "=="))
    return since, before
