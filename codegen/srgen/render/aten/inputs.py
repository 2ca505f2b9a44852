"""An op's base case at fixed sizes, as C++ statements and a list of IValues."""

from dataclasses import dataclass
from typing import NamedTuple

from srgen.plan.plans import OpPlan
from srgen.render.aten import operators
from srgen.render.aten.calls import AtenCalls
from srgen.render.aten.draws import draw
from srgen.render.aten.terms import CONSTANTS, Code, Term, Untranslatable, spell, type_of
from srgen.render.aten.typed import as_ivalue
from srgen.tables.expression import DRAWS, Call, Expression, Literal, Operation, Reference, Symbol


class Sizes(NamedTuple):
    label: str
    n: int
    m: int
    k: int


SMALL = Sizes("small", 3, 5, 7)
LARGER = Sizes("larger", 5, 7, 11)


@dataclass(frozen=True)
class Inputs:
    variables: dict[str, str]  # each one's initialiser, in order
    arguments: dict[str, str]  # by the op's names for them


def translate_inputs(op: OpPlan, sizes: Sizes, calls: AtenCalls) -> Inputs:
    translator = _Translator(op, sizes, calls)
    arguments = {}
    for argument in op.signature.arguments:
        term = translator.value_of(argument.name)
        if (text := as_ivalue(term, argument.type)) is None:
            raise Untranslatable(f"{argument.name} takes {argument.type}, not {type_of(term)}")
        arguments[argument.name] = text
    return Inputs(translator.variables, arguments)


class _Translator:
    def __init__(self, op: OpPlan, sizes: Sizes, calls: AtenCalls) -> None:
        self.variables: dict[str, str] = {}
        self._bindings = op.shared | op.arguments
        self._types = {argument.name: argument.type for argument in op.signature.arguments}
        self._label = sizes.label
        self._calls = calls
        self._values: dict[str, Term] = {}
        self._shapes: dict[Code, list[Term]] = {}  # of the tensors that were drawn
        n, m, k = sizes[1:]
        self._symbols: dict[str, Term] = {**CONSTANTS, "n": n, "m": m, "k": k, "shape": [n, m, k]}

    def value_of(self, name: str) -> Term:
        if name not in self._values:
            term = self._evaluate(self._bindings[name].value.expression)
            self._values[name] = self._stored(name, self._repeated(name, term))
        return self._values[name]

    def _repeated(self, name: str, term: Term) -> Term:
        """One number fills a list of fixed size, and other arguments then see that list."""
        suffixes = self._types[name].suffixes if name in self._types else ()
        length = suffixes[0].strip("[]?") if suffixes else ""
        is_number = type_of(term) in ("bool", "int", "float")
        return [term] * int(length) if length and is_number else term

    def _stored(self, name: str, term: Term) -> Term:
        """C++ goes into a variable, so that a draw happens once however often it is used."""
        if isinstance(term, list):
            return [self._stored(f"{name}{index}", item) for index, item in enumerate(term)]
        if not isinstance(term, Code) or term in CONSTANTS.values() or term.text in self.variables:
            return term
        variable = Code(f"{name}_{self._label}", term.type)
        while variable.text in self.variables:
            variable = Code(f"{variable.text}_", term.type)
        self.variables[variable.text] = term.text
        if term in self._shapes:
            self._shapes[variable] = self._shapes[term]
        return variable

    def _evaluate(self, node: Expression) -> Term:
        match node:
            case Literal(value):
                return value
            case Symbol(name):
                return self._symbols[name]
            case Reference(name):
                return self.value_of(name)
            case Call("choice" | "fixed" | "by_run", [first, *_]):
                return self._evaluate(first)
            case Call(function, operands, keywords):
                named = {name: self._evaluate(value) for name, value in keywords}
                return self._call(function, self._spread(operands), named)
            case Operation("if_else", [condition, body, otherwise]):
                return self._either(self._evaluate(condition), body, otherwise)
            case Operation("list", items):
                return self._spread(items)
            case Operation("dict"):
                raise Untranslatable("a dict has no spelling in these tests")
            case Operation("neg", [operand]):
                return operators.negated(self._evaluate(operand))
            case Operation("[]", operands):
                return operators.item_of(*self._spread(operands))
            case Operation("slice", operands):
                return operators.slice_of(*self._spread(operands))
            case Operation(symbol, operands):
                return operators.apply(symbol, *self._spread(operands))

    def _spread(self, nodes: tuple[Expression, ...]) -> list[Term]:
        terms: list[Term] = []
        for node in nodes:
            if not isinstance(node, Operation) or node.symbol != "unpack":
                terms.append(self._evaluate(node))
            elif isinstance(items := self._evaluate(node.operands[0]), list):
                terms += items
            else:
                raise Untranslatable("only a list of known length can be unpacked")
        return terms

    def _either(self, condition: Term, body: Expression, otherwise: Expression) -> Term:
        if type_of(condition) not in ("bool", "int", "float"):
            return self._evaluate(otherwise if condition is None else body)
        if not isinstance(condition, Code):
            return self._evaluate(body if condition else otherwise)
        first, second = self._evaluate(body), self._evaluate(otherwise)
        if type_of(first) != type_of(second) or type_of(first) in ("list", "str"):
            raise Untranslatable("a condition on a tensor must choose between tensors or numbers")
        return Code(f"({condition.text} ? {spell(first)} : {spell(second)})", type_of(first))

    def _call(self, function: str, operands: list[Term], keywords: dict[str, Term]) -> Term:
        if function in DRAWS:
            tensor, shape = draw(function, operands, keywords.get("dtype"))
            if shape is not None:
                self._shapes[tensor] = shape
            return tensor
        match function, operands:
            case "len", [list(items)]:
                return len(items)
            case "size", [Code() as tensor] if tensor in self._shapes:
                return self._shapes[tensor]
            case "size", [Code() as tensor, int(dim)] if tensor in self._shapes:
                return operators.item_of(self._shapes[tensor], dim)
            case "dim", [Code() as tensor] if tensor in self._shapes:
                return len(self._shapes[tensor])
        return self._calls.call(function, operands, keywords)
