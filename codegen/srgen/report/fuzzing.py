"""What `srgen fuzz` prints about a failure, beyond what a test run does."""

import json
from textwrap import indent

from srgen.report.terminal import plain_console


def regression_row(exact_name: str, case: str) -> str:
    return f"- ops: [{json.dumps(exact_name)}]\n  regressions: [{json.dumps(case)}]\n"


def print_row_and_script(row: str, reproducer: str, note: str) -> None:
    console = plain_console()
    console.print("  A row that keeps this case, for a table that you pass with --overrides:")
    console.print(indent(row, "    "))
    console.print(f"  Reproducer: {note}")
    console.print(indent(reproducer, "    "))
