"""`srgen model` and `check_model` on exported programs."""

import subprocess
import sys

import pytest
import torch

from srgen.testing import WorkerError, check_model


class Head(torch.nn.Module):
    def forward(self, x, scale):
        return (x * scale).sin()


class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear, self.head = torch.nn.Linear(8, 4), Head()

    def forward(self, x, *, scale):
        hidden = self.head(self.linear(x).relu_(), scale)
        return {"pairs": hidden.view(x.shape[0] * 2, 2) + 1, "largest": hidden.max(dim=1).values}


def exported(function, *arguments):
    module = type("Function", (torch.nn.Module,), {"forward": lambda _, *given: function(*given)})
    return torch.export.export(module(), arguments)


@pytest.fixture(scope="module")
def net():
    torch.manual_seed(0)
    runs = [((torch.randn(rows, 8),), {"scale": torch.randn(4)}) for rows in (3, 5, 2)]
    dims = {"x": {0: torch.export.Dim("rows", max=16)}, "scale": None}
    return torch.export.export(Net(), *runs[0], dynamic_shapes=dims), runs


@pytest.fixture
def files(net, tmp_path):
    torch.export.save(net[0], tmp_path / "net.pt2")
    torch.save(net[1], tmp_path / "inputs.pt")
    return "net.pt2", "--inputs", "inputs.pt"


@pytest.fixture
def check(build_dir, own):
    def run(program, runs, runtime, **options):
        return check_model(program, runs, runtime=own(runtime), build_dir=build_dir, **options)

    return run


def test_a_wrong_node_is_named_and_cut_out(harness, files, own, build_dir):
    done = harness("model", *files, "--runtime", own("wrong_sin"))
    assert done.status == 1
    [failure] = done.report["programs"][0]["failures"]
    assert (failure["node"]["op"], failure["node"]["module"]) == ("aten::sin", "head")
    assert failure["node"]["source"].startswith(__file__)
    assert failure["node"]["code"] == "return (x * scale).sin()"
    assert failure["cutout"]["source"].count("torch.ops") == 1
    assert "fails too" in done.stdout


def test_one_table_has_eager_and_each_runtime(harness, files, srgen):
    runtimes = ("static", "xnnpack", "decomposed")
    done = harness("model", *files, "--bench", *(f"--runtime={one}" for one in runtimes))
    assert done.status == 0, done.stdout + done.stderr
    assert "has been traced" in done.stderr
    assert "delegated" in done.stdout
    timed = {tuple(one["run_name"].split("/")[1:]) for one in done.report["benchmarks"]}
    cases = [f"case=run_{run},on={runtime}" for run in (1, 2, 3) for runtime in runtimes]
    assert timed == {(case, executor) for case in cases for executor in ("exported", "eager")}
    assert srgen("report", "report.json", "--html", "page.html").status == 0


@pytest.mark.sweep
@pytest.mark.parametrize("runtime", ["aoti", "pte"])
def test_a_model_passes_on_a_compiler(harness, files, runtime):
    done = harness("model", *files, "--runtime", runtime)
    assert done.status == 0, done.stdout + done.stderr
    assert sum(done.report["programs"][0]["nodes"].values()) == 7


def test_a_runtime_that_fails_is_not_timed(harness, files, own):
    runtimes = [f"--runtime={own(one)}" for one in ("sound", "declining")]
    done = harness("model", *files, "--bench", "--case", "case=run_1", *runtimes)
    assert "not timed" in done.stdout
    assert {one["label"] for one in done.report["benchmarks"]} == {"planted_runtimes.py:sound"}


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("runtime", "words"),
    [
        ("wrong_when_fused", r"(?s)\[values\].*first wrong node is aten::sin.*aten.mul.*aten.sin"),
        ("dying_in_sin", r"(?s)\[crash\].*first wrong node is aten::sin"),
        ("declining", "no models today"),
    ],
)
def test_a_fault_that_no_recording_shows(check, net, runtime, words):
    with pytest.raises(AssertionError, match=words):
        check(*net, runtime)


def near_tie(x):
    return (x.sin() >= x.double().sin().float()) + x.cos()


def test_a_near_tie_is_excused_and_hides_no_fault(check):
    x = torch.linspace(0.1, 1, 20)
    result = check(exported(near_tie, x), [x], "one_ulp_low")
    assert "each node is right" in result.allowances["base"]
    with pytest.raises(AssertionError, match="first wrong node is aten::cos"):
        check(exported(near_tie, x), [x], "one_ulp_low_and_wrong_cos")


@pytest.mark.sweep
def test_long_sums_in_another_order_pass_and_hide_no_wrong_element(check):
    torch.manual_seed(0)
    run = (torch.randn(300, 600) * torch.rand(300, 1) ** 8, torch.randn(600, 300))
    program = exported(lambda a, b: (a.mm(b) - 3).relu(), *run)
    run[0][0] = run[1][:, 0] / 100  # so that relu lets the faulty element through
    assert "own error" in check(program, [run], "summing_in_turn").allowances["base"]
    with pytest.raises(AssertionError, match="first wrong node is aten::mm"):
        check(program, [run], "summing_in_turn_with_one_fault")


@pytest.mark.sweep
def test_an_exact_tie_is_not_excused(check):
    x = torch.linspace(0.1, 1, 20)
    with pytest.raises(AssertionError, match="values"):
        check(exported(lambda x: x.abs() >= x, x), [x], "inexact_copies")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("function", "words"),
    [(lambda x: x * torch.nan, "all NaN"), (lambda x: x + torch.rand(4), "random numbers")],
)
def test_a_model_that_cannot_be_compared_does_not_pass(check, function, words):
    with pytest.raises(AssertionError, match=words):
        check(exported(function, torch.ones(4)), [torch.ones(4)], "sound")


@pytest.mark.sweep
def test_keywords_may_be_given_in_any_usual_way(check, net):
    (x,), keywords = net[1][0]
    runs = [((x,), keywords), (x, keywords), (x, keywords["scale"]), {"x": x, **keywords}]
    assert check(net[0], runs, "sound").counts["passed"] == 1


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("run", "words"),
    [
        ((torch.ones(3, 8),), r"run 1 does not fit the program: it takes \(x, scale\)"),
        ((torch.ones(3, 8).double(), torch.ones(4)), "`x` is torch.float64"),
        ((torch.ones(17, 8), torch.ones(4)), "eager refuses run 1"),
    ],
)
def test_inputs_that_do_not_fit(check, net, run, words):
    with pytest.raises(WorkerError, match=words):
        check(net[0], [run], "sound")


@pytest.mark.sweep
def test_a_model_may_use_ops_written_in_python(harness, python_ops, tmp_path):
    script = f"""
import runpy, torch
sound = runpy.run_path({str(python_ops)!r})["sound"]
module = type("M", (torch.nn.Module,), {{"forward": lambda _, x: sound(x).sin()}})()
torch.export.save(torch.export.export(module, (torch.randn(3),)), "net.pt2")
torch.save([torch.randn(3)], "inputs.pt")"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    files = "net.pt2", "--inputs", "inputs.pt"
    for runtime in ("static", "decomposed"):
        done = harness("model", *files, "--load", python_ops, "--runtime", runtime)
        assert done.status == 0, done.stdout + done.stderr
    done = harness("model", *files)
    assert (done.status, "--load" in done.stderr) == (2, True), done.stderr


def test_the_runtime_must_suit_the_file(harness, files, tmp_path):
    def complaint(*arguments):
        done = harness("model", *arguments)
        assert done.status == 2
        return done.stderr

    assert "only with --bench" in complaint(*files, "--runtime=aoti", "--runtime=pte")
    assert "a model runs on pte" in complaint(*files, "--runtime=executorch")
