"""An exported model as TorchScript, for Static Runtime."""

import warnings
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from srgen.errors import SrgenError
from srgen.runtimes.exported.problems import in_one_line
from srgen.runtimes.models.loading import Model, Run
from srgen.runtimes.models.trials import observe

aten = torch.ops.aten
_BINDINGS = (torch._C._VariableFunctions, torch._C._nn, torch.Tensor)


class _WithFlatInputs(torch.nn.Module):  # type: ignore[misc]
    """The tracer takes only tensors, and export has fixed the other inputs."""

    def __init__(self, program: Any, example: Run) -> None:
        super().__init__()
        self.model = program.module(check_guards=False)
        self.leaves = [
            None if torch.is_tensor(one) else [one] for one in tree_leaves(tuple(example))
        ]

    def forward(self, *tensors: Any) -> tuple[Any, ...]:
        rest = iter(tensors)
        inputs = [one[0] if one else next(rest) for one in self.leaves]
        results = _KeepingSizes(self.model).run(*inputs, enable_io_processing=False)
        return tuple(torch.as_tensor(one) for one in tree_leaves(results) if one is not None)


class _KeepingSizes(torch.fx.Interpreter):  # type: ignore[misc]
    """The tracer follows a size through Python's bindings, and not through `torch.ops`."""

    def run_node(self, node: Any) -> Any:
        takes_sizes = any(
            isinstance(one.meta.get("val"), torch.SymInt) for one in node.all_input_nodes
        )
        if not isinstance(node.target, torch._ops.OpOverload):
            return super().run_node(node)
        arguments, keywords = self.fetch_args_kwargs_from_env(node)
        name = node.target._opname
        if node.target is aten.sym_size.int:
            return arguments[0].size(arguments[1])
        if name.startswith(("_assert", "sym_constrain")):
            return None
        if takes_sizes and node.target is aten.slice.Tensor:
            tensor, dim, *bounds = arguments
            return tensor[(slice(None),) * (dim % tensor.dim()) + (slice(*[*bounds, None][:3]),)]
        bindings = (getattr(one, name) for one in _BINDINGS if takes_sizes and hasattr(one, name))
        return next(bindings, node.target)(*arguments, **keywords)


def traced(model: Model) -> Any:
    """It takes each run's tensors. Raises unless it gives what the program does on every run."""
    first = model.runs[0]
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            module = _WithFlatInputs(model.program(), first)
            state = {name: one.clone() for name, one in module.named_buffers()}
            module.training = False
            trace = torch.jit.trace(module, tuple(first.replica().tensors), check_trace=False)
            for name, buffer in module.named_buffers():
                buffer.copy_(state[name])
    except Exception as error:
        raise SrgenError(f"the program cannot be traced: {in_one_line(error)}") from None
    _require_faithful(torch.jit._recursive.wrap_cpp_module(trace._c.__deepcopy__({})), model)
    return trace


def _require_faithful(trace: Any, model: Model) -> None:
    module = model.program().module()
    for number, run in enumerate(model.runs, 1):
        try:
            torch.manual_seed(0)
            expected = [torch.as_tensor(one) for one in observe(module, run) if one is not None]
        except Exception as error:
            raise SrgenError(f"eager refuses run {number}: {in_one_line(error)}") from None
        try:
            torch.manual_seed(0)
            with torch.jit.optimized_execution(False):
                actual = observe(trace, Run(tuple(run.tensors), {}))
            torch.testing.assert_close(actual, expected, equal_nan=True)
        except (AssertionError, RuntimeError):
            raise SrgenError(
                f"the program's trace does not hold for run {number}, as tracing has fixed a size "
                "or a branch; check one run at a time, with --case case=run_N"
            ) from None
