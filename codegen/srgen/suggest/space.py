"""What each argument of an op may be, and the guesses that a search starts from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from srgen.plan.plans import Binding, OpPlan
from srgen.schema.declarations import Argument
from srgen.suggest.conventions import is_path, is_vector, is_weight, usual_filling, usual_number
from srgen.suggest.forward import Forward
from srgen.suggest.guesses import (
    INDICES,
    MASK,
    NONE,
    RANDN,
    Choice,
    Draw,
    Guess,
    Numbers,
    Written,
    draws_of,
    lists_of,
)
from srgen.suggest.sizes import PLAIN, TWO, K, M, N, Size
from srgen.tables.expression import Call, Expression, Literal, Operation, Symbol

AS_IT_IS = Written("")  # the value that the argument has now, whatever that is
_TENSORS = {"Tensor": None, "Tensor[]": 2, "Tensor?[]": 1}  # each with a first count
_WORDS = {
    "bool": ("False", "True"),
    "float": ("0.5", "1.0", "2.0", "0.1", "0.0", "-1.0", "10.0"),
    "Scalar": ("0.5", "1", "0", "-1", "10"),
    "float[]": tuple(str([2.0] * length) for length in range(1, 5)),
    "bool[]": tuple(str([True] * length) for length in range(1, 5)),
    "Scalar[]": tuple(str([2, -3, 4][:length]) for length in range(1, 4)),
    "str": ("'sum'", "'mean'", "'max'", "'add'", "'none'", "'constant'", "'relu'"),
    "ScalarType": ("float32", "float64", "int64", "bool", "complex64", "quint8", "qint8"),
    "Layout": ("strided", "sparse_coo", "sparse_csr", "sparse_csc"),
    "MemoryFormat": ("contiguous_format", "preserve_format", "channels_last"),
}
SHAPES = {
    1: (K,),
    2: (M, K),
    3: PLAIN,
    4: (N, TWO, M, K),
    5: (N, TWO, TWO, M, K),
}


@dataclass(frozen=True, eq=False)
class Slot:
    argument: Argument
    present: Choice | None  # None if srgen has no value for it
    written: tuple[Written, ...]  # the other values that are worth a try
    derived: Written | None = None  # what the forward op gives for it
    is_window: bool = False  # a weight that slides over an input, and so should not grow with it

    @property
    def type(self) -> str:
        return _type_of(self.argument)

    @property
    def takes_tensors(self) -> bool:
        return self.type in _TENSORS

    @property
    def sized(self) -> Draw | Numbers | None:
        """A value with sizes to change, if its type has any."""
        if isinstance(self.present, Draw | Numbers):
            return self.present
        if self.takes_tensors:
            return Draw(RANDN, PLAIN, count=_TENSORS[self.type])
        is_number = self.type in ("int", "int[]", "Scalar", "float")
        return Numbers((TWO,), self.type == "int[]") if is_number else None


@dataclass(frozen=True)
class Space:
    op: OpPlan
    slots: dict[str, Slot]
    forward: Forward | None

    @property
    def start(self) -> Guess:
        return {
            name: slot.present or slot.sized or slot.written[0] for name, slot in self.slots.items()
        }

    def seeds(self) -> Iterator[Guess]:
        usual = {name: _usual(choice, self.slots[name]) for name, choice in self.start.items()}
        yield from (self.start, usual)
        for rank in (3, 2, 4, 5, 1):
            yield _as_a_layer(_of_one_shape(usual, SHAPES[rank]), SHAPES[rank])
            yield _as_a_loss(_of_one_shape(usual, SHAPES[rank]), SHAPES[rank])
            yield from (_of_one_shape(guess, SHAPES[rank]) for guess in (self.start, usual))


def _usual(choice: Choice, slot: Slot) -> Choice:
    name = slot.argument.name
    if slot.derived:
        return slot.derived
    if isinstance(choice, Draw):
        return replace(choice, filling=usual_filling(name) or choice.filling, high=N)
    if isinstance(choice, Numbers) and slot.argument.default is None:
        return replace(choice, sizes=tuple(usual_number(name) or size for size in choice.sizes))
    return choice


def _of_one_shape(guess: Guess, shape: tuple[Size, ...]) -> Guess:
    """Lists of ints get one item for each spatial dimension, as for pooling."""
    changed = guess | {name: replace(one, sizes=shape) for name, one in draws_of(guess).items()}
    for name, numbers in lists_of(guess).items():
        if re.search("input_size|self_size", name):
            changed[name] = replace(numbers, sizes=shape)
        elif numbers.sizes and not name.startswith("dim"):
            item = TWO if numbers.sizes == PLAIN else numbers.sizes[0]
            changed[name] = replace(numbers, sizes=(item,) * max(len(shape) - 2, 1))
    return changed


def _as_a_layer(guess: Guess, shape: tuple[Size, ...]) -> Guess:
    """With the weight and the bias of a linear layer or, from rank 4 on, of a convolution."""
    width = Size(4)
    weight = (width, shape[1], *[TWO] * len(shape[2:])) if len(shape) > 3 else (width, shape[-1])
    changed = dict(guess)
    for name, draw in draws_of(guess).items():
        if is_vector(name) or is_weight(name):
            changed[name] = replace(draw, sizes=(width,) if is_vector(name) else weight)
    return changed


def _as_a_loss(guess: Guess, shape: tuple[Size, ...]) -> Guess:
    """With an index for each sample, and a weight for each class."""
    changed = dict(guess)
    for name, draw in draws_of(guess).items():
        if draw.filling == INDICES:
            changed[name] = replace(draw, sizes=shape[:1])
        elif is_vector(name) or is_weight(name):
            changed[name] = replace(draw, sizes=shape[1:2] or shape)
    return changed


def space_of(op: OpPlan, forward: Forward | None, strings: Mapping[str, Sequence[str]]) -> Space:
    """`op` may lack some arguments. `strings` has those that other ops take, by argument."""
    slots = {}
    for argument in op.signature.arguments:
        if argument.is_out:
            continue
        name, type_ = argument.name, _type_of(argument)
        texts = [*(strings.get(name, ()) if type_ == "str" else ()), *_WORDS.get(type_, ())]
        derived = None
        if forward and type_ == "Tensor" and name not in forward.operands:
            texts += forward.values
            derived = forward.derived.get(name)
        texts += ["None"] * argument.type.is_optional
        present = _choice_of(op.arguments[name], argument) if name in op.arguments else None
        written = tuple(map(Written, dict.fromkeys(texts)))
        is_window = is_weight(name) and any(one.name == "stride" for one in op.signature.arguments)
        slots[name] = Slot(
            argument, present, written, Written(derived) if derived else None, is_window
        )
    return Space(op, slots, forward)


def can_guess(argument: Argument) -> bool:
    return _type_of(argument) in {*_TENSORS, *_WORDS, "int", "int[]"}


def _type_of(argument: Argument) -> str:
    """A string that names a file is never guessed, as the op might write there."""
    is_a_path = argument.type.base == "str" and is_path(argument.name)
    return "path" if is_a_path else argument.type.unsized.removesuffix("?")


def _choice_of(binding: Binding, argument: Argument) -> Choice:
    expression = binding.value.expression
    if isinstance(expression, Call) and expression.function == "choice":
        expression = expression.operands[0]
    if expression == Literal(None):
        return NONE
    type_ = _type_of(argument)
    if type_ in _TENSORS:
        return _draw_of(expression) or AS_IT_IS
    if type_ not in ("int", "int[]", "Scalar") or (sizes := _sizes_of([expression])) is None:
        return AS_IT_IS
    if length := re.search(r"\[(\d+)\]", argument.type.plain):
        sizes *= int(length[1]) if isinstance(expression, Literal) else 1
    return Numbers(sizes, type_ == "int[]")


def _draw_of(expression: Expression) -> Draw | None:
    match expression:
        case Call("randn" | "mask" as function, operands, ()):
            sizes = _sizes_of(operands)
            return None if sizes is None else Draw(RANDN if function == "randn" else MASK, sizes)
        case Operation("list", [first, *others]) if all(one == first for one in others):
            draw = _draw_of(first)
            return draw and replace(draw, count=1 + len(others))
    return None


def _sizes_of(operands: Sequence[Expression]) -> tuple[Size, ...] | None:
    sizes: list[Size] = []
    for operand in operands:
        match operand:
            case Literal(int() as number) if not isinstance(number, bool):
                sizes.append(Size(number))
            case Symbol("shape"):
                sizes += PLAIN
            case Symbol("n" | "m" | "k" as symbol):
                sizes.append(Size(symbols=symbol))
            case Operation("list", items) if (inner := _sizes_of(items)) is not None:
                sizes += inner
            case _:
                return None
    return tuple(sizes)
