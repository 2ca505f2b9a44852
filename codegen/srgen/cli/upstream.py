from pathlib import Path
from typing import Annotated

from srgen.cli.options import Overrides, Quiet, Strict
from srgen.cli.parameters import Option
from srgen.cli.paths import Role, check_outputs
from srgen.driver.sources import Sources
from srgen.errors import SrgenError, warn
from srgen.files import write_report


def upstream(
    source_path: Annotated[
        Path, Option("--source-path", "-s", metavar="DIR", help="ATen's source folder.")
    ] = Path("caffe2/aten/src/ATen"),
    kernels_path: Annotated[
        Path,
        Option("--generated-ops-cpp-path", "-p", metavar="FILE", help="For the kernels."),
        Role.OUTPUT,
    ] = Path("caffe2/torch/csrc/jit/runtime/static/generated_ops.cpp"),
    tests_path: Annotated[
        Path,
        Option("--generated-ops-test-cpp-path", "-t", metavar="FILE", help="For the tests."),
        Role.OUTPUT,
    ] = Path("caffe2/benchmarks/static_runtime/test_generated_ops.cc"),
    overrides: Overrides = None,
    strict: Strict = False,
    quiet: Quiet = False,
) -> None:
    """Stand in for torchgen's gen_static_runtime_ops.py."""
    from srgen.driver.planning import misfit_warning, plan_for
    from srgen.kernels.selection import upstream_kernels
    from srgen.render.upstream import plan_tests, render_kernels, render_tests
    from srgen.schema.declarations import Kind

    native_yaml = source_path / "native/native_functions.yaml"
    if not native_yaml.is_file():
        raise SrgenError(f"{native_yaml} is missing; -s takes the aten/src/ATen of a PyTorch tree")
    check_outputs([kernels_path, tests_path], [native_yaml])
    plan = plan_for(Sources([native_yaml], overrides or (), (), strict))
    warn(misfit_warning(plan), quiet)
    kernels = upstream_kernels(plan)
    tests = plan_tests(plan, kernels)
    for path, text in ((kernels_path, render_kernels(kernels)), (tests_path, render_tests(tests))):
        _write_if_changed(path, text)

    if not quiet:
        candidates = [plan.ops[name].signature for name in (*kernels.kernels, *kernels.left_out)]
        views = sum(signature.kind is Kind.VIEW for signature in candidates)
        print(f"total native ops: {len(plan.ops)}")
        print(f"native ops with out variant: {len(candidates) - views}")
        print(f"generated kernels with out variant: {len(kernels.out_variants())}")
        print(f"\nview native ops: {views}")
        print(f"generated view kernels: {len(kernels.views())}")
        print(f"\noverall generated: {len(kernels.kernels)}")
        print(f"generated tests: {len(tests.tests)}")


def _write_if_changed(path: Path, text: str) -> None:
    if not path.is_file() or path.read_bytes() != text.encode():
        write_report(path, text)
