from pathlib import Path
from typing import Annotated

from srgen.cli.options import Quiet, SelectionOptions, SourceOptions
from srgen.cli.parameters import Option
from srgen.cli.running import BuildOptions, Timeout
from srgen.errors import SrgenError, warn


def suggest(
    *,
    selection: SelectionOptions,
    load: Annotated[
        list[Path] | None,
        Option(metavar="LIB", must_be_file=True, help="A library with ops; repeatable."),
    ] = None,
    timeout: Timeout = 3.0,  # a wrong guess may make a kernel loop for ever
    build: BuildOptions,
    sources: SourceOptions,
    quiet: Quiet = False,
) -> None:
    """Search for rows that eager accepts, and print them as a table."""
    from srgen.driver.setup import Setup
    from srgen.driver.suggesting import lenders_for, suggestions_for
    from srgen.harness.run import RunOptions
    from srgen.report.suggestions import suggested_table
    from srgen.suggest.suggestion import Outcome

    if not selection.is_given:
        raise SrgenError("name the ops with --ops or --ops-from")
    options = RunOptions(witnesses=False, timeout=timeout, libraries=tuple(load or ()))
    setup = Setup(sources.files(), options, build.build_dir, build.torch_dir, build.jobs, quiet)
    plan = setup.plan(selection.wanted)
    selected = selection.select(plan, sources.strict, setup.warn)
    suggestions = list(suggestions_for(setup, plan, selected, lenders_for(plan)))
    print(suggested_table(suggestions, plan), end="")
    missed = [one.signature.full_name for one in suggestions if one.outcome is Outcome.NOT_FOUND]
    if missed:
        warn(f"no row was found for {', '.join(sorted(missed))}", quiet)
    raise SystemExit(1 if missed else 0)
