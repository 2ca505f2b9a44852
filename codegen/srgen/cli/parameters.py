"""An annotated parameter of a command, as one of click's.

typer does this too, but it loads pydantic, which doubles the time of a run with nothing to do.
"""

import math
from collections.abc import Callable
from enum import Enum
from inspect import Parameter
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import click


class Option:
    """Stands in `Annotated[...]`. Its flag is the parameter's name, unless `flags` are given.

    `parser` reads the text, `must_be_file` refuses any other path, and `settings` go to click.
    """

    def __init__(
        self,
        *flags: str,
        min: float | None = None,
        max: float | None = None,
        parser: Callable[[str], object] | None = None,
        must_be_file: bool = False,
        **settings: Any,
    ) -> None:
        self.flags, self.settings = flags, settings
        self._min, self._max, self._parser, self._must_be_file = min, max, parser, must_be_file

    def click_type(self, kind: type) -> Any:
        if kind is Path:
            return click.Path(self._must_be_file, dir_okay=not self._must_be_file, path_type=Path)
        if issubclass(kind, Enum):
            return click.Choice(kind, case_sensitive=False)
        if self._min is not None or self._max is not None:
            bounded: type = _NumberRange if kind is float else click.IntRange
            return bounded(self._min, self._max)
        return self._parser or kind


class Argument(Option):
    """The same for a positional argument."""


class _NumberRange(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):  # it passes any bound
            self.fail(f"{value} is not a number.", param, ctx)
        return number


class _Repeatable(click.Option):
    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        """A setting such as `runtime` has one value, also for a command in which it repeats."""
        return super().type_cast_value(ctx, [value] if isinstance(value, str) else value)


def click_parameter(parameter: Parameter) -> click.Parameter:
    kind, *notes = get_args(parameter.annotation)
    [declared] = [note for note in notes if isinstance(note, Option)]
    if isinstance(kind, UnionType):
        [kind] = set(get_args(kind)) - {NoneType}
    if is_list := get_origin(kind) is list:
        [kind] = get_args(kind)
    settings = {"type": declared.click_type(kind), "required": parameter.default is Parameter.empty}
    if (default := parameter.default) not in (Parameter.empty, None):
        settings["default"] = default.value if isinstance(default, Enum) else default
    settings |= declared.settings
    if isinstance(declared, Argument):
        return click.Argument([parameter.name], nargs=-1 if is_list else 1, **settings)
    flags = declared.flags or ["--" + parameter.name.replace("_", "-")]
    return (_Repeatable if is_list else click.Option)(
        [parameter.name, *flags],
        multiple=is_list,
        is_flag=kind is bool,
        show_default=True,
        **settings,
    )
