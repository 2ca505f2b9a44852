"""Why a runtime gives no result."""

import re
from dataclasses import dataclass

UNEXPORTABLE = "unexportable"
DECLINED = "declined"
_LONGEST_MESSAGE = 400


@dataclass
class Problem(Exception):
    ending: str  # one of the two above, or a kind of failure
    message: str

    def __reduce__(self) -> tuple[type["Problem"], tuple[str, str]]:
        return Problem, (self.ending, self.message)

    @property
    def is_a_failure(self) -> bool:
        return self.ending not in (UNEXPORTABLE, DECLINED)


def in_one_line(error: BaseException) -> str:
    """A compiler's errors go on for pages, with graphs and advice."""
    text = re.sub(r"\s+", " ", str(error).strip().partition("\n\n")[0])
    name = "" if isinstance(error, NotImplementedError) and text else f"{type(error).__name__}: "
    return (name + text)[:_LONGEST_MESSAGE]


def unexportable(error: BaseException) -> Problem:
    return Problem(UNEXPORTABLE, f"it cannot be exported: {in_one_line(error)}")


def of_compiling(error: Exception) -> Problem:
    if isinstance(error, NotImplementedError):
        return Problem(DECLINED, in_one_line(error))
    return Problem("compiler_error", f"the compiler throws: {in_one_line(error)}")


def of_running(error: Exception) -> Problem:
    if isinstance(error, NotImplementedError):
        return Problem(DECLINED, in_one_line(error))
    return Problem("error", f"throws: {in_one_line(error)}")
