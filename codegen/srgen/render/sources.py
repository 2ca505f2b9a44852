"""The generated tree, as text by relative path."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import jinja2
from jinja2.filters import do_indent

from srgen.kernels.kernel_plan import KernelPlan
from srgen.plan.plans import PROGRAM_MARK, OpPlan, Plan, Skip, program_name
from srgen.render.environment import template_environment
from srgen.render.kernels import render_library
from srgen.render.known import KNOWN_SOURCE, render_known
from srgen.render.tree import BANNER, MANIFEST, MANIFEST_FORMAT
from srgen.schema.linked import is_linked
from srgen.tables.entries import Divergence

_NOT_A_WORD = re.compile(r"\W+")


def source_of(op: str, is_linked: bool = False) -> str:
    """An op's or program's file. Its name alone decides, so one edit rebuilds one small file."""
    if program := program_name(op):
        return f"programs/{program.lower().replace('_', '')[:1] or '_'}.cpp"
    namespace, _, name = op.lower().rpartition("::")
    if is_linked:  # so that asking for it leaves the YAML's files alone
        namespace = namespace or "aten"
    letters = name.partition(".")[0].replace("_", "")[:2] or "_"
    return f"ops/{namespace}_{letters}.cpp" if namespace else f"ops/{letters}.cpp"


def _source_in(plan: Plan, op: str) -> str:
    return source_of(op, op in plan.ops and is_linked(plan.schema.overloads[op]))


def sharing_files_with(plan: Plan, subjects: Iterable[str], sources: Iterable[str]) -> Plan:
    """The part of a plan that fills those subjects' files, and those other files."""
    wanted = {*sources, *(_source_in(plan, name) for name in subjects)}
    return plan.only(name for name in plan.subjects if _source_in(plan, name) in wanted)


def _tests_environment() -> jinja2.Environment:
    environment = template_environment()
    # These templates never spell `a["b"]` as `a.b`, and they look up 75,000 attributes.
    environment.getattr = getattr  # type: ignore[method-assign, assignment]
    macros = vars(environment.get_template("known_divergence.j2").module)

    @cache  # most are for several ops
    def divergence(known: Divergence, indent: int) -> str:
        return do_indent(macros["divergence"](known), indent)

    environment.filters["divergence"] = divergence
    return environment


def render_tree(plan: Plan, kernels: KernelPlan | None = None) -> dict[str, str]:
    environment = _tests_environment()
    by_source: dict[str, dict[str, tuple[str, OpPlan]]] = defaultdict(dict)
    sources = {}
    for name, op in plan.subjects.items():
        if isinstance(op, OpPlan):
            sources[name] = _source_in(plan, name)
            ops = by_source[sources[name]]
            identifier = _NOT_A_WORD.sub("_", program_name(name) or name)
            while identifier in ops:  # both `a.b` and `a_b` can exist
                identifier += "_"
            ops[identifier] = name, op
    template = environment.get_template("ops.cpp.j2")
    tree = {path: template.render(ops=ops) for path, ops in sorted(by_source.items())}
    tree[KNOWN_SOURCE] = render_known(plan, environment)
    tree["CMakeLists.txt"] = environment.get_template("CMakeLists.txt.j2").render(
        sources=list(tree), has_kernels=kernels is not None
    )
    if kernels:
        tree |= {f"kernels/{name}": text for name, text in render_library(kernels).items()}
    tree[MANIFEST] = _manifest(plan, kernels, sources, sorted(tree))
    return tree


def _manifest(
    plan: Plan, kernels: KernelPlan | None, sources: dict[str, str], files: list[str]
) -> str:
    manifest = {
        "comment": BANNER,
        "format": MANIFEST_FORMAT,
        "files": files,
        "tests": {name: sources[name] for name in plan.ops if name in sources},
        "skipped": {name: op.reason for name, op in plan.ops.items() if isinstance(op, Skip)},
    }
    if plan.programs:
        skipped = {name: one.reason for name, one in plan.programs.items() if isinstance(one, Skip)}
        tests = {
            name: sources[PROGRAM_MARK + name] for name in plan.programs if name not in skipped
        }
        manifest |= {"programs": tests, "skipped_programs": skipped}
    if kernels:
        manifest |= {"kernels": list(kernels.kernels), "no_kernel": kernels.left_out}
    return json.dumps(manifest, indent=1) + "\n"
