"""Where the kernels' tables are."""

from pathlib import Path

_FOLDER = Path(__file__).parent / "tables"
HAND_WRITTEN = _FOLDER / "hand_written.yaml"
IN_RUNTIME = _FOLDER / "in_runtime.yaml"
WITHHELD = _FOLDER / "withheld.yaml"
WITH_NAN = _FOLDER / "with_nan.yaml"
NO_UPSTREAM_TEST = _FOLDER / "no_upstream_test.yaml"
LIBRARY_TABLES = (IN_RUNTIME, WITHHELD)
