"""The known faults that a graph of several nodes can meet, whichever ops are generated."""

import jinja2

from srgen.plan.plans import Plan
from srgen.schema.names import is_glob
from srgen.tables.case_ids import layout_of
from srgen.tables.entries import Divergence
from srgen.vocabulary import KIND_OWNERS

KNOWN_SOURCE = "known.cpp"


def render_known(plan: Plan, environment: jinja2.Environment) -> str:
    faults = [
        (known, [glob for op in known.ops for glob in _overload_globs(op.text)])
        for known in plan.divergences
        if _shows_in_graphs(known)
    ]
    return environment.get_template("known.cpp.j2").render(faults=faults)


def _shows_in_graphs(known: Divergence) -> bool:
    """The interpreter shares eager's faults, and only Python has jagged tensors."""
    return (
        bool(known.ops or known.nodes)
        and known.runtime == "static"
        and any(KIND_OWNERS[kind] == "runtime" for kind in known.kinds)
        and layout_of(known.cases[0]) != "jagged"
    )


def _overload_globs(pattern: str) -> list[str]:
    name = pattern.removeprefix("aten::")
    if "." in name:
        return [name]
    return [name, f"{name}.*"] if is_glob(name) else [f"{name}.*", f"{name}_.*"]
