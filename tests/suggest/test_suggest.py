import pytest
import yaml

from srgen.report.rows import row_lines
from srgen.suggest.space import can_guess
from srgen.tables.rows import read_rows

# Each of these takes an op's inputs away from its built-in row.
SPOILERS = """
- ops: [bmm.default]
  args: {self: randn(shape), mat2: randn(shape)}
- ops: [isnan]
  args: {self: randn(shape)}
- ops: [reflection_pad1d.default]
  args: {padding: [1]}
- ops: [zeros_like]
  constant_output: false
"""
SIDES = "choice('left', 'right')"
FINDABLE = "picky::lookup,picky::half,picky::half_backward,bmm.default,bmm.out,isnan"


def test_rows_are_found_and_the_rest_is_explained(srgen, write, picky, build_dir):
    options = ("--load", picky, "--overrides", write("spoilers.yaml", SPOILERS))
    others = "reflection_pad1d.default,picky::licensed,zeros_like,bitwise_not_,miopen_rnn"
    done = srgen("suggest", "--ops", f"{FINDABLE},{others}", *options, "--build-dir", build_dir)
    assert done.status == 1
    assert "no row was found for picky::licensed, zeros_like" in done.stderr

    rows = {", ".join(row.pop("ops")): row for row in yaml.safe_load(done.stdout)}
    assert "# After the row of replication_pad1d.\n- ops: [reflection_pad1d" in done.stdout
    del rows["reflection_pad1d.default"]
    assert rows == {
        "bmm.default, bmm.out": {"args": {"self": "randn(n, m, k)", "mat2": "randn(n, k, m)"}},
        "isnan.default": {"args": {"self": "randn(shape) * mask(shape) / mask(shape)"}},
        "picky::half": {"args": {"x": "randn(n, 2 * m)", "which": SIDES}},
        "picky::half_backward": {
            "let": {"forward": "picky::half(x, which)"},
            "args": {"grad": "randn(size(forward))", "x": "randn(n, 2 * m)", "which": SIDES},
        },
        "picky::lookup": {"args": {"table": "randn(n, m)", "ids": "randint(0, n, k)"}},
    }
    closest = done.stdout.partition("# picky::licensed: no row was found")[2].partition("\n\n")[0]
    assert "no licence" in closest
    assert "x: randn(" in closest
    assert "zeros_like: no row was found: eager's result is constant" in done.stdout
    assert "bitwise_not_.default: no row is needed" in done.stdout
    assert "miopen_rnn: skipped" in done.stdout


def test_a_path_is_never_guessed(plan_of):
    save = plan_of(["save(Tensor x, str mode, str filename) -> Tensor"]).ops["save"]
    assert [can_guess(one) for one in save.signature.arguments] == [True, True, False]


def test_it_takes_a_choice_of_ops(srgen):
    done = srgen("suggest")
    assert (done.status, "--ops" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "source",
    [
        "-1", "[randn(n, m), randn(k)]", "[1, 2] * n", "[n, m][0]", "'a: b #c'", "'é\\n'", "no",
        "null", "None", "x[1:]", "{'a': 1}", "ns::op(x)", "(n + 1) * 2", "a if b else c", "[]",
        "f('a', 'b: #')",
    ],
)  # fmt: skip
def test_a_printed_expression_reads_back_as_it_was(source, write):
    text = "\n".join(row_lines(["ns::op.default", "a*"], {"shared": source}, {}))
    [row] = read_rows(write("row.yaml", text), builtin=False)
    assert [one.text for one in row.ops] == ["ns::op.default", "a*"]
    assert row.let["shared"].source == source
