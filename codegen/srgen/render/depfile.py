"""A dependency file in Make's syntax, which Ninja and CMake also read."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from srgen.errors import SrgenError, warn

# Make or Ninja takes each of these for syntax, and no escape suits both.
_MISREAD = re.compile(r"""[\x00-\x1f=;|()&'"`*?\[\]<>^\\]|^~""")


def depfile_text(depfile: Path, target: Path, inputs: Iterable[Path]) -> str:
    """An input whose path cannot be spelled is named by a link, which is made beside the file."""
    if "\n" in str(target):
        raise SrgenError(f"a depfile cannot name {str(target)!r}, which holds a line break")
    if mark := _MISREAD.search(f"{target} {depfile}"):
        warn(f"Make or Ninja may misread the depfile: there is no escape for {mark[0]!r}")
    folder = depfile.with_name(f"{depfile.name}.links")
    names = [
        _escaped(_link_to(one, folder) if _MISREAD.search(str(one)) else one) for one in inputs
    ]
    # Only in a target does Make take % for a pattern, and only there can it be escaped.
    rule = " \\\n  ".join([_escaped(target).replace("%", r"\%") + ":", *names])
    # With a rule of its own, an input that has been deleted does not stop Make.
    return "\n".join([rule, *(f"{name}:" for name in names)]) + "\n"


def _link_to(path: Path, folder: Path) -> Path:
    link = folder / hashlib.sha256(os.fsencode(path.absolute())).hexdigest()[:16]
    if not link.is_symlink():
        folder.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path.absolute())
    return link


def _escaped(path: Path) -> str:
    return re.sub(r"([ #:])", r"\\\1", str(path)).replace("$", "$$")
