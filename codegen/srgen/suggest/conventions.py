"""What the names of arguments usually mean in PyTorch. They only say what to try first."""

import re
from functools import cache

from srgen.suggest.guesses import INDICES, MASK, OFFSETS, RAND, Filling
from srgen.suggest.sizes import ONE, ZERO, Size

# The first pattern that fits is taken.
_FILLINGS = {
    r"offsets": OFFSETS,
    r"ind(ex|ices)|idx|(^|_)ids?$|target|label|position|lengths": INDICES,
    r"mask": MASK,
    r"var|scale|prob|std": RAND,
}
_NUMBERS = {r"stride|dilation|group|step": ONE, r"padding|start|offset|mode": ZERO}
_VECTORS = r"bias|running_|offsets|lengths|scales|zero_points|gamma|beta|vec|^b$|^b_"
_WEIGHTS = r"weight|^w$|^w_|kernel|filter"
_PATHS = r"file|path|dir$|directory|folder|url"
_SHAPES = r"(?<!kernel_)(?<!block)size|shape|length"


@cache
def usual_filling(name: str) -> Filling | None:
    return next((one for sign, one in _FILLINGS.items() if re.search(sign, name)), None)


@cache
def usual_number(name: str) -> Size | None:
    return next((one for sign, one in _NUMBERS.items() if re.search(sign, name)), None)


@cache
def is_vector(name: str) -> bool:
    return bool(re.search(_VECTORS, name))


@cache
def is_weight(name: str) -> bool:
    return bool(re.search(_WEIGHTS, name))


@cache
def is_shape(name: str) -> bool:
    """Of ints: whether they are sizes, and so should vary with n, m and k."""
    return bool(re.search(_SHAPES, name))


def is_path(name: str) -> bool:
    return bool(re.search(_PATHS, name))
