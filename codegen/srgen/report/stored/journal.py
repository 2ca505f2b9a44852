"""Results that are written as they come, so that a run that is cut off can go on later."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from srgen.harness.results import OpResult, Status
from srgen.report.stored.reader import read_subject
from srgen.report.stored.writer import subject_json


@dataclass(frozen=True)
class Journal:
    """One line of JSON for each result. The file only grows, and an op's last line counts."""

    path: Path
    setup: str  # a digest of all that a result depends on
    results: dict[str, OpResult] = field(default_factory=dict)  # of this set-up
    has_failed: dict[str, bool] = field(default_factory=dict)  # when it last ran, in any set-up

    @classmethod
    def read(cls, path: Path, setup: str) -> Self:
        journal = cls(path, setup)
        for line in path.read_bytes().splitlines() if path.exists() else ():
            # A line that was cut short or damaged costs one op's result, which is made again.
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                entry = json.loads(line)
                result = entry["result"]
                journal.has_failed[result["op"]] = not Status(result["status"]).is_fine
                if entry["setup"] == setup:
                    journal.results[result["op"]] = read_subject(result)
        return journal

    def add(self, result: OpResult) -> None:
        entry = {"setup": self.setup, "result": subject_json(result) | {"op": result.op}}
        with self.path.open("a") as file:
            file.write("\n" + json.dumps(entry))
        self.results[result.op] = result
