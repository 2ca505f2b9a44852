"""The Python process in which an exported program is checked and timed. See runtimes/models/."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Pipe
from typing import Any

from srgen.errors import SrgenError
from srgen.harness.build import Progress
from srgen.harness.processes import child_process
from srgen.harness.run import early_end, test_environment
from srgen.harness.scratch import scratch_folder

# Takes a method of runtimes/models/session.py, and its arguments.
Ask = Callable[..., Any]


@dataclass(frozen=True)
class Step:
    """What the process has turned to. It is no answer."""

    task: str


@contextmanager
def start_model_host(progress: Progress) -> Iterator[Ask]:
    ours, theirs = Pipe()
    command = [sys.executable, "-P", "-m", "srgen.runtimes.models", str(theirs.fileno())]
    with (
        ours,
        scratch_folder() as scratch,
        (scratch / "log").open("w") as log,
        child_process(command, test_environment(), log, [theirs.fileno()]) as process,
    ):
        theirs.close()

        def ask(method: str, *arguments: object) -> Any:
            try:
                ours.send_bytes(pickle.dumps((method, arguments)))
                while isinstance(answer := pickle.loads(ours.recv_bytes()), Step):
                    progress(answer.task, 0, 1)
            except (EOFError, ConnectionError):
                raise SrgenError(early_end(process.wait(), scratch / "log")) from None
            if isinstance(answer, SrgenError):
                raise answer
            return answer

        yield ask
