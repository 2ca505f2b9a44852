from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from srgen.cli.parameters import Argument, Option
from srgen.cli.running import Seed, SetupOptions, valid_case
from srgen.errors import SrgenError, warn

if TYPE_CHECKING:
    from srgen.plan.plans import Plan


def repro(
    *,
    op: Annotated[
        str | None, Argument(help="An overload, such as div.Tensor or mm, or a program's name.")
    ] = None,
    program: Annotated[
        str | None,
        Option("--program", "--programs", metavar="NAME", help="A program row, in place of OP."),
    ] = None,
    case: Annotated[
        str, Option(metavar="ID", parser=valid_case, help="Such as dtype=float64.")
    ] = "base",
    seed: Seed = 0,
    given: SetupOptions,
) -> None:
    """Print a script that needs only torch, and exits non-zero if the case fails."""
    from srgen.driver.linked_ops import Wanted
    from srgen.plan.plans import PROGRAM_MARK
    from srgen.tables.case_ids import layout_of

    if (op is None) == (program is None):
        raise SrgenError("name one op, or one program with --programs")
    options = replace(
        given.execution.run_options(), seed=seed, case=case, layout=layout_of(case), use_known=False
    )
    setup = given.setup(options)
    if not setup.torch.is_pythons:
        raise SrgenError("the script runs in this Python's torch, so it takes no other --torch-dir")
    plan = setup.plan(Wanted([op] if op else []))
    name = _one_subject(plan, op or f"{PROGRAM_MARK}{program}")

    from srgen.driver.reproducing import faithful_script, run_and_save  # it imports torch

    script = faithful_script(run_and_save(setup, plan, name, case))
    print(script.text, end="")
    warn(script.remark)
    raise SystemExit(0 if script.agrees else 1)


def _one_subject(plan: "Plan", name: str) -> str:
    from srgen.driver.planning import select_ops, select_programs
    from srgen.plan.plans import program_name

    if name in plan.ops:  # `mm` is the overload with no name
        return name
    is_program = program_name(name) or name in plan.programs
    found = select_programs(plan, [name]) if is_program else select_ops(plan.schema, [name])
    if len(found) > 1:
        raise SrgenError(f"'{name}' means several; name one: {', '.join(found[:12])}")
    return found[0]
