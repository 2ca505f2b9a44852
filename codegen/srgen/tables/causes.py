"""What the known tables say of each fault for a reader. Generating needs none of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srgen.errors import InputError, Location, unknown
from srgen.tables.divergences import Version, read_entries, releases_of, scopes_of
from srgen.tables.folders import table_files
from srgen.tables.rows import require
from srgen.yamltree import Mapping, Node, as_flag, as_items, as_text, as_texts

OWNERS = ("runtime", "torchscript", "eager", "executorch", "xnnpack", "aoti", "export")
_RAISES = "# raises: "
# A kind of failure that ends in none of these gives the caller no sign of trouble.
_NOTICED = ("error", "crash", "timeout", "leak", "out_resize", "out_refusal")


@dataclass(frozen=True)
class Reproducer:
    code: str
    message: str  # a part of what its last line raises


@dataclass(frozen=True)
class Cause:
    """One mistake in torch, however many ops show it."""

    id: str
    summary: str
    explanation: str  # Markdown that goes on from the summary
    owner: str
    is_silent: bool
    is_by_design: bool
    reproducers: tuple[Reproducer, ...]
    also_on: tuple[str, ...]  # other releases on which the reproducers fail
    before: Version | None  # the first release on which they no longer do
    location: Location
    release: str = ""  # the range of the runtime's own releases that have it


def read_causes(paths: Sequence[Path]) -> list[Cause]:
    """The causes of some tables, in which each entry must be confirmed and have its own id."""
    causes: dict[str, Cause] = {}
    for file in table_files(paths):
        for entry in read_entries(file):
            cause = _cause(entry)
            if (first := causes.setdefault(cause.id, cause)) is not cause:
                raise InputError(
                    cause.location,
                    f"'{cause.id}' has an entry at {first.location}; add to its `where`",
                )
    return list(causes.values())


def _cause(entry: Mapping) -> Cause:
    values = entry.values
    owner = as_text(require(entry, "owner"), "`owner`")
    if owner not in OWNERS:
        raise InputError(entry.keys["owner"], unknown("owner", owner, OWNERS))
    reproducers = tuple(map(_reproducer, as_items(values.get("reproducer"))))
    if not reproducers:
        raise InputError(entry.location, "this entry needs a `reproducer`")
    return Cause(
        id=as_text(require(entry, "id"), "`id`"),
        summary=as_text(require(entry, "cause"), "`cause`"),
        explanation="\n\n".join(as_texts(values.get("explanation"), "`explanation`")),
        owner=owner,
        is_silent=_is_silent(entry),
        is_by_design="by_design" in values and as_flag(values["by_design"], "`by_design`"),
        reproducers=reproducers,
        also_on=as_texts(values.get("also_on"), "`also_on`"),
        before=releases_of(entry)[1],
        location=entry.location,
        release=as_text(values["release"], "`release`") if "release" in values else "",
    )


def _is_silent(entry: Mapping) -> bool:
    if "silent" in entry.values:
        return as_flag(entry.values["silent"], "`silent`")
    scopes = scopes_of(entry)
    kinds = [kind for scope in scopes for kind in as_texts(scope.values.get("kinds"), "`kinds`")]
    if not kinds:
        raise InputError(entry.location, "an entry with no `kinds` needs `silent`")
    return not all(kind.endswith(_NOTICED) for kind in kinds)


def _reproducer(node: Node) -> Reproducer:
    code = as_text(node, "a reproducer")
    message = code.rpartition("\n")[2].partition(_RAISES)[2]
    if not message:
        raise InputError(node.location, f"a reproducer's last line must end in `{_RAISES}TEXT`")
    return Reproducer(code, message)
