"""Defaults for options, from `[tool.srgen]` in the nearest pyproject.toml."""

import tomllib
from pathlib import Path

from srgen.errors import SrgenError, unknown

_PATH_LISTS = ("native-yaml", "overrides", "known", "ops-from", "load")
_NAME_LISTS = ("ops", "programs")
_PATHS = ("out", "build-dir", "torch-dir", "executorch-dir")
_OTHERS: dict[str, tuple[type, ...]] = {
    "runtime": (str,),
    "device": (str,),
    "seed": (int,),
    "jobs": (int,),
    "threads": (int,),
    "max-bytes": (str,),
    "combinations": (int,),
    "timeout": (int, float),
    "compile-timeout": (int, float),
    "strict": (bool,),
    "quiet": (bool,),
}


def settings_file(start: Path) -> Path | None:
    candidates = (folder / "pyproject.toml" for folder in (start, *start.parents))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def read_settings(start: Path) -> dict[str, object]:
    """The values by parameter name. Paths are relative to the file."""
    if (path := settings_file(start)) is None:
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("tool", {}).get("srgen", {})
        return {key.replace("-", "_"): _value(key, table[key], path.parent) for key in table}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise SrgenError(f"{path}: {error}") from None


def _value(key: str, value: object, folder: Path) -> object:
    key = key.replace("_", "-")
    if key in _PATH_LISTS or key in _NAME_LISTS:
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return items if key in _NAME_LISTS else [str(folder / str(item)) for item in items]
    elif key in _PATHS:
        if isinstance(value, str):
            return str(folder / value)
    elif key == "runtime" and isinstance(value, str) and ".py:" in value:
        return str(folder / value)
    elif key not in _OTHERS:
        raise ValueError(
            unknown("[tool.srgen] setting", key, [*_PATH_LISTS, *_PATHS, *_OTHERS, *_NAME_LISTS])
        )
    elif type(value) in _OTHERS[key]:
        return value
    raise ValueError(f"the [tool.srgen] setting '{key}' cannot be {value!r}")
