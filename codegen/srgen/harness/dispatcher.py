"""Asks the linked torch which ops it has, and the runtime which kernels.

See runner/schemas_main.cpp.
"""

import subprocess
from typing import NamedTuple

from srgen.errors import SrgenError
from srgen.harness.build import Builder
from srgen.harness.executorch import with_runtime_library
from srgen.harness.hosting import host_command, hosted_parts
from srgen.harness.processes import child_process
from srgen.harness.protocol import parse_answer
from srgen.harness.run import RunOptions, test_environment, with_loading_advice
from srgen.harness.scratch import scratch_folder
from srgen.schema.linked import RegisteredOp


class Registered(NamedTuple):
    ops: list[RegisteredOp]
    kernels: dict[str, bool]  # whether each is from a --load library


def ask_registries(builder: Builder, options: RunOptions) -> Registered:
    libraries = options.libraries
    support = builder.build_support("srgen_schemas")
    lister = [str(support / "srgen_schemas")]
    if parts := hosted_parts(options, builder.torch):
        lister = host_command("srgen_list_schemas", support / "libsrgen_support.so", parts)
    flags = with_runtime_library(options, builder).runtime_flags()
    with scratch_folder() as scratch:
        answers = scratch / "schemas"
        command = [*lister, f"--results={answers}", *flags]
        with child_process(command, test_environment(), subprocess.PIPE) as process:
            output = process.communicate()[0].strip()
        if process.returncode == 0 and answers.is_file():
            with answers.open(encoding="utf-8") as lines:
                found = list(map(parse_answer, lines))
            return Registered(
                [RegisteredOp(**one) for one in found if "schema" in one],
                {one["kernel"]: one["loaded"] for one in found if "kernel" in one},
            )
    output = output.partition("\nException raised from")[0].rpartition("what():  ")[2][-2000:]
    output = output[max(output.rfind("\ncannot load"), 0) :].strip()  # after what a file printed
    if not output.startswith("cannot load"):  # a library's own registration threw or crashed
        what = f"load {', '.join(map(str, libraries))}" if libraries else "list torch's ops"
        output = f"cannot {what}: {output or f'the process ended with status {process.returncode}'}"
    raise SrgenError(with_loading_advice(output))
