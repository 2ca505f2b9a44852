"""The difference between two schemas."""

from collections.abc import Iterator
from dataclasses import dataclass

from srgen.schema.declarations import Argument, Overload, Schema, Signature
from srgen.schema.implementation import implementation_of


@dataclass(frozen=True)
class Change:
    old: Signature
    new: Signature
    details: tuple[str, ...]


@dataclass(frozen=True)
class SchemaDiff:
    added: tuple[Signature, ...]
    removed: tuple[Signature, ...]
    changed: tuple[Change, ...]


def diff_schemas(old: Schema, new: Schema) -> SchemaDiff:
    before, after = (dict(sorted(schema.overloads.items())) for schema in (old, new))
    changes = (_change(before[name], after[name]) for name in after if name in before)
    return SchemaDiff(
        added=tuple(after[name].signature for name in after if name not in before),
        removed=tuple(before[name].signature for name in before if name not in after),
        changed=tuple(change for change in changes if change.details),
    )


def _change(old: Overload, new: Overload) -> Change:
    details = (*_signature_details(old.signature, new.signature), *_entry_details(old, new))
    return Change(old.signature, new.signature, details)


def _entry_details(old: Overload, new: Overload) -> Iterator[str]:
    before, after = implementation_of(old), implementation_of(new)
    for key in sorted(before.keys() | after.keys()):
        was, now = before.get(key, "(none)"), after.get(key, "(none)")
        if was != now:
            yield f"{key} is {now}, was {was}"


def _signature_details(old: Signature, new: Signature) -> Iterator[str]:
    before = {argument.name: argument for argument in old.arguments}
    after = {argument.name: argument for argument in new.arguments}
    renamed = {
        was.name: now.name
        for was, now in zip(old.arguments, new.arguments, strict=False)
        if was.name not in after and now.name not in before and was.type == now.type
    }
    kept = []
    for name, was in before.items():
        if name in renamed:
            yield f"renamed argument {name} to {renamed[name]}"
        if now := after.get(renamed.get(name, name)):
            kept.append(now.name)
            yield from _argument_details(was, now)
        else:
            yield f"removed argument {was}"
    yield from (f"added argument {now}" for name, now in after.items() if name not in kept)
    if kept != [name for name in after if name in kept]:
        yield f"reordered the arguments to {', '.join(after)}"
    if old.returns != new.returns:
        was_text, now_text = (", ".join(map(str, one.returns)) for one in (old, new))
        yield f"returns ({now_text}), was ({was_text})"


def _argument_details(was: Argument, now: Argument) -> Iterator[str]:
    if was.type != now.type:
        yield f"{now.name} has type {now.type}, was {was.type}"
    if was.default != now.default:
        yield f"{now.name} has default {now.default or '(none)'}, was {was.default or '(none)'}"
    if was.keyword_only != now.keyword_only:
        yield f"{now.name} is {'now' if now.keyword_only else 'no longer'} keyword-only"
