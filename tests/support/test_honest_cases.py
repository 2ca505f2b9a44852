"""A case passes only if what it names ran, and only eager's refusal is a rejection."""

import json
import os
import subprocess

import pytest

SCHEMA = """
- func: demo::fragile(Tensor x, str how) -> Tensor
- func: sin(Tensor self) -> Tensor
- func: sin.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)
- func: cos(Tensor self) -> Tensor
- func: tan(Tensor self) -> Tensor
- func: cat(Tensor[] tensors, int dim=0) -> Tensor
- func: mm(Tensor self, Tensor mat2) -> Tensor
- func: eye(SymInt n, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None,
    bool? pin_memory=None) -> Tensor
- func: demo::absent(Tensor x) -> Tensor
"""
ROWS = """
- ops: demo::fragile
  args:
    how: choice("fine", "crash", "hang", "overflow", "unreadable")
- ops: sin.out
  cases:
    integers:
      out: zeros(shape, dtype=int64)
    doubles:
      out: zeros(shape, dtype=float64)
- ops: cos
  cases:
    never:
      self: randn(n) + randn(m)
- ops: tan
  args:
    self: choice(randn(shape), randn(len(n)))
  nested:
    args:
      self: randn(n) + randn(m)
"""
KNOWN = """
- {id: fits, cause: x, ops: sin.default, cases: shape=empty_n, kinds: error, message: '> \\d'}
- {id: other, cause: x, ops: sin.default, cases: shape=empty_m, kinds: error, message: another}
- {id: blank, cause: x, ops: sin.default, cases: shape=empty_k, kinds: error, message: }
- {id: no-case, cause: x, ops: sin.default, cases: [""], kinds: error}
- {id: any, cause: x, ops: sin.default, cases: shape=empty_first, kinds: error}
"""


@pytest.fixture
def run(harness, write, planted, build_dir):
    tables = {"--native-yaml": SCHEMA, "--overrides": ROWS}
    options = [f"{flag}={write(flag[2:] + '.yaml', text)}" for flag, text in tables.items()]
    options += ["--load", planted, "--build-dir", f"{build_dir} custom"]
    return lambda *arguments, **environment: harness("test", *options, *arguments, **environment)


@pytest.fixture
def binary(run, build_dir):
    run("--ops", "*", "--case", "base")  # only the selected ops are built

    def call(*arguments, **environment):
        command = [f"{build_dir} custom/cmake/srgen_tests", *arguments]
        return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)

    return call


def ask(binary, tmp_path, requests, *flags):
    """One result for each pair of an op and a case, from one process."""
    lines = [json.dumps({"action": "test", "op": op, "case": case}) + "\n" for op, case in requests]
    (tmp_path / "in").write_text("".join(lines))
    binary(f"--requests={tmp_path}/in", f"--results={tmp_path}/out", "--every-case", *flags)
    return [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]


def test_a_term_must_fit_its_op_and_have_an_effect(binary, tmp_path):
    misfits = {
        ("cat", "dtype.tensors.9=int8"): "the positions in tensors are those below",
        ("sin", "dtype.self.0=int8"): "self is not a list",
        ("mm", "same.mat2=nothing"): "mat2 can be the same as self",
        ("cat", "layout.dim=stepped"): "dim is no tensor argument of cat, which has tensors",
        ("cat", "arg.dim=bogus"): "dim takes a value of type int",
        ("cat", "arg.dim=float32"): "dim takes a value of type int",
        ("sin", "dtype=int8,dtype=bool"): "an earlier term",
        ("sin", "shape@2=large"): "give sizes such as 40x12",
        ("sin", "broadcast.self=over_ragged"): "nested=contiguous",
        ("sin", "nested=holes,layout=stepped"): "for dense tensors only",
        ("sin", "case=none"): "names a case none",
    }
    idle = [
        ("eye", "values=nan"),
        ("sin", "dtype=int8,values=nan"),
        ("sin", "index=int32"),
        ("sin", "length=one"),
        ("sin", "graph=lists"),
        ("mm", "layout=channels_last"),
        ("mm", "shape=rank5"),
    ]
    results = ask(binary, tmp_path, [*misfits, *idle], "--case=base", "--no-known")
    words = [*misfits.values(), *["has no effect"] * len(idle)]
    for request, wanted, result in zip([*misfits, *idle], words, results, strict=True):
        assert (result["status"], result["bad_term"]) == ("skipped", request in misfits), request
        assert wanted in result["reason"]


def test_ops_that_cannot_take_the_case_are_skipped(run):
    done = run("--ops", "cat,mm", "--case", "layout.self=stepped")
    assert (done.status, done.op("mm")["status"], done.op("cat")["status"]) == (
        0,
        "passed",
        "skipped",
    )
    done = run("--ops", "cat,mm", "--case", "arg.dim=bogus")
    assert (done.status, done.report) == (2, None)


@pytest.mark.parametrize(
    ("term", "refusal"),
    [
        ("dtype.out=float64", None),
        ("same.out=self", None),
        ("dtype.out=int64", "can't be cast"),
        ("layout.out=expanded", "single memory location"),
    ],
)
def test_terms_reach_an_out_buffer(run, term, refusal):
    result = run("--ops", "sin.out", "--case", term).op("sin.out")
    assert result["status"] == ("skipped" if refusal else "passed")
    assert not refusal or refusal in result["reason"]


@pytest.mark.parametrize(
    ("op", "case", "kind", "words"),
    [
        ("cos", "case=never", "rejected_case", "must match the size"),
        ("sin.out", "case=integers", "rejected_case", "can't be cast"),
        ("tan", "arg.self=choice1", "bad_row", ""),
    ],
)
def test_a_rows_mistakes_fail(run, op, case, kind, words):
    done = run("--ops", op, "--combinations", 0)
    assert (done.status, done.failures(op)) == (1, {case: kind})
    assert words in done.op(op)["failures"][0]["message"]


def test_a_broken_nested_row_is_no_skip(run):
    done = run("--ops", "tan", "--layout", "nested")
    assert (done.status, done.op("tan")["status"]) == (1, "invalid")


@pytest.fixture
def fragile(run):
    def call(how, *options):
        done = run("--ops", "demo::fragile", "--case", f"dtype=float64,arg.how={how}", *options)
        result = done.op("demo::fragile")
        return result["status"], *result["failures"]

    return call


# The second run is the first that is large enough.
FATAL_INPUT = "x: float64[5, 7, 11] = "


@pytest.mark.parametrize(
    ("how", "status", "kind"),
    [("crash", "crashed", "eager_crash"), ("overflow", "failed", "eager_overflow")],
)
def test_eagers_own_faults_fail_with_their_inputs(fragile, how, status, kind):
    ended, *failures = fragile(how)
    assert (ended, [one["kind"] for one in failures]) == (status, [kind])
    assert failures[0]["inputs"][0].startswith(FATAL_INPUT)


def test_eagers_own_hang_fails_with_its_inputs(fragile, with_time_enough):
    def check(seconds):
        ended, *failures = fragile("hang", "--timeout", seconds)
        assert (ended, [one["kind"] for one in failures]) == ("timeout", ["eager_timeout"])
        assert "".join(failures[0]["inputs"]).startswith(FATAL_INPUT)

    with_time_enough(check)


def test_an_error_of_our_own_is_no_rejection(fragile):
    ended, *failures = fragile("unreadable")
    assert (ended, [one["kind"] for one in failures]) == ("failed", ["internal"])


def test_a_known_error_must_have_its_message(run, write):
    options = ("--ops", "sin.default", "--combinations", 0, "--known", write("known.yaml", KNOWN))
    done = run(*options, SRGEN_FAULT="throws_when_empty")
    known = {
        one["case"]: one["divergence"] for one in done.op("sin")["known"] if one["kind"] == "error"
    }
    assert known == {"shape=empty_n": "fits", "shape=empty_first": "any"}
    assert "known.yaml:3: a blank `message` matches nothing" in done.stderr
    assert "known.yaml:4: a blank case pattern matches nothing" in done.stderr


def test_a_case_that_an_entry_excepts_is_a_new_failure(harness, write, planted):
    entry = "id: mine, cause: x, ops: sin.default, kinds: values, cases: '*', except: 'dtype=*64'"
    known = write("known.yaml", f"- {{{entry}}}")
    options = ("--ops", "sin.default", "--load", planted, "--known", known)
    done = harness("test", *options, SRGEN_FAULT="float64")
    assert done.failures("sin")["dtype=float64"] == "values"
    done = harness("test", *options, "--case=dtype=float64,shape=large", SRGEN_FAULT="float64")
    assert done.op("sin")["status"] == "known"


def test_the_results_say_why_cases_were_rejected(run):
    done = run("--ops", "mm,sin.out", "--combinations", 0)
    for op in done.report["ops"]:
        assert sum(group["count"] for group in op["rejections"]) == op["cases"]["rejected"]
    largest = done.report["rejections"][0]
    assert "same dtype, but got: DTYPE != DTYPE" in largest["reason"]
    assert largest["count"] == done.op("mm")["rejections"][0]["count"] > 4


def test_a_binary_that_compares_nothing_fails(binary, tmp_path):
    assert binary("--gtest_filter=nothing").returncode == 1
    assert binary("--gtest_filter=mm.*", "--case=arg.dim=0").returncode == 2
    assert binary("--gtest_list_tests").returncode == 0
    shard = {"GTEST_TOTAL_SHARDS": "8", "GTEST_SHARD_INDEX": "7"}
    for ops, status in (("demo::absent\nmm\n", 0), ("demo::absent\n", 1)):
        (tmp_path / "ops").write_text(ops)
        assert binary(f"--ops-file={tmp_path}/ops", **shard).returncode == status
