import json
import os
import sys
from collections import Counter
from subprocess import PIPE

import pytest

from srgen.bench.baseline import GateResult, find_shifts
from srgen.bench.measurements import Measurements, Selection
from srgen.bench.shapes import ShapeDraws
from srgen.harness.processes import child_process, waiting_share
from srgen.report.timings import print_gate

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
        entries = [
            one | {time: one[time] * factor for time in ("real_time", "cpu_time")}
            for one in report["benchmarks"]
        ]
        text = json.dumps(report | {"benchmarks": entries})
        baseline = write("old.json", text)
        done = harness("bench", *arguments, "--baseline", baseline, "--json", baseline, *more)
        return done, baseline.read_text() != text

    slower, is_replaced = against(0.001)
    assert (slower.status, is_replaced) == (1, False)
    assert "SLOWER sin shape=3x5x7" in slower.stdout
    faster, is_replaced = against(1000)
    assert (faster.status, is_replaced) == (0, True)
    assert "faster sin shape=3x5x7" in faster.stdout
    refused, is_replaced = against(1, "--threads", 2)
    assert ("measured with --threads 1" in refused.stderr, is_replaced) == (True, False)


@pytest.mark.parametrize(
    ("row", "why"), [("skip: gone", "gone"), ("undefined: {shape=3x5x7: odd}", "undefined: odd")]
)
def test_a_case_of_the_baseline_that_cannot_be_timed_exits_1(harness, write, repository, row, why):
    rows = write("rows.yaml", f"- {{ops: cos.default, {row}}}")
    old = json.loads((repository / "tests/compat/format1/bench.json").read_text())
    slow = {"real_time": 1, "cpu_time": 1, "time_unit": "s"}  # so that sin raises no alarm
    old["benchmarks"] += [
        one | slow | {"run_name": one["run_name"].replace("cos", "sin")}
        for one in old["benchmarks"]
    ]
    baseline = ("--baseline", write("old.json", json.dumps(old)))
    options = ("--ops", "cos.default,sin.default", "--sizes", "small", "--overrides", rows)
    done = harness("bench", *options, *baseline, *QUICK)
    assert done.status == 1
    assert f"LOST cos shape=3x5x7: it is in the baseline, but was not timed: {why}" in done.stdout


def test_waiting_for_a_core_is_measured():
    core = min(os.sched_getaffinity(0))
    spin = f"import os; os.sched_setaffinity(0, [{core}]); print(flush=True)\n"
    with child_process([sys.executable, "-c", f"{spin}while True: pass"], {}, PIPE) as rival:
        rival.stdout.readline()
        work = f"{spin}import time\nwhile time.process_time() < 0.2: pass"
        with child_process([sys.executable, "-c", work], {}, PIPE) as child:
            assert waiting_share(child.pid) > 0.25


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


def under_load(runtime, eager, waiting=0.6, control=1):
    """A run with these CPU times, whose clock also ran while it waited for a core."""
    [entry] = measured(1, control=control).benchmarks
    return Measurements(
        {},
        [
            entry
            | {"run_name": f"sin/shape=large/{executor}", "waiting_share": waiting}
            | {"cpu_time": cpu + sample, "real_time": (cpu + sample) / (1 - waiting)}
            for executor, cpu in (("static_runtime", runtime), ("eager", eager))
            for sample in range(3)
        ],
    )


def test_waiting_for_a_core_is_no_regression():
    old, new = under_load(100, 100, waiting=0), under_load(105, 110)
    assert find_shifts(old.timings(), new.timings(), 0.25, lambda _: new) == []


@pytest.mark.parametrize(
    ("baseline_waits", "new", "threads", "certainty"),
    [
        (0, under_load(210, 110), 1, [True]),
        (0.6, under_load(200, 100, waiting=0), 1, [True]),
        (0.6, under_load(100, 100, waiting=0), 1, []),
        (0, under_load(160, 160), 1, [False]),
        (0, under_load(160, 160, waiting=0), 1, [True]),
        (0, under_load(5000, 5000), 1, [True]),
        (0, under_load(5000, 100), 2, [False]),
    ],
)
def test_a_busy_machine_is_judged_by_cpu_time_and_eager(baseline_waits, new, threads, certainty):
    old = under_load(100, 100, baseline_waits).timings()
    shifts = find_shifts(old, new.timings(), 0.25, lambda _: new, threads)
    assert [shift.is_certain for shift in shifts] == certainty
    assert all(shift.ratio > 1 for shift in shifts)


@pytest.mark.parametrize("waiting", [0, 0.6])
@pytest.mark.parametrize(
    ("runtime", "eager", "control", "ratios"),
    [(200, 100, 1, [2]), (100, 100, 1, []), (200, 200, 1, []), (200, 100, 2, [])],
)
def test_a_baseline_from_a_slow_spell_hides_no_regression(
    waiting, runtime, eager, control, ratios, capsys
):
    old = under_load(200, 200, waiting=0, control=2).timings()
    new = under_load(runtime, eager, waiting, control)
    shifts = find_shifts(old, new.timings(), 0.25, lambda _: new)
    assert [shift.ratio for shift in shifts] == pytest.approx(ratios, rel=0.02)
    print_gate(GateResult(1, shifts, {}))
    assert ("allowing for a machine 2.0x as fast" in capsys.readouterr().out) == bool(ratios)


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
