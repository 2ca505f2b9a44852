"""Writing files so that a killed or concurrent run does no harm."""

import errno
import fcntl
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from srgen.errors import warn

PARTIAL_SUFFIX = ".srgen-partial"
_SECONDS_OF_SILENCE = 1
# The folder is not ours to change, or the file alone is mounted, as into a container.
_CANNOT_RENAME = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create a folder and hold it against other srgen processes. No lock file is left in it."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _wait_for_lock(descriptor, folder)
        yield
    finally:
        os.close(descriptor)


def _wait_for_lock(descriptor: int, folder: Path) -> None:
    notice = threading.Timer(
        _SECONDS_OF_SILENCE, warn, [f"waiting for another run that is using {folder}"]
    )
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        notice.start()
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    finally:
        notice.cancel()


def write_atomically(path: Path, content: str | bytes) -> None:
    """A write that fails leaves the file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    with _blamed_on(path):
        try:
            partial.write_bytes(content.encode() if isinstance(content, str) else content)
            with suppress(OSError):  # there is no earlier file, or the file system has no modes
                partial.chmod(path.stat().st_mode & 0o777)
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def write_report(path: Path, text: str) -> None:
    """To a path that the user chose, which may be a link, a pipe or /dev/stdout."""
    text = text.encode(errors="backslashreplace").decode()  # a path in it may not be UTF-8
    path.parent.mkdir(parents=True, exist_ok=True)
    with _blamed_on(path), suppress(BrokenPipeError):  # the reader has all that it wants
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())
        elif (descriptor := descriptor_for(path)) is not None:
            sys.stdout.flush()
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(text.encode())
        else:
            _replace(path.resolve(), text)


def descriptor_for(path: Path) -> int | None:
    """The one by which this process writes to that file already, as after `>> log`."""
    for number in sorted(int(one.name) for one in Path("/proc/self/fd").glob("*")):
        with suppress(OSError):
            is_written = fcntl.fcntl(number, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
            if is_written and os.path.samestat(os.fstat(number), path.stat()):
                return number
    return None


def _replace(path: Path, text: str) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        write_atomically(path, text)
    except OSError as error:
        if error.errno not in _CANNOT_RENAME or not path.exists():
            raise
        earlier = path.read_bytes()
        try:
            path.write_bytes(text.encode())
        except BaseException:
            path.write_bytes(earlier)
            raise


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    """A full disk's error names no file, and others name the partial one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def cache_folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("SRGEN_CACHE_DIR") or Path(caches, "srgen")).resolve()
