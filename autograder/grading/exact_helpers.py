"""Takes the small error out of a helper that passed, for the self-check.

A handout has no reference to run. It has the numbers that right helpers return in the public
checks, and those are enough.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from autograder.running.wire import unpack_call
from autograder.values.compare import TOLERANCE
from autograder.values.tree import decode

# The checksum of one call's arguments, and then the floats of its result.
HelperResult = Sequence[float]


def checksum(arguments: Iterable[Any]) -> float:
    """Unlike a hash, it hardly moves when the last digits of an argument differ."""
    numbers = _numbers(list(arguments), "biuf")
    return float(numbers @ np.cos(np.arange(len(numbers))))


def floats_in(value: Any) -> np.ndarray:
    return _numbers(value, "f")


@np.errstate(all="ignore")
def made_exact(value: Any, call: bytes, known: Sequence[HelperResult]) -> Any:
    """`value` with the numbers of the same call or, failing that, with the nearest known ones."""
    own, unpacked = floats_in(value), unpack_call(call)
    if not (known and len(own)):
        return value
    wanted = checksum(map(decode, [*unpacked.arguments, *unpacked.keywords.values()]))
    for found, *exact in known:
        is_same_call = len(exact) == len(own) and abs(found - wanted) <= 1e-8 * max(1, abs(wanted))
        if is_same_call and _is_close(own, np.array(exact)).all():
            return _refilled(value, iter(exact))
    pool = np.unique([-np.inf, np.inf, *(number for each in known for number in each[1:])])
    above = np.searchsorted(pool, own).clip(1, len(pool) - 1)
    nearest = pool[np.where(pool[above] - own < own - pool[above - 1], above, above - 1)]
    return _refilled(value, iter(np.where(_is_close(own, nearest), nearest, own)))


def _is_close(own: np.ndarray, exact: np.ndarray) -> np.ndarray:
    return abs(exact - own) <= 1.01 * TOLERANCE * np.maximum(1, np.minimum(abs(exact), abs(own)))


def _is_of(value: Any, kinds: str) -> bool:
    is_number = isinstance(value, float | int | np.ndarray | np.generic)
    return is_number and np.asarray(value).dtype.kind in kinds


def _numbers(value: Any, kinds: str) -> np.ndarray:
    if isinstance(value, list | tuple):
        return np.concatenate([[], *(_numbers(each, kinds) for each in value)])
    return np.ravel(value if _is_of(value, kinds) else []).astype(float)


def _refilled(value: Any, numbers: Iterator[float]) -> Any:
    if isinstance(value, list | tuple):
        items = [_refilled(each, numbers) for each in value]
        return items if isinstance(value, list) else tuple(items)
    if not _is_of(value, "f"):
        return value
    return np.fromiter(numbers, float, np.size(value)).reshape(np.shape(value))[()]
