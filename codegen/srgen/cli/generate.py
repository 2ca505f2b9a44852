from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from srgen.cli.options import Known, NativeYaml, Ops, Overrides, Quiet, Strict


def generate(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("generated"),
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the folder is stale.")
    ] = False,
    native_yaml: NativeYaml = None,
    overrides: Overrides = None,
    known: Known = None,
    ops: Ops = None,
    strict: Strict = False,
    quiet: Quiet = False,
) -> None:
    """Render the tests, their CMake file and a manifest."""
    from srgen.cli.inputs import Inputs, select_ops
    from srgen.plan.model import Skip
    from srgen.render.sources import render_tree
    from srgen.render.tree import changed_ops, find_changes, write_tree

    plan = Inputs(native_yaml or (), overrides or (), known or (), strict).plan(quiet)
    plan = replace(plan, ops={name: plan.ops[name] for name in select_ops(plan.schema, ops)})
    tree = render_tree(plan)
    if check:
        changes = find_changes(out, tree)
        for name in (*changes.outdated, *changes.obsolete):
            stale_ops = changed_ops(out, tree, name)
            print(f"stale: {out / name}" + (f": {', '.join(stale_ops)}" if stale_ops else ""))
        if changes:
            print("Run `srgen generate` to bring these up to date.")
        raise typer.Exit(1 if changes else 0)
    changes = write_tree(out, tree)
    if not quiet:
        skipped = sum(isinstance(op, Skip) for op in plan.ops.values())
        print(
            f"{out}: {len(plan.ops) - skipped} tests, {skipped} overloads skipped; "
            f"{len(changes.outdated)} of {len(tree)} files written, {len(changes.obsolete)} removed"
        )
