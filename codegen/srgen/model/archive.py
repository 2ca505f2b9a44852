"""Copies an exported program's archive, without anything that loading it would run as code.

torch.export.load unpickles objects, opens compiled libraries, and hands some of the graph's
strings to `eval`.
"""

import ast
import json
import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from srgen.errors import SrgenError
from srgen.oplists.exported_program import GRAPH_MEMBER, graph_in, texts_in
from srgen.oplists.saved_model import opened_archive

_PLAIN_MEMBER = re.compile(
    r"[^/]+/(archive_format|archive_version|byteorder|\.data/\w+"
    r"|data/weights/weight_\d+|data/constants/tensor_\d+)"
)
_PAYLOAD_LIST = re.compile(r"[^/]+/data/(weights|constants)/model_\1_config\.json")
_OPERATOR = re.compile(r"torch\.ops\.\w+\.\w+(\.\w+)?|(torch|_operator|math)\.\w+", re.ASCII)
_NAME = re.compile(r"\w*")
_HARMLESS = re.compile(r"""[^"'\\(){}\[\];#\r\n]*""")
# What sympy's srepr and torch's guards call. A name with a capital is one of sympy's classes.
_FUNCTION = re.compile(r"[A-Z][A-Za-z]*|abs|min|max|floor|ceiling|int|float|len|round")
_ATTRIBUTE = re.compile(r"size|shape|stride|storage_offset|numel|dim|floor|ceil|trunc|sym_\w+")
_QUOTED = re.compile(r"[\w.+-]*")
_ARITHMETIC = (
    *(ast.Expression, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript),
    *(ast.Tuple, ast.keyword, ast.Name, ast.Load, ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
_CONTAINERS = ("builtins.list", "builtins.tuple", "builtins.dict", "collections.OrderedDict")
_LEAF: dict[str, Any] = {"type": None, "context": None, "children_spec": []}


def write_safe_copy(path: Path, copy: Path) -> None:
    """Its results are a flat tuple, and its inputs of other classes are plain tuples."""
    with path.open("rb") as file, opened_archive(path, file) as archive, ZipFile(copy, "w") as safe:
        graph = graph_in(path, archive)
        try:
            _without_classes(graph)
            _require_no_code(graph)
            for name in archive.namelist():
                if GRAPH_MEMBER.fullmatch(name):
                    safe.writestr(name, json.dumps(graph))
                    safe.writestr(f"{name.partition('/')[0]}/data/sample_inputs/model.pt", b"")
                elif _PAYLOAD_LIST.fullmatch(name):
                    safe.writestr(name, _of_plain_tensors(archive.read(name)))
                elif _PLAIN_MEMBER.fullmatch(name):
                    with archive.open(name) as source, safe.open(name, "w", force_zip64=True) as to:
                        shutil.copyfileobj(source, to)
        except SrgenError as error:
            raise SrgenError(f"{path} {error}, and srgen runs no code from a file") from None
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise SrgenError(f"{path}: its graph is damaged: {error!r}; save it again") from None


def _of_plain_tensors(payload_list: bytes) -> str:
    listed = json.loads(payload_list)
    for name, payload in listed["config"].items():
        if payload["use_pickle"] or not re.fullmatch(r"(weight|tensor)_\d+", payload["path_name"]):
            raise SrgenError(f"holds {name!r} as a pickled object")
    return json.dumps(listed)


def _without_classes(graph: Any) -> None:
    """Loading a class's name would import its module."""
    module = graph["graph_module"]
    whole, *parts = module["module_call_graph"]
    for part in parts:
        part["signature"] = None
    signature = whole["signature"]
    protocol, inputs = json.loads(signature["in_spec"])
    if (plain := _as_plain(inputs)) != inputs:
        graph["guards_code"] = []  # they name the classes' fields
    results = [_LEAF for one in module["signature"]["output_specs"] if "user_output" in one]
    signature["in_spec"] = json.dumps([protocol, plain])
    signature["out_spec"] = json.dumps([protocol, _tuple_of(results)])


def _as_plain(tree: dict[str, Any]) -> dict[str, Any]:
    children = list(map(_as_plain, tree["children_spec"]))
    if tree["type"] not in _CONTAINERS:
        return _tuple_of(children) if tree["type"] else _LEAF
    for key in json.loads(tree["context"]) or ():
        if not isinstance(key, str | int) or not _HARMLESS.fullmatch(str(key)):
            raise SrgenError(f"has an input with the key {key!r}, which may be taken for code")
    return tree | {"children_spec": children}


def _tuple_of(children: list[Any]) -> dict[str, Any]:
    return {"type": "builtins.tuple", "context": "null", "children_spec": children}


def _require_no_code(graph: Any) -> None:
    for keys, text in texts_in(graph):
        if not _is_data(keys, text):
            raise SrgenError(f"has {text[:80]!r} as its {keys[-1]}, which may be taken for code")


def _is_data(keys: tuple[str, ...], text: str) -> bool:
    key = keys[-1]
    if key in ("expr_str", "guards_code"):
        return _is_arithmetic(text)
    if key in ("target", "as_operator"):
        return bool(_OPERATOR.fullmatch(text))
    if key in ("name", "as_name", "forward_arg_names"):
        return bool(_NAME.fullmatch(text))
    is_an_ops_argument = key in ("as_string", "as_strings") and "nodes" in keys
    is_only_parsed = key in ("in_spec", "out_spec") or keys[-2:-1] == ("metadata",)
    return is_an_ops_argument or is_only_parsed or bool(_HARMLESS.fullmatch(text))


def _is_arithmetic(text: str) -> bool:
    def is_allowed(node: ast.AST) -> object:
        match node:
            case ast.Call(ast.Name(name)):
                return _FUNCTION.fullmatch(name)
            case ast.Attribute(_, name):
                return _ATTRIBUTE.fullmatch(name)
            case ast.Constant(value):  # sympy evaluates a string in turn
                return _QUOTED.fullmatch(str(value)) and "__" not in str(value)
            case ast.Call(ast.Attribute()):
                return True
        return isinstance(node, _ARITHMETIC)

    try:
        return all(map(is_allowed, ast.walk(ast.parse(text, mode="eval"))))
    except SyntaxError:
        return False
