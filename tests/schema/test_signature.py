import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchgen.gen import get_grouped_native_functions, parse_native_yaml
from torchgen.model import FunctionSchema, NativeFunctionsGroup

from srgen.harness.torch_install import installed_native_yaml
from srgen.schema.declarations import TUPLE, Argument, Kind, Signature, Type
from srgen.schema.reader import read_schema
from srgen.schema.signature import SignatureError, parse_signature


@pytest.fixture(scope="module")
def installed():
    return read_schema([installed_native_yaml()])


def test_every_installed_op_reads_as_torchgen_reads_it(installed):
    lines = installed_native_yaml().read_text().splitlines()
    assert len(installed.overloads) == sum(line.startswith("- func:") for line in lines)
    for name, overload in installed.overloads.items():
        ours = overload.signature
        theirs = FunctionSchema.parse(lines[overload.location.line - 1].removeprefix("- func: "))
        assert (name, str(ours)) == (str(theirs.name), str(theirs))
        assert (ours.kind is Kind.OUT) == theirs.is_out_fn()
        assert (ours.kind is Kind.INPLACE) == theirs.name.name.inplace
        assert [(one.name, one.default, one.type.is_written) for one in ours.arguments] == [
            (one.name, one.default, one.is_write) for one in theirs.arguments.flat_all
        ]
        assert [
            one.type.base + "".join(one.type.suffixes) for one in ours.arguments + ours.returns
        ] == [str(one.type) for one in (*theirs.arguments.flat_all, *theirs.returns)]


def test_families_include_all_of_torchgens(installed):
    yaml = installed_native_yaml()
    functions = parse_native_yaml(str(yaml), str(yaml.with_name("tags.yaml"))).native_functions
    expected = {
        str(form.func.name): str(group.functional.func.name)
        for group in get_grouped_native_functions(functions)
        if isinstance(group, NativeFunctionsGroup) and "generated" not in group.functional.tags
        for form in (group.out, group.inplace)
        if form and "generated" not in form.tags
    }
    assert len(expected) > 800
    assert {name: installed.functional_forms.get(name) for name in expected} == expected


def test_the_parts_of_a_signature():
    signature = parse_signature(
        'aten::f.out( Tensor?[] a,SymInt[2]? b = [1,2], *, str c="x,)", '
        "Tensor(a!) out )->(Tensor(a!) v, int)"
    )
    assert signature.arguments == (
        Argument("a", Type("Tensor", ("?", "[]"))),
        Argument("b", Type("SymInt", ("[2]", "?")), "[1,2]"),
        Argument("c", Type("str"), '"x,)"', keyword_only=True),
        Argument("out", Type("Tensor", (), "a!"), keyword_only=True),
    )
    assert (signature.full_name, signature.kind, len(signature.returns)) == ("f.out", Kind.OUT, 2)


def test_every_schema_that_torch_prints_reads_back_the_same():
    schemas = torch._C._jit_get_all_schemas()
    assert any("__torch__.torch.classes.quantized" in str(schema) for schema in schemas)
    for schema in schemas:
        ours = parse_signature(str(schema))
        assert str(ours) == str(schema).removeprefix("aten::")
        assert [(one.name, one.keyword_only) for one in ours.arguments if one.name] == [
            (one.name, one.kwarg_only) for one in schema.arguments
        ]
        assert any(one.type.is_written for one in ours.arguments) == schema.is_mutable


def test_the_parts_of_container_types():
    signature = parse_signature(
        "f(Dict(str, (Tensor(a), SymInt[2])?)(b!) d, int[](c!)? sizes, ...) -> (Tensor, Tensor)[]"
    )
    pair = Type(TUPLE, ("?",), elements=(Type("Tensor", alias="a"), Type("SymInt", ("[2]",))))
    table, sizes, _ = (argument.type for argument in signature.arguments)
    assert table == Type("Dict", alias="b!", elements=(Type("str"), pair))
    assert table.unsized == "Dict(str, (Tensor, int[])?)"
    assert (sizes.plain, sizes.is_written, sizes.is_optional) == ("int[]?", True, True)
    assert signature.is_variadic
    assert [one.type.plain for one in signature.returns] == ["(Tensor, Tensor)[]"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("Dict(str) d", "needs a key's type and a value's"),
        ("(Tensor a, int b) pair", "may hold only types"),
        ("..., int last", "must come last"),
        ("(" * 5000 + "int" + ")" * 5000 + " deep", "may have 32 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_container_type(arguments, cause):
    with pytest.raises(SignatureError, match=cause):
        parse_signature(f"f({arguments}) -> ()")


names = st.from_regex(r"[a-z_][a-z0-9_]{0,5}", fullmatch=True)
suffixes = st.lists(st.sampled_from(["?", "[]", "[3]"]), max_size=3).map(tuple)
aliases = st.sampled_from([None, "a", "b!", "a -> *"])
types = st.recursive(
    st.builds(Type, st.sampled_from(["Tensor", "SymInt", "str", "a.b.C"]), suffixes, aliases),
    lambda inner: st.builds(
        Type, st.sampled_from([TUPLE, "Dict"]), suffixes, aliases, st.tuples(inner, inner)
    ),
    max_leaves=3,
)
defaults = st.sampled_from([None, "None", "-1", "1e-05", "[0,1]", "[]", '"a, (b"', r"'\'\\'"])


@st.composite
def signatures(draw):
    argument_names = draw(st.lists(names, unique=True, max_size=5))
    positional = draw(st.integers(0, len(argument_names)))
    arguments = tuple(
        Argument(name, draw(types), draw(defaults), index >= positional)
        for index, name in enumerate(argument_names)
    )
    returns = draw(st.lists(st.builds(Argument, names | st.just(""), types), max_size=3))
    name = draw(st.sampled_from(["", "mine::"])) + draw(names)
    return Signature(name, draw(names | st.just("")), arguments, tuple(returns))


@given(signatures())
def test_printing_then_parsing_gives_the_same(signature):
    assert parse_signature(str(signature)) == signature


@given(signatures(), st.data())
def test_a_damaged_signature_parses_or_gives_a_clear_error(signature, data):
    text = str(signature)
    cut = data.draw(st.integers(0, len(text)))
    damaged = text[:cut] + data.draw(st.text("()[],*=\"' ->", max_size=2)) + text[cut + 1 :]
    try:
        parsed = parse_signature(damaged)
    except SignatureError as error:
        assert str(error)
    else:
        assert parse_signature(str(parsed)) == parsed
