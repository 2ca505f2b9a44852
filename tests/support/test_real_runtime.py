"""The installed torch, as it is."""

import json
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from srgen.harness.torch_install import installed_native_yaml
from srgen.plan.planner import make_plan
from srgen.plan.plans import PROGRAM_MARK
from srgen.schema.reader import read_schema
from srgen.tables.loader import load_tables


def test_the_whole_suite(whole_suite):
    ops = json.loads(whole_suite.read_text())["ops"]
    assert [op for op in ops if op["status"] not in ("passed", "known", "skipped")] == []
    assert len(ops) == 2584
    assert all(op["reason"] for op in ops if op["status"] == "skipped")
    listed = Path(__file__).with_name("without_a_passing_case.txt").read_text().splitlines()
    assert {op["op"] for op in ops if not op["cases"]["passed"]} - set(listed) == set()
    compared = Counter(op["kernel"] for op in ops if op["cases"]["passed"])
    assert compared["out"] + compared["native"] >= 340


def test_a_sample_of_the_suite(harness):
    """It stands in for the whole, which is for `make sweep`."""
    done = harness("test", "--shard", "1/12")
    assert done.status == 0, done.stdout
    listed = Path(__file__).with_name("without_a_passing_case.txt").read_text().splitlines()
    assert {op["op"] for op in done.report["ops"] if not op["cases"]["passed"]} <= set(listed)
    assert sum(bool(op["witnesses"].keys() - {"meta"}) for op in done.report["ops"]) > 180


def test_the_builtin_programs(whole_suite):
    programs = json.loads(whole_suite.read_text())["programs"]
    assert [one for one in programs if one["status"] not in ("passed", "known")] == []
    assert sum(one["cases"]["passed"] > 0 for one in programs) >= 120


def test_no_known_entry_covers_a_variation_that_passes(whole_suite):
    """It would excuse a new failure there, unless it goes by the actual arguments or result, or
    by the very words of a refusal."""
    results = json.loads(whole_suite.read_text())
    plan = make_plan(read_schema([installed_native_yaml()]), load_tables())
    release = tuple(map(int, results["torch"].split(".")[:2]))
    subjects = {one["op"]: one for one in results["ops"]}
    subjects |= {PROGRAM_MARK + one["program"]: one for one in results["programs"]}
    too_wide = [
        (known.id, name, case)
        for name, one in subjects.items()
        for known in getattr(plan.subjects[name], "divergences", ())
        if "cpu" in known.devices and not known.intermittent
        if not known.diagnosis.keys() & {"trigger", "gives"}
        if known.kinds != ("layout_refusal",) or not known.message
        if (known.since or release) <= release < (known.before or (1000, 0))
        for case in (one["passed_cases"] or "").split()
        if "," not in case and any(fnmatchcase(case, glob) for glob in known.cases)
        if not any(fnmatchcase(case, glob) for glob in known.excepted)
    ]
    assert too_wide == []


def test_general_variations_find_the_real_faults(harness):
    ops = "div.Tensor,tanh.default,softmax.int,sum.dim_IntList,narrow.default"
    done = harness("test", "--no-known", "--ops", ops)
    assert done.status == 1
    assert done.failures("div.Tensor")["dtype.other=float64"] == "dtype"
    assert done.failures("tanh")["dtype=int64"] == "error"
    assert done.failures("softmax.int")["arg.dtype=float64"] == "error"
    assert done.failures("sum.dim_IntList")["arg.dim=None"] == "error"
    assert done.failures("narrow")["arg.dim=-1"] == "error"
    assert "run 2 of 4" in done.op("softmax.int")["failures"][0]["message"]


def test_each_result_names_its_kernel(harness):
    done = harness("test", "--ops", "mm.default,t.default,detach.default,mm.out", "--case", "base")
    kernels = {op["op"]: op["kernel"] for op in done.report["ops"]}
    assert kernels == {"mm": "out", "t": "native", "detach": "rewritten", "mm.out": "fallback"}


def test_an_out_form_is_held_to_its_functional_form(harness):
    done = harness("test", "--no-known", "--ops", "native_batch_norm.out,_int_mm.out")
    assert done.failures("native_batch_norm.out")["layout=transposed"] == "out_values"
    assert done.failures("_int_mm.out")["base"] == "out_resize"


def test_what_eager_refuses_is_rejected_and_never_passed(harness):
    done = harness("test", "--ops", "bitwise_and.Tensor", "--case", "dtype=float64")
    counts = done.op("bitwise_and.Tensor")["cases"]
    assert counts == {"passed": 0, "failed": 0, "known": 0, "rejected": 1}
    assert done.status == 1
    assert "No case was compared" in done.stdout


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("zeros(shape)", "constant or all NaN"),
        ("-rand(shape) - 1", "constant or all NaN"),
        ("rand(n) + rand(m)", "must match the size"),
        ("randn([1] * 4000000000)", "a list may have at most 100000 items"),
        ("randn([1] * 65 + [] * 4000000000)", "at most 64 dimensions"),
    ],
)
def test_a_useless_base_case_is_a_table_error(harness, write, value, words):
    rows = write("rows.yaml", f"- ops: sqrt.default\n  args:\n    self: {value}\n")
    done = harness("test", "--ops", "sqrt.default", "--overrides", rows)
    assert (done.status, done.op("sqrt")["status"]) == (1, "invalid")
    assert words in done.op("sqrt")["reason"]


def test_the_meta_device_takes_the_path_of_a_gpu(harness):
    in_python = ["abs.default", "relu.default", "conv1d.default"]  # only Python has their kernels
    ops = ",".join(["sin,mul.Tensor,t.default,nonzero.default", *in_python])
    done = harness("test", "--device", "meta", "--ops", ops)
    assert done.status == 0, done.stdout
    assert all(done.op(name)["cases"]["passed"] > 30 for name in ("abs", "relu", "conv1d"))
    assert done.report["device"] == "meta"
    assert [done.op(name)["kernel"] for name in ("sin", "t")] == ["fallback", "native"]
    assert done.op("sin.out")["cases"]["passed"] > 30
    assert "eager rejects it on meta" in done.op("nonzero")["reason"]


def test_another_device_gets_the_same_layouts(harness, planted):
    options = ("--case", "layout=expanded", "--device", "meta", "--load", planted)
    done = harness("test", "--ops", "permute.default", *options, SRGEN_FAULT="copies_view")
    assert "on meta strides [0, 7, 1]" in done.op("permute")["failures"][0]["inputs"][0]


def test_cuda_never_falls_back_to_the_cpu(harness):
    done = harness("test", "--device", "cuda", "--ops", "sin", CUDA_VISIBLE_DEVICES="")
    assert (done.status, done.report) == (2, None)
    assert "cannot use cuda: " in done.stderr
