"""Stores each value of the page's data once. templates/report/pool.js reads it back."""

from collections.abc import Iterable
from functools import cache
from typing import Any

_JOINT = " --"  # commands differ in a few of their options


def pooled(values: Iterable[Any]) -> list[Any]:
    """The last entry is the list of the values.

    A list, a dict or a command is its letter, and then the places of its parts.
    """
    entries: list[Any] = []
    places: dict[object, int] = {}

    def place_of(value: Any) -> int:
        entry = key = value
        if isinstance(value, str):
            if _JOINT in value:
                entry = key = ("t", *map(place_of, value.split(_JOINT)))
        elif isinstance(value, dict):
            entry = key = ("d", place_of_keys(*value), *map(place_of, value.values()))
        elif isinstance(value, (list, tuple)):
            entry = key = ("l", *map(place_of, value))
        elif isinstance(value, bool):
            key = ("b", value)  # as True == 1
        place = places.setdefault(key, len(entries))
        if place == len(entries):
            entries.append(entry)
        return place

    place_of_keys = cache(lambda *keys: place_of(keys))
    entries.append(("l", *map(place_of, values)))
    return entries
