import pytest

from srgen.driver.planning import plan_for
from srgen.driver.sources import Sources
from srgen.errors import InputError
from srgen.plan.plans import Skip
from srgen.render.sources import render_tree

ROW = """
- program: mine
  source: |
    def forward(x, dim: int, scale: float = 1.5, bias: Optional[Tensor] = None):
        return x.sum(dim) * scale
"""
OPS = ["sin(Tensor self) -> Tensor"]


def values_of(program):
    return {name: one.value.source for name, one in program.arguments.items()}


def test_arguments_take_the_defaults_of_ops(plan_of):
    program = plan_of(OPS, ROW).programs["mine"]
    assert values_of(program) == {
        "x": "randn(shape)",
        "dim": "0",
        "scale": "1.5",
        "bias": "choice(None, randn(shape))",
    }
    assert program.dims == {"dim"}


def test_a_row_without_a_source_adds_to_a_program_or_skips_it(plan_of):
    added = plan_of(OPS, ROW + "- {program: mi*, args: {scale: 2.5}}").programs["mine"]
    assert values_of(added)["scale"] == "2.5"
    skipped = plan_of(OPS, ROW + "- {program: mine, skip: too slow}").programs["mine"]
    assert isinstance(skipped, Skip) and skipped.reason == "too slow"


def test_a_users_program_replaces_a_builtin_one_with_its_known_faults(plan_of):
    assert plan_of(OPS).programs["loop_with_a_count"].divergences
    replaced = plan_of(OPS, ROW.replace("mine", "loop_with_a_count")).programs["loop_with_a_count"]
    assert (list(replaced.traits), replaced.divergences) == (["source"], ())


def test_only_a_whole_release_brings_the_builtin_programs(write):
    def programs(*schemas):
        return set(plan_for(Sources(schemas, [write("mine.yaml", ROW)], (), False)).programs)

    assert programs(write("short.yaml", f"- func: {OPS[0]}")) == {"mine"}
    assert programs() > {"mine", "if_then_else"}


def test_a_row_is_rendered_with_its_lines(plan_of):
    table = """
    - program: mine
      args: {d: {a: by_run(1)}}
      has: [aten::len]
      source: |
        def forward(d: Dict[str, int]):
            return len(d) + d["a"]
    """
    tree = render_tree(plan_of(OPS, table).only(["program:mine"]))
    assert tree["programs/m.cpp"].splitlines()[5:12] == [
        'SRGEN_PROGRAM(mine, "mine") {',
        '  op.arg("d", dict("a", by_run(1)));',
        "  op.source(",
        '      "def forward(d: Dict[str, int]):\\n"',
        '      "    return len(d) + d[\\"a\\"]\\n");',
        '  op.has({"aten::len"});',
        "}",
    ]


def with_argument(declared, value):
    return f"- program: mine\n  args:\n    x: {value}\n  source: 'def forward({declared}): pass'"


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        (ROW + "  args: {y: 1}", 5, "unknown argument 'y'"),
        (ROW + "  args: {scale: rand(n)}", 5, "'scale' takes float"),
        (ROW + "  args: {x: rand(size)}", 5, "unknown name 'size'"),
        (ROW + "  ir: 'graph():'", 5, "not both"),
        (ROW + ROW, 6, "'mine' has a source at"),
        (ROW + "- {program: mien, skip: no reason}", 5, "unknown program 'mien'; did you mean"),
        (ROW.replace("* scale", "* * scale"), 4, "does not compile"),
        (ROW.replace("forward", "backward"), 3, "needs a function `forward`"),
        (ROW.replace("(x,", "(self, x,"), 3, "leave out `self`"),
        (ROW.replace("mine", "my.own"), 1, "one word"),
        (ROW.replace("dim: int", "dim: Dict[str, int]"), 1, "give one under `args`"),
        (with_argument("x: Tuple[Tensor, int]", "[rand(n), 1, 2]"), 3, "takes (Tensor, int)"),
        (with_argument("x: Dict[int, Tensor]", "{a: rand(n)}"), 3, "takes Dict(int, Tensor)"),
        (with_argument("x: List[List[int]]", "[1, 2]"), 3, "takes int[][]"),
        (with_argument("x: bool", "by_run(True, 0.5)"), 3, "takes bool"),
        (with_argument("x: Dict[str, Tensor]", "{a: rand(n, m)}"), 3, "quote an expression"),
        ("- program: mine\n  ir: 'graph(%0 : Tensor):'", 2, "needs a name"),
    ],
)
def test_a_mistake_is_reported_at_its_line(plan_of, table, line, words):
    with pytest.raises(InputError) as raised:
        plan_of(OPS, table)
    assert raised.value.location.line == line
    assert words in raised.value.cause
