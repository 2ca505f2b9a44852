"""Where tables are."""

from collections.abc import Sequence
from pathlib import Path

from srgen.errors import SrgenError, warn

BUILTIN_ROWS = Path(__file__).parent / "builtin"
BUILTIN_DIVERGENCES = Path(__file__).parent / "known"


def table_files(paths: Sequence[Path]) -> list[Path]:
    """Each file, and the YAML files of each folder in order of name."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        files += sorted(filter(is_table, path.iterdir()))
    return files


def is_table(file: Path) -> bool:
    """Of a folder's files."""
    return file.suffix.lower() in (".yaml", ".yml") and not file.name.startswith(".")


def check_table_folders(paths: Sequence[Path]) -> None:
    """A folder may be waiting for its first table. If it has other things, it is the wrong one."""
    for folder in paths:
        if folder.is_dir() and not table_files([folder]):
            lack = f"{folder} holds no table"
            if any(not entry.name.startswith(".") for entry in folder.iterdir()):
                raise SrgenError(f"{lack}: only its own *.yaml and *.yml files are read")
            warn(lack)
