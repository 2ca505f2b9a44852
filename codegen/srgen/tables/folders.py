"""Where tables are."""

from collections.abc import Sequence
from pathlib import Path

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
