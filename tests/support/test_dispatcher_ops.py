"""Ops that no YAML has, and a row's `reference`."""

import json
import shlex
import shutil

import pytest

from srgen.driver.dispatcher import Dispatcher
from srgen.driver.linked_ops import Wanted
from srgen.driver.planning import plan_for, select_ops
from srgen.driver.sources import Sources
from srgen.errors import SrgenError
from srgen.testing import WorkerError, open_worker

WRONG_ROWS = """
- ops: [wrong::ignores_strides, wrong::slightly, wrong::leaves_unset, wrong::refuses_gaps]
  reference: x * 2
- ops: [wrong::twice]
  reference: -sqrt(x * x) * sign(x)
"""


@pytest.fixture(scope="module")
def dispatcher(planted):
    return Dispatcher([planted], quiet=True, is_at_hand=True)


@pytest.fixture
def plan(dispatcher, write):
    def plan_with(*patterns, rows="", known=""):
        sources = Sources((), [write("rows.yaml", rows)], [write("known.yaml", known)], strict=True)
        return plan_for(sources, Wanted(patterns), dispatcher)

    return plan_with


def test_only_a_reference_catches_an_op_that_agrees_with_itself(harness, planted, write):
    options = ("--load", planted, "--combinations", 0)
    alone = harness("test", *options, "--ops", "wrong::ignores_strides,wrong::slightly")
    assert alone.failures("wrong::ignores_strides")["layout=transposed"] == "layout_values"
    assert alone.op("wrong::slightly")["status"] == "passed"  # within the slack of float16
    assert alone.op("wrong::slightly")["only_compared_with_itself"]
    assert "only compared with itself" in alone.stdout

    done = harness("test", *options, "--ops", "wrong::*", "--overrides", write("r", WRONG_ROWS))
    assert done.status == 1
    assert done.op("wrong::slightly")["reference"] == "x * 2"
    assert not done.op("wrong::slightly")["only_compared_with_itself"]
    halves = ("dtype=float16", "dtype=float16,shape=large", "dtype=float16,values=extreme")
    assert done.failures("wrong::slightly") == dict.fromkeys(halves, "reference_values")
    unset = done.failures("wrong::leaves_unset")
    assert unset.pop("dtype=float64") == "reference_values"
    assert set(unset.values()) == {"precision_values"}  # that witness also computes in float64
    layouts = done.failures("wrong::ignores_strides")
    assert layouts["layout=transposed"] == "reference_values"
    assert all(case.startswith("layout=") for case in layouts)
    refusals = done.failures("wrong::refuses_gaps")
    assert refusals["layout=stepped"] == "reference_accepts"
    assert all(case.startswith("layout=") for case in refusals)
    assert done.failures("wrong::twice")["dtype=complex64"] == "reference_refused"
    assert done.failures("wrong::twice")["dtype=int64"] == "reference_dtype"
    assert done.failures("wrong::twice.out")["base"] == "out_values"
    assert done.op("wrong::cuda_only")["reason"] == "no CPU kernel: it dispatches only to CUDA"
    assert "has no CPU kernel nor any other" in done.op("wrong::no_kernel")["reason"]
    assert "declare that as `Tensor(a!)`" in done.stderr

    failure = done.op("wrong::slightly")["failures"][0]
    again = harness("test", *shlex.split(failure["rerun"])[2:])
    assert again.failures("wrong::slightly") == {"dtype=float16": "reference_values"}
    assert "Building" not in again.stderr


def test_rounding_is_no_fault(harness, planted, write):
    rows = write("rows.yaml", "- {ops: mine::fused, reference: x * y + z}")
    options = ("--load", planted, "--overrides", rows, "--ops", "mine::fused")
    done = harness("test", *options, "--case", "dtype=bfloat16,shape=large")
    assert done.op("mine::fused")["cases"]["passed"] == 1
    assert list(done.op("mine::fused")["allowances"]) == ["dtype=bfloat16,shape=large"]


def test_an_in_place_op_may_refuse_a_result_that_its_tensor_cannot_hold(harness, planted, write):
    rows = write("rows.yaml", "- {ops: mine::scale, reference: x * by}")
    options = ("--load", planted, "--overrides", rows, "--ops", "mine::scale_")
    done = harness("test", *options, "--case", "dtype=int64")
    assert done.op("mine::scale_")["cases"]["rejected"] == 1


@pytest.mark.sweep
def test_the_quantized_ops_have_rows(harness, srgen, build_dir, tmp_path):
    options = ("--ops", "quantized::*", "--strict", "--build-dir", build_dir)
    assert srgen("list", *options, "--json", "list.json").status == 0
    listed = json.loads((tmp_path / "list.json").read_text())["ops"]
    assert all(op["kernel"] or (op["skipped"] and op["reason"]) for op in listed)
    assert sum(op["skipped"] for op in listed) < 10
    with_kernels = [op["op"] + ".default" for op in listed if op["kernel"] == "out"]
    assert len(with_kernels) == 7
    others = "quantized::relu6,quantized::linear_prepack,quantized::linear_unpack"
    done = harness("test", "--ops", ",".join([*with_kernels, others]))
    assert done.status == 0, done.stdout
    assert not done.op("quantized::linear")["only_compared_with_itself"]
    assert done.op("quantized::linear_prepack")["cases"]["passed"] > 10


def test_list_shows_ops_and_programs(srgen, build_dir, tmp_path, write):
    rows = """
    - {ops: sin.out, skip: not today}
    - {program: mine, args: {x: randn(n)}, source: "def forward(x): return x.sin()"}
    """
    selection = ("--ops", "sin,t.default", "--programs", "mine", "--overrides", write("r", rows))
    done = srgen("list", *selection, "--build-dir", build_dir, "--json", "list.json")
    assert [line.split(maxsplit=1) for line in done.stdout.splitlines()[:-1]] == [
        ["sin", "out"],
        ["sin.out", "skipped: not today"],
        ["sin_", "fallback"],
        ["t", "native"],
        ["program:mine", "out"],
    ]
    listed = json.loads((tmp_path / "list.json").read_text())
    assert listed["programs"] == [
        {"program": "mine", "kernel": "out", "skipped": False, "reason": None}
    ]
    assert listed["ops"][1]["reason"] == "not today"


def test_an_aten_op_beyond_the_yaml_reruns_by_its_namespace(harness, write):
    native = write("native.yaml", "- func: cos(Tensor self) -> Tensor")
    done = harness("test", "--native-yaml", native, "--ops", "aten::sin.default", "--case", "base")
    assert done.op("sin")["kernel"] == "out"
    assert done.op("sin")["rerun"].startswith("srgen test --ops aten::sin.default ")


def test_a_worker_takes_any_op(planted, build_dir):
    with open_worker(load=[planted], build_dir=build_dir) as worker:
        assert worker.check("wrong::twice.out", "base").kind == "out_values"
        assert worker.check("cos", "base").outcome == "passed"
        with pytest.raises(WorkerError, match="did you mean 'wrong::twice'"):
            worker.check("wrong::twise", "base")


def test_forms_are_paired_and_the_yaml_comes_first(plan):
    made = plan(
        "mine::scale", "aten::clone.out", rows="- {ops: mine::scale.default, args: {by: 3}}"
    )
    assert made.ops["mine::scale.out"].functional == "mine::scale"
    assert made.ops["mine::scale_"].arguments["by"].value.text == "3"
    assert made.ops["clone.out"].functional == "clone"
    assert select_ops(made.schema, ["clone"]) == ["clone"]
    assert "mine::gram" not in select_ops(made.schema, ["*gram"])


def test_a_derived_form_takes_the_rows_of_the_op_that_it_calls(plan):
    rows = "- {ops: bernoulli_.Tensor, args: {p: rand(n)}}\n- {ops: clone.default, skip: why}"
    made = plan("bernoulli.Tensor_out", "clone.out", rows=rows)
    assert made.ops["bernoulli.Tensor_out"].arguments["p"].value.text == "rand(n)"
    assert made.ops["clone.out"].reason == "why"


def test_rows_alone_select_nothing(plan):
    known = "- {id: a, cause: b, ops: mine::scale, cases: base, kinds: values}"
    made = plan(rows="- {ops: mine::gram, reference: x}", known=known)
    assert made.ops.keys() == plan().ops.keys()


@pytest.mark.parametrize(
    ("pattern", "rows", "words"),
    [
        ("mine::z*", "", r"no op matches 'mine::z\*'$"),
        ("mien::*", "", r"libraries declare demo::\*, lax::\*, mine::\*, wrong::\*"),
        ("mine::scael", "", "did you mean 'mine::scale'"),
        ("halves", "", "did you mean 'mine::halves'"),
        ("mine.halves", "", r"did you mean 'mine::halves'\?"),
        ("mine", "", r"did you mean 'mine::\*'\?"),
        ("torch.ops.mine.scael", "", "did you mean 'mine::scale'"),
        ("cos", "- {ops: mine::scael}", "rows.yaml:1: .*did you mean 'mine::scale'"),
        ("cos", "- {ops: mine::scale, args: {bye: 1}}", "rows.yaml:1: .*did you mean 'by'"),
        ("cos", "- {ops: cos, reference: mine::scael(self)}", "function .* mean 'mine::scale'"),
        ("cos", "- {ops: cos, reference: cos(slef)}", "rows.yaml:1: .*did you mean 'self'"),
        ("cos", "- {ops: cos, reference: choice(self)}", "cannot be a choice"),
    ],
)
def test_a_mistake_is_named(plan, pattern, rows, words):
    with pytest.raises(SrgenError, match=words):
        plan(pattern, rows=rows)


def test_a_row_for_a_namespace_that_is_not_loaded_is_refused(write):
    def plan_with(row):
        sources = Sources((), [write("rows.yaml", row)], [], strict=False)
        return plan_for(sources, Wanted(["sin"]), Dispatcher(quiet=True, is_at_hand=True))

    with pytest.raises(SrgenError, match=r"rows.yaml:1: .* torch has no 'atne' ops"):
        plan_with("- {ops: atne::sin}")
    assert "sin" in plan_with("- {ops: mine::scale, if_present: true}").ops


def test_a_library_that_cannot_load_is_named(planted, write, tmp_path):
    twin = shutil.copy(planted, tmp_path / "twin.so")
    with pytest.raises(SrgenError, match=r"^cannot load .*twin.so: Only a single TORCH_LIBRARY"):
        Dispatcher([planted, twin], quiet=True).explain_miss("mine::*")
    with pytest.raises(SrgenError, match=r"^cannot load .*text.so: "):
        Dispatcher([write("text.so", "text")], quiet=True).explain_miss("mine::*")


def test_generating_from_a_yaml_builds_nothing(srgen, write, tmp_path):
    rows = write("rows.yaml", "- {ops: [mine::scale, clone.out], reference: mine::other(x)}")
    options = ("--ops", "aten::cos", "--overrides", rows, "--strict", "--load", "not-built-yet.so")
    done = srgen("generate", *options, SRGEN_CACHE_DIR=str(tmp_path / "cache"), CXX="false")
    assert (done.status, done.stderr) == (0, "")
    assert not list(tmp_path.glob("cache/support-*"))
