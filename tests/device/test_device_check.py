"""`srgen device-check`, which `make gpu-check` runs."""

import json
import subprocess

from srgen.driver.device_check import digest_of, most_telling_first
from srgen.harness.run import RunOptions
from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import Torch

OPS = ("--ops", "tanh.default,tan.default,tan_.default,sinh.default,atan2.default")


def test_it_stops_resumes_and_says_what_to_mend(srgen, toy, build_dir, tmp_path):
    results = tmp_path / "results"
    journal = results / "journal.jsonl"

    def run(*options, variant="faulty"):
        """With the ops that this run tested."""
        before = len(journal.read_text()) if journal.exists() else 0
        arguments = ("--build-dir", build_dir, "--results", results, "--jobs", 1, *options)
        done = srgen("device-check", *toy, *OPS, *arguments, TOY=variant)
        done.report = json.loads((results / "test.json").read_text())
        lines = journal.read_text()[before:].split("\n")[1:] if journal.exists() else []
        return done, [json.loads(line)["result"]["op"] for line in lines]

    done, tested = run("--time", 0.01)
    assert (done.status, done.report["partial"], tested) == (1, True, [])
    assert "5 of 5 tests are left" in done.stdout

    done, tested = run()
    assert (done.status, done.report["partial"], len(tested)) == (1, False, 5)
    summary = (results / "summary.txt").read_text()
    assert done.stdout.endswith(summary)
    assert "1. [device_error] tan, tan_: " in summary
    assert "2. [cpu_values] sinh: " in summary
    assert json.loads((results / "bench.json").read_text())["benchmarks"]
    first = done.op("tanh")

    journal.write_text(journal.read_text() + '\n{"setup": "cut sho')
    done, tested = run(variant="")  # the device is mended
    assert (done.status, sorted(tested)) == (0, ["sinh", "tan", "tan_"])
    assert done.op("tanh") == first
    assert "2 of 5 results are reused" in done.stdout

    done, tested = run("--seed", 1, "--time", 0.01)  # no pass of another set-up counts
    assert (done.status, done.op("tanh")["status"]) == (1, "skipped")


def test_a_rebuild_of_any_linked_library_is_another_set_up(plan_of, write, tmp_path):
    def build(name, value, *links):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        source = write("one.cpp", f"int value = {value};")
        flags = [
            "-shared",
            "-fPIC",
            "-Wl,--no-as-needed",
            f"-L{tmp_path}",
            f"-Wl,-rpath,{tmp_path}",
        ]
        command = [*find_toolchain().compiler, *flags, source, *links, "-o", tmp_path / name]
        subprocess.run(command, check=True)

    def digest():
        options = RunOptions(libraries=(tmp_path / "backend.so",))
        return digest_of(plan, options, Torch(tmp_path, "2.13"), kernels=False)

    plan = plan_of(["acos(Tensor self) -> Tensor"])
    build("libdriver.so", 1), build("libkernels.so", 1, "-ldriver")
    build("backend.so", 1, "-lkernels"), build("lib/libc10.so", 1)
    first = digest()
    build("libdriver.so", 1)
    assert digest() == first
    build("libdriver.so", 2)
    second = digest()
    build("lib/libc10.so", 2)  # of the same size
    assert len({first, second, digest()}) == 3


def test_the_order(plan_of):
    plan = plan_of(
        [
            "acos(Tensor self) -> Tensor",
            "acos_(Tensor(a!) self) -> Tensor(a!)",
            "amax(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor",
            "cudnn_grid_sampler(Tensor self, Tensor grid) -> Tensor output",
            "mm(Tensor self, Tensor mat2) -> Tensor",
        ]
    )
    assert most_telling_first(plan, list(plan.ops)) == [
        "mm", "cudnn_grid_sampler", "acos", "amax", "acos_",
    ]  # fmt: skip
