"""`srgen model` on saved files."""

import json
import re
import shlex
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

import pytest
import torch
from torch import nn

from srgen.errors import SrgenError
from srgen.model.inputs import load_inputs, write_inputs
from srgen.oplists.saved_model import is_exported
from srgen.report.page.findings import group_findings
from srgen.report.stored.reader import read_results

pytestmark = pytest.mark.filterwarnings("ignore:.*torch.jit.*:DeprecationWarning")
X = torch.ones(2, 8)


class Small(nn.Linear):
    def forward(self, x):
        return torch.sin(x @ self.weight).flip(0)


@pytest.fixture
def files(tmp_path):
    torch.manual_seed(0)
    torch.jit.script(Small(8, 8)).save(tmp_path / "my model.pt")
    torch.save([(torch.randn(rows, 8),) for rows in (2, 5, 2)], tmp_path / "inputs.pt")
    return "my model.pt", "--inputs", "inputs.pt"


def test_a_failure_is_kept_as_a_row_and_a_script(harness, files, planted):
    done = harness("model", *files, "--load", planted, SRGEN_FAULT="always")
    (entry,) = done.report["programs"]
    (failure,) = entry["failures"]
    assert (done.status, entry["program"], entry["cases"]["failed"]) == (1, "my model.pt", 1)
    assert entry["nodes"] == {"out": 2, "native": 0, "fallback": 1}
    assert entry["fallback_ops"] == {"aten::flip": 1}
    node = failure["node"]
    assert (node["op"], node["inputs"]) == ("aten::sin", ["float32[2, 8]"])
    assert node["source"].startswith(__file__) and node["source"] in failure["message"]
    assert failure["cutout"]["note"].endswith("fails too")
    assert "torch.sin(" in failure["cutout"]["row"] and "matmul" not in failure["cutout"]["row"]
    assert shlex.split(failure["rerun"])[:7] == ["srgen", "model", *files, "--case", "base"]


class Halving(nn.Module):
    def forward(self, counts):
        return (counts / 2).neg()


def test_a_known_fault_fails_in_every_report_and_says_what_avoids_it(harness, tmp_path):
    torch.jit.script(Halving()).save(tmp_path / "model.pt")
    torch.save([(torch.arange(4),)], tmp_path / "inputs.pt")
    command = ("model", "model.pt", "--inputs", "inputs.pt")
    cause = "output-dtype-from-first-input"
    done = harness(*command, "--junit", "junit.xml")
    [entry] = done.report["programs"]
    [failure] = entry["failures"]
    assert (done.status, entry["status"], entry["known"]) == (1, "failed", [])
    assert (failure["causes"], failure["right_with"]) == ([cause], ["enable_out_variant=false"])
    assert cause in ElementTree.parse(tmp_path / "junit.xml").find(".//failure").text
    [run] = read_results(tmp_path / "report.json")
    assert [one.is_known for one in group_findings([run])] == [False]

    assert harness(*command, "--case", "mode=no_out_variants").status == 0
    accepted = harness(*command, "--accept", cause)
    assert (accepted.status, accepted.report["programs"][0]["status"]) == (0, "known")
    assert f"ACCEPTED program:model.pt base: {cause}" in accepted.stdout
    misspelt = harness(*command, "--accept", cause[:-1])
    assert (misspelt.status, f"did you mean '{cause}'" in misspelt.stderr) == (2, True)


def test_times_and_their_gate(harness, files, tmp_path):
    quickly = ("--bench", "--repetitions", 3, "--min-time", 0.001)
    done = harness("model", *files, *quickly)
    timed = {tuple(one["run_name"].split("/")[1:3]) for one in done.report["benchmarks"]}
    assert done.status == 0
    assert timed == {
        (case, executor)
        for case in ("case=run_1", "case=run_2")
        for executor in ("static_runtime", "interpreter", "frozen_interpreter")
    }
    costliest = done.report["context"]["srgen_costliest_ops"]["case=run_1"]
    assert costliest.keys() == {"aten::matmul", "aten::sin", "aten::flip"}
    for name, file in (("model", files[0]), ("inputs", files[-1])):
        digest = sha256((tmp_path / file).read_bytes()).hexdigest()
        assert done.report["context"][f"srgen_{name}_digest"] == digest

    for entry in done.report["benchmarks"]:
        entry["real_time"] = entry["cpu_time"] = 1e-6
    (tmp_path / "old.json").write_text(json.dumps(done.report))
    slower = harness("model", *files, *quickly, "--baseline", "old.json", "--case", "case=run_1")
    assert slower.status == 1 and "SLOWER program:my model.pt case=run_1" in slower.stdout


def test_inputs_that_do_not_fit_exit_with_2(harness, files, tmp_path):
    torch.save([(X,), (3,)], tmp_path / "inputs.pt")
    done = harness("model", *files)
    assert done.status == 2
    assert "run 2 do not fit forward(x: Tensor): x must be Tensor, but is int" in done.stderr


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: torch.save(Small(8, 8).state_dict(), path), "state dict.*torch.jit.save"),
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "cut-off.*save it again"),
        (lambda path: path.write_text("ONNX"), "not a TorchScript archive.*torch.jit.save"),
    ],
)
def test_a_file_that_is_not_torchscript(files, tmp_path, spoil, cause):
    spoil(tmp_path / files[0])
    with pytest.raises(SrgenError, match=cause):
        is_exported(tmp_path / files[0])


def test_loading_inputs_runs_no_pickled_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    torch.save([(Trap(),)], tmp_path / "inputs.pt")
    with pytest.raises(SrgenError, match="runs no pickled code"):
        load_inputs(tmp_path / "inputs.pt")
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(("saved", "counts"), [(X, [1]), ((X, 2), [2]), ([X, (X, X)], [1, 2])])
def test_what_people_save_for_a_list_of_tuples(tmp_path, saved, counts):
    torch.save(saved, tmp_path / "inputs.pt")
    assert [len(run) for run in load_inputs(tmp_path / "inputs.pt")] == counts


@pytest.mark.parametrize(
    ("saved", "cause"),
    [([], "an empty list"), ({"x": X}, "of type dict"), ([[X, X]], "run 1 is of type list")],
)
def test_ambiguous_inputs_say_what_is_wanted(tmp_path, saved, cause):
    torch.save(saved, tmp_path / "inputs.pt")
    with pytest.raises(SrgenError, match=f"{re.escape(cause)}.*one tuple of arguments for each"):
        load_inputs(tmp_path / "inputs.pt")


def test_swapped_and_cut_off_inputs(files, tmp_path):
    with pytest.raises(SrgenError, match="is a TorchScript model"):
        load_inputs(tmp_path / files[0])
    (tmp_path / "cut.pt").write_bytes((tmp_path / "inputs.pt").read_bytes()[:300])
    with pytest.raises(SrgenError, match="is cut off"):
        load_inputs(tmp_path / "cut.pt")


def test_an_absent_tensor_fits_any_dtype(tmp_path):
    runs = [(X, None), (X, X.long()), (X, X), (X, None)]
    cases = write_inputs(runs, tmp_path / "inputs.pt")
    assert cases.checked == {"base": [0, 1, 3], "case=dtypes_of_run_3": [2]}
