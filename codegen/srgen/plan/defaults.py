"""The value of an argument that no row names."""

from collections import defaultdict
from collections.abc import Sequence

from srgen.errors import InputError, Location
from srgen.plan.plans import Binding
from srgen.schema.declarations import Argument
from srgen.tables.entries import Default
from srgen.tables.value import written_value

SCHEMA_WORDS = {"Mean": "1", "Sum": "2", "long": "int64", "float": "float32"}
_ANY_NAME = "*"


class Defaults:
    def __init__(self, defaults: Sequence[Default]) -> None:
        self._by_name: dict[str, list[Default]] = defaultdict(list)  # each with the latest first
        for default in reversed(defaults):
            for name in default.names or [_ANY_NAME]:
                self._by_name[name].append(default)
        self._cache: dict[int, tuple[Binding | None, bool]] = {}

    def for_argument(
        self, argument: Argument, declared_at: Location
    ) -> tuple[Binding | None, bool]:
        """The binding, if the type has one, and whether the argument is a dimension."""
        # The parser shares one object among equal arguments, and hashing it would cost more.
        key = id(argument)
        if key not in self._cache:
            self._cache[key] = self._choose(argument, declared_at)
        return self._cache[key]

    def _choose(self, argument: Argument, declared_at: Location) -> tuple[Binding | None, bool]:
        if argument.is_out:
            return Binding(written_value("out_buffer()", declared_at), "out= buffer"), False

        spellings = {argument.type.plain, argument.type.unsized}
        or_required = spellings | {spelling.removesuffix("?") for spelling in spellings}
        for default in self._by_name[argument.name]:
            if default.types & or_required:
                binding = Binding(default.value, "default by name", default.builtin)
                return binding, default.is_dimension

        if argument.default not in (None, "None"):
            value = written_value(SCHEMA_WORDS.get(argument.default, argument.default), declared_at)
            try:
                if not value.references and not value.aten_ops:
                    return Binding(value, "schema default"), False
            except InputError:
                pass  # a later release may spell a default in a new way; its type's still serves
        for default in self._by_name[_ANY_NAME]:
            if default.types & spellings:
                return Binding(default.value, "default by type", default.builtin), False
        if argument.type.is_optional:
            return Binding(written_value("None", declared_at), "default by type"), False
        return None, False
