"""Decides what a case's script must hold, and renders it."""

import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from srgen.harness.exported import takes_exported_programs
from srgen.harness.results import CaseResult
from srgen.harness.run import RunOptions
from srgen.plan.plans import OpPlan
from srgen.render.environment import template_environment
from srgen.repro.borrowing import borrowed_by
from srgen.repro.graphs import is_readable, parsable, with_untyped_lists_inside
from srgen.repro.literals import Speller
from srgen.repro.saved import Graphs, SavedCase, SavedRun
from srgen.repro.trying import EAGER_BEGINS, REFERENCE_IS_DONE
from srgen.schema.declarations import Kind

_ADDRESS_SANITIZER = re.compile(rb"\0(libasan\.so\.\d+|libclang_rt\.asan[\w.-]*\.so)\0")


@dataclass(frozen=True)
class Subject:
    """A case that was run, and what it was run with."""

    title: str
    plan: OpPlan
    source: str | None  # a program row's TorchScript
    verdict: CaseResult
    options: RunOptions
    saved: SavedCase

    @property
    def is_program(self) -> bool:
        return "::" not in self.saved.callee

    @property
    def has_out_variants(self) -> bool:
        return (self.options.device, self.options.layout) == ("cpu", "strided")

    @property
    def needs_its_source(self) -> bool:
        graphs = self.saved.graphs
        return bool(self.source and graphs and not is_readable(graphs.plain))

    @property
    def runs_the_runtime(self) -> bool:
        """Where eager is wrong, it is no reference."""
        return self.saved.graphs is not None and self.verdict.owner != "eager"

    @property
    def is_executorchs(self) -> bool:
        return self.options.runtime == "executorch" and self.verdict.owner != "eager"

    @property
    def is_exported(self) -> bool:
        return takes_exported_programs(self.options.runtime) and self.verdict.owner != "eager"

    @property
    def needs_cpp(self) -> bool:
        """Python might fail too, but by luck: unwatched, or with the wrong options."""
        has_other_options = self.runs_the_runtime and not self.has_out_variants
        return "overflow" in self.verdict.kind or (bool(self.verdict.kind) and has_other_options)


class _Run(NamedTuple):
    seed: str
    arguments: dict[str, str]
    expected: list[str] | None  # from the row's reference, or from the components


class _Mode(NamedTuple):
    name: str
    graph: str  # the script's name for it
    has_out_variants: bool = True
    manages_outputs: bool = False


def render_script(subject: Subject, with_cpp: bool = False, is_exact: bool = True) -> str:
    """`with_cpp` adds the C++ for what Python's binding of the runtime cannot do."""
    saved, verdict, options = subject.saved, subject.verdict, subject.options
    if subject.needs_its_source:
        saved = saved._replace(sources=["input"] * len(saved.names))
    elif subject.runs_the_runtime and not with_cpp:
        saved = with_untyped_lists_inside(saved)
    functional = _functional_of(subject)
    buffers = _buffers_of(subject) if functional else []
    if saved.is_fatal_call and functional and _lacks_buffers(saved.runs[0], buffers, saved.names):
        saved = _without(saved, buffers)._replace(callee=functional)
    speller = Speller(is_exact)
    graphs = _named_graphs(saved.graphs, subject) if saved.graphs else {}
    sanitizer = _sanitizer_of(options.libraries)
    environment = template_environment()
    environment.filters["python"] = repr
    return environment.get_template("reproducer/script.py.j2").render(
        subject=subject,
        verdict=verdict,
        saved=saved,
        device="" if options.device == "cpu" else options.device,
        libraries=[str(library.resolve()) for library in options.libraries],
        sanitizer=sanitizer,
        runs=[_spelled(run, saved.names, buffers, subject, speller) for run in saved.runs],
        speller=speller,
        operator=None if subject.is_program else operator_named(saved.callee),
        functional=functional and not saved.is_fatal_call and operator_named(functional),
        buffers=buffers,
        buffer_checks=_buffer_checks(subject),
        facts=_facts(subject),
        witness_check=_witness_check(subject),
        across_devices=words_of(subject.plan, "across_devices") or ["values"],
        graphs=graphs,
        modes=_modes(graphs, subject, with_cpp) if subject.runs_the_runtime else [],
        with_cpp=with_cpp,
        guards_memory=with_cpp and verdict.outcome != "passed" and not sanitizer,
        subgraph_size=_subgraph_size(subject.plan),
        switches=_switches_of(verdict.case),
        reference_is_done=REFERENCE_IS_DONE,
        eager_begins=EAGER_BEGINS,
        borrowed_by=borrowed_by,
        zip=zip,
    )


def _spelled(
    run: SavedRun, names: Sequence[str], buffers: Sequence[str], subject: Subject, speller: Speller
) -> _Run:
    on_cpu = words_of(subject.plan, "on_cpu")
    device = "" if subject.options.device == "cpu" else "device"
    devices = ["" if name in on_cpu else device for name in names]
    arguments = dict(zip(names, speller.spell_each(run.inputs, devices), strict=True))
    for name in buffers if run.refuses_empty_buffers else ():
        arguments[name] = f"emptied({arguments[name]})"
    expected = run.by_component if run.by_the_row is None else run.by_the_row
    has_data = expected is not None and subject.options.device != "meta"
    return _Run(run.seed, arguments, speller.spell_each(expected or ()) if has_data else None)


def _functional_of(subject: Subject) -> str | None:
    name, own = subject.plan.functional, subject.plan.signature.full_name
    if subject.plan.signature.kind is not Kind.OUT:
        return None
    if not name or subject.saved.callee.removeprefix("aten::") != own.removeprefix("aten::"):
        return None
    return name if "::" in name else f"aten::{name}"


def _buffers_of(subject: Subject) -> list[str]:
    """By the linked torch's names, which the YAML may have changed."""
    arguments = zip(subject.saved.names, subject.plan.signature.arguments, strict=True)
    return [name for name, argument in arguments if argument.is_out]


def _facts(subject: Subject) -> dict[str, object]:
    """The fields of checks.Case, where they are not the usual."""
    signature, saved = subject.plan.signature, subject.saved
    arguments = zip(saved.names, signature.arguments, strict=False)
    facts = {
        "is_program": subject.is_program,
        "returns_nothing": not subject.is_program and not signature.returns,
        "returns_views": any(one.type.aliases for one in signature.returns),
        "written": [name for name, argument in arguments if argument.type.is_written],
        "raising": [index for index, run in enumerate(saved.runs) if run.raises],
        "comparisons": words_of(subject.plan, "compare"),
    }
    return {name: value for name, value in facts.items() if value}


def _witness_check(subject: Subject) -> str:
    """The call that asks the witness again, if one disagreed."""
    plan = subject.plan
    fixed = [name for name, one in plan.arguments.items() if one.value.text.startswith("fixed(")]
    if plan.functional:
        other_form = operator_named(
            plan.functional if "::" in plan.functional else f"aten::{plan.functional}"
        )
    else:
        other_form = "torch.ops.aten." + plan.signature.name.removeprefix("_foreach_")
    return {
        "layout_values": f"check_other_layout(case, fixed={fixed!r})",
        "precision_values": f"check_wider_dtypes(case, fixed={fixed!r})",
        "threads_values": "check_one_thread(case)",
        "form_values": f"check_other_form(case, {other_form}, item_by_item={not plan.functional})",
        "opcheck": f"check_registration(case, {operator_named(subject.saved.callee)})",
        "meta_mismatch": "check_meta_kernel(case)",
        "meta_strides": "check_meta_kernel(case)",
    }.get(subject.verdict.kind, "")


def _lacks_buffers(run: SavedRun, buffers: Sequence[str], names: Sequence[str]) -> bool:
    """The functional form runs first, and its results say what the buffers must be."""
    return any(run.inputs[names.index(name)] in (None, ("list",)) for name in buffers)


def _without(saved: SavedCase, names: Sequence[str]) -> SavedCase:
    kept = [index for index, name in enumerate(saved.names) if name not in names]
    runs = [run._replace(inputs=[run.inputs[index] for index in kept]) for run in saved.runs]
    return saved._replace(names=[saved.names[index] for index in kept], runs=runs)


def _buffer_checks(subject: Subject) -> set[str]:
    """Only a case that varies a buffer can meet these."""
    terms = re.findall(r"(\w+)(?:\.(\w+))?[^,]*", subject.verdict.case)
    buffers = _buffers_of(subject) if _functional_of(subject) else []
    return {axis for axis, argument in terms if argument in buffers}


def words_of(plan: OpPlan, key: str) -> list[str]:
    words = plan.traits.get(key)
    return list(words) if isinstance(words, tuple) else []


def _named_graphs(graphs: Graphs, subject: Subject) -> dict[str, str]:
    if subject.needs_its_source:
        return {"GRAPH": ""}
    managed = graphs.rewritten if is_readable(graphs.rewritten) else graphs.consumed
    is_other = managed != graphs.plain and subject.runs_the_runtime and subject.has_out_variants
    named = {"GRAPH": graphs.plain} | ({"PLANNED_GRAPH": managed} if is_other else {})
    return {name: parsable(ir) for name, ir in named.items()}


def _modes(graphs: dict[str, Any], subject: Subject, with_cpp: bool) -> list[_Mode]:
    if not with_cpp:
        return [_Mode("out variants on", name) for name in reversed(graphs)]
    off = _Mode("out variants off", "GRAPH", has_out_variants=False)
    planned = [*graphs][-1]
    managed = _Mode("managed outputs", planned if subject.is_program else "GRAPH", True, True)
    return [_Mode("out variants on", planned), managed, off] if subject.has_out_variants else [off]


def _subgraph_size(plan: OpPlan) -> int:
    """As in the engine's passes.cpp. A subgraph has no text, so the script makes it."""
    passes = words_of(plan, "passes")
    return 4 if "LargeStaticSubgraphs" in passes else int("StaticSubgraphs" in passes)


def _switches_of(case: str) -> set[str]:
    values = re.findall(r"(?:^|,)(?:runtime|entry)=([^,]*)", case)
    return {switch for value in values for switch in value.split("+")}


def _sanitizer_of(libraries: Sequence[Path]) -> str | None:
    found = (_ADDRESS_SANITIZER.search(library.read_bytes()) for library in libraries)
    return next((one[1].decode() for one in found if one), None)


def operator_named(name: str) -> str:
    namespace, _, rest = (name if "::" in name else f"aten::{name}").partition("::")
    base, _, overload = rest.partition(".")
    text = "torch.ops"
    for word in (namespace, base, overload or "default"):
        # `random_.from` is not an attribute that Python can spell.
        text = f"getattr({text}, {word!r})" if keyword.iskeyword(word) else f"{text}.{word}"
    return text
