"""Cleaning up that happens even if this process is killed outright."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def guard(script: str, *arguments: str) -> Iterator[int]:
    """A shell that runs the script if this process dies inside the block. Yields its pid.

    It waits for the end of a pipe that only we write to. Unlike a parent-death signal, that does
    not come when the thread that started it ends. It leads a process group, so that a signal for
    ours does not end it too.
    """
    with subprocess.Popen(
        ["/bin/sh", "-c", f"read -r _; {script}", "guard", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    ) as shell:
        try:
            yield shell.pid
        finally:
            shell.kill()
            shell.wait()
