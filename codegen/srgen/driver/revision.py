"""Input files as a git revision has them."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from srgen.errors import InputError, Location, SrgenError
from srgen.harness.scratch import scratch_folder
from srgen.tables.folders import is_table, table_files

# Git sets these for its hooks, relative to a folder that need not be the one asked about.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


@dataclass(frozen=True)
class Revision:
    name: str
    commit: str
    root: Path  # of the working tree
    copies: Path

    def covers(self, path: Path) -> bool:
        """Whether the repository is where this file or folder is kept, even if it is new."""
        path = path.resolve()
        if repository_of(path) != self.root:
            return False
        return _git(self.root, "check-ignore", "--quiet", "--", str(path)).returncode != 0

    def files(self, paths: Sequence[Path]) -> list[Path]:
        """Copies of the files and folders' tables, or the files themselves if it covers none."""
        files = []
        for path in paths:
            if not self.covers(path):
                files += table_files([path])
                continue
            inside = path.resolve().relative_to(self.root)
            wanted = self._tables_in(inside) if path.is_dir() else [inside]
            files += filter(None, map(self._copy, wanted))
        return files

    def named_as_in_git(self, error: InputError) -> InputError:
        path, line = error.location
        if not path.is_relative_to(self.copies):
            return error
        place = Path(f"{self.name}:{path.relative_to(self.copies)}")
        return InputError(Location(place, line), error.cause)

    def _tables_in(self, folder: Path) -> list[Path]:
        listing = self._ask("ls-tree", "-z", "--name-only", self.commit, "--", f"./{folder}/")
        return sorted(filter(is_table, map(Path, os.fsdecode(listing).split("\0"))))

    def _copy(self, file: Path) -> Path | None:
        """None if the revision lacks it."""
        if not self._ask("ls-tree", self.commit, "--", f"./{file}"):
            return None
        request = os.fsencode(f"{self.commit}:{file}\n")
        answer = self._ask("cat-file", "--batch=%(objecttype)", "--follow-symlinks", text=request)
        kind, _, content = answer.partition(b"\n")
        if kind != b"blob":
            raise SrgenError(f"git cannot read {self.name}:{file} as a file")
        copy = self.copies / file
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content.removesuffix(b"\n"))
        return copy

    def _ask(self, *arguments: str, text: bytes = b"") -> bytes:
        done = _git(self.root, "--literal-pathspecs", *arguments, text=text)
        if done.returncode != 0:
            raise SrgenError(f"git cannot read {self.name}: {os.fsdecode(done.stderr).strip()}")
        return done.stdout


@contextmanager
def open_revision(name: str, near: Sequence[Path]) -> Iterator[Revision]:
    """In the first repository that holds one of these paths."""
    root = next(filter(None, map(repository_of, near)), None)
    if root is None:
        complaint = os.fsdecode(_git(Path.cwd(), "rev-parse").stderr).strip().partition("\n")[0]
        raise SrgenError(f"'{name}' is not a file, and git finds no revision: {complaint}")
    found = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
    # In two steps, as a search such as `:/fix` would take the suffix for its own.
    commit = f"{os.fsdecode(found.stdout).strip()}^{{commit}}"
    if found.returncode != 0 or _git(root, "cat-file", "-e", commit).returncode != 0:
        raise SrgenError(
            f"'{name}' is neither a file nor a revision of {root}; a shallow clone may lack it"
        )
    with scratch_folder() as copies:
        revision = Revision(name, commit, root, copies)
        try:
            yield revision
        except InputError as error:
            raise revision.named_as_in_git(error) from None


def repository_of(path: Path) -> Path | None:
    path = path.resolve()
    done = _git(path if path.is_dir() else path.parent, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(done.stdout).removesuffix("\n")) if done.returncode == 0 else None


def _git(folder: Path, *arguments: str, text: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = {name: os.environ[name] for name in os.environ if name not in _HOOK_VARIABLES}
    command = ["git", "-C", str(folder), *arguments]
    try:
        return subprocess.run(command, input=text, capture_output=True, env=environment)
    except FileNotFoundError:
        raise SrgenError("that is not a file, and reading a revision needs git") from None
