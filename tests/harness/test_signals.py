"""Runs that are stopped. Each is stopped at a hang, so no test depends on when the signal comes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def processes_with(mark):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (process / "environ").read_bytes():
                found.append(process)
        except OSError:
            continue
    return found


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def stopped(build_dir, planted, tmp_path):
    """Runs a command until sin hangs, signals it, and gives its results."""

    def run(arguments, *signals, ignored=None):
        def set_signals():
            for number in STOPS:
                signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

        results, hanging = tmp_path / "r.json", tmp_path / "hanging"
        options = ["--load", planted, "--timeout=600", "--build-dir", build_dir, "--json", results]
        process = subprocess.Popen(
            [sys.executable, "-m", "srgen", *arguments.split(), *options],
            cwd=tmp_path,
            env=os.environ | {"SRGEN_FAULT": "hang_and_tell", "SRGEN_TELL": str(hanging)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=set_signals,
        )
        wait_until(lambda: hanging.exists() or process.poll() is not None)
        for number in signals:
            process.send_signal(number)
        output = process.communicate(timeout=120)[0]  # far less than the hang's limit
        wait_until(lambda: not processes_with(str(hanging)))
        assert "Traceback" not in output
        assert process.returncode == 128 + signals[-1]
        written = json.loads(results.read_text())
        assert "The run was interrupted" in output
        return written

    return run


@pytest.mark.parametrize("stop", STOPS)
def test_a_stopped_run_leaves_partial_results_and_no_child(stopped, srgen, tmp_path, stop):
    results = stopped("test --ops cos.default,sin.default -j1 --junit r.xml", stop)
    cos, sin = results["ops"]
    assert (results["partial"], cos["cases"]["passed"] > 0) == (True, True)
    assert (sin["status"], "interrupted" in sin["reason"]) == ("skipped", True)
    assert ElementTree.parse(tmp_path / "r.xml").find(".//error").get("type") == "partial"
    if stop == signal.SIGINT:
        assert "partial results" in srgen("report", "r.json", "--json", "all.json").stderr
        assert json.loads((tmp_path / "all.json").read_text())["partial"]


@pytest.mark.parametrize("signals", [[signal.SIGTERM], [signal.SIGHUP, signal.SIGTERM]])
def test_the_fuzzer_ends_on_sigterm_and_nohup_is_respected(stopped, signals):
    results = stopped("fuzz --ops sin.default --time 600", *signals, ignored=signal.SIGHUP)
    assert results["partial"] is True
    assert results["ops"][0]["cases"]["passed"]


def test_the_fuzzer_of_programs_does_not_wait_for_a_hang(stopped):
    results = stopped("fuzz --ops sin.default --nodes 2 --time 600 -j1", signal.SIGTERM)
    assert results["partial"] is True


def test_a_killed_check_of_a_model_leaves_no_worker_and_no_copy(
    build_dir, planted, write, tmp_path
):
    script = f"""
        import torch
        from srgen.testing import check_model
        module = torch.jit.CompilationUnit("def f(x):\\n  return x.sin()\\n").f
        inputs = [(torch.ones(2).double(),)]
        check_model(module, inputs, load=[{str(planted)!r}], build_dir={str(build_dir)!r})
        """
    hanging, scratch = tmp_path / "hanging", tmp_path / "scratch"
    scratch.mkdir()
    fault = {"SRGEN_FAULT": "hang_and_tell", "SRGEN_TELL": str(hanging), "TMPDIR": str(scratch)}
    command = [sys.executable, write("check.py", script)]
    with subprocess.Popen(command, env=os.environ | fault) as process:
        wait_until(lambda: hanging.exists() or process.poll() is not None)
        copies = {path.name: path.is_symlink() for path in scratch.rglob("*.pt")}
        process.kill()
    assert copies == {"module.pt": True, "inputs.pt": True}  # the files themselves have no name
    wait_until(lambda: not processes_with(str(hanging)) and not any(scratch.glob("srgen-*")), 120)


def test_stopped_benchmarks_keep_the_cases_that_were_timed(stopped):
    sizes = ",".join(map(str, range(2, 18)))  # cos fills the first process
    quick = f"--sizes {sizes} --dtype float64 --repetitions 3 --min-time 0.0001"
    results = stopped(f"bench --ops cos.default,sin.default {quick}", signal.SIGTERM)
    assert results["context"]["srgen_partial"] is True
    assert {entry["name"].split("/")[0] for entry in results["benchmarks"]} == {"cos"}
