"""How far a guess is from the row that a person would write, and that variations do most with."""

from collections.abc import Sequence
from functools import lru_cache

from srgen.suggest.conventions import is_shape, is_vector, usual_filling
from srgen.suggest.guesses import MASK, NONE, RAND, Choice, Draw, Guess, Numbers, Written, draws_of
from srgen.suggest.sizes import ONE, SYMBOLS, Size
from srgen.suggest.space import Slot, Space

_ABSENT_TENSOR = 2.5
_UNUSED_SYMBOL = 1.6
_DIMENSION_PAST_THREE = 1.7  # so that none is added merely to use a symbol
_DIMENSION_SHORT_OF_THREE = 0.2
_SIZE_OF_ONE = 1.2  # it broadcasts, which hides a mismatch
_REPEATED_SYMBOL = 1.0
_UNCONVENTIONAL = 0.8
_COMPOUND_SIZE = 0.5
_CHANGED_ARGUMENT = 0.15
_TIE_BREAK = 0.01


def oddness(guess: Guess, space: Space) -> float:
    """0 for plain random tensors that vary in each of n, m and k."""
    draws = {name: one for name, one in draws_of(guess).items() if not space.slots[name].is_window}
    numbers = {name: one for name, one in guess.items() if isinstance(one, Numbers)}
    shapes = [one.sizes for one in (draws or numbers).values()]
    used = {symbol for sizes in shapes for size in sizes for symbol in size.symbols}
    total = sum(_of_choice(choice, space.slots[name]) for name, choice in guess.items())
    return round(total + _UNUSED_SYMBOL * (len(SYMBOLS) - len(used)), 3)


@lru_cache(maxsize=2**14)
def _of_choice(choice: Choice, slot: Slot) -> float:
    changed = _CHANGED_ARGUMENT * (choice != slot.present)
    underived = _UNCONVENTIONAL * (slot.derived not in (None, choice))
    if isinstance(choice, Draw):
        return changed + underived + _of_draw(choice, slot.argument.name, slot.is_window)
    if slot.takes_tensors:
        return _ABSENT_TENSOR if choice == NONE else changed + underived + _DIMENSION_SHORT_OF_THREE
    if not changed:
        return 0
    if isinstance(choice, Written):
        return changed + _TIE_BREAK * (*slot.written, choice).index(choice)
    return changed + _of_numbers(choice.sizes, is_shape(slot.argument.name))


def _of_draw(draw: Draw, name: str, is_window: bool) -> float:
    usual, rank = usual_filling(name), len(draw.sizes)
    filling = 0.2 if draw.filling == usual else draw.filling.oddness + 0.5 * (usual in (RAND, MASK))
    if is_vector(name):
        of_rank = _UNCONVENTIONAL * abs(rank - 1)
    else:
        of_rank = max(_DIMENSION_PAST_THREE * (rank - 3), _DIMENSION_SHORT_OF_THREE * (3 - rank))
    bound = 2 * _of_size(draw.high, True) if draw.filling.is_bounded else 0
    symbols = [size.symbols for size in draw.sizes if size.symbols]
    repeats = _REPEATED_SYMBOL * _repeats(symbols) + 2 * _TIE_BREAK * _repeats(draw.sizes)
    return (
        filling
        + of_rank
        + bound
        + repeats
        + sum(_of_size(one, not is_window) for one in draw.sizes)
    )


def _of_size(size: Size, should_vary: bool) -> float:
    if size == ONE:
        return _SIZE_OF_ONE
    if size.is_compound:
        return _COMPOUND_SIZE + _TIE_BREAK * size.factor + 0.3 * bool(size.offset)
    if size.symbols:
        return 0 if should_vary else 0.1
    return (0.6 if should_vary else 0) + _TIE_BREAK * size.factor / 2


def _of_numbers(sizes: Sequence[Size], should_vary: bool) -> float:
    def of_number(size: Size) -> float:
        if size.symbols:
            return _COMPOUND_SIZE if size.is_compound else 0 if should_vary else 0.15
        return 0.05 + _TIE_BREAK * abs(size.factor - 2) + (should_vary and size.factor < 1)

    symbols = [size.symbols for size in sizes if size.symbols]
    does_nothing = list(sizes) == list(map(Size, range(len(sizes))))  # no items, or dims in order
    return sum(map(of_number, sizes)) + 0.1 * _repeats(symbols) + 0.5 * does_nothing


def _repeats(items: Sequence[object]) -> int:
    return len(items) - len(set(items))
