"""An object in a forked process, so that its crash or hang costs one call."""

import os
import pickle
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

import psutil

from srgen.errors import SrgenError
from srgen.runtimes.exported.problems import Problem

_OUTPUT_SHOWN = 600


class Died(Exception):
    def __init__(self, how: str, timed_out: bool) -> None:
        super().__init__(how)
        self.timed_out = timed_out

    def as_problem(self, is_compiling: bool) -> Problem:
        kind = "timeout" if self.timed_out else "crash"
        if is_compiling:
            return Problem(f"compiler_{kind}", f"the compiler {self}")
        return Problem(kind, f"the runtime {self}")


class Isolated:
    """The process starts when it is first asked, and again after a death."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make
        self._pid = 0
        self._connection: Connection[Any, Any]
        self._output = tempfile.TemporaryFile("ab+", buffering=0)  # noqa: SIM115

    def ask(self, method: str, *arguments: object, seconds: float | None = None) -> Any:
        """What the method returns. Raises its Problem or SrgenError, or else Died."""
        if not self._pid:
            self._start()
        self._output.truncate(0)
        try:
            self._connection.send_bytes(pickle.dumps((method, arguments)))
            if not self._connection.poll(seconds):
                self.stop()
                raise Died(f"gave no answer in {seconds:g} s", timed_out=True)
            answer = pickle.loads(self._connection.recv_bytes())
        except (EOFError, ConnectionError):
            raise Died(self._cause_of_death(), timed_out=False) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> int:
        """Gives the exit status, or the signal as a negative number."""
        pid, self._pid = self._pid, 0
        if not pid:
            return 0
        self._connection.close()
        process = psutil.Process(pid)
        # A C++ compiler would go on alone. A process that is already dying keeps its own status.
        for one in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                one.kill()
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _cause_of_death(self) -> str:
        status = self.stop()
        how = f"exited with status {status}"
        if status < 0:
            how = f"died of signal {-status} ({signal.strsignal(-status)})"
        self._output.seek(0)
        printed = self._output.read().decode(errors="replace").strip()[-_OUTPUT_SHOWN:]
        return f"{how}; it printed: {printed}" if printed else how

    def _start(self) -> None:
        self._connection, theirs = Pipe()
        sys.stdout.flush()
        self._pid = os.fork()
        if self._pid == 0:
            self._connection.close()
            self._serve(theirs)
        theirs.close()

    def _serve(self, connection: "Connection[Any, Any]") -> NoReturn:
        """Nothing may unwind from here, as the frames above are the parent's."""
        try:
            for stream in (1, 2):
                os.dup2(self._output.fileno(), stream)
            served = self._make()
            while True:
                method, arguments = pickle.loads(connection.recv_bytes())
                try:
                    answer = getattr(served, method)(*arguments)
                except (Problem, SrgenError) as error:
                    answer = error
                connection.send_bytes(pickle.dumps(answer))
        except EOFError:
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
