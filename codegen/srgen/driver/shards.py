"""Deals the ops and programs out to shards."""

import hashlib
from collections.abc import Mapping, Sequence
from statistics import median

_SECONDS_TO_START = 0.001  # so that tests which take no time are spread too


def deal(names: Sequence[str], parts: int, seconds: Mapping[str, float]) -> dict[str, int]:
    """Each name's shard, from 1: in turn, or the slowest first to the shard with the least work."""
    known = [seconds[name] for name in names if name in seconds]
    if not known:
        return {name: place % parts + 1 for place, name in enumerate(names)}
    usual = median(known)
    loads, shard_of = [0.0] * min(parts, len(names)), {}
    for name in sorted(names, key=lambda name: -seconds.get(name, usual)):
        idlest = loads.index(min(loads))
        loads[idlest] += max(seconds.get(name, usual), _SECONDS_TO_START)
        shard_of[name] = idlest + 1
    return {name: shard_of[name] for name in names}


def digest_of(shard_of: Mapping[str, int]) -> str:
    """Shards cover all the tests only if they were dealt alike."""
    return hashlib.sha256(ascii(sorted(shard_of.items())).encode()).hexdigest()[:12]
