"""The commands. Each imports its stages when it runs, so that the others start fast."""

import gc
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import click

from srgen import __version__
from srgen.cli.groups import as_command
from srgen.cli.process import outliving_its_reader, stopped_by_signals
from srgen.cli.settings import read_settings
from srgen.cli.stale import earlier_results_set_aside
from srgen.errors import SrgenError

# Each command's module in this package, which has a function of the same name.
_COMMANDS = {
    "generate": "generate",
    "test": "test",
    "bench": "bench",
    "fuzz": "fuzz",
    "model": "model",
    "repro": "repro",
    "device-check": "device_check",
    "explain": "explain",
    "suggest": "suggest",
    "list": "list_ops",
    "diff": "diff",
    "upstream": "upstream",
    "report": "report",
    "cmake-dir": "cmake_dir",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # the most used first

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would print "Aborted!" and exit 1
            sys.exit(130)


def _application(commands: Iterable[str]) -> click.Group:
    @click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
    @click.version_option(__version__, message="srgen %(version)s", help="Print the version.")
    @click.pass_context
    def application(context: click.Context) -> None:
        """Generate, build and run op tests for PyTorch's Static Runtime."""
        context.default_map = {str(context.invoked_subcommand): read_settings(Path.cwd())}

    for name in commands:
        module = import_module(f"{__name__}.{_COMMANDS[name]}")
        application.add_command(as_command(getattr(module, _COMMANDS[name])), name)
    return application


def main() -> None:
    gc.disable()  # a run makes many small objects and no garbage worth the passes
    sys.stdout, sys.stderr = map(outliving_its_reader, (sys.stdout, sys.stderr))
    with stopped_by_signals(), earlier_results_set_aside(sys.argv[1:]):
        _run()


def _run() -> None:
    try:
        # Loading only the command that was asked for keeps a no-op `generate` quick.
        _application(_COMMANDS.keys() & sys.argv[1:2] or _COMMANDS)(prog_name="srgen")
    except SrgenError as error:
        print(f"srgen: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"srgen: {place}{error.strerror or error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python would make those passes as it exits
