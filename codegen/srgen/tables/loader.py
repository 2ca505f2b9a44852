"""The built-in tables, followed by the user's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from srgen.tables.divergences import read_divergences
from srgen.tables.entries import Default, Divergence, ProgramRow, Row, Tables
from srgen.tables.folders import BUILTIN_DIVERGENCES, BUILTIN_ROWS, check_table_folders, table_files
from srgen.tables.rows import read_rows

# The built-in files that start with one of these names are read only for that runtime, and for
# those that run its kernels or its passes.
# Eager's faults are among Static Runtime's, which are always read.
_OWN_FILES = {
    "executorch": (),
    "pte": ("executorch", "decomposed"),
    "xnnpack": ("executorch", "decomposed", "pte"),
    "aoti": ("decomposed",),
    "decomposed": (),
}


def load_tables(
    overrides: Sequence[Path] = (), known: Sequence[Path] = (), runtime: str = "static"
) -> Tables:
    check_table_folders([*overrides, *known])
    return read_tables(overrides, known, table_files, runtime)


def read_tables(
    overrides: Sequence[Path],
    known: Sequence[Path],
    files_of: Callable[[Sequence[Path]], list[Path]],
    runtime: str = "static",
) -> Tables:
    """`files_of` says which files to read for some files and folders."""

    def with_origin(builtin: Path, given: Sequence[Path]) -> list[tuple[Path, bool]]:
        return [(file, True) for file in files_of([builtin])] + [
            (file, False) for file in files_of(given)
        ]

    row_files = with_origin(BUILTIN_ROWS, overrides)
    others = tuple(_OWN_FILES.keys() - {runtime, *_OWN_FILES.get(runtime, ())})
    known_files = [
        (file, builtin)
        for file, builtin in with_origin(BUILTIN_DIVERGENCES, known)
        if not (builtin and file.name.startswith(others))
    ]
    entries = [entry for file, builtin in row_files for entry in read_rows(file, builtin)]
    return Tables(
        defaults=tuple(entry for entry in entries if isinstance(entry, Default)),
        rows=tuple(entry for entry in entries if isinstance(entry, Row)),
        programs=tuple(entry for entry in entries if isinstance(entry, ProgramRow)),
        divergences=tuple(
            _as_inherited_by(runtime, entry)
            for file, builtin in known_files
            for entry in read_divergences(file, builtin)
        ),
    )


def _as_inherited_by(runtime: str, fault: Divergence) -> Divergence:
    """Export may decompose or delegate an op, so such a fault need not show."""
    if fault.runtime not in _OWN_FILES.get(runtime, ()):
        return fault
    if fault.runtime == "executorch":
        fault = replace(fault, kernel="portable", is_of_out_forms=True)
    return replace(fault, runtime=runtime, intermittent=True)
