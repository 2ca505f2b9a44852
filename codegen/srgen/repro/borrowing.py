"""Copies what a script uses from checks.py and other files, so that the script needs no srgen."""

import ast
from collections.abc import Sequence
from pathlib import Path

CHECKS = Path(__file__).with_name("checks.py")


def borrowed_by(script: str, files: Sequence[Path] = (CHECKS,)) -> tuple[list[str], list[str]]:
    """The imports and the definitions, as text."""
    source = "".join(file.read_text() for file in files)
    statements = ast.parse(source).body
    wanted, used = _names_in(ast.parse(script)), []
    while more := [one for one in statements if one not in used and _defined_by(one) & wanted]:
        used += more
        wanted.update(*map(_names_in, more))
    lines = source.splitlines()
    texts = ["\n".join(lines[_start_of(one) : one.end_lineno]) for one in statements if one in used]
    imports = dict.fromkeys(text for text in texts if text.startswith(("import ", "from ")))
    return list(imports), [text for text in texts if text not in imports]


def _start_of(statement: ast.stmt) -> int:
    return (
        int(min(one.lineno for one in (statement, *getattr(statement, "decorator_list", ())))) - 1
    )


def _names_in(node: ast.AST) -> set[str]:
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return {name}
        case ast.ImportFrom(str(module)) if module.startswith("srgen"):
            return set()  # of another of the files
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {one.name for one in names}
    return set()
