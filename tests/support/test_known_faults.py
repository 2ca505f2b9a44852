"""A known entry excuses its own fault, in any spelling, and no other."""

import pytest

from srgen.driver.sources import Sources
from srgen.plan.planner import Strictness, make_plan
from srgen.schema.reader import read_schema
from srgen.tables.divergences import read_entries, scopes_of
from srgen.tables.folders import BUILTIN_DIVERGENCES, table_files
from srgen.tables.loader import load_tables
from srgen.vocabulary import KIND_OWNERS
from srgen.yamltree import as_texts

WRONG_RESULTS = {"values", "shape", "dtype"}


def scopes_that_excuse(kinds):
    return [
        scope.values
        for file in table_files([BUILTIN_DIVERGENCES])
        for entry in read_entries(file)
        for scope in scopes_of(entry)
        if scope.values.keys() & {"ops", "programs"}
        if kinds.intersection(as_texts(scope.values["kinds"], "kinds"))
    ]


def test_an_entry_that_excuses_wrong_values_of_eager_has_a_cure_or_says_why_not():
    scopes = scopes_that_excuse({kind for kind in KIND_OWNERS if kind.endswith("_values")})
    assert len(scopes) > 100
    assert [one["id"].text for one in scopes if not one.keys() & {"cure", "unpredictable"}] == []


def test_an_entry_that_excuses_wrong_results_says_which_or_why_it_cannot():
    scopes = scopes_that_excuse(WRONG_RESULTS)
    assert len(scopes) > 10
    assert [one["id"].text for one in scopes if not one.keys() & {"gives", "unpredictable"}] == []
    assert [one["id"].text for one in scopes if "cure" not in one] == []


@pytest.mark.parametrize("runtime", ["xnnpack", "aoti"])  # between them they read every table
def test_the_entries_of_other_runtimes_name_real_ops_and_arguments(runtime):
    schema = read_schema(Sources((), (), (), strict=True).schema_files())
    plan = make_plan(schema, load_tables(runtime=runtime), Strictness.ALL_ROWS)
    assert runtime in {fault.runtime for fault in plan.divergences}


@pytest.fixture
def test(harness, planted):
    def run(ops, case, fault=None, *options, **environment):
        environment |= {"SRGEN_FAULT": fault} if fault else {}
        arguments = ("--ops", ops, "--case", case, "--load", planted, *options)
        return harness("test", *arguments, **environment)

    return run


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("op", "case", "cause", "fault"),
    [
        ("linear", "dtype=float16", "linear-rounds-twice", "gross_in_half"),
        ("argmin", "dtype=int64", "argmin-takes-last-tie", "gross_with_ties"),
        ("div.Tensor", "dtype.other=float64", "output-dtype-from", "gross_with_mixed_dtypes"),
        ("clamp.Tensor", "dtype.self=float16", "output-dtype-from", "gross_with_mixed_dtypes"),
        # Only the cured case shows these.
        ("stack", "layout=transposed,length=one", "stack-trusts-strides", "always"),
        ("narrow", "arg.dim=-1", "narrow-negative-dim", "always"),
        ("tanh", "dtype=int64", "output-dtype-from", "always"),
    ],
)
def test_a_gross_fault_behind_an_entry_is_caught(test, op, case, cause, fault):
    overload = op if "." in op else f"{op}.default"
    [known] = test(overload, case).op(op)["known"]
    assert known["divergence"].startswith(cause)
    done = test(overload, case, fault, SRGEN_FAULT_OPS="aten::" + op.partition(".")[0])
    assert (done.status, done.op(op)["known"]) == (1, [])
    assert done.failures(op)[case] in ("values", "dtype")


@pytest.mark.parametrize("cause", ["lazy-bits-ignored", "quantized-kernels-ignore-negation"])
def test_a_gross_fault_with_lazy_bits_is_caught_in_every_listed_op(test, cause):
    first = next(one for one in load_tables().divergences if one.id == cause)
    ops = [pattern.text for pattern in first.ops]
    names = {op.partition(".")[0] for op in ops}
    planted_in = " ".join(name if "::" in name else f"aten::{name}" for name in names)
    done = test(",".join(ops), "layout=neg", "gross_with_lazy_bits", SRGEN_FAULT_OPS=planted_in)
    outcomes = {op["op"]: op["status"] for op in done.report["ops"]}
    assert {op: status for op, status in outcomes.items() if status != "failed"} == {}


@pytest.mark.parametrize(
    ("op", "case", "cause"),
    [
        ("addmm.out", "same.mat1=self,same.out=self,shape=square", "out-may-be-an-input"),
        ("_stack", "case=count_changes,shape=2x2x2", "private-stack-of-no-tensors"),
        ("stack", "step.tensors=1:1:2,shape=1x1x1", "stack-trusts-strides"),
        ("_softmax.out", "step.out=1:1:2", "out-assumed-contiguous"),
        ("div.Tensor", "dtype.other=float64,layout.self=neg", "output-dtype-from-first-input"),
    ],
)
def test_a_cause_is_known_however_its_case_is_spelled(test, op, case, cause):
    done = test(op if "." in op else f"{op}.default", case)
    assert (done.status, done.op(op)["status"]) == (0, "known"), done.stdout
    assert cause in done.report["causes"]


def test_a_fault_that_one_draw_hides_is_not_said_to_be_gone(harness):
    done = harness("test", "--ops", "_rowwise_prune.default", "--seed", 1033)
    assert done.status == 0, done.stdout
    assert [one["case"] for one in done.op("_rowwise_prune")["known"]] == [
        "layout=transposed,seed=0"
    ]


@pytest.mark.parametrize(
    ("fault", "excused", "words"),
    [
        ("ones", "run [123]", "run 4 of 4"),
        ("ones", "out variants on", "managed outputs, run 1"),
        ("ones_in_place", "result", "argument self: was changed"),
    ],
)
def test_a_known_finding_does_not_end_its_case(test, write, fault, excused, words):
    scope = f"ops: sin.default, cases: base, kinds: values, message: '{excused}'"
    known = write("known.yaml", f"- {{id: a, cause: b, {scope}}}")
    [failure] = test("sin.default", "base", fault, "--known", known).op("sin")["failures"]
    assert words in failure["message"]


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ("trigger: strided_input, cure: contiguous", "known"),
        ("trigger: strided_input, gives: ones_like(self)", "known"),
        ("trigger: strided_input, gives: zeros_like(self)", "failed"),
        ("trigger: strided_input, cure: fresh_runtime", "failed"),
        ("trigger: lazy_bit, cure: contiguous", "failed"),
        ("trigger: 'stride(self, 0) == 1', cure: {self: contiguous(self)}", "known"),
        ("trigger: '(stride(self, 0) == 1) * (dim(self) > 0)', cure: contiguous", "known"),
        ("trigger: '(stride(self, 0) == 1) * (dim(self) < 0)', cure: contiguous", "failed"),
    ],
)
def test_a_users_entry_must_fit_in_trigger_symptom_and_cure(test, write, keys, status):
    known = write("known.yaml", f"- {{id: a, cause: b, ops: sin.default, kinds: values, {keys}}}")
    done = test("sin.default", "layout=transposed", "strided", "--known", known)
    assert done.op("sin")["status"] == status


@pytest.mark.parametrize(
    ("trigger", "failures"),
    [
        ("size(self, 0) > 0", []),
        ("size(self, 0) > 1000", ["the runtime died"]),
        # The runs that are left have the crash too, so it is another fault.
        ("size(self, 0) == 3", ["the runtime died"]),
    ],
)
def test_a_crash_is_known_only_in_the_runs_that_have_its_trigger(test, write, trigger, failures):
    keys = f"ops: sin.default, kinds: crash, trigger: '{trigger}'"
    known = write("known.yaml", f"- {{id: a, cause: b, {keys}}}")
    done = test("sin.default", "dtype=float64", "segfault", "--known", known)
    seen = [one["message"].partition(" of signal")[0] for one in done.op("sin")["failures"]]
    assert (done.status, seen) == (len(failures), failures)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("kinds: values, trigger: lazy_bits", "did you mean 'lazy_bit'"),
        ("kinds: values, trigger: lazy_bit(slef)", "has an argument slef"),
        ("kinds: values, cases: base, cure: {slef: self}", "has an argument slef"),
        ("kinds: values, cases: base, cure: sin(self)", "unknown cure"),
        ("kinds: values, cure: contiguous", "`cases`"),
        ("kinds: crash, cases: base, cure: contiguous", "cannot be checked for the kind crash"),
        ("kinds: [values, layout_values], gives: self", "kind layout_values, which has no right"),
        ("kinds: out_refusal, trigger: lazy_bit", "cannot be checked for the kind out_refusal"),
    ],
)
def test_a_bad_entry_names_its_line(srgen, write, keys, words):
    known = write("known.yaml", f"- {{id: a, cause: b, ops: sin.default, {keys}}}")
    done = srgen("explain", "sin", "--known", known)
    assert (done.status, "known.yaml:1" in done.stderr, words in done.stderr) == (2, True, True)
