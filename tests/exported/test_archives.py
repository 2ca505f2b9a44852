"""Opening a file of torch.export.save."""

import json
import pickle
from collections import namedtuple
from pathlib import Path
from zipfile import ZipFile

import pytest
import torch

from srgen.errors import SrgenError
from srgen.model.archive import write_safe_copy
from srgen.oplists.reader import read_op_list
from srgen.runtimes.models.loading import open_model

Pair = namedtuple("Pair", ["first", "second"])
torch.utils._pytree._register_namedtuple(Pair, serialized_type_name="tests.Pair")


class Net(torch.nn.Linear):
    def forward(self, x, pair):
        y = torch.cond(x.sum() > 0, torch.sin, torch.cos, (super().forward(x),))
        return Pair(y.view(x.shape[0] * 2, -1), torch.einsum("i,i->", *pair))


RUN = (torch.ones(3, 8), (torch.ones(2), torch.zeros(2)))


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    path = tmp_path_factory.mktemp("exported") / "net.pt2"
    dims = ({0: torch.export.Dim.AUTO}, Pair(None, None))
    torch.export.save(
        torch.export.export(Net(8, 4), (RUN[0], Pair(*RUN[1])), None, dynamic_shapes=dims), path
    )
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def saved(members, tmp_path):
    def save(**changed):
        with ZipFile(tmp_path / "net.pt2", "w") as archive:
            for name, content in (members | changed).items():
                archive.writestr(name, content)
        return tmp_path / "net.pt2"

    return save


def results_of(path):
    write_safe_copy(path, path.with_name("safe.pt2"))
    model = open_model(path.with_name("safe.pt2"), [RUN])
    return model.program().module()(*model.runs[0].arguments)


def test_its_ops_are_listed_with_their_overloads(saved):
    names = {op.name for op in read_op_list(saved()).ops}
    assert names >= {"linear", "sin", "cos", "gt.Scalar", "einsum"}


def test_classes_become_tuples(saved):
    first, second = results_of(saved())
    assert (first.shape, second.item()) == ((6, 2), 0)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_pickled_sample_inputs_are_not_opened(saved, tmp_path):
    torch.save((Trap(tmp_path / "sprung"),), tmp_path / "trap")
    path = saved(**{"net/data/sample_inputs/model.pt": (tmp_path / "trap").read_bytes()})
    assert len(results_of(path)) == 2
    assert not (tmp_path / "sprung").exists()


def test_a_pickled_constant_is_refused(saved, tmp_path):
    entry = {"path_name": "opaque_obj_0", "is_param": False, "use_pickle": True}
    changed = {
        "net/data/constants/model_constants_config.json": json.dumps({"config": {"c": entry}}),
        "net/data/constants/opaque_obj_0": pickle.dumps(Trap(tmp_path / "sprung")),
    }
    with pytest.raises(SrgenError, match="holds 'c' as a pickled object"):
        results_of(saved(**changed))
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"expr_str": "', '"expr_str": "open(1) or '),
        ('"expr_str": "', '"expr_str": "Abs(\'print(1)\') + '),
        ('"expr_str": "', '"expr_str": "Abs.__class__ + '),
        ('"target": "torch.ops.aten.sin.default"', '"target": "torch.os.system"'),
        ('"name": "x"', '"name": "x=print(1)"'),
        ('"parameter_name": "bias"', '"parameter_name": "a\\"+print(1)+\\""'),
    ],
)
def test_text_that_would_run_as_code_is_refused(saved, members, old, new):
    graph = members["net/models/model.json"].decode()
    assert old in graph
    with pytest.raises(SrgenError, match="may be taken for code"):
        results_of(saved(**{"net/models/model.json": graph.replace(old, new)}))


@pytest.mark.parametrize("graph", ["{", "[1]", '{"graph_module": 1}'])
def test_a_damaged_graph(saved, graph):
    with pytest.raises(SrgenError, match="its graph is damaged"):
        results_of(saved(**{"net/models/model.json": graph}))
