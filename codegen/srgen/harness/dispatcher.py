"""Asks the linked torch which ops it has. See runner/schemas_main.cpp."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.build import Builder
from srgen.harness.processes import child_process
from srgen.harness.protocol import parse_answer
from srgen.harness.run import load_flags, test_environment, with_loading_advice
from srgen.harness.scratch import scratch_folder
from srgen.schema.linked import RegisteredOp


def registered_ops(builder: Builder, libraries: Sequence[Path]) -> list[RegisteredOp]:
    binary = builder.build_support("srgen_schemas") / "srgen_schemas"
    with scratch_folder() as scratch:
        answers = scratch / "schemas"
        command = [str(binary), f"--results={answers}", *load_flags(libraries)]
        with child_process(command, test_environment(), subprocess.PIPE) as process:
            output = process.communicate()[0].strip()
        if process.returncode == 0 and answers.is_file():
            with answers.open(encoding="utf-8") as lines:
                return [RegisteredOp(**parse_answer(line)) for line in lines]
    output = output.partition("\nException raised from")[0].rpartition("what():  ")[2][-2000:]
    if not output.startswith("cannot load"):  # a library's own registration threw or crashed
        what = f"load {', '.join(map(str, libraries))}" if libraries else "list torch's ops"
        output = f"cannot {what}: {output or f'the process ended with status {process.returncode}'}"
    raise SrgenError(with_loading_advice(output))
