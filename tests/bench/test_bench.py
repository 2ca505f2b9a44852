import json
from collections import Counter

import pytest

from srgen.bench.baseline import find_shifts
from srgen.bench.model import Measurements, Selection
from srgen.bench.shapes import ShapeDraws

QUICK = ("--repetitions", 3, "--min-time", 0.001)
CASE = Selection("sin", "shape=large")


def names(done):
    return {entry["run_name"].removesuffix("/manual_time") for entry in done.report["benchmarks"]}


def test_three_executors_at_two_sizes_in_googles_format(harness):
    done = harness("bench", "--ops", "mm.default,mul_.Tensor", "--threads", 2, *QUICK)
    assert done.status == 0, done.stdout + done.stderr
    assert names(done) == {
        f"{op}/shape={size}/{executor}"
        for op in ("mm", "mul_.Tensor")
        for size in ("3x5x7", "large")
        for executor in ("static_runtime", "interpreter", "eager")
    }
    assert done.report["context"]["srgen_threads"] == "2"
    timings = Measurements({}, done.report["benchmarks"]).timings()
    assert timings["mm", "shape=large"].kernel == "out"
    assert timings["mul_.Tensor", "shape=3x5x7"].elements == 105
    assert "ns/element" in done.stdout


def test_a_wrong_result_is_not_timed(harness, planted):
    done = harness("bench", "--ops", "sin.default", "--load", planted, *QUICK, SRGEN_FAULT="large")
    assert done.status == 1
    assert "FAILED sin" in done.stdout
    assert {name.split("/")[1] for name in names(done)} == {"shape=3x5x7"}


def test_a_regression_against_a_baseline_exits_1(harness, write):
    """The baselines are scaled a thousandfold, so that no verdict depends on the machine."""
    arguments = ("--ops", "sin.default", "--sizes", "small", *QUICK)
    report = harness("bench", *arguments).report

    def against(factor, *more):
        entries = [one | {"real_time": one["real_time"] * factor} for one in report["benchmarks"]]
        baseline = write("old.json", json.dumps(report | {"benchmarks": entries}))
        return harness("bench", *arguments, "--baseline", baseline, *more)

    slower, faster = against(0.001), against(1000)
    assert (slower.status, faster.status) == (1, 0)
    assert "SLOWER sin shape=3x5x7" in slower.stdout
    assert "faster sin shape=3x5x7" in faster.stdout
    assert "measured with --threads 1" in against(1, "--threads", 2).stderr


def measured(*times, control=1):
    entry = {
        "family_index": 0,
        "run_type": "iteration",
        "time_unit": "ns",
        "label": "out",
        "elements": 1,
        "control_ns": control,
    }
    name = {"run_name": "sin/shape=large/static_runtime"}
    return Measurements({}, [entry | name | {"real_time": time} for time in times])


@pytest.mark.parametrize(
    ("new", "again", "is_shift"),
    [
        ((110, 112, 115), (), False),
        ((105, 200, 300), (), False),
        ((200, 201, 202), (100, 101, 102), False),
        ((200, 201, 202), (190, 200, 210), True),
    ],
)
def test_a_shift_must_clear_the_noise_and_repeat(new, again, is_shift):
    shifts = find_shifts(
        measured(98, 100, 104).timings(), measured(*new).timings(), 0.25, lambda _: measured(*again)
    )
    assert [shift.selection for shift in shifts] == ([CASE] if is_shift else [])


@pytest.mark.parametrize(("control", "is_shift"), [(1.9, False), (1.1, True)])
def test_a_machine_that_slows_down_as_a_whole_is_no_regression(control, is_shift):
    slow = measured(200, 201, 202, control=control)
    shifts = find_shifts(measured(98, 100, 104).timings(), slow.timings(), 0.25, lambda _: slow)
    assert bool(shifts) == is_shift


def test_fuzzed_cases_are_timed_and_their_ids_rerun(harness):
    options = ("--fuzz", 4, "--dtype", "float64", "--max-bytes", "1M", *QUICK)
    done = harness("bench", "--ops", "atan2.default,mm.default", *options)
    assert done.status == 0, done.stdout + done.stderr
    timings = Measurements({}, done.report["benchmarks"]).timings()
    assert Counter(op for op, _ in timings) == {"atan2": 4, "mm": 4}
    assert all(timing.elements * 8 <= 2**20 for timing in timings.values())
    assert done.stdout.count("draws for each valid case") == 2
    case = max((case for op, case in timings if op == "atan2"), key=len)
    assert case in done.stdout
    assert harness("test", "--ops", "atan2.default", "--case", case).status == 0


def test_a_case_id_gives_the_layout_that_it_names(harness, planted):
    case = "shape=4x6,order.self=1:0,step.self=2:3"
    done = harness(
        "test", "--ops", "sin.default", "--case", case, "--load", planted, SRGEN_FAULT="always"
    )
    assert done.op("sin")["failures"][0]["inputs"][0].startswith(
        "self: float32[4, 6] strides [2, 24]"
    )


def test_draws_are_seeded_and_each_operand_has_its_own_layout(plan_of):
    op = plan_of(["f(Tensor self, Tensor other) -> Tensor"]).ops["f"]

    def cases(seed):
        draws = ShapeDraws(op, seed, "float32", 2**31)
        return [dict(term.split("=") for term in draws.next_case().split(",")) for _ in range(200)]

    drawn = cases(1)
    assert drawn == cases(1) != cases(2)
    assert {case["shape"].count("x") for case in drawn} == {0, 1, 2}
    for axis in ("step", "order"):
        assert any(case.get(f"{axis}.self") != case.get(f"{axis}.other") for case in drawn)
