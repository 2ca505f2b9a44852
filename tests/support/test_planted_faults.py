"""Each fault is caught by the general variations, with no row written for it."""

import shlex

import pytest

CAUGHT = [
    ("always", "sin", "base", "values"),
    ("slightly", "sin", "base", "values"),
    ("fourth_run", "sin", "base", "values"),
    ("stale", "sin", "base", "values"),
    ("unset", "sin", "base", "values"),
    ("wrong_dtype", "sin", "base", "dtype"),
    ("wrong_shape", "sin", "base", "shape"),
    ("changes_input", "sin", "base", "input_changed"),
    ("changes_earlier_input", "sin", "base", "overwritten"),
    ("copies_view", "permute", "base", "alias"),
    ("strided", "sin", "layout=transposed", "values"),
    ("offset", "sin", "layout=offset", "values"),
    ("float64", "sin", "dtype=float64", "values"),
    ("large", "sin", "shape=large", "values"),
    ("zero_dim", "sin", "shape=rank0", "values"),
    ("drops_nan", "sin", "values=nan", "values"),
    ("overflow", "sin", "dtype=float64", "overflow"),
    ("throws_when_empty", "sin", "shape=empty_n", "error"),
    ("negative_dim", "cumsum", "arg.dim=-1", "values"),
    ("constant", "cumsum", "graph=constants", "values"),
    ("second_expanded", "atan2", "layout.other=expanded", "values"),
    ("same_twice", "atan2", "same.other=self", "values"),
    ("broadcast", "atan2", "broadcast.other=lower_rank", "values"),
]


@pytest.fixture
def with_fault(harness, planted):
    def run(fault, op, *arguments):
        return harness(
            "test", "--ops", f"{op}.default", "--load", planted, *arguments, SRGEN_FAULT=fault
        )

    return run


def test_the_library_alone_breaks_nothing(harness, planted):
    done = harness("test", "--ops", "sin,cumsum,atan2,permute", "--load", planted)
    assert done.status == 0, done.stdout


@pytest.mark.sampled(3)
@pytest.mark.parametrize(("fault", "op", "case", "kind"), CAUGHT)
def test_a_planted_fault_fails_its_op(with_fault, fault, op, case, kind):
    done = with_fault(fault, op)
    assert (done.status, done.op(op)["status"]) == (1, "failed")
    assert done.failures(op)[case] == kind
    assert ("base" in done.failures(op)) == (case == "base")


def test_combinations_find_a_fault_that_needs_two_conditions(with_fault):
    assert with_fault("float64_and_stepped", "sin", "--combinations", 0).status == 0
    done = with_fault("float64_and_stepped", "sin", "--combinations", 1000)
    assert done.failures("sin")["dtype=float64,layout=stepped"] == "values"


def test_a_pair_that_is_a_variation_too_runs_once(harness):
    done = harness("test", "--ops", "remainder.Scalar", "--combinations", 3000, "--no-known")
    failed = [failure["case"] for failure in done.op("remainder.Scalar")["failures"]]
    assert failed.count("dtype=uint8,arg.other=-2") == 1


def assert_one_case_is_lost(done, status, words):
    result = done.op("sin")
    assert len(result["failures"]) == 1
    [failure] = result["failures"]
    assert (result["status"], failure["case"]) == (status, "dtype=float64")
    assert words in failure["message"]
    assert "".join(failure["inputs"]).startswith("self: float64[3, 5, 7] = ")
    assert result["cases"]["passed"] > 35


@pytest.mark.parametrize(("fault", "words"), [("segfault", "signal 11"), ("abort", "signal 6")])
def test_a_crash_costs_one_case(with_fault, fault, words):
    assert_one_case_is_lost(with_fault(fault, "sin"), "crashed", words)


def test_what_one_op_leaves_in_a_worker_fails_no_other(with_fault):
    done = with_fault("damaged_by_another_op", "cos.default,sin", "--jobs", 1)
    assert [op["status"] for op in done.report["ops"]] == ["known", "known"]  # their lazy bits


def test_a_fault_that_needs_an_earlier_case_outlives_a_new_worker(with_fault):
    done = with_fault("damaged_by_another_case", "abs_.default,sin", "--jobs", 1)
    assert done.failures("sin")["dtype=float16"] == "values"


def test_a_hang_costs_one_case(with_fault, with_time_enough):
    def check(seconds):
        done = with_fault("hang", "sin", "--timeout", seconds)
        assert_one_case_is_lost(done, "timeout", f"no answer in {seconds} s")

    with_time_enough(check)


def test_a_failure_shows_inputs_element_and_a_command_that_reruns_it(with_fault, srgen):
    done = with_fault("float64", "sin", "--seed", 7)
    [failure] = done.op("sin")["failures"]
    assert "element [0, 0, 0] is 1, expected" in failure["message"]
    for shown in (failure["message"], "self: float64[3, 5, 7] = ", failure["rerun"]):
        assert shown in done.stdout
    again = srgen(*shlex.split(failure["rerun"])[1:], SRGEN_FAULT="float64")
    assert again.status == 1
    assert failure["message"] in again.stdout
    assert "0 passed, 1 failed" in again.stdout


def test_a_listed_fault_that_is_gone_fails(with_fault):
    done = with_fault("mended", "sin")
    assert done.status == 1
    assert set(done.failures("sin").values()) == {"unexpected_pass"}
    assert with_fault("mended", "sin", "--no-known").status == 0


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("scope", "status"),
    [
        ("cases: dtype=float64, kinds: values", "known"),
        ("cases: dtype=float64, kinds: error", "failed"),
        ("cases: dtype=float16, kinds: values", "failed"),
        ("cases: dtype=float64, kinds: values, torch: '<2.1'", "failed"),
        ("cases: dtype=float64, kinds: values, devices: meta", "failed"),
        ("cases: dtype=float64, kinds: values, devices: any", "known"),
    ],
)
def test_a_divergence_excuses_only_what_it_lists(with_fault, write, scope, status):
    known = write("known.yaml", f"- {{id: planted, cause: on purpose, ops: sin.default, {scope}}}")
    done = with_fault("float64", "sin", "--known", known)
    assert (done.op("sin")["status"], done.status) == (status, int(status == "failed"))
