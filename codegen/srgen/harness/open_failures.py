"""The failures of a build folder's runs that have not passed since."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from srgen.files import write_atomically
from srgen.harness.results import OpResult, Status

Options = Mapping[str, Any]  # of `srgen test`, as JSON holds them

# With another value of one of these, a case of the same id is another case.
_OF_THE_CASE = ("seed", "device", "load", "kernels", "torch_dir", "native_yaml", "overrides")
_OF_EXCUSES = ("no_known", "known")
_OF_STRICTNESS = ("invalid", "fail_on_skip", "require_kernel")
REMEMBERED = (
    *(*_OF_THE_CASE, *_OF_EXCUSES, *_OF_STRICTNESS),
    *("case", "layout", "combinations", "timeout", "max_bytes"),
)
AS_A_WHOLE = ""  # in place of a case
# These blame a table, and mending that may leave no such case.
_OF_A_TABLE = ("unexpected_pass", "stale_regression", "rejected_case")


@dataclass(frozen=True)
class Outcomes:
    """What one run has shown of an op, a program or a list of ops."""

    failed: Collection[str] = ()
    passed: Collection[str] = ()
    known: Collection[str] = ()


def outcomes_of(result: OpResult, only_case: str | None, is_unmet: bool) -> Outcomes:
    failures = result.with_outcome("failed")
    failed = {AS_A_WHOLE if one.kind in _OF_A_TABLE else one.case for one in failures}
    if not failures and not result.status.is_fine:
        failed.add(only_case or AS_A_WHOLE)
    passed = {one.case for one in result.with_outcome("passed")}
    if is_unmet:
        failed.add(AS_A_WHOLE)
    elif result.status in (Status.PASSED, Status.KNOWN):
        passed.add(AS_A_WHOLE)
    return Outcomes(failed, passed - failed, {one.case for one in result.with_outcome("known")})


@dataclass
class FailedCommand:
    options: Options
    failed: dict[str, list[str]] = field(default_factory=dict)  # each subject's cases

    def agrees_on(self, names: Iterable[str], options: Options) -> bool:
        return all(self.options[name] == options[name] for name in names)

    def is_covered_by(self, options: Options) -> bool:
        """Whether a run with those asks all that this one did."""
        return (
            self.agrees_on((*_OF_THE_CASE, *_OF_EXCUSES, "layout"), options)
            and options["case"] in (None, self.options["case"])
            and all(options[name] or not self.options[name] for name in _OF_STRICTNESS)
        )

    def is_cleared(self, case: str, outcomes: Outcomes, options: Options) -> bool:
        if case == AS_A_WHOLE:
            return case in outcomes.passed and self.is_covered_by(options)
        is_excused = case in outcomes.known and self.agrees_on(_OF_EXCUSES, options)
        return (case in outcomes.passed or is_excused) and self.agrees_on(_OF_THE_CASE, options)

    def holds(self, subject: str, case: str, options: Options) -> bool:
        """Whether this is the failure that a run with those options has met."""
        same = REMEMBERED if case == AS_A_WHOLE else (*_OF_THE_CASE, *_OF_EXCUSES)
        return case in self.failed.get(subject, ()) and self.agrees_on(same, options)


@dataclass
class OpenFailures:
    runs: list[FailedCommand] = field(default_factory=list)  # the one that failed last comes last

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if there is no such file, or it is damaged."""
        try:
            return cls(
                [
                    FailedCommand(
                        {name: run["options"][name] for name in REMEMBERED},
                        {name: list(map(str, cases)) for name, cases in run["failed"].items()},
                    )
                    for run in json.loads(path.read_bytes())["runs"]
                ]
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            return None

    def write(self, path: Path) -> None:
        write_atomically(path, json.dumps(asdict(self), indent=1))

    def note(self, options: Options, shown: Mapping[str, Outcomes]) -> None:
        for run in self.runs:
            for subject in run.failed.keys() & shown.keys():
                cases, outcomes = run.failed[subject], shown[subject]
                cases[:] = [one for one in cases if not run.is_cleared(one, outcomes, options)]
                if not cases:
                    del run.failed[subject]
        self.runs = [run for run in self.runs if run.failed]
        for subject, outcomes in shown.items():
            for case in sorted(outcomes.failed):
                self._add(subject, case, options)

    def _add(self, subject: str, case: str, options: Options) -> None:
        run = next((one for one in self.runs if one.holds(subject, case, options)), None)
        if run is None:
            run = next((one for one in self.runs if one.options == options), FailedCommand(options))
            run.failed.setdefault(subject, []).append(case)
        self.runs = [*(one for one in self.runs if one is not run), run]
