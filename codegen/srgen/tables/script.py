"""The arguments of a program, read from its TorchScript or IR with no torch."""

import ast
import re
import warnings
from dataclasses import dataclass, replace

from srgen.errors import InputError, Location
from srgen.schema.declarations import TUPLE, Argument, Type
from srgen.schema.signature import SignatureError, parse_signature
from srgen.yamltree import Node, Scalar, as_text

_PLAIN_TYPES = {
    "Tensor": "Tensor", "int": "int", "float": "float", "bool": "bool", "str": "str",
    "number": "Scalar", "dtype": "ScalarType", "layout": "Layout", "memory_format": "MemoryFormat",
    "device": "Device", "Device": "Device", "Generator": "Generator",
}  # fmt: skip
_CONTAINERS = {"tuple": TUPLE, "dict": "Dict", "union": "Union"}
_DTYPE_ALIASES = {"double": "float64", "half": "float16", "int": "int32", "short": "int16"}
_ANY = Type("Any")
_IR_HEAD = re.compile(r"^\s*graph\s*\((.*?)\)\s*:\s*$", re.DOTALL | re.MULTILINE)
_IR_INPUT = re.compile(r"%(\w+)[\w.]*\s*(?::\s*([^%]*?))?[\s,]*(?=%|$)")
_IR_SHAPED_TENSOR = re.compile(r"\b(?!Dict|Union|Future)[A-Z]\w*\([^()]*\)")


@dataclass(frozen=True)
class Script:
    arguments: tuple[Argument, ...]
    start: Location  # of its first line
    is_block: bool  # else its lines are not the table's

    def location_of(self, line: int) -> Location:
        return self.start._replace(line=self.start.line + max(line - 1, 0) * self.is_block)


def read_script(key: str, node: Node) -> Script:
    """`key` is "source" or "ir"."""
    text = as_text(node, f"`{key}`")
    assert isinstance(node, Scalar)
    is_block = "\n" in node.text and not node.quoted
    skipped = node.text[: node.text.index(text)].count("\n") + is_block
    script = Script((), node.location._replace(line=node.location.line + skipped), is_block)
    read = _source_arguments if key == "source" else _ir_arguments
    return replace(script, arguments=read(text, script))


def _source_arguments(text: str, script: Script) -> tuple[Argument, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except SyntaxError as error:
        hint = "" if "\n" in text else "; for several lines, write `source: |`"
        place = script.location_of(error.lineno or 1)
        raise InputError(place, f"the source does not compile: {error.msg}{hint}") from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError(script.start, "the source cannot be parsed") from None
    functions = {one.name: one for one in module.body if isinstance(one, ast.FunctionDef)}
    if "forward" not in functions:
        raise InputError(script.start, "the source needs a function `forward`, outside any class")
    declared, place = functions["forward"].args, script.location_of(functions["forward"].lineno)
    positional = [*declared.posonlyargs, *declared.args]
    if declared.vararg or declared.kwarg:
        raise InputError(place, "`forward` cannot take *args or **kwargs")
    if positional and positional[0].arg == "self" and not positional[0].annotation:
        raise InputError(place, "`forward` is a function, not a method: leave out `self`")
    no_defaults = [None] * (len(positional) - len(declared.defaults))
    defaults = [*no_defaults, *declared.defaults, *declared.kw_defaults]
    return tuple(
        Argument(one.arg, _annotated_type(one.annotation), _default_text(default))
        for one, default in zip([*positional, *declared.kwonlyargs], defaults, strict=True)
    )


def _default_text(default: ast.expr | None) -> str | None:
    if default is None:
        return None
    if isinstance(default, ast.Attribute):  # torch.float32
        return _DTYPE_ALIASES.get(default.attr, default.attr)
    return ast.unparse(default)


def _annotated_type(annotation: ast.expr | None) -> Type:
    """What only the compiler can tell, such as a NamedTuple, is Any here."""
    match annotation:
        case None:
            return Type("Tensor")
        case ast.Name(name) | ast.Attribute(_, name):
            return Type(_PLAIN_TYPES[name]) if name in _PLAIN_TYPES else _ANY
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return _with_suffix(_annotated_type(inner), "?")
        case ast.Subscript(ast.Name(name) | ast.Attribute(_, name), inner):
            if name.lower() in ("list", "optional"):
                return _with_suffix(_annotated_type(inner), "?" if name == "Optional" else "[]")
            if name.lower() in _CONTAINERS:
                items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                return Type(_CONTAINERS[name.lower()], elements=tuple(map(_annotated_type, items)))
    return _ANY


def _with_suffix(type_: Type, suffix: str) -> Type:
    return replace(type_, suffixes=(*type_.suffixes, suffix))


def _ir_arguments(text: str, script: Script) -> tuple[Argument, ...]:
    if not (head := _IR_HEAD.search(re.sub(r"#.*", "", text))):
        raise InputError(script.start, "`ir` starts with a line such as `graph(%x : Tensor):`")
    inputs = _IR_INPUT.findall(head[1])
    names = [name for name, _ in inputs]
    for name in names:
        if name[0].isdigit() or names.count(name) > 1:
            raise InputError(script.start, f"the input %{name} needs a name of its own, as in %x")
    return tuple(Argument(name, _ir_type(spelled)) for name, spelled in inputs)


def _ir_type(spelled: str) -> Type:
    plain = _IR_SHAPED_TENSOR.sub("Tensor", spelled) or "Tensor"
    try:
        return parse_signature(f"graph({plain} input) -> ()").arguments[0].type
    except SignatureError:
        return _ANY
