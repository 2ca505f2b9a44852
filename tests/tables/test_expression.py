import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srgen.render import cpp
from srgen.resources import SUPPORT_FOLDER
from srgen.tables.expression import BUILTINS, CONSTANTS, ExpressionError, parse_expression


@pytest.mark.parametrize(
    ("text", "in_cpp"),
    [
        ("rand(n, m)", "rand(n, m)"),
        ("argsort(self, dim=-1)", 'aten("argsort")(arg("self"), keyword("dim", -1))'),
        ("args.n + n", 'arg("n") + n'),
        ("1 / 2", "Expr(1) / 2"),
        ("(n + 1) * k // 2", "floordiv((n + 1) * k, 2)"),
        ("[*shape[1:], None, True]", "list(unpack(slice(shape, 1, None)), None, true)"),
        ("torch.rand(n, dtype=int64)", 'rand(n, keyword("dtype", constant("int64")))'),
        ("'a\"b\\n'", r'"a\"b\012"'),
        ("my::op.out(n, 'a::b(')", 'aten("my::op.out")(n, "a::b(")'),
        ("torch.ops.my.rand(aten::t(n))", 'aten("my::rand")(aten("t")(n))'),
        ("1e999", 'constant("inf")'),
    ],
)
def test_an_expression_in_cpp(text, in_cpp):
    assert cpp.expression(parse_expression(text)) == in_cpp


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').system('true')", "lambda: 1", "[x for x in shape]", "self.T", "{1, 2}",
        "f'{n}'", "b'x'", "1 < n < 3", "n and m", "rand(**self)", "rand(", "", "1 << 3", "*shape",
        "x[1, 2]", "x[::2]", "fixed()", "rand(n, size=3)", "1 + choice(1, 2)", "'\\0'",
        str(2**63), "-" * 100 + "n", "(" * 1000 + ")" * 1000, "1+" * 3000 + "1",
        "my::op", "a::b::c()",
    ],
)  # fmt: skip
def test_what_is_outside_the_language_is_refused(text):
    with pytest.raises(ExpressionError):
        parse_expression(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [("a @ b", "matmul(a, b)"), ("~a", "bitwise_not(a)"), ("a.shape", "size(x)"), ("a is b", "==")],
)
def test_what_the_language_lacks_is_told_what_to_use(text, advice):
    with pytest.raises(ExpressionError, match=f"use {re.escape(advice)}"):
        parse_expression(text)


pieces = st.sampled_from(
    [*"()[],.:*-+/<='\"\\\n#", "rand", "choice", "n", "args", "1", "1e5", " if ", " else "]
)


@given(st.text(max_size=20) | st.lists(pieces, max_size=12).map("".join))
def test_any_text_gives_a_value_or_a_clear_error(text):
    try:
        printed = cpp.expression(parse_expression(text))
    except ExpressionError as error:
        assert str(error)
    else:
        assert printed.isascii()
        assert "\n" not in printed


def test_the_cpp_side_knows_every_word():
    header = (SUPPORT_FOLDER / "include/srgen/op.h").read_text()
    engine = "".join(path.read_text() for path in SUPPORT_FOLDER.glob("engine/*/*.cpp"))
    assert set(BUILTINS) <= set(re.findall(r'(\w+)\{"\1"\}', header))
    assert CONSTANTS.issubset(re.findall(r'"(\w+)"', engine))
