"""The process in which a compiler runs."""

import subprocess
from multiprocessing import Pipe
from types import SimpleNamespace

import pytest

from srgen.runtimes.exported.isolation import Died, Isolated


def test_a_timeout_ends_the_programs_that_the_compiler_started():
    ours, theirs = Pipe()

    def start_compiling():
        compiler = subprocess.Popen(["sleep", "600"], pass_fds=[theirs.fileno()])
        return SimpleNamespace(poll=compiler.poll, wait=compiler.wait)

    isolated = Isolated(start_compiling)
    assert isolated.ask("poll") is None
    theirs.close()
    with pytest.raises(Died, match="no answer"):
        isolated.ask("wait", seconds=0.01)
    assert ours.poll(120)  # the pipe ends with the last process that has it
