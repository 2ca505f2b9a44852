"""What a reproducer is made of. A script gets a copy of the definitions that it uses.

So this file may import only torch and the standard library.
"""

import base64
import os
import shlex
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, NamedTuple

import torch

Arguments = dict[str, Any]
Observation = tuple[list[Any], Arguments]  # a run's results, and its arguments as it left them


class Case(NamedTuple):
    runs: Callable[..., Iterator[Arguments]]
    reference: Callable[[Arguments], Any]
    is_program: bool = False
    returns_nothing: bool = False
    returns_views: bool = False
    written: Sequence[str] = ()  # the arguments that it writes to
    raising: Collection[int] = ()  # the runs that must be refused
    comparisons: Sequence[str] = ("values",)  # what is defined of each result, or of all

    def how(self, index: int) -> str:
        return dict(enumerate(self.comparisons)).get(index if self.comparisons[1:] else 0, "values")

    def listed(self, returned: Any) -> list[Any]:
        results = list(returned) if isinstance(returned, tuple) else [returned]
        return [] if self.returns_nothing else results

    def observe(self, call: Callable[[Arguments], Any], *device: str) -> Iterator[Observation]:
        for index, arguments in enumerate(self.runs(*device)):
            try:
                results = self.listed(call(arguments))
            except Exception:
                if index not in self.raising:
                    raise
                yield [], {}
            else:
                assert index not in self.raising, "it accepts inputs that must be refused"
                yield results, arguments


def unpacked(data: str, dtype: Any, device: str = "cpu") -> Any:
    content = bytearray(zlib.decompress(base64.b64decode(data)))
    return torch.frombuffer(content, dtype=dtype).to(device, copy=True)


def script_object(name: str, state: Any) -> Any:
    made = torch.ScriptObject.__new__(torch.ScriptObject)
    made.__setstate__((state, name))
    return made


def emptied(buffer: Any) -> Any:
    return list(map(emptied, buffer)) if isinstance(buffer, list) else buffer.resize_(0)


def load_cpp(source: str) -> None:
    root = Path(torch.__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *shlex.split(os.environ.get("CXX") or "c++"),
            *("-std=c++20", "-shared", "-fPIC", f"-isystem{root}/include", "-xc++", "-"),
            *("-o", f"{folder}/repro.so", f"-L{root}/lib", "-ltorch_cpu", "-lc10"),
        ]
        subprocess.run(command, input=source, text=True, check=True)
        torch.ops.load_library(f"{folder}/repro.so")


def import_file(path: str) -> Any:
    sys.path.append(str(Path(path).parent))
    spec: Any = spec_from_file_location(Path(path).stem, path)
    if getattr(sys.modules.get(spec.name), "__file__", None) != path:
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
    return sys.modules[spec.name]


def graph_of(ir: Any) -> Any:
    graph = torch._C.parse_ir(ir) if isinstance(ir, str) else ir.copy()
    if len(list(graph.outputs())) != 1:
        graph.makeMultiOutputIntoTuple()
    return graph


def tensors_in(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple, dict)):
        items = value.values() if isinstance(value, dict) else value
        return [tensor for item in items for tensor in tensors_in(item)]
    is_plain = torch.is_tensor(value) and value.layout == torch.strided
    return [value] if is_plain and not value.is_nested and not value.is_quantized else []


def assert_same(actual: Any, expected: Any, how: str = "values", **tolerance: Any) -> None:
    if torch.is_tensor(actual) and torch.is_tensor(expected):
        if expected.is_nested:
            actual, expected = actual.unbind(), expected.unbind()
        elif expected.is_mkldnn:
            actual, expected = actual.to_dense(), expected.to_dense()
    elif torch.is_tensor(actual) and isinstance(expected, tuple):  # a batch's components
        actual = actual.unbind()
    if how == "nothing" or isinstance(expected, (torch.ScriptObject, torch.Generator)):
        return
    if isinstance(expected, dict):
        actual, expected = list(actual.items()), list(expected.items())
    if isinstance(expected, (list, tuple)):
        assert isinstance(actual, (list, tuple)) and len(actual) == len(expected), actual
        for one, other in zip(actual, expected, strict=True):
            assert_same(one, other, how, **tolerance)
        return
    assert type(actual) is type(expected), f"{actual} is no {type(expected)}"
    if how == "metadata" and torch.is_tensor(expected):
        assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    elif how == "values" and isinstance(expected, (torch.Tensor, float, complex)):
        torch.testing.assert_close(actual, expected, equal_nan=True, **tolerance)
    elif how == "values":
        assert actual == expected, f"{actual!r}, expected {expected!r}"


def assert_same_place(actual: Any, expected: Any, offset_too: bool = True) -> None:
    def place(tensor: Any) -> object:
        strides = [tensor.stride(dim) for dim, size in enumerate(tensor.shape) if size > 1]
        return (strides, tensor.storage_offset() * offset_too) if tensor.numel() else None

    assert place(actual) == place(expected), f"strides {place(actual)}, expected {place(expected)}"


def check_out_form(
    case: Case, observed: list[Observation], functional: Any, buffers: list[str], varied: list[str]
) -> None:
    """`varied` has the axes along which the case changes a buffer."""
    # A random op draws in the buffer's order and precision.
    is_random = torch.Tag.nondeterministic_seeded in functional.tags
    draws_otherwise = is_random and bool(set(varied) - {"same", "buffer"})
    for given, (_, arguments) in zip(case.runs(), observed, strict=True):
        if not arguments:
            continue
        before, after = [*map(given.pop, buffers)], [arguments[name] for name in buffers]
        for buffer, old in zip(tensors_in(after), tensors_in(before), strict=False):
            if varied and old.numel() and old.shape == buffer.shape:
                assert_same_place(buffer, old)
                assert buffer.is_meta or gaps_of(buffer).equal(gaps_of(old)), "a gap was written"
        for index, result in enumerate(case.listed(functional(**given))):
            buffer = after[index]
            if "dtype" in varied:
                buffer, result = cast_alike(buffer, result, before[index])
            if result is not None:
                assert_same(buffer, result, "metadata" if draws_otherwise else case.how(index))


def gaps_of(buffer: Any) -> Any:
    """Its memory, with zeros in place of its elements."""
    width = buffer.element_size()
    memory = torch.empty(0, dtype=torch.uint8, device=buffer.device)
    memory = memory.set_(buffer.untyped_storage()).clone()
    strides, offset = [stride * width for stride in buffer.stride()], buffer.storage_offset()
    memory.as_strided([*buffer.shape, width], [*strides, 1], offset * width).zero_()
    return memory


def cast_alike(buffer: Any, result: Any, given: Any) -> Any:
    """A buffer of another dtype holds the result cast to it. The narrower decides."""
    if isinstance(result, list):
        return map(list, zip(*map(cast_alike, buffer, result, given), strict=True))
    if result is None or given.dtype == result.dtype:
        return buffer, result
    assert buffer.dtype == given.dtype, f"the buffer became {buffer.dtype}"
    is_wider = torch.promote_types(given.dtype, result.dtype) == given.dtype
    is_wider &= result.is_complex() or (result.is_floating_point() and not given.is_complex())
    dtype = result.dtype if is_wider else given.dtype
    return buffer.to(dtype), result.to(dtype)


def products(case: Case, results: list[Any], arguments: Arguments) -> list[Any]:
    return results or [arguments[name] for name in case.written]


def check_against_the_table(case: Case, observed: list[Observation], wanted: list[Any]) -> None:
    for observation, values in zip(observed, wanted, strict=True):
        for index, value in enumerate(values):
            actual = products(case, *observation)[index]
            assert_same(actual, value, case.how(index), check_device=False)


def check_against_the_cpu(
    case: Case, observed: list[Observation], limits: list[list[str]], tolerances: dict[Any, Any]
) -> None:
    """Each of `limits` says what may be compared of each result, and the laxest holds."""
    for here, on_cpu in zip(observed, case.observe(case.reference, "cpu"), strict=True):
        pairs = zip(products(case, *here), products(case, *on_cpu), strict=True)
        for index, (actual, expected) in enumerate(pairs):
            words = [one[min(index, len(one) - 1)] for one in (case.comparisons, *limits)]
            how = max(words, key=["values", "metadata", "nothing"].index)
            dtype = next((one.dtype.to_real() for one in tensors_in(expected)), None)
            assert_same(actual, expected, how, check_device=False, **tolerances.get(dtype, {}))


def assert_same_run(case: Case, actual: Observation, expected: Observation) -> None:
    for index, (result, right) in enumerate(zip(actual[0], expected[0], strict=False)):
        assert_same(result, right, case.how(index))
    for name, right in expected[1].items():
        how = case.how(case.written.index(name)) if name in case.written else "values"
        assert_same(actual[1][name], right, how)


def assert_same_memory(case: Case, actual: Observation, expected: Observation) -> None:
    """A result shares an argument's memory where the reference's does, and can be viewed alike."""
    for result, right in zip(tensors_in(actual[0]), tensors_in(expected[0]), strict=True):
        shares = [torch._C._is_alias_of(result, one) for one in tensors_in(actual[1])]
        should = [torch._C._is_alias_of(right, one) for one in tensors_in(expected[1])]
        is_a_copy = not any(shares) and not case.returns_views
        assert shares == should or is_a_copy, "it shares other memory than the reference's result"
        has_format = right.is_contiguous() or expected[1].get("memory_format") is not None
        if not case.is_program and (any(shares) or has_format):
            assert_same_place(result, right, offset_too=any(shares))


def check_runtime(
    case: Case,
    expected: list[Observation],
    forward: Callable[[Arguments], Any],
    memory_too: bool,
    after_a_run: Callable[[list[Any]], None] = lambda _results: None,
) -> None:
    history = []
    for actual, right in zip(case.observe(forward), expected, strict=True):
        assert_same_run(case, actual, right)
        if memory_too:
            assert_same_memory(case, actual, right)
        after_a_run(actual[0])
        history.append((actual, right))
    for actual, right in history:  # a later run must not harm an earlier one's results
        assert_same_run(case, actual, right)


def assert_refused(start: Callable[[], object], words: str) -> None:
    try:
        start()
    except RuntimeError as refusal:
        assert words in str(refusal), refusal
    else:
        raise AssertionError("the runtime accepts the graph, which it should refuse")


def with_inputs(arguments: Arguments, change: Callable[[Any], Any], fixed: list[str]) -> Arguments:
    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(changed, value)]
        return change(value) if torch.is_tensor(value) else value

    return {name: value if name in fixed else changed(value) for name, value in arguments.items()}


def check_other_layout(case: Case, fixed: list[str]) -> None:
    """Fresh, contiguous tensors take the vector loop, and stepped ones the scalar loop."""

    def laid_out(step: int) -> Callable[[Arguments], Any]:
        def copy_of(tensor: Any) -> Any:
            if not tensors_in(tensor) or tensor.dim() == 0:
                return tensor
            memory = tensor.new_empty(*tensor.shape[:-1], tensor.shape[-1] * step)
            return memory[..., ::step].copy_(tensor)

        return lambda arguments: case.reference(with_inputs(arguments, copy_of, fixed))

    assert_same_products(case, laid_out(step=1))
    assert_same_products(case, laid_out(step=2))


def check_wider_dtypes(case: Case, fixed: list[str]) -> None:
    def widened(tensor: Any) -> Any:
        if tensor.is_floating_point() or tensor.is_complex():
            return tensor.to(torch.promote_types(tensor.dtype, torch.float64))
        has_floats = any(one.is_floating_point() for one in tensors_in(next(case.runs())))
        return tensor if has_floats or tensor.dtype == torch.bool else tensor.long()

    assert_same_products(case, lambda given: case.reference(with_inputs(given, widened, fixed)))


def check_one_thread(case: Case) -> None:
    def on_one_thread(arguments: Arguments) -> Any:
        torch.set_num_threads(1)
        returned = case.reference(arguments)
        torch.set_num_threads(2)
        return returned

    assert_same_products(case, on_one_thread)


def check_other_form(case: Case, other: Any, item_by_item: bool) -> None:
    def call(arguments: Arguments) -> Any:
        if not item_by_item:
            return other(**arguments)
        count = len(next(iter(arguments.values())))
        values = [one if isinstance(one, list) else [one] * count for one in arguments.values()]
        given = [dict(zip(arguments, items, strict=True)) for items in zip(*values, strict=True)]
        options = [{key: one.pop(key) for key in one.keys() & {"alpha", "value"}} for one in given]
        return [other(*one.values(), **more) for one, more in zip(given, options, strict=True)]

    assert_same_products(case._replace(returns_nothing=False), call, case)


def assert_same_products(case: Case, call: Any, own_case: Case | None = None) -> None:
    """In the dtypes of the case's own."""
    own_case = own_case or case
    for own, other in zip(own_case.observe(case.reference), case.observe(call), strict=True):
        pairs = zip(products(own_case, *own), products(case, *other), strict=True)
        for index, (actual, expected) in enumerate(pairs):
            for one, twin in zip(tensors_in(actual), tensors_in(expected), strict=True):
                assert_same(one, twin.to(one.dtype), case.how(index))
            if not tensors_in(actual):
                assert_same(actual, expected, case.how(index))


def check_registration(case: Case, op: Any) -> None:
    for arguments in case.runs():
        in_order = [arguments.pop(one.name) for one in op._schema.arguments if not one.kwarg_only]
        tests = ("test_schema", "test_faketensor", "test_aot_dispatch_dynamic")
        found = torch.library.opcheck(
            op, in_order, arguments, test_utils=tests, raise_exception=False
        )
        assert set(found.values()) == {"SUCCESS"}, found


def check_meta_kernel(case: Case) -> None:
    def on_meta(tensor: Any) -> Any:
        return tensor.new_empty_strided(tensor.shape, tensor.stride(), device="meta")

    foretold = case.observe(lambda arguments: case.reference(with_inputs(arguments, on_meta, [])))
    for real, other in zip(case.observe(case.reference), foretold, strict=True):
        for actual, expected in zip(tensors_in(other[0]), tensors_in(real[0]), strict=True):
            assert_same(actual, expected, "metadata")
            assert_same_place(actual, expected, offset_too=False)
