"""What counts as changed since a git revision, and what a gate makes of it."""

import json
from pathlib import Path

import pytest

from srgen.driver.changes import plan_at
from srgen.driver.sources import Sources
from srgen.errors import SrgenError
from srgen.plan.impact import measure_impact

SCHEMA = """
- func: kernel(Tensor self) -> Tensor
  dispatch:
    CPU, CUDA: kernel_impl
- func: kernel_(Tensor(a!) self) -> Tensor(a!)
- func: delegating(Tensor self) -> Tensor
  structured_delegate: one.out
- func: by_another_name(Tensor self) -> Tensor
  structured_delegate: shared.out
- func: shared.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)
  tags: [core]
- func: reworded(Tensor self) -> Tensor
  variants: function
  tags: [core, pointwise]
  dispatch:
    CPU, CUDA: same
- func: with_row(Tensor self) -> Tensor
- func: with_new_row(Tensor self) -> Tensor
- func: with_default(Tensor self, int depth) -> Tensor
- func: with_known(Tensor self) -> Tensor
"""
ROWS = """
- {ops: with_row, args: {self: rand(n)}}
- {ops: reworded, args: {self: rand(n)}}
- {names: depth, types: int, value: 1}
"""
KNOWN = "- {id: fault, cause: It is wrong., ops: [with_known], cases: [base], kinds: [values]}"
EDITS = {
    "CPU, CUDA: kernel_impl": "CPU: faster\n    CUDA: kernel_impl",
    "one.out": "other.out",
    "tags: [core]": "tags: [core, pointwise]",
    "variants: function\n  tags: [core, pointwise]": "variants: method\n  tags: [pointwise, core]",
    "CPU, CUDA: same": "CUDA: same\n    CPU: same",
    "with_row, args: {self: rand(n)}": "with_row, args: {self: rand(m)}",
    "- {ops: reworded": "# A comment moves the row.\n- {ops: reworded",
    "value: 1": "value: 2",
    "cases: [base]": "cases: [dtype=*]",
}


def test_each_kind_of_edit_is_a_change_and_rewording_is_none(srgen, write, commit, tmp_path):
    files = {"aten/ops.yaml": SCHEMA, "my rows/a.yaml": ROWS, "known.yaml": KNOWN}
    for name, text in files.items():
        write(name, text)
    commit()
    for name, text in files.items():
        for before, after in EDITS.items():
            text = text.replace(before, after)
        write(name, text)
    write("my rows/untracked.yaml", "- {ops: with_new_row, args: {self: rand(n)}}")
    tables = ("--overrides", "../my rows", "--known", "../known.yaml")
    done = srgen("diff", "HEAD", "ops.yaml", *tables, "--json", "d.json", cwd=tmp_path / "aten")
    assert (done.status, done.stderr) == (0, "")
    report = json.loads((tmp_path / "aten/d.json").read_text())
    assert {one["op"]: one["details"] for one in report["changed"]} == {
        "delegating": ["structured_delegate is other.out, was one.out"],
        "kernel": ["dispatch: CPU is faster, was kernel_impl"],
        "shared.out": ["tags is core, pointwise, was core"],
    }
    assert report["other_forms"] == ["by_another_name", "kernel_"]
    assert report["tests"]["changed"] == ["with_default", "with_known", "with_new_row", "with_row"]


def test_two_revisions_are_compared_whatever_the_files_now_hold(write, commit):
    sources = Sources([write("ops.yaml", SCHEMA)], (), (), strict=False)
    commit()
    write("ops.yaml", SCHEMA + "- func: fresh(Tensor self) -> Tensor\n")
    commit()
    write("ops.yaml", "not a list")
    plans = (plan_at(Path(revision), sources) for revision in ("HEAD~1", "HEAD"))
    assert measure_impact(*plans).subjects == {"fresh"}


@pytest.mark.parametrize(
    ("revision", "complaint"),
    [
        ("HEAD", "^HEAD:ops.yaml:1: bad signature"),
        ("no-such-branch", "neither a file nor a revision"),
        ("HEAD:ops.yaml", "neither a file nor a revision"),
        ("--all", "neither a file nor a revision"),
    ],
)
def test_a_revision_that_cannot_be_read_is_named(revision, complaint, write, commit):
    sources = Sources([write("ops.yaml", "- func: broken(")], (), (), strict=False)
    commit()
    with pytest.raises(SrgenError, match=complaint):
        plan_at(Path(revision), sources)


def test_a_revision_that_keeps_no_input_is_refused(write, commit):
    sources = Sources([write("ops.yaml", SCHEMA)], (), (), strict=False)
    write(".gitignore", "ops.yaml")
    commit()
    with pytest.raises(SrgenError, match="keeps no input"):
        plan_at(Path("HEAD"), sources)


NO_KERNEL_HERE = """
- func: _philox_key_split(Tensor key, int num_splits) -> Tensor
  dispatch: {CPU: only_in_a_later_torch, CUDA: split}
- func: _cslt_compress(Tensor input) -> Tensor
  dispatch: {CUDA: compress}
"""
# All but the last differ from the linked torch, which counts though they are skipped.
NOT_AS_IN_TORCH = """
- func: not_built_yet(Tensor self) -> Tensor
  dispatch: {CUDA: kernel}
- func: hardshrink(Tensor self, Scalar lambd=0.25) -> Tensor
  dispatch: {CUDA: kernel}
- func: softshrink(Tensor self, Scalar lambd=0.5) -> Tensor
  dispatch: {CUDA: kernel}
"""


def test_a_gate_passes_a_missing_kernel_and_fails_a_stale_torch(harness, write, commit, build_dir):
    commit()
    gate = ("test", "--changed-since", "HEAD", "--case", "base", "--build-dir", f"{build_dir} gate")
    done = harness(*gate, "--native-yaml", write("ops.yaml", NO_KERNEL_HERE))
    assert (done.status, [op["status"] for op in done.report["ops"]]) == (0, ["skipped"] * 2)
    assert "no CPU kernel in the linked torch" in done.op("_philox_key_split")["reason"]

    done = harness(*gate, "--native-yaml", write("ops.yaml", NOT_AS_IN_TORCH))
    assert (done.status, "torch is stale" in done.stdout) == (1, True)
    assert [op["op"] for op in done.report["ops"] if op["unmet"]] == ["hardshrink", "not_built_yet"]
