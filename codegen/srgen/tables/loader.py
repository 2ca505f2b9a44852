"""The built-in tables, followed by the user's."""

from collections.abc import Sequence
from pathlib import Path

from srgen.tables.divergences import read_divergences
from srgen.tables.entries import Default, ProgramRow, Row, Tables
from srgen.tables.folders import BUILTIN_DIVERGENCES, BUILTIN_ROWS, check_table_folders, table_files
from srgen.tables.rows import read_rows


def load_tables(overrides: Sequence[Path] = (), known: Sequence[Path] = ()) -> Tables:
    def with_origin(builtin: Path, given: Sequence[Path]) -> list[tuple[Path, bool]]:
        return [(file, True) for file in table_files([builtin])] + [
            (file, False) for file in table_files(given)
        ]

    check_table_folders([*overrides, *known])
    row_files = with_origin(BUILTIN_ROWS, overrides)
    known_files = with_origin(BUILTIN_DIVERGENCES, known)
    entries = [entry for file, builtin in row_files for entry in read_rows(file, builtin)]
    return Tables(
        defaults=tuple(entry for entry in entries if isinstance(entry, Default)),
        rows=tuple(entry for entry in entries if isinstance(entry, Row)),
        programs=tuple(entry for entry in entries if isinstance(entry, ProgramRow)),
        divergences=tuple(
            entry for file, builtin in known_files for entry in read_divergences(file, builtin)
        ),
    )
