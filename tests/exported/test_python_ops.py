"""Ops that a Python file defines, with no row and no sample inputs."""

import subprocess
import sys

import pytest

FAULTS = {
    "fake_of_another_shape": ("base", "meta_mismatch"),
    "fake_of_another_dtype": ("dtype=int64", "meta_mismatch"),
    "fake_of_other_strides": ("layout=transposed", "meta_strides"),
    "fake_that_reads_data": ("base", "opcheck"),
    "without_a_fake": ("base", "opcheck"),
    "ignores_strides": ("base", "layout_values"),
    "returns_its_input": ("base", "opcheck"),
    "writes_unannounced": ("base", "opcheck"),
}
SOUND = ("sound", "sound_in_place", "sound_but_picky")


def test_each_planted_fault_is_found_and_the_sound_ops_pass(harness, python_ops):
    done = harness("test", "--load", python_ops)
    assert done.status == 1
    assert {one["op"] for one in done.report["ops"]} == {f"py::{op}" for op in (*FAULTS, *SOUND)}
    found = {op: (case, done.failures(f"py::{op}").get(case)) for op, (case, _) in FAULTS.items()}
    assert found == FAULTS
    assert {done.op(f"py::{op}")["status"] for op in SOUND} == {"passed"}


@pytest.mark.sweep
@pytest.mark.parametrize("op", ["returns_its_input", "fake_of_another_shape"])
def test_a_script_imports_the_file(srgen, python_ops, build_dir, tmp_path, op):
    done = srgen("repro", f"py::{op}", "--load", python_ops, "--build-dir", build_dir)
    assert done.status == 0, done.stderr
    (tmp_path / "repro.py").write_text(done.stdout)
    ended = subprocess.run([sys.executable, "repro.py"], cwd=tmp_path, capture_output=True)
    assert b"AssertionError" in ended.stderr


def test_a_file_that_raises_is_named_with_its_line(harness, write):
    done = harness("test", "--load", write("ops.py", "import torch\ntorch.nope"))
    assert (done.status, "ops.py:2: AttributeError" in done.stderr) == (2, True), done.stderr
