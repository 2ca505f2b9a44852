"""`--kernels`: what is chosen, and the library under srgen's own tests."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from srgen.driver.planning import plan_for
from srgen.driver.setup import Setup
from srgen.driver.sources import BUILD_DIR, Sources
from srgen.harness.run import RunOptions
from srgen.kernels.folders import HAND_WRITTEN, IN_RUNTIME, NO_UPSTREAM_TEST, WITH_NAN, WITHHELD
from srgen.kernels.selection import library_kernels, without_fallback_faults
from srgen.schema.names import OpNames
from srgen.tables.rows import op_patterns
from srgen.yamlfile import load_list


@pytest.fixture(scope="module")
def plan():
    return plan_for(Sources((), (), (), strict=True))


def listed(table):
    return [pattern.text for row in load_list(table, "rows") for pattern in op_patterns(row)]


def served(plan):
    return ",".join(one.signature.exact_name for one in library_kernels(plan).kernels.values())


@pytest.mark.sweep
def test_every_kernel_runs_and_passes_every_variation(harness, plan):
    done = harness("test", "--kernels", "--ops", served(plan))
    assert done.status == 0, done.stdout
    assert {op["kernel"] for op in done.report["ops"]} == {"out"}
    assert sum(op["status"] == "passed" for op in done.report["ops"]) >= 250


def test_it_serves_only_what_the_runtime_leaves_to_the_interpreter(harness, plan):
    done = harness(
        "test", "--case", "base", "--ops", served(plan), "--ops", ",".join(listed(IN_RUNTIME))
    )
    fallbacks = {op["op"] for op in done.report["ops"] if op["kernel"] not in ("out", "native")}
    assert fallbacks == library_kernels(plan).kernels.keys()


def test_other_overloads_keep_the_runtimes_kernel(harness):
    ops = "clamp_min.Tensor,clamp_min.default,clamp_min.out"
    done = harness("test", "--kernels", "--case", "base", "--ops", ops)
    kinds = {op["op"]: op["kernel"] for op in done.report["ops"]}
    assert kinds == {"clamp_min.Tensor": "out", "clamp_min": "out", "clamp_min.out": "fallback"}


def test_a_rerun_command_keeps_the_kernels():
    setup = Setup(Sources((), (), (), False), RunOptions(), BUILD_DIR, None, 1, True, kernels=True)
    assert setup.rerun().command("topk") == "srgen test --ops topk.default --kernels"


def test_a_fault_of_the_fallback_is_no_excuse_for_a_kernel(plan):
    known = next(one for op in plan.ops.values() for one in getattr(op, "divergences", ()))
    known = replace(known, cases=("base",), kinds=("values",))
    faults = {
        "the fallback's": replace(known, builtin=True, intermittent=False),
        "eager's": replace(known, builtin=True, intermittent=True),
        "the user's": replace(known, builtin=False, intermittent=False),
    }
    ops = {
        name: plan.ops[name]._replace(divergences=(*faults.values(),)) for name in ("topk", "sin")
    }
    after = without_fallback_faults(replace(plan, ops=plan.ops | ops), library_kernels(plan))
    assert after.ops["topk"].divergences == (faults["eager's"], faults["the user's"])
    assert after.ops["sin"] == ops["sin"]


def test_kernels_need_the_cpu(harness):
    done = harness("test", "--kernels", "--device", "meta", "--ops", "topk.default")
    assert (done.status, "--kernels needs --device cpu" in done.stderr) == (2, True)


def test_bench_times_the_kernel(harness):
    done = harness("bench", "--kernels", "--ops", "topk.default", "--sizes", "small")
    assert done.status == 0, done.stdout + done.stderr
    assert {entry["label"] for entry in done.report["benchmarks"] if "label" in entry} == {"out"}


def test_the_speed_up_script_compares_both_sizes(repository, build_dir):
    script = [sys.executable, repository / "benchmarks/kernels.py", "--build-dir", build_dir]
    output = subprocess.check_output([*script, "--ops", "topk"], text=True)
    assert "small: 1 of 1 overloads timed" in output
    assert "large: 1 of 1 overloads timed" in output


@pytest.mark.parametrize("table", [HAND_WRITTEN, IN_RUNTIME, NO_UPSTREAM_TEST, WITH_NAN, WITHHELD])
def test_the_tables_name_real_ops(plan, table):
    names = OpNames(plan.schema)
    assert [name for name in listed(table) if not names.select(name)] == []


def test_an_overload_without_a_kernel_says_why(plan_of):
    plan = plan_of(
        [
            "fine(Tensor self, SymInt[2] size) -> Tensor",
            "fine.out(Tensor self, SymInt[2] size, *, Tensor(a!) out) -> Tensor(a!)",
            "my::op(Tensor self) -> Tensor",
            "my::op.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)",
            "odd(Tensor self, bool[2] flags) -> Tensor",
            "odd.out(Tensor self, bool[2] flags, *, Tensor(a!) out) -> Tensor(a!)",
        ]
    )
    chosen = library_kernels(plan)
    assert list(chosen.kernels) == ["fine"]
    assert chosen.left_out == {
        "my::op": "it is not an aten op, so torch has no header for it",
        "odd": "srgen cannot convert 'flags', of type bool[2]",
    }


def test_generating_without_kernels_removes_them(srgen, tmp_path):
    ops = ["--ops", "topk.default,sin.default,_int_mm.default"]
    assert "1 kernels" in srgen("generate", "--kernels", *ops).stdout
    manifest = json.loads((tmp_path / "generated/manifest.json").read_text())
    assert manifest["kernels"] == ["topk"]
    assert manifest["no_kernel"] == {
        "_int_mm": "its out= form does not resize an empty buffer",
        "sin": "the runtime has a generated kernel for it",
    }
    assert srgen("generate", "--check", *ops).status == 1
    srgen("generate", *ops)
    assert not list((tmp_path / "generated").glob("kernels/*"))
