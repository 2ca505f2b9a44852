import json

import pytest

from srgen.harness.torch_install import installed_native_yaml

OLD = """
- func: kept(Tensor self) -> Tensor
- func: gone(Tensor self) -> Tensor
- func: edited(Tensor self, Tensor grad, int a=1, int b, bool c) -> Tensor
"""
NEW = """
- func: kept(Tensor self) -> Tensor
- func: edited(Tensor self, Tensor grad_output, SymInt a=2, *, int b, float d=1.0) -> int
- func: fresh(Tensor self) -> Tensor
"""


def test_diff_lists_overloads_rows_and_tests(srgen, write, tmp_path):
    rows = write("rows.yaml", "- ops: edited\n  args:\n    grad: rand(n)\n")
    done = srgen(
        "diff",
        write("old.yaml", OLD),
        write("new.yaml", NEW),
        "--overrides",
        rows,
        "--json",
        "diff.json",
    )
    assert done.status == 0
    assert "Overloads: 1 added, 1 removed, 1 changed. Stale rows: 1." in done.stdout
    report = json.loads((tmp_path / "diff.json").read_text())
    assert report["changed"][0]["details"] == [
        "renamed argument grad to grad_output",
        "a has type SymInt, was int",
        "a has default 2, was 1",
        "b is now keyword-only",
        "removed argument bool c",
        "added argument float d=1.0",
        "returns (int), was (Tensor)",
    ]
    assert [(row["file"], row["line"]) for row in report["stale_rows"]] == [(str(rows), 3)]
    assert report["tests"] == {"gained": ["fresh"], "lost": ["gone"], "changed": ["edited"]}


@pytest.fixture
def renamed(write):
    text = installed_native_yaml().read_text()
    return write(
        "new.yaml", text.replace("mv(Tensor self, Tensor vec) ->", "mv(Tensor self, Tensor v) ->")
    )


def test_a_stale_builtin_row_is_one_warning_unless_strict(srgen, write):
    schema = write(
        "new.yaml", installed_native_yaml().read_text().replace("Tensor vec", "Tensor v")
    )
    done = srgen("generate", "--native-yaml", schema)
    assert done.status == 0
    [warning] = done.stderr.splitlines()
    assert "built-in rows do not fit" in warning
    assert srgen("generate", "--native-yaml", schema).stderr == done.stderr
    strict = srgen("generate", "--native-yaml", schema, "--strict")
    assert strict.status == 2
    assert "unknown argument 'vec" in strict.stderr


def test_changed_since_runs_only_what_changed(harness, renamed):
    done = harness("test", "--changed-since", renamed)
    assert (done.status, [op["op"] for op in done.report["ops"]]) == (0, ["mv", "mv.out"])
    unchanged = harness("test", "--changed-since", installed_native_yaml())
    assert (unchanged.status, unchanged.report["ops"]) == (0, [])


def test_a_renamed_argument_needs_only_its_row_renamed(harness, write):
    schema = write(
        "new.yaml", installed_native_yaml().read_text().replace("Tensor vec", "Tensor v")
    )
    options = ("--native-yaml", schema, "--ops", "addmv", "--case", "base")
    assert harness("test", *options).op("addmv.out")["status"] == "invalid"
    row = write("row.yaml", "- {ops: addmv, args: {v: randn(m)}}")
    done = harness("test", *options, "--overrides", row)
    assert [op["status"] for op in done.report["ops"]] == ["passed"] * 3


def test_explain_says_where_each_value_comes_from(srgen, write):
    rows = write("rows.yaml", "- ops: addmv\n  args:\n    vec: rand(m)\n")
    text = srgen("explain", "addmv.default", "--overrides", rows).stdout
    assert text.startswith("addmv(Tensor self, Tensor mat, Tensor vec, *")
    assert f"vec = rand(m)  # row at {rows}:3" in text
    assert "skipped: " in srgen("explain", "miopen_rnn.default").stdout
