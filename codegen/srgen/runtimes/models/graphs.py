"""Programs that are made from a model's, to learn where it goes wrong."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch.export.graph_signature import OutputKind, OutputSpec, TensorArgument
from torch.utils._pytree import tree_structure

from srgen.runtimes.models.loading import Run


def tensor_nodes(program: Any) -> list[str]:
    nodes = (one for one in program.graph.nodes if one.op == "call_function")
    return [one.name for one in nodes if torch.is_tensor(one.meta.get("val"))]


def node_named(program: Any, name: str) -> Any:
    return next(one for one in program.graph.nodes if one.name == name)


def showing_every_tensor(program: Any) -> Any:
    """Each is copied as soon as it is made, as a later node may write to it."""
    names, copies = set(tensor_nodes(program)), []
    for node in [one for one in program.graph.nodes if one.name in names]:
        with program.graph.inserting_after(node):
            copies.append(program.graph.call_function(torch.ops.aten.clone.default, (node,)))
        copies[-1].meta = node.meta | {"val": node.meta["val"].clone()}
    return _with_results(program, copies)


def up_to(program: Any, name: str, alone: bool = False) -> Any:
    """It gives the tensors that the later nodes would read, or that node's alone."""
    nodes = list(program.graph.nodes)
    end = nodes.index(node_named(program, name)) + 1
    later, tensors = nodes[end:], set(tensor_nodes(program))
    live = [one for one in nodes[: end - 1] if one.name in tensors and one.users.keys() & later]
    _with_results(program, [*([] if alone else live), nodes[end - 1]], dropped=later)
    for node in reversed(later[:-1]):
        program.graph.erase_node(node)
    program.graph.eliminate_dead_code()
    program.graph_module.recompile()
    return program


def _with_results(program: Any, results: Sequence[Any], dropped: Sequence[Any] = ()) -> Any:
    """The outputs that update buffers and inputs stay."""
    output, specs = program.graph.output_node(), program.graph_signature.output_specs
    updates = [
        (spec, node)
        for spec, node in zip(specs, output.args[0], strict=True)
        if spec.kind != OutputKind.USER_OUTPUT and node not in dropped
    ]
    output.args = ((*(node for _, node in updates), *results),)
    output.meta.pop("val", None)
    specs[:] = [spec for spec, _ in updates]
    specs += [OutputSpec(OutputKind.USER_OUTPUT, TensorArgument(one.name), None) for one in results]
    program.module_call_graph[0].signature.out_spec = tree_structure((0,) * len(results))
    program.graph_module.recompile()
    return program


def ancestors(node: Any, count: int) -> list[Any]:
    """The node and the nearest ops that it depends on, in the graph's order."""
    found = [node]
    for one in found:
        # A node that gives several tensors comes with the node that picks one of them.
        if len(found) < count or "getitem" in str(one.target):
            found += [
                source
                for source in one.all_input_nodes
                if source.op == "call_function" and source not in found
                if isinstance(source.meta.get("val"), torch.Tensor | list | tuple)
            ]
    return [one for one in node.graph.nodes if one in found]


def cut_out(nodes: Sequence[Any], values: Mapping[str, Any]) -> tuple[Any, Run]:
    """A program of these nodes of an unlifted module, and its run. Weights stay weights."""
    root, graph, inputs = torch.nn.Module(), torch.fx.Graph(), []
    copies: dict[Any, Any] = {}
    outside = {one: None for node in nodes for one in node.all_input_nodes if one not in nodes}
    for source in sorted(outside, key=lambda one: one.op == "get_attr"):
        value = values[source.name]
        if isinstance(value, torch.nn.Module):
            root.add_module(source.name, value)
            copies[source] = graph.get_attr(source.name)
        elif not torch.is_tensor(value):
            copies[source] = value
        elif source.op == "get_attr":
            root.register_buffer(source.name, value.detach().clone())
            copies[source] = graph.get_attr(source.name)
        else:
            copies[source] = graph.placeholder(source.name)
            inputs.append(value.detach().clone())
    for node in nodes:
        arguments, keywords = torch.fx.map_arg((node.args, node.kwargs), copies.__getitem__)
        copies[node] = graph.create_node(node.op, node.target, arguments, keywords, node.name)
    graph.output(copies[nodes[-1]])
    run = Run(tuple(inputs), {})
    module = torch.fx.GraphModule(root, graph)
    return torch.export.export(module, run.replica().arguments, strict=False), run
