"""`--ops-from`, and telling its files from a schema."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from srgen.errors import InputError, SrgenError
from srgen.oplists.op_list import OpList
from srgen.oplists.reader import read_op_list
from srgen.oplists.selection import select_listed
from srgen.oplists.yaml_lists import SCHEMA_FORM
from srgen.schema.declarations import Schema


def ops_from(
    schema: Schema, lists: Sequence[OpList], strict: bool, warn: Callable[[str], None]
) -> set[str]:
    selections = [select_listed(schema, one) for one in lists]
    ops = {op for selection in selections for op in selection.ops}
    gaps = [
        f"{one.path}: left out listed ops that the schema lacks ({len(missing)}): "
        + ", ".join(missing)
        for one, selection in zip(lists, selections, strict=True)
        if (missing := selection.missing)
    ]
    if gaps and (strict or not ops):
        verdict = "--strict lets nothing be left out" if ops else "--ops-from selects no op"
        raise SrgenError("\n  ".join([f"{verdict}:", *gaps]))
    for one in lists:
        if sections := ", ".join(one.unknown_sections):
            warn(f"{one.path}: read these unknown sections as lists of ops: {sections}")
    for gap in gaps:
        warn(gap)
    return ops


def unmatched_in(schema: Schema, lists: Sequence[OpList]) -> dict[str, Path]:
    """Each listed name that selects nothing, and its list."""
    selections = {one.path: select_listed(schema, one) for one in lists}
    ops = {op for selection in selections.values() for op in selection.ops}
    return {
        name: path for path, one in selections.items() for name in one.missing if name not in ops
    }


def with_advice(error: InputError) -> InputError:
    """A schema's error, with the remedy if the file is a list of ops."""
    with suppress(SrgenError):
        path = error.location.path
        # A pipe has been read already.
        if path.is_file() and (form := read_op_list(path).form) != SCHEMA_FORM:
            advice = f"This looks like {form}, not a schema: pass it as --ops-from"
            return InputError(error.location, f"{error.cause}. {advice}")
    return error
