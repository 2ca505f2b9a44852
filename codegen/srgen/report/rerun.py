"""The command that reruns one op or one case."""

import shlex
from dataclasses import dataclass
from itertools import pairwise

from srgen.harness.results import CaseResult
from srgen.plan.plans import program_name

_OF_SUGGEST = ("--load", "--torch-dir", "--native-yaml", "--overrides", "--build-dir")


def showing_known(command: str) -> str:
    """Without the flag, a known failure's rerun is green and prints nothing of it."""
    lacks_it = command.startswith("srgen ") and "--no-known" not in command.split()
    return f"{command} --no-known" if lacks_it else command


@dataclass(frozen=True)
class Rerun:
    options: tuple[str, ...]  # those of the original command that affect a case
    beyond_the_yaml: frozenset[str] = frozenset()  # aten ops that need their namespace
    lead: tuple[str, ...] = ()  # in place of `test` and its subject

    def suggest_command(self, op: str) -> str:
        flags = [word for pair in pairwise(self.options) if pair[0] in _OF_SUGGEST for word in pair]
        return shlex.join(["srgen", "suggest", "--ops", self._spelled(op), *flags])

    def command(self, op: str, case: CaseResult | None = None) -> str:
        # An unexpected pass is a verdict on all of an op's cases.
        only_case = ["--case", case.case] if case and case.kind != "unexpected_pass" else []
        subject = ["--ops", self.exact_name(op)]
        if program := program_name(op):
            subject = ["--programs", program]
        command = shlex.join(
            ["srgen", *(self.lead or ("test", *subject)), *only_case, *self.options]
        )
        return showing_known(command) if case and case.outcome == "known" else command

    def exact_name(self, op: str) -> str:
        """It selects this overload or program alone."""
        return self._spelled(op) + ("" if "." in op or program_name(op) else ".default")

    def _spelled(self, op: str) -> str:
        return f"aten::{op}" if op in self.beyond_the_yaml else op
