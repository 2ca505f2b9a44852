"""The built-in tables, followed by the user's."""

from collections.abc import Sequence
from pathlib import Path

from srgen.tables.divergences import read_divergences
from srgen.tables.model import Default, Row, Tables
from srgen.tables.rows import read_rows

BUILTIN_ROWS = Path(__file__).parent / "builtin"
BUILTIN_DIVERGENCES = Path(__file__).parent / "known"


def table_files(paths: Sequence[Path]) -> list[Path]:
    """Each file, and the YAML files of each folder in order of name."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        files += sorted(
            file
            for file in path.iterdir()
            if file.suffix.lower() in (".yaml", ".yml") and not file.name.startswith(".")
        )
    return files


def load_tables(overrides: Sequence[Path] = (), known: Sequence[Path] = ()) -> Tables:
    def with_origin(builtin: Path, given: Sequence[Path]) -> list[tuple[Path, bool]]:
        return [(file, True) for file in table_files([builtin])] + [
            (file, False) for file in table_files(given)
        ]

    row_files = with_origin(BUILTIN_ROWS, overrides)
    known_files = with_origin(BUILTIN_DIVERGENCES, known)
    entries = [entry for file, builtin in row_files for entry in read_rows(file, builtin)]
    return Tables(
        defaults=tuple(entry for entry in entries if isinstance(entry, Default)),
        rows=tuple(entry for entry in entries if isinstance(entry, Row)),
        divergences=tuple(
            entry for file, builtin in known_files for entry in read_divergences(file, builtin)
        ),
        files=tuple(file for file, _ in row_files + known_files),
    )
