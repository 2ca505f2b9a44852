"""The wheel's own kernels, and the commands that take `--runtime executorch`."""

import json
import subprocess
import sys

import pytest

from srgen.harness.executorch import find_executorch
from srgen.tables.loader import load_tables

FAULTS = {
    "remainder.Tensor_out": ("dtype=int64", "et-remainder-of-integers-is-fmod"),
    "_log_softmax.out": ("layout=channels_last", "et-dim-order-ignored"),
    "addmm.out": ("case=unread_self", "et-addmm-reads-an-unused-input"),
    "amax.out": ("shape=empty_m", "et-amax-of-nothing"),
}


def test_real_faults_are_found_and_known(on_executorch, srgen, tmp_path):
    done = on_executorch("test", "--ops", ",".join([*FAULTS, "clone"]))
    assert done.status == 0, done.stdout
    for op, fault in FAULTS.items():
        assert fault in [(one["case"], one["divergence"]) for one in done.op(op)["known"]]
    assert done.op("clone.out")["status"] == "passed"  # which only `autogen` names
    assert len(done.report["ops"]) == len(FAULTS) + 1
    assert done.report["runtime_title"] == "ExecuTorch 1.5"
    assert " declined (" in done.stdout
    assert srgen("report", "report.json", "--html", "page.html").status == 0
    assert "Declined cases" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(("release", "is_due"), [("<1.5", False), ("==1.5", True)])
def test_an_entry_is_due_only_of_its_releases(on_executorch, write, release, is_due):
    entry = {"id": "due", "cause": "None.", "runtime": "executorch", "release": release}
    entry |= {"ops": ["clone.out"], "cases": ["base"], "kinds": ["values"]}
    done = on_executorch("test", "--ops", "clone", "--known", write("k.yaml", json.dumps([entry])))
    assert ("unexpected_pass" in done.stdout) == is_due == bool(done.status)


def test_built_in_entries_are_of_a_release_and_stay_out_of_other_runs():
    own = [
        one for one in load_tables(runtime="executorch").divergences if one.runtime == "executorch"
    ]
    assert own
    assert all(any(one.runtime_releases) for one in own)
    assert all(one.runtime == "static" for one in load_tables().divergences)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--runtime", "executorch", "--executorch-dir", "."], "lacks ExecuTorch's include/"),
        (["--executorch-dir", "."], "needs --runtime executorch"),
        (["--runtime", "executorch", "--device", "meta"], "takes no --device"),
    ],
)
def test_a_wrong_set_up_is_refused(srgen, arguments, words):
    done = srgen("test", *arguments)
    assert (done.status, words in done.stderr) == (2, True), done.stderr


def test_without_executorch_the_remedy_is_named(tmp_path):
    hidden = "import sys; sys.modules['executorch'] = None; from srgen.cli import main; main()"
    command = [sys.executable, "-c", hidden, "test", "--runtime", "executorch"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "pip install 'srgen[executorch]'" in done.stderr) == (2, True)


def test_an_unpacked_wheel_is_found_by_either_folder():
    installed = find_executorch()
    assert (
        find_executorch(installed.folder.parent) == find_executorch(installed.folder) == installed
    )
    assert (installed.version, installed.release) == ("1.5.1", 1005)


def test_list(srgen, build_dir):
    options = ["--runtime", "executorch", "--build-dir", build_dir]
    lines = srgen("list", "--ops", "amax,amin.default", *options).stdout.splitlines()
    assert lines[0].split() == ["amax.out", "shipped"]
    assert "no kernel for it is registered" in lines[1]


@pytest.mark.sweep
def test_fuzz(on_executorch):
    done = on_executorch("fuzz", "--ops", "clone,amax", "--no-known", "--examples", "300")
    assert done.op("clone.out")["status"] == "passed"
    assert done.op("amax.out")["status"] == "crashed"
    assert "fails too" in done.stdout


@pytest.mark.sweep
def test_bench(on_executorch, srgen, tmp_path):
    done = on_executorch("bench", "--ops", "addmm", "--sizes", "small")
    assert done.status == 0, done.stdout
    timed = {one["run_name"].split("/")[2] for one in done.report["benchmarks"]}
    assert timed == {"executorch", "eager"}
    assert "against eager" in done.stdout
    assert "interpreter" not in done.stdout
    assert srgen("report", "report.json", "--html", "page.html").status == 0
    assert "x over eager" in (tmp_path / "page.html").read_text()


@pytest.mark.sweep
def test_run_under(on_executorch):
    done = on_executorch("test", "--ops", "amax", "--run-under", "env")
    assert done.status == 0, done.stdout
    assert done.op("amax.out")["cases"]["passed"] > 20


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("op", "case", "way"),
    [
        ("remainder.Tensor_out", "dtype=int64", "through_export("),
        ("cat.out", "shape=empty_m", "kernels.call("),
    ],
)
def test_repro_goes_through_export_where_that_shows_the_fault(srgen, build_dir, op, case, way):
    done = srgen("repro", op, "--case", case, "--runtime", "executorch", "--build-dir", build_dir)
    assert done.status == 0, done.stderr
    assert way in done.stdout
    assert "srgen" not in done.stdout


@pytest.mark.sweep
def test_the_whole_registry(on_executorch):
    done = on_executorch("test")
    assert done.status == 0, done.stdout
    assert sum(op["cases"]["passed"] > 0 for op in done.report["ops"]) >= 200
    assert "dim_order_ops::_to_dim_order_copy.out" in done.stdout
