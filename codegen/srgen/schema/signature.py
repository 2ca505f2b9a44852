"""The grammar of a `func:` line, and of a schema as the dispatcher prints it."""

import re
from functools import cache

from srgen.schema.declarations import TUPLE, VARIADIC, Argument, Signature, Type

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_SUFFIX = r"\?|\[[0-9]{0,4}\]"
_HEAD = re.compile(rf"\s*(?:({_NAME})::)?({_NAME})(?:\.({_NAME}))?\s*\(")
_PUNCTUATION = re.compile(rf"""{_STRING}|[][(),"']""", re.DOTALL)
# One with no string, and no comma or bracket inside its brackets: nearly all are.
_PLAIN_LIST = re.compile(r"""([^][()"']*(?:(?:\([^][(),"']*\)|\[[^][(),"']*\])[^][()"']*)*)\)""")
_ALIAS = r"(?:\(([\w!*|> -]+)\))?"
_CONTAINER = re.compile(r"(Dict|Union|Future|Await|RRef|)\(")
_BASE = re.compile(rf"{_NAME}(?:\.{_NAME})*")
_AFTER_BASE = re.compile(
    rf"{_ALIAS}((?:{_SUFFIX})*)(?:(?<=\]){_ALIAS}(\??))?(?:\s+({_NAME})(?:\s*=\s*(\S.*))?)?",
    re.DOTALL | re.ASCII,
)
_DEEPEST_TYPE = 32
_CLOSERS = {"(": ")", "[": "]"}
_shared_type = cache(Type)  # so that what a type works out about itself is worked out once


class SignatureError(ValueError):
    pass


def parse_signature(text: str) -> Signature:
    head = _HEAD.match(text)
    if not head:
        raise SignatureError("a signature starts with `name(` or `name.overload(`")
    namespace, name, overload = head.groups("")
    argument_texts, end = _split_list(text, head.end())
    before_arrow, arrow, returns = text[end:].partition("->")
    returns = returns.strip()
    if before_arrow.strip() or not arrow or not returns:
        raise SignatureError("the arguments must be followed by `->` and what the op returns")
    return Signature(
        name if namespace in ("", "aten") else f"{namespace}::{name}",
        overload,
        _arguments(argument_texts),
        _returns(returns),
    )


def _split_list(text: str, start: int) -> tuple[list[str], int]:
    """The items between the `(` before `start` and its `)`, and the position after that."""
    if plain := _PLAIN_LIST.match(text, start):
        items = [item.strip() for item in plain[1].split(",")]
        return ([] if items == [""] else items), plain.end()
    items = []
    open_brackets = ["("]
    for token in _PUNCTUATION.finditer(text, start):
        mark = token[0]
        if mark in _CLOSERS:
            open_brackets.append(mark)
        elif mark in ('"', "'"):
            raise SignatureError(f"unclosed {mark}")
        elif mark in ")]" and _CLOSERS[opener := open_brackets.pop()] != mark:
            raise SignatureError(f"unclosed bracket: '{opener}' meets '{mark}'")
        if not open_brackets or (mark == "," and len(open_brackets) == 1):
            items.append(text[start : token.start()].strip())
            start = token.end()
            if not open_brackets:
                return ([] if items == [""] else items), start
    raise SignatureError(f"unclosed bracket '{open_brackets[-1]}'")


def _arguments(texts: list[str]) -> tuple[Argument, ...]:
    arguments = []
    keyword_only = False
    for text in texts:
        if text == "*" and not keyword_only:
            keyword_only = True
            continue
        argument = _argument(text, keyword_only)
        if not argument.name and text != VARIADIC:
            raise SignatureError(f"the argument `{text}` needs both a type and a name")
        arguments.append(argument)
    return _variadic_last(arguments)


@cache
def _returns(text: str) -> tuple[Argument, ...]:
    items, end = _split_list(text, 1) if text.startswith("(") else ([text], len(text))
    if text[end:].startswith(("[", "?")):  # one return, such as `(Tensor, Tensor)[]`
        items = [text]
    elif end != len(text):
        raise SignatureError(f"unexpected `{text[end:].strip()}` after the returns")
    return _variadic_last([_argument(item, False) for item in items])


def _variadic_last(arguments: list[Argument]) -> tuple[Argument, ...]:
    if VARIADIC in [argument.type.base for argument in arguments[:-1]]:
        raise SignatureError(f"`{VARIADIC}` must come last")
    return tuple(arguments)


@cache  # some 9,000 arguments have 1,500 spellings
def _argument(text: str, keyword_only: bool, depth: int = 0) -> Argument:
    if text == VARIADIC:
        return Argument("", Type(VARIADIC), keyword_only=keyword_only)
    base, elements, end = _base(text, depth)
    rest = _AFTER_BASE.fullmatch(text, end)
    if not end or not rest:
        raise SignatureError(f"cannot read `{text}` as `Type name` or `Type name=default`")
    alias, inner, list_alias, optional, name, default = rest.groups()
    suffixes = tuple(re.findall(_SUFFIX, inner + (optional or "")))
    type_ = _shared_type(base, suffixes, alias, elements, list_alias)
    return Argument(name or "", type_, default, keyword_only)


def _base(text: str, depth: int) -> tuple[str, tuple[Type, ...], int]:
    """The type that a text starts with, the types inside it, and the position after them."""
    if not (container := _CONTAINER.match(text)):
        name = _BASE.match(text)
        return (name[0], (), name.end()) if name else ("", (), 0)
    if depth == _DEEPEST_TYPE:
        raise SignatureError(f"a type may have {_DEEPEST_TYPE} levels")
    items, end = _split_list(text, container.end())
    elements = [_argument(item, False, depth + 1) for item in items]
    if any(one.name or one.type.base == VARIADIC for one in elements):
        raise SignatureError(f"`{text[:end]}` may hold only types")
    base = container[1] or TUPLE
    if base == "Dict" and len(elements) != 2:
        raise SignatureError(f"`{text[:end]}` needs a key's type and a value's")
    return base, tuple(element.type for element in elements), end
