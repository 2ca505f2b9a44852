"""The device path, on a back end that holds data and behaves as a GPU does."""

import pytest

SAMPLE = [
    "t", "mm", "conv2d", "topk", "sin.out", "uniform_", "bernoulli.p", "linalg_lstsq", "_stack.out",
    "_pack_padded_sequence", "native_group_norm", "ones",
]  # fmt: skip


def overloads(names):
    return ",".join(name if "." in name else f"{name}.default" for name in names)


def test_a_sound_device_passes_with_one_context(harness, toy, tmp_path):
    log = tmp_path / "contexts"
    options = ("--ops", overloads(SAMPLE), "--programs", "dead_code", "--jobs", 1)
    done = harness("test", *toy, *options, TOY_CONTEXTS=str(log))
    assert done.status == 0, done.stdout
    assert {op["op"] for op in done.report["ops"] if op["status"] != "passed"} == {"_stack.out"}
    assert {one["divergence"] for one in done.op("_stack.out")["known"]} == {
        "stack-out-concatenates"
    }
    assert done.report["programs"][0]["status"] == "passed"
    assert log.read_text().count("made") == 2  # the other is the probe's
    assert "overflow guards" in done.report["checks_off"]
    assert "Not checked on toy: out variants" in done.stdout

    def reasons(name):
        return " ".join(group["reason"] for group in done.op(name)["rejections"])

    assert "the CPU is no reference" in reasons("native_group_norm")
    assert "can be pinned" in reasons("ones")


def test_each_planted_fault_is_caught_and_the_run_goes_on(harness, toy):
    expected = {
        "acos": ("dtype=float16", "device_error", "misaligned address"),  # it poisons the process
        "asin": ("shape=large", "device_error", "no room for"),
        "atan": ("base", "device_unsteady", "disagrees with itself"),
        "cos": ("dtype=float64", "cpu_values", "against the CPU"),
        "cosh": ("shape=rank0", "eager_crash", "Segmentation fault"),
        "sinh": ("base", "cpu_values", "is 0, expected"),
        "tan": ("base", "device_error", "libtoy-builtins.so"),
    }
    ops = overloads([*expected, "index_add", "tanh"])
    done = harness("test", *toy, "--ops", ops, "--jobs", 1, "--combinations", 0, TOY="faulty")
    assert done.status == 1
    for name, (case, kind, words) in expected.items():
        [failure] = [one for one in done.op(name)["failures"] if one["case"] == case]
        assert (failure["kind"], words in failure["message"]) == (kind, True), failure
        assert failure["inputs"], failure
    assert all(case.startswith("dtype=float16") for case in done.failures("acos"))
    assert done.op("tanh")["status"] == "passed"
    # Atomics excuse calls that differ, but not an error that no order of summing explains.
    kinds = set(done.failures("index_add").values())
    assert "precision_values" in kinds
    assert not kinds & {"device_unsteady", "device_error", "cpu_values"}


@pytest.mark.parametrize(("factor", "status"), [(0, "known"), (2, "failed")])
def test_a_cured_case_is_held_to_the_cpu(harness, toy, write, factor, status):
    scope = "ops: sinh.default, devices: others, cases: base, kinds: cpu_values"
    known = write("known.yaml", f"- {{id: a, cause: b, {scope}, cure: {{self: self * {factor}}}}}")
    options = ("--ops", "sinh.default", "--case", "base", "--known", known)
    done = harness("test", *toy, *options, TOY="faulty")  # where sinh is always 0
    assert done.op("sinh")["status"] == status


def test_an_op_that_may_be_random_is_compared_where_it_draws_nothing(harness, toy):
    ops = overloads(["scaled_dot_product_attention", "dropout"])
    done = harness("test", *toy, "--ops", ops, "--combinations", 0, TOY="faulty")
    attention = done.failures("scaled_dot_product_attention")
    assert attention["base"] == "cpu_values"
    assert not any(case.startswith("arg.dropout_p=") for case in attention)
    assert done.failures("dropout")["arg.train=False"] == "cpu_values"


def test_a_bare_back_end_gets_a_list_of_what_it_lacks(harness, toy):
    ops = overloads(["sin", "relu", "cos", "cos_", "uniform_"])
    done = harness("test", *toy, "--ops", ops, TOY="bare")
    assert done.status == 0, done.stdout
    assert [done.op(name)["status"] for name in ("sin", "relu")] == ["passed", "passed"]
    assert [done.op(name)["missing"] for name in ("sin", "cos")] == [None, "cos.out"]
    assert "Not implemented on toy, with the tests that need each: cos.out (2)" in done.stdout
    assert "no generator" in done.op("uniform_")["reason"]


def test_an_op_that_only_the_back_end_has(harness, toy):
    done = harness("test", *toy, "--ops", "toy::only_here", "--case", "base")
    assert (done.status, done.op("toy::only_here")["status"]) == (0, "passed")


@pytest.mark.parametrize("name", ["xpu", "tpu", "toy:1"])
def test_a_device_that_is_not_there(harness, toy, name):
    done = harness("test", *toy, "--device", name, "--ops", "sin.default")
    assert (done.status, done.report) == (2, None)
    assert f"cannot use {name}: " in done.stderr


def test_a_time_includes_the_queued_work(harness, toy):
    options = ("--ops", "exp2.default", "--sizes", "small", "--repetitions", 3, "--min-time", 1e-4)
    done = harness("bench", *toy, *options, TOY="faulty")
    assert done.status == 0, done.stdout
    samples = [one for one in done.report["benchmarks"] if one["run_type"] == "iteration"]
    assert {one["time_unit"] for one in samples} == {"ns"}
    assert min(one["real_time"] for one in samples) >= 2e6  # what each call queues


def test_the_fuzzer_runs_there(harness, toy):
    done = harness(
        "fuzz", *toy, "--ops", "sinh.default,tanh.default", "--examples", 5, TOY="faulty"
    )
    assert set(done.failures("sinh").values()) == {"cpu_values"}
    assert done.op("tanh")["status"] == "passed"


def test_programs_are_drawn_without_what_the_back_end_cannot_copy(harness, toy):
    ops = "sin.default,sparse_sampled_addmm*,sparse_csr_tensor*"
    done = harness("fuzz", *toy, "--nodes", 4, "--examples", 60, "--ops", ops)
    assert done.status == 0, done.stdout
