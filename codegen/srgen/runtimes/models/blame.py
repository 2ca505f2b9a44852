"""From a failing trial to its first wrong node, and to a small program that still fails."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from srgen.harness.results import NodePlace
from srgen.runtimes.models import graphs
from srgen.runtimes.models.retracing import Retracer, WrongNode, values_read_by
from srgen.runtimes.models.trials import Observation, Trial

_SIZES_OF_A_CUT = (1, 3, 10)
_FRAME = re.compile(r'File "(.*)", line (\d+), in .*(?:\n {4}(.*))?')
_TORCHS_OWN = re.compile(r"(^|/)torch/|^<")


def retraced(trial: Trial) -> list[Observation] | None:
    """None if the runtime cannot show each node's result. Raises WrongNode."""
    names = graphs.tensor_nodes(trial.new_program())
    shown = Trial(
        trial.subject, lambda: graphs.showing_every_tensor(trial.new_program()), trial.runs
    )
    runs = [*zip(trial.runs, shown.seen.runs, strict=False)]
    if shown.seen.problem or any(len(seen) != len(names) + len(run.tensors) for run, seen in runs):
        return None
    retracer = Retracer(trial.new_program())
    results = [retracer.observe(run, dict(zip(names, seen, strict=False))) for run, seen in runs]
    if retracer.slightly_wrong:
        raise WrongNode(retracer.slightly_wrong[0])
    return results


def earliest_failing_end(trial: Trial) -> str | None:
    """By halving: the first node after which the graph may be cut off, and still fails."""
    names = graphs.tensor_nodes(trial.new_program())
    found = bisect_left(names, True, key=lambda name: _ending_at(trial, name).fails)
    return names[found] if found < len(names) else None


def _ending_at(trial: Trial, name: str, alone: bool = False) -> Trial:
    return Trial(trial.subject, lambda: graphs.up_to(trial.new_program(), name, alone), trial.runs)


def small_failing_trial(trial: Trial, name: str) -> Trial | None:
    return next((one for one in _trials_around(trial, name) if one.fails), None)


def _trials_around(trial: Trial, name: str) -> Iterator[Trial]:
    """The smallest first. The last keeps the model's own inputs and dynamic sizes."""
    size = 0
    for count in _SIZES_OF_A_CUT:
        module = trial.new_program().module(check_guards=False)
        nodes = graphs.ancestors(graphs.node_named(module, name), count)
        if len(nodes) > size:
            size, values = len(nodes), values_read_by(nodes, module, trial.runs[-1])
            try:
                program, run = graphs.cut_out(nodes, values)
            except Exception:  # not every part of a graph can be exported by itself
                continue
            yield Trial(trial.subject, partial(deepcopy, program), [run])
    yield _ending_at(trial, name, alone=True)


def place_of(program: Any, name: str) -> NodePlace:
    node = graphs.node_named(program, name)
    node = node.args[0] if "getitem" in str(node.target) else node
    frames = _FRAME.findall(node.meta.get("stack_trace") or "")
    own = [one for one in frames if not _TORCHS_OWN.search(one[0])] or frames
    file, line, code = own[-1] if own else ("", "", "")
    modules = list(node.meta.get("nn_module_stack", {}).values())
    values = tree_leaves([one.meta.get("val") for one in node.all_input_nodes])
    return NodePlace(
        op_of(node),
        module=modules[-1][0] if modules else "",
        source=file and f"{file}:{line}",
        code=code.strip(),
        inputs=[_outline_of(one) for one in values if torch.is_tensor(one)],
    )


def op_of(node: Any) -> str:
    return str(node.target.name() if hasattr(node.target, "name") else node.target.__name__)


def _outline_of(tensor: Any) -> str:
    return f"{str(tensor.dtype).removeprefix('torch.')}[{', '.join(map(str, tensor.shape))}]"
