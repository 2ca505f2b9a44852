"""`srgen fuzz --nodes`, and the known faults and the rounding of graphs."""

import re
import shlex
import subprocess
import sys

import pytest

FEW_OPS = "sin.default,cumsum.default,atan2.default,neg.default,add.Tensor"


@pytest.fixture
def draw(harness):
    def run(*arguments, **environment):
        done = harness("fuzz", "--nodes", 8, *arguments, **environment)
        [done.drawn] = done.report["programs"]
        return done

    return run


def ops_in(failure):
    return set(re.findall(r"torch\.(\w+)", failure["cutout"]["source"]))


def test_any_op_can_be_a_node_and_known_faults_are_steered_round(draw):
    done = draw("--examples", 600)
    assert (done.status, done.report["ops"]) == (0, []), done.stdout
    assert sum(done.drawn["cases"].values()) == 600
    assert done.drawn["cases"]["passed"] > 540
    assert done.drawn["steered"]["repeated-block-output-moved"] > 0
    assert "repeated-block-output-moved" in done.report["causes"]
    assert "steered round" in done.stdout


@pytest.mark.sweep
def test_a_seed_gives_the_same_programs_for_any_jobs_and_shards(draw):
    def outcome(*arguments):
        drawn = draw("--examples", 80, "--ops", FEW_OPS, *arguments).drawn
        return drawn["cases"], drawn["steered"]

    whole = outcome("--jobs", 1)
    assert whole == outcome("--jobs", 3) != outcome("--seed", 1)
    parts = [outcome("--shard", f"{part}/2")[1] for part in (1, 2)]
    assert {id_: sum(part.get(id_, 0) for part in parts) for id_ in whole[1]} == whole[1]


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "op", "words"),
    [("in_a_loop", "cumsum", "for "), ("harms_intermediate", "atan2", "atan2")],
)
def test_a_fault_that_needs_a_graph_is_found_and_shrunk(draw, harness, planted, fault, op, words):
    done = draw("--examples", 150, "--ops", FEW_OPS, "--load", planted, SRGEN_FAULT=fault)
    assert done.status == 1
    assert all(op in ops_in(failure) for failure in done.drawn["failures"])
    failure = done.drawn["failures"][0]
    assert words in failure["cutout"]["source"]
    assert len(ops_in(failure)) <= 3
    alone = harness("test", "--ops", f"{op}.default", "--load", planted, SRGEN_FAULT=fault)
    assert alone.status == 0


def test_a_failure_is_kept_as_a_command_a_row_and_a_script(draw, harness, srgen, write, planted):
    fault = {"SRGEN_FAULT": "after_an_op"}
    done = draw("--examples", 40, "--ops", FEW_OPS, "--load", planted, **fault)
    failure = done.drawn["failures"][0]
    assert (failure["owner"], failure["cutout"]["note"].endswith("fails too")) == ("runtime", True)
    assert failure["alike"] > 0
    assert "run 2 of 2" in failure["message"]
    assert failure["message"] in srgen(*shlex.split(failure["rerun"])[1:], **fault).stdout

    row = write("row.yaml", failure["cutout"]["row"])
    options = ("--overrides", row, "--programs", "drawn_*", "--case", "base", "--load", planted)
    assert (harness("test", *options, **fault).status, harness("test", *options).status) == (1, 0)
    script = write("script.py", failure["cutout"]["script"])
    assert subprocess.run([sys.executable, "-I", script], capture_output=True).returncode == 0


def test_a_crash_is_shrunk_too_and_the_search_goes_on(draw, planted):
    options = ("--examples", 30, "--ops", "sin.default", "--load", planted)
    done = draw(*options, SRGEN_FAULT="crashes_in_a_loop")
    assert (done.status, done.drawn["status"]) == (1, "crashed")
    assert ops_in(done.drawn["failures"][0]) == {"sin"}
    assert done.drawn["cases"]["passed"] > 15


HIDING_PLACES = """
- {ops: softmax.int, args: {self: "randn(shape) + (rand(shape) < 0.5) * -3.4e38"}}
- {ops: exp.default, args: {self: "uniform(3, 6, shape)"}}
- {ops: argmin.default, args: {self: "randint(0, 3, shape, dtype=int64)", dim: 0}}
"""


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("fault", "ops", "wrong_op"),
    [
        ("behind_a_mask", "softmax.int", "softmax"),
        ("before_a_floor", "exp.default,floor.default", "exp"),
        ("gross_with_ties", "argmin.default", "argmin"),  # and behind the known fault of those ties
    ],
)
def test_a_fault_is_caught_behind(draw, write, planted, fault, ops, wrong_op):
    rows = write("rows.yaml", HIDING_PLACES)
    options = ("--examples", 16, "--ops", ops, "--overrides", rows, "--load", planted)
    done = draw(*options, SRGEN_FAULT=fault)
    assert done.status == 1
    assert all(wrong_op in ops_in(failure) for failure in done.drawn["failures"])


@pytest.mark.sweep
def test_an_exact_tie_is_no_rounding(draw, write):
    options = ("--ops", "argmin.default", "--overrides", write("rows.yaml", HIDING_PLACES))
    done = draw("--examples", 6, *options, "--no-known")
    assert any(ops_in(failure) >= {"argmin"} for failure in done.drawn["failures"])


ROWS = """
- program: mine_jumps
  args: {x: "randn(40, 50)"}
  source: |
    def forward(x: Tensor):
        y = x.sin()
        return y > x.clone().sin_(), (y * 1e6).floor(), (y + 1000).sum(0) - 40000

- program: mine_zero_trips
  args: {trips: 0}
  source: &loop |
    def forward(x: Tensor, y: Tensor, trips: int):
        a = x.relu()
        for i in range(trips):
            a = y
        return a + x.sin() * y.sin()

- {program: mine_one_trip, args: {trips: 1}, source: *loop}

- program: mine_shift_of_negated
  args: {x: "randint(100, 900, [3], dtype=int64)"}
  source: |
    def forward(x: Tensor):
        return torch.bitwise_right_shift(torch._neg_view(x), x % 3)

- program: mine_twin_results
  args: {state: "randn(3, 5)", gates: "randn(3, 20)"}
  source: |
    def forward(state: Tensor, gates: Tensor):
        a, b, c, d, e = torch._thnn_differentiable_lstm_cell_backward(
            state, state, gates, gates, gates[0], gates[1], state, state)
        b.neg_()
        return a

- program: mine_detached_in_a_loop
  args: {trips: 3}
  constant_output: true
  source: |
    def forward(x: Tensor, y: Tensor, trips: int):
        carried = y
        for i in range(trips):
            x = carried.detach()
            carried = y.swapaxes_(0, 2)
        return x

- program: mine_zero_point_out_of_range
  args: {x: "randint(0, 128, [2, 3], dtype=uint8)", points: "randint(1, 9, [2], dtype=int64)"}
  source: |
    def forward(x: Tensor, points: Tensor):
        y = torch._make_per_channel_quantized_tensor(x, points.double(), points, 0)
        points.mul_(1000)
        return y

- program: mine_view_of_stored
  args:
    x: by_run(randn(2, 1, 1), randn(5, 3, 3))
    factor: by_run(rand(2, 1, 1), rand(5, 3, 3)) + 1
    stored: "[]"
  constant_output: true
  source: |
    def forward(x: Tensor, factor: Tensor, stored: List[Tensor]):
        y = torch.cholesky_solve(x, factor)
        stored.append(y)
        return y.reshape(x.size(0), -1)
"""


@pytest.fixture
def row(harness, write, planted):
    def run(name, *arguments, **environment):
        options = ("--overrides", write("rows.yaml", ROWS), "--load", planted, *arguments)
        done = harness("test", "--programs", name, *options, **environment)
        return done.report["programs"][0]

    return run


def test_rounding_is_no_fault_though_it_jumps_and_a_small_error_is(row):
    assert row("mine_jumps", "--case", "base", SRGEN_FAULT="one_ulp_off")["status"] == "passed"
    assert row("mine_jumps", "--case", "base", SRGEN_FAULT="slightly")["status"] == "failed"


def test_a_row_meets_known_faults_of_ops_and_of_patterns(row):
    known = {one["case"]: one["divergence"] for one in row("mine_one_trip")["known"]}
    assert known["layout.x=neg"] == "lazy-bits-ignored"
    [known] = row("mine_zero_trips", "--case", "base")["known"]
    assert known["divergence"] == "loop-result-may-be-initial-value"
    assert row("mine_zero_trips", "--case", "base", "--no-known")["status"] != "known"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine_shift_of_negated", "lazy-bits-ignored"),
        ("mine_twin_results", "results-share-memory"),
        ("mine_detached_in_a_loop", "detach-dropped-before-reshaping-write"),
    ],
)
def test_a_pattern_sees_what_a_call_got_and_gave(row, name, cause):
    [known] = row(name, "--case", "base")["known"]
    assert known["divergence"] == cause


def test_reshape_may_view_a_stored_result_that_is_laid_out_otherwise(row):
    assert row("mine_view_of_stored", "--case", "base")["status"] == "passed"


def test_a_result_that_cannot_be_dequantized_is_compared(row):
    assert row("mine_zero_point_out_of_range", "--case", "base")["status"] == "passed"


def test_a_known_pattern_hides_no_other_fault(row):
    assert row("mine_zero_trips", "--case", "base", SRGEN_FAULT="always")["known"] == []


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("pattern", "status"), [("cumsum(inside=Loop())", 0), ("cumsum(inside=If())", 1)]
)
def test_a_users_pattern_steers_round_only_what_it_says(draw, write, planted, pattern, status):
    known = write("known.yaml", f"- {{id: mine, cause: planted, kinds: values, nodes: {pattern}}}")
    options = ("--examples", 60, "--ops", "cumsum.default", "--load", planted, "--known", known)
    done = draw(*options, SRGEN_FAULT="in_a_loop")
    assert (done.status, done.drawn["steered"]["mine"] > 0) == (status, True)


@pytest.mark.parametrize(
    ("scope", "words"),
    [
        ("nodes: x", "written as a call"),
        ("nodes: node()", "must say more"),
        ("nodes: sin(n)", "word of the table language"),
        ("nodes: sin(both(x))", "takes 2 operands"),
        ("nodes: sin(case=3)", "quoted glob"),
        ("nodes: sin(), ops: sin", "in place of"),
    ],
)
def test_a_bad_pattern_names_its_line(srgen, write, scope, words):
    known = write("known.yaml", f"- {{id: mine, cause: planted, kinds: values, {scope}}}")
    done = srgen("explain", "sin", "--known", known)
    assert (done.status, "known.yaml:1" in done.stderr, words in done.stderr) == (2, True, True)


def test_max_failures_ends_a_search_whose_first_failure_is_shown_at_once(draw, planted):
    options = ("--examples", 5000, "--ops", FEW_OPS, "--load", planted, "--jobs", 1)
    done = draw(*options, "--max-failures", 3, SRGEN_FAULT="after_an_op")
    assert (done.status, done.drawn["cases"]["failed"]) == (1, 3)
    assert f"{done.drawn['failures'][0]['case']} fails [values]" in done.stderr
