"""Reads one table of known divergences."""

import re
from pathlib import Path

from srgen.errors import InputError, warn
from srgen.tables.case_ids import case_ids, case_pattern
from srgen.tables.diagnosis import DIAGNOSIS_KEYS, read_diagnosis
from srgen.tables.entries import DEVICE_TYPE, FAILURE_KINDS, Divergence
from srgen.tables.node_patterns import node_patterns
from srgen.tables.rows import op_patterns, require, words_among
from srgen.yamlfile import load_list
from srgen.yamltree import Mapping, Node, as_flag, as_items, as_mapping, as_text, is_null

_EXPECTED = "a list of known divergences, each with `id`, `cause` and `where`"
_PLACE_KEYS = ("ops", "programs", "nodes")
_CASE_KEYS = ("cases", "except")
_SCOPE_KEYS = (
    *_PLACE_KEYS, *_CASE_KEYS, *DIAGNOSIS_KEYS, "example", "unpredictable",
    "runtime", "release", "kernel", "kinds", "message", "torch", "devices", "intermittent",
)  # fmt: skip
# Read by causes.py.
_CAUSE_KEYS = ("owner", "explanation", "reproducer", "silent", "by_design", "also_on")
_BOUND = re.compile(r"\s*(>=|<|==)\s*([0-9]{1,3})\.([0-9]{1,3})\s*")
_ONLY_IN_PYTHON = re.compile(r"\(\?[^:=!]|\\[AZ]|\{(?![0-9]+(,[0-9]*)?\})")

Version = tuple[int, int]


def read_divergences(path: Path, builtin: bool) -> list[Divergence]:
    return [
        _divergence(scope, builtin)
        for entry in read_entries(path)
        if not _is_only_described(entry)
        for scope in scopes_of(entry)
    ]


def read_entries(path: Path) -> list[Mapping]:
    entries = [as_mapping(item, "a known divergence") for item in load_list(path, _EXPECTED)]
    for entry in entries:
        entry.require_keys_among(("id", "cause", "where", *_SCOPE_KEYS, *_CAUSE_KEYS))
    return entries


def scopes_of(entry: Mapping) -> list[Mapping]:
    """One cause may show differently from op to op; each scope inherits the entry's keys."""
    scopes = []
    for node in as_items(entry.values.get("where")):
        scope = as_mapping(node, "each of `where`")
        scope.require_keys_among(_SCOPE_KEYS)
        scopes.append(Mapping(scope.location, entry.values | scope.values, entry.keys | scope.keys))
    return scopes or [entry]


def _is_only_described(entry: Mapping) -> bool:
    """A fault that no op's case shows has a reproducer, and excuses no failure."""
    return "reproducer" in entry.values and entry.values.keys().isdisjoint(
        (*_PLACE_KEYS, *_CASE_KEYS, "where")
    )


def _divergence(entry: Mapping, builtin: bool) -> Divergence:
    since, before = releases_of(entry)
    if "release" in entry.values and "runtime" not in entry.values:
        raise InputError(entry.keys["release"], "`release` needs `runtime`; torch's is `torch`")
    places = [key for key in _PLACE_KEYS if key in entry.values] or ["ops"]
    if "nodes" in places and (len(places) > 1 or entry.values.keys() & _CASE_KEYS):
        raise InputError(
            entry.keys["nodes"],
            "`nodes` stands in place of `ops`, `programs`, `cases` and `except`",
        )
    # A row's mistake is never excused, but one release may refuse what the others take.
    listable = (*FAILURE_KINDS, "rejected_case") if since or before else FAILURE_KINDS
    kinds = words_among(require(entry, "kinds"), "kind", listable)
    diagnosis = read_diagnosis(entry, kinds)
    needs_cases = "cases" in entry.values or not (
        "nodes" in places or diagnosis.keys() & {"trigger", "gives"}
    )
    return Divergence(
        id=as_text(require(entry, "id"), "`id`"),
        cause=as_text(require(entry, "cause"), "`cause`"),
        ops=op_patterns(entry) if "ops" in places else (),
        programs=op_patterns(entry, "programs") if "programs" in places else (),
        nodes=node_patterns(entry.values["nodes"]) if "nodes" in places else (),
        cases=_patterns(require(entry, "cases"), "cases") if needs_cases else ("*",),
        excepted=_excepted(entry.values["except"]) if "except" in entry.values else (),
        kinds=kinds,
        message=_message(entry.values["message"]) if "message" in entry.values else None,
        devices=_devices(entry.values["devices"]) if "devices" in entry.values else ("cpu",),
        since=since,
        before=before,
        intermittent="intermittent" in entry.values
        and as_flag(entry.values["intermittent"], "`intermittent`"),
        builtin=builtin,
        diagnosis=diagnosis,
        example=_example(entry.values["example"]) if "example" in entry.values else None,
        runtime=as_text(entry.values["runtime"], "`runtime`")
        if "runtime" in entry.values
        else "static",
        runtime_releases=releases_of(entry, "release"),
        kernel=as_text(entry.values["kernel"], "`kernel`") if "kernel" in entry.values else None,
    )


def _patterns(node: Node, key: str) -> tuple[str, ...]:
    return tuple(
        case_pattern(as_text(item, f"each of `{key}`"), item.location) for item in as_items(node)
    )


def _example(node: Node) -> str:
    as_text(node, "`example`")
    return case_ids(node, "`example`")[0]


def _excepted(node: Node) -> tuple[str, ...]:
    globs = _patterns(node, "except")
    if joined := [glob for glob in globs if "," in glob]:
        raise InputError(node.location, f"`except` takes single terms, and '{joined[0]}' is more")
    return globs


def _devices(node: Node) -> tuple[str, ...]:
    """A fault must show on the devices that are named, and `any` names the CPU."""
    names = [as_text(item, "each of `devices`") for item in as_items(node)]
    if not names or not all(DEVICE_TYPE.fullmatch(name) for name in names):
        raise InputError(
            node.location, "`devices` takes `any`, `others`, or types of device such as cuda"
        )
    return tuple(dict.fromkeys(["cpu", *names] if "any" in names else names))


def _message(node: Node) -> str:
    pattern = "" if is_null(node) else as_text(node, "`message`")
    if not pattern:
        warn(f"{node.location}: a blank `message` matches nothing")
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(node.location, f"`message` is no regular expression: {error}") from None
    if foreign := _ONLY_IN_PYTHON.search(re.sub(r"\\[^AZ]", "x", pattern)):
        raise InputError(
            node.location, f"`message` has ECMAScript's syntax, which lacks `{foreign[0]}`"
        )
    return pattern


def releases_of(entry: Mapping, key: str = "torch") -> tuple[Version | None, Version | None]:
    """The first release that has the fault, and the first that no longer does."""
    if (node := entry.values.get(key)) is None:
        return None, None
    since = before = None
    for text in as_text(node, f"`{key}`").split(","):
        bound = _BOUND.fullmatch(text)
        if not bound:
            raise InputError(node.location, f'`{key}` takes a range such as ">=2.11, <2.14"')
        major, minor = int(bound[2]), int(bound[3])
        if bound[1] != "<":
            since = (major, minor)
        if bound[1] != ">=":
            before = (major, minor + (bound[1] == "=="))
    return since, before
