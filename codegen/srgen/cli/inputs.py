"""From a command's options to a plan."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.torch_install import installed_native_yaml
from srgen.plan.model import Plan
from srgen.plan.planner import Strictness, function_names, make_plan
from srgen.schema.model import Schema
from srgen.schema.names import OpNames
from srgen.schema.reader import read_schema
from srgen.tables.loader import load_tables


@dataclass(frozen=True)
class Inputs:
    native_yaml: Sequence[Path]
    overrides: Sequence[Path]
    known: Sequence[Path]
    strict: bool

    def schema_files(self) -> Sequence[Path]:
        if self.native_yaml:
            return self.native_yaml
        if installed := installed_native_yaml():
            return [installed]
        raise SrgenError("torch is not installed; pass --native-yaml FILE")

    def plan(self, quiet: bool) -> Plan:
        plan = make_plan(
            read_schema(self.schema_files()),
            load_tables(self.overrides, self.known),
            Strictness.ALL_ROWS if self.strict else Strictness.USER_ROWS,
            _installed_functions,
        )
        has_aten_ops = any("::" not in name for name in plan.ops)
        if plan.misfits and has_aten_ops and not quiet:
            print(
                f"srgen: warning: built-in rows do not fit this YAML in {len(plan.misfits)} places, "
                f"so those ops use defaults or are skipped. The first: {plan.misfits[0]}",
                file=sys.stderr,
            )
        return plan

    def flags(self) -> list[str]:
        paths = {
            "--native-yaml": self.native_yaml,
            "--overrides": self.overrides,
            "--known": self.known,
        }
        return [
            word for flag, given in paths.items() for path in given for word in (flag, str(path))
        ]


def select_ops(schema: Schema, patterns: Sequence[str] | None) -> list[str]:
    """The overloads that `--ops` names, sorted; all of them if it is absent."""
    if not patterns:
        return sorted(schema.overloads)
    names = OpNames(schema)
    selected: set[str] = set()
    for pattern in ",".join(patterns).replace(",", " ").split():
        if not (ops := names.select(pattern)):
            raise SrgenError(names.explain_miss(pattern))
        selected.update(ops)
    if not selected:
        raise SrgenError("--ops names no op")
    return sorted(selected)


def _installed_functions() -> set[str]:
    installed = installed_native_yaml()
    return function_names(read_schema([installed])) if installed else set()
