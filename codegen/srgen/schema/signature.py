"""The grammar of a `func:` line."""

import re
from functools import cache

from srgen.schema.model import Argument, Signature, Type

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_SUFFIX = r"\?|\[[0-9]{0,4}\]"
_HEAD = re.compile(rf"\s*(?:({_NAME})::)?({_NAME})(?:\.({_NAME}))?\s*\(")
_PUNCTUATION = re.compile(rf"""{_STRING}|[][(),"']""", re.DOTALL)
_ARGUMENT = re.compile(
    rf"({_NAME}(?:\.{_NAME})*)(?:\(([\w!*|> -]+)\))?((?:{_SUFFIX})*)"
    rf"(?:\s+({_NAME})(?:\s*=\s*(\S.*))?)?",
    re.DOTALL | re.ASCII,
)
_CLOSERS = {"(": ")", "[": "]"}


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
    arguments: dict[str, Argument] = {}
    keyword_only = False
    for text in texts:
        if text == "*" and not keyword_only:
            keyword_only = True
            continue
        argument = _argument(text, keyword_only)
        if not argument.name:
            raise SignatureError(f"the argument `{text}` needs both a type and a name")
        if argument.name in arguments:
            raise SignatureError(f"two arguments are named '{argument.name}'")
        arguments[argument.name] = argument
    return tuple(arguments.values())


@cache
def _returns(text: str) -> tuple[Argument, ...]:
    items, end = _split_list(text, 1) if text.startswith("(") else ([text], len(text))
    if end != len(text):
        raise SignatureError(f"unexpected `{text[end:].strip()}` after the returns")
    return tuple(_argument(item, False) for item in items)


@cache  # some 9,000 arguments have 1,500 spellings
def _argument(text: str, keyword_only: bool) -> Argument:
    match = _ARGUMENT.fullmatch(text)
    if not match:
        raise SignatureError(f"cannot read `{text}` as `Type name` or `Type name=default`")
    base, alias, suffixes, name, default = match.groups()
    return Argument(
        name or "", Type(base, tuple(re.findall(_SUFFIX, suffixes)), alias), default, keyword_only
    )
