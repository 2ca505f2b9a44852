import os
import sys
from typing import Annotated

from srgen.cli.options import ExecuTorchDir, TorchDir
from srgen.cli.parameters import Option
from srgen.printable import exact_for_a_program
from srgen.resources import CMAKE_FOLDER


def cmake_dir(
    *,
    support: Annotated[
        bool,
        Option("--support", help="Build the support library, and print its folder in the cache."),
    ] = False,
    executorch: Annotated[
        bool,
        Option("--executorch", help="The same for the library that registers that runtime."),
    ] = False,
    torch_dir: TorchDir = None,
    executorch_dir: ExecuTorchDir = None,
) -> None:
    """Print the folder that CMake needs as Srgen_DIR."""
    if not (support or executorch):
        print(CMAKE_FOLDER, file=exact_for_a_program(sys.stdout))
        return

    from srgen.harness.build import Builder
    from srgen.harness.executorch import find_executorch
    from srgen.harness.toolchain import find_toolchain
    from srgen.harness.torch_install import find_torch
    from srgen.report.progress import progress_display

    jobs = len(os.sched_getaffinity(0))
    with progress_display(quiet=False) as progress:
        builder = Builder(find_torch(torch_dir), find_toolchain(), jobs, progress)
        if executorch:
            folder = find_executorch(executorch_dir).build_runtime(builder).parent
        else:
            folder = builder.build_support("srgen_test_main", "srgen_graphs")
    print(folder, file=exact_for_a_program(sys.stdout))
