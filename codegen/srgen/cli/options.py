"""The options that most commands share. A field of a group is one option: see groups.py."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import click

from srgen.cli.parameters import Option
from srgen.driver.sources import Sources

if TYPE_CHECKING:
    from srgen.driver.dispatcher import Dispatcher
    from srgen.driver.linked_ops import Wanted
    from srgen.harness.results import OpResult
    from srgen.plan.plans import Plan

_T = TypeVar("_T")
_SELECTING = frozenset({"ops", "ops_from", "programs"})

NativeYaml = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE", help="The schema; repeat it to join files. Default: the installed torch's."
    ),
]
Overrides = Annotated[
    list[Path] | None,
    Option(metavar="FILE|DIR", help="Your override tables; repeatable, and later wins."),
]
Known = Annotated[
    list[Path] | None,
    Option(metavar="FILE|DIR", help="Your tables of known divergences; repeatable."),
]
Strict = Annotated[
    bool,
    Option("--strict", help="A built-in row or listed op that misses the YAML is an error."),
]
Kernels = Annotated[
    bool,
    Option("--kernels", help="Add out variants for ops that the runtime lacks them for."),
]
TorchDir = Annotated[
    Path | None, Option(metavar="DIR", help="A libtorch folder, in place of the wheel.")
]
RuntimeName = Annotated[
    str,
    Option(
        metavar="NAME",
        help="What is under test: static, executorch, pte, xnnpack, aoti, decomposed, or your own, "
        "as FILE.py:NAME.",
    ),
]
ExecuTorchDir = Annotated[
    Path | None,
    Option(metavar="DIR", help="ExecuTorch's include/ and lib/, in place of the wheel's."),
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Print no progress and no summary.")]


@dataclass(frozen=True)
class SourceOptions:
    native_yaml: NativeYaml = None
    overrides: Overrides = None
    known: Known = None
    strict: Strict = False

    def files(self) -> Sources:
        return Sources(self.native_yaml or (), self.overrides or (), self.known or (), self.strict)


@dataclass(frozen=True)
class DispatcherOptions:
    """For the commands that build nothing, unless they are asked for an op that no YAML has."""

    load: Annotated[
        list[Path] | None,
        Option(metavar="LIB", help="A library with ops that no YAML has; repeatable."),
    ] = None
    torch_dir: TorchDir = None

    def dispatcher(self, quiet: bool = False) -> "Dispatcher":
        from srgen.driver.dispatcher import Dispatcher

        return Dispatcher(self.load or (), self.torch_dir, quiet=quiet)


def selecting_option(metavar: str, help: str) -> Option:
    return Option(metavar=metavar, help=help, callback=_replace_settings)


def _replace_settings(context: click.Context, _option: click.Parameter, value: _T) -> _T:
    """These options add up, so any one on the command line replaces the settings of them all."""
    source = context.get_parameter_source
    if any(getattr(source(name), "name", "") == "COMMANDLINE" for name in _SELECTING):
        settings = context.default_map or {}
        context.default_map = {key: settings[key] for key in settings.keys() - _SELECTING}
    return value


@dataclass(frozen=True)
class SelectionOptions:
    ops: Annotated[
        list[str] | None,
        selecting_option(
            "A,B", "Only these: base names, overloads or globs. NS::NAME needs no YAML."
        ),
    ] = None
    ops_from: Annotated[
        list[Path] | None,
        selecting_option(
            "FILE",
            "The ops of a text file, a saved model, or a back end's or selective build's "
            "YAML; repeatable, and it adds to --ops.",
        ),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.ops or self.ops_from)

    def flags(self) -> list[str]:
        options = {"--ops": self.ops or (), "--ops-from": self.ops_from or ()}
        return [
            word for flag, given in options.items() for one in given for word in (flag, str(one))
        ]

    @cached_property
    def wanted(self) -> "Wanted":
        """A list may be a pipe, so it is read once."""
        from srgen.driver.linked_ops import Wanted

        if not self.ops_from:
            return Wanted(self.ops or ())
        from srgen.oplists.reader import read_op_list

        return Wanted(self.ops or (), [read_op_list(path) for path in self.ops_from])

    def select(self, plan: "Plan", strict: bool, warn: Callable[[str], None]) -> list[str]:
        from srgen.driver.planning import select_ops

        if not self.ops_from:
            return select_ops(plan.schema, self.ops)
        from srgen.driver.op_lists import ops_from

        named = select_ops(plan.schema, self.ops) if self.ops else ()
        return sorted(ops_from(plan.schema, self.wanted.lists, strict, warn).union(named))

    def unmatched(self, plan: "Plan") -> list["OpResult"]:
        """A skip for each listed name that selects nothing, so that every output has it.

        With no selection, it is the runtime that lists names.
        """
        from srgen.harness.results import UNDECLARED, OpResult, Status

        if not self.ops_from:
            names = () if self.ops else plan.undeclared
            return [OpResult(name, Status.SKIPPED, UNDECLARED) for name in names]
        from srgen.driver.op_lists import unmatched_in
        from srgen.driver.planning import select_ops

        named = select_ops(plan.schema, self.ops) if self.ops else ()
        return [
            OpResult(name, Status.SKIPPED, f"{path} lists it, but no op of the schema matches")
            for name, path in unmatched_in(plan.schema, self.wanted.lists).items()
            if name not in named
        ]

    def only_in_lists(self, plan: "Plan") -> set[str]:
        """The unmatched names, and the ops that nothing but a list's signature declares."""
        overloads = plan.schema.overloads
        declared = {
            one.name
            for op_list in self.wanted.lists
            for one in op_list.ops
            if one.signature and one.name in overloads
            if overloads[one.name].location is one.signature[1]
        }
        return declared.union(one.op for one in self.unmatched(plan))


@dataclass(frozen=True)
class ProgramOptions:
    programs: Annotated[
        list[str] | None, selecting_option("A,B", "Only these program rows: names or globs.")
    ] = None

    def flags(self) -> list[str]:
        return [word for one in self.programs or () for word in ("--programs", one)]

    def select(self, plan: "Plan") -> list[str]:
        from srgen.driver.planning import select_programs

        return select_programs(plan, self.programs) if self.programs else []

    def beside(
        self, ops: SelectionOptions, plan: "Plan", strict: bool, warn: Callable[[str], None]
    ) -> list[str]:
        """The ops and programs that are named, or all of both if none is."""
        if not ops.is_given and not self.programs:
            return list(plan.subjects)
        return [*(ops.select(plan, strict, warn) if ops.is_given else ()), *self.select(plan)]
