"""Holds each node to eager on the inputs that the runtime really gave it."""

import copy
from collections.abc import Mapping
from functools import cache
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from srgen.runtimes.models.judging import call_in_float64, is_nearly_right, worst_difference
from srgen.runtimes.models.loading import Run
from srgen.runtimes.models.trials import Observation


class WrongNode(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


class Retracer(torch.fx.Interpreter):  # type: ignore[misc]
    """Runs the graph in eager, and takes over each recorded result that is right."""

    def __init__(self, program: Any) -> None:
        # A node that picks one of several results needs the inputs of the node that made them.
        super().__init__(program.module(check_guards=False), garbage_collect_values=False)
        self.extra_traceback = False
        self.slightly_wrong: list[str] = []  # to blame only if no later node is plainly wrong
        self._recorded: Mapping[str, Any] = {}

    def observe(self, run: Run, recorded: Mapping[str, Any]) -> Observation:
        """Raises WrongNode."""
        self._recorded, given = recorded, run.replica()
        with torch.no_grad():
            results = self.run(*tree_leaves(tuple(given)), enable_io_processing=False)
        return [*tree_leaves(results), *given.tensors]

    def run_node(self, node: Any) -> Any:
        if node.name not in self._recorded:
            return super().run_node(node)
        recorded = self._recorded[node.name]
        is_picked = "getitem" in str(node.target)
        source = node.args[0] if is_picked else node
        in_float64 = self._precise_call(source)
        precise = cache(lambda: [in_float64()[node.args[1]] if is_picked else in_float64()])
        expected = super().run_node(node)
        found = worst_difference([recorded], [expected], precise)
        if found and found[1].is_a_failure:
            if found[1].kind != "values" or not is_nearly_right(recorded, precise()[0]):
                raise WrongNode(node.name)
            self.slightly_wrong.append(node.name)
        if not recorded.equal(expected) and 0 not in expected.stride():
            # What eager did not round stays exact, so that a tie stays one.
            expected.copy_(torch.where(expected == precise()[0], expected, recorded))
        return expected

    def _precise_call(self, node: Any) -> Any:
        arguments = self.fetch_args_kwargs_from_env(node)
        if node.is_impure():
            arguments = copy.deepcopy(arguments)
        return lambda: call_in_float64(node.target, *arguments)


class _Keeper(torch.fx.Interpreter):  # type: ignore[misc]
    def __init__(self, module: Any, readers: list[Any]) -> None:
        super().__init__(module)
        self._readers = readers
        self.kept: dict[str, Any] = {}

    def run_node(self, node: Any) -> Any:
        for source in node.all_input_nodes if node in self._readers else ():
            value = self.env[source]
            self.kept.setdefault(source.name, value.clone() if torch.is_tensor(value) else value)
        return super().run_node(node)


def values_read_by(nodes: list[Any], module: Any, run: Run) -> dict[str, Any]:
    """What eager hands these nodes, as it was when they first read it."""
    keeper = _Keeper(module, nodes)
    with torch.no_grad():
        keeper.run(*tree_leaves(tuple(run.replica())), enable_io_processing=False)
    return keeper.kept
