"""The numbers that right answers compute on one input, and whether a value is among them."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from autograder.values.shapes import as_part

CLOSE = 2e-6
FEW_DIGITS = 3  # a number with no more decimals than this turns up by chance


def as_numbers(value: object) -> np.ndarray | None:
    if isinstance(value, np.ndarray | np.generic | int | float | list):
        part = as_part(value)
        return part.copy() if isinstance(part, np.ndarray) else None
    return None


def is_telling(numbers: Sequence[float]) -> bool:
    """Whether it is no coincidence if two computations both give these."""
    if any(math.isfinite(x) and abs(round(x, FEW_DIGITS) - x) > 1e-5 for x in numbers):
        return True
    return len({abs(x) for x in numbers} - {0, 1}) > 2 and any(x % 1 for x in numbers)


class Known:
    """Numbers count one by one, since a loop makes singly what another answer makes at once."""

    def __init__(self, values: Sequence[np.ndarray]) -> None:
        self.values = values
        numbers = np.concatenate([[], *map(np.ravel, values)])
        self._sorted: list[float] = [*np.unique(numbers[np.isfinite(numbers)]).tolist(), math.inf]
        self._answers: dict[float, bool] = {}

    def __bool__(self) -> bool:
        return self.can_confirm or len({abs(x) for x in self._sorted[:-1]} - {0, 1}) > 1

    @cached_property
    def can_confirm(self) -> bool:
        return is_telling(self._sorted[:-1])

    def has(self, number: float) -> bool:
        if number not in self._answers:
            margin = CLOSE * abs(number) + 1e-11
            at = bisect_left(self._sorted, number - margin)
            self._answers[number] = self._sorted[at] <= number + margin < math.inf
        return self._answers[number]

    def confirms(self, numbers: Sequence[float]) -> bool:
        return all(map(self.has, numbers)) and is_telling(numbers)


def listed(value: object, most: int = 200) -> list[float]:
    """The numbers in a value, if it holds nothing else."""
    if isinstance(value, float):
        return [float(value)]
    if isinstance(value, np.ndarray):
        return value.ravel()[:most].tolist() if value.dtype.kind in "fiub" else []
    if isinstance(value, list | tuple) and len(value) <= most:
        inner = (each for each in value if each is not value)
        return [x for each in inner for x in listed(each, most // max(len(value), 2))]
    return [float(value)] if isinstance(value, int | np.integer) and abs(int(value)) < 2**53 else []
