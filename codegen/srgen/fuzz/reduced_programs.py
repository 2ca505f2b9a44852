"""A small failing program as a table's row, and as a script that needs only torch."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from srgen.files import write_atomically
from srgen.harness.results import CaseResult, ReducedProgram
from srgen.harness.run import RunOptions
from srgen.render.environment import template_environment
from srgen.repro.trying import REFERENCE_IS_DONE, tried
from srgen.tables.expression import ExpressionError, parse_expression

_STRING_OR_PREFIX = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\btorch\.""")
_Runs = Sequence[Sequence[str]]  # an expression for each argument


def with_row_and_script(
    failure: CaseResult, name: str, options: RunOptions, folder: Path, tries: bool = True
) -> CaseResult:
    """Writes the script into the folder and, if it `tries`, runs it to learn whether it fails."""
    if (reduced := failure.reduced) is None:
        return failure
    from srgen.repro.literals import Speller  # these import torch
    from srgen.repro.saved import read_encoded_runs

    speller = Speller(is_exact=False, is_for_a_row=True)
    runs = [*map(speller.spell_each, read_encoded_runs(reduced.runs))] if reduced.runs else []
    if speller.has_objects or not runs:
        note = "none was written: an input is an object, or has no data"
        return replace(failure, reduced=replace(reduced, note=note))
    path = folder / f"repro_{name}.py"
    text = _script(failure.message, reduced, runs, options)
    write_atomically(path, text)
    note = tried(text, path, failure, options).note if tries else f"{path} was not tried"
    row = _program_row(name, reduced, runs)
    return replace(failure, reduced=replace(reduced, row=row, script=text, note=note))


def _program_row(name: str, reduced: ReducedProgram, runs: _Runs) -> str:
    """Empty if the table language cannot say what an input is, as for a sparse one."""
    key, text = ("ir", reduced.ir) if reduced.ir else ("source", reduced.source)
    values = [_STRING_OR_PREFIX.sub(r"\1", _in_each_run(one)) for one in zip(*runs, strict=True)]
    try:
        for value in values:
            parse_expression(value)
    except ExpressionError:
        return ""
    arguments = [
        f"    {argument}: {_yaml(value)}\n"
        for argument, value in zip(reduced.arguments, values, strict=True)
    ]
    return "".join(
        [
            f"- program: {name}\n",
            *(["  args:\n", *arguments] if arguments else []),
            "  constant_output: true\n",
            f"  {key}: |\n{indent(text, '    ')}",
        ]
    )


def _script(message: str, reduced: ReducedProgram, runs: _Runs, options: RunOptions) -> str:
    environment = template_environment()
    environment.filters["python"] = repr
    return environment.get_template("program_reproducer.py.j2").render(
        message=message,
        reduced=reduced,
        runs=runs,
        libraries=[str(library.resolve()) for library in options.libraries],
        reference_is_done=REFERENCE_IS_DONE,
        zip=zip,
    )


def _in_each_run(values: Sequence[str]) -> str:
    return values[0] if len(set(values)) == 1 else f"by_run({', '.join(values)})"


def _yaml(expression: str) -> str:
    is_plain = expression[0].isalnum() and not re.search(r"""["':#]""", expression)
    return expression if is_plain else json.dumps(expression)
