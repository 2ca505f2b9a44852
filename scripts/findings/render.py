"""Writes docs/findings.md and docs/findings/ from the known tables."""

import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import jinja2

from srgen.errors import SrgenError
from srgen.files import write_atomically
from srgen.render.environment import template_environment
from srgen.tables.causes import OWNERS, Cause, read_causes
from srgen.tables.folders import BUILTIN_DIVERGENCES

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent.parent / "docs"
TITLES = {
    "runtime": "Static Runtime",
    "torchscript": "TorchScript",
    "eager": "Eager",
    "executorch": "ExecuTorch",
    "xnnpack": "ExecuTorch's XNNPACK delegate",
    "aoti": "AOTInductor",
    "export": "Export's decompositions",
}
LEADS = {
    "runtime": "These are in the runtime's own kernels, its core and its graph passes.",
    "torchscript": "These are in the compiler, passes and interpreter that the runtime builds on.",
    "eager": "These need no graph and no runtime.",
    "executorch": "These are in the kernels that ExecuTorch's wheel ships, and in its lowering.",
    "xnnpack": "These are in XNNPACK's kernels, or in how ExecuTorch hands nodes to them.",
    "aoti": "These are in Inductor's lowerings and the code that it generates for the CPU.",
    "export": "These are in what export makes of an op, so several runtimes may share them.",
}


def render_pages(causes: Sequence[Cause]) -> dict[str, str]:
    """By their paths in docs/."""
    environment = template_environment().overlay(loader=jinja2.FileSystemLoader(HERE))
    environment.filters["prose"] = _prose
    causes = sorted(causes, key=lambda cause: not cause.is_silent)
    faults = [cause for cause in causes if not cause.is_by_design]
    by_design = [cause for cause in causes if cause.is_by_design]
    by_owner = {owner: [cause for cause in faults if cause.owner == owner] for owner in OWNERS}
    by_owner = {owner: own for owner, own in by_owner.items() if own}
    page = environment.get_template("causes.md.j2").render
    return {
        "findings.md": environment.get_template("index.md.j2").render(
            faults=faults,
            by_owner=by_owner,
            by_design=by_design,
            titles=TITLES,
            preamble=(HERE / "preamble.py").read_text().strip(),
            exported_preamble=(HERE / "exported_preamble.py").read_text().strip(),
            executorch_preamble=(HERE / "executorch_preamble.py").read_text().strip(),
        ),
        "findings/by-design.md": page(
            title="Differences by design", lead="These are no bugs.", causes=by_design
        ),
        **{
            f"findings/{owner}.md": page(
                title=f"Faults of {TITLES[owner]}", lead=LEADS[owner], causes=own
            )
            for owner, own in by_owner.items()
        },
    }


def _prose(cause: Cause) -> str:
    """An explanation of several lines keeps them, since it may hold a list or a table."""
    if "\n" in cause.explanation:
        return f"{_filled(cause.summary)}\n\n{cause.explanation}"
    return _filled(f"{cause.summary} {cause.explanation}")


def _filled(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


if __name__ == "__main__":
    try:
        for name, text in render_pages(read_causes([BUILTIN_DIVERGENCES])).items():
            write_atomically(DOCS / name, text)
    except SrgenError as error:
        sys.exit(str(error))
