"""Compares a returned value with the expected one: type, then shape, finiteness and values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.results import Finding
from autograder.values.shapes import (
    SEQUENCES,
    Part,
    as_part,
    members,
    part_names,
    shape_of,
    shape_problem,
)

# Honest guards and float32 err by up to 3e-5, and real bugs by 1e-2 or more.
TOLERANCE = 1e-4
# An error of exactly the tolerance passes, however the last digits were rounded.
ROUNDING = 1 + 1e-6


class Expected:
    """A right value, with its error bounds worked out once.

    The bound grows with the size of the value. For a whole number it does so only if `tolerance`
    is given: 20001 is not a rounding of 20000.
    """

    def __init__(
        self,
        value: Any,
        tolerance: float | None = None,
        floor: float = 1.0,
        usual: float = TOLERANCE,
    ) -> None:
        self.value, self.rule = value, (tolerance, floor, usual)
        self.parts = members(value)
        self.shapes = [shape_of(part) for part in self.parts]
        allowed = (usual if tolerance is None else tolerance) * ROUNDING
        self._bounds = [
            _bound(given, part, allowed, floor, tolerance is None)
            for given, part in zip(
                value if isinstance(value, tuple) else [value], self.parts, strict=True
            )
        ]

    def accepts(self, parts: list[Part]) -> bool:
        return len(parts) == len(self.parts) and all(map(_within, parts, self.parts, self._bounds))

    def right_members(self, parts: list[Part] | None) -> list[bool]:
        if parts is None or len(parts) != len(self.parts):
            return [False] * len(self.parts)
        return list(map(_within, parts, self.parts, self._bounds))

    def problem(self, parts: list[Part], names: Sequence[str] = ()) -> Finding:
        if problem := shape_problem(parts, self.shapes, names):
            return problem
        index = self.right_members(parts).index(False)
        part, wanted = parts[index], self.parts[index]
        about: dict[str, Any] = {"parts": [part_names(names, len(parts))[index]]}
        if not isinstance(part, np.ndarray) or not isinstance(wanted, np.ndarray):
            return Finding("value-differs", about)
        if not np.isfinite(part).all():
            return Finding("holds-nan" if np.isnan(part).any() else "holds-infinity", about)
        errors = np.abs(part - wanted)
        where, position = _whereabouts(errors > self._bounds[index])
        return Finding(f"off-by{where}", about | {"error": f"{errors.max():.3g}", "at": position})


def _whereabouts(is_wrong: np.ndarray) -> tuple[str, Any]:
    """Where in an array the errors lie, if they keep to one entry, row or column."""
    if is_wrong.size > 2 and np.count_nonzero(is_wrong) == 1:
        return "/entry", np.argwhere(is_wrong)[0].tolist()
    if is_wrong.ndim == 2 and min(is_wrong.shape) > 1:
        for axis, where in enumerate(("/column", "/row")):
            if len(lines := np.flatnonzero(is_wrong.any(axis=axis))) == 1:
                return where, int(lines[0])
    return "", None


def _bound(given: Any, part: Part, allowed: float, floor: float, is_default: bool) -> Any:
    """For a dict or a mixed list, the bounds of its items."""
    if isinstance(part, np.ndarray):
        is_whole = is_default and np.asarray(given).dtype.kind in "iub"
        scale = 1.0 if is_whole else np.maximum(floor, np.abs(part))
        return np.where(np.isfinite(part), allowed * scale, 0)
    if isinstance(part, dict):
        return {
            key: _bound(each, as_part(each), allowed, floor, is_default)
            for key, each in part.items()
        }
    if isinstance(part, list):
        return [_bound(each, as_part(each), allowed, floor, is_default) for each in part]
    return None


def _within(part: Part, wanted: Part, bound: Any) -> bool:
    if isinstance(wanted, np.ndarray):
        if type(part) is int and abs(part) < 1e300:  # too large to have been made a float
            part = np.asarray(float(part))
        if not isinstance(part, np.ndarray) or part.shape != wanted.shape:
            return False
        if not part.ndim:  # NumPy is slow on single numbers
            got, right = float(part), float(wanted)
            return abs(got - right) <= float(bound) or got == right
        near = abs(part - wanted) <= bound
        return np.count_nonzero(near) == near.size or bool((near | (part == wanted)).all())
    if isinstance(wanted, dict | list):
        keys = _shared_keys(part, wanted)
        return keys is not None and all(
            _within(as_part(part[key]), as_part(wanted[key]), bound[key]) for key in keys
        )
    return not isinstance(part, (np.ndarray, *SEQUENCES)) and bool(part == wanted)


def _shared_keys(first: Any, second: dict[Any, Any] | list[Any]) -> Any:
    """The keys of two dicts or the indices of two lists, or None if they differ."""
    if type(first) is not type(second) or len(first) != len(second):
        return None
    if isinstance(second, list):
        return range(len(second))
    return second.keys() if second.keys() == set(first) else None


def alike(first: Part, second: Part, tolerance: float = 3 * TOLERANCE) -> bool:
    """Whether two outputs, both perhaps wrong, are the same. NaN equals NaN here."""
    if isinstance(second, dict | list):
        keys = _shared_keys(first, second)
        return keys is not None and all(
            alike(as_part(first[key]), as_part(second[key]), tolerance) for key in keys
        )
    if not isinstance(first, np.ndarray) or not isinstance(second, np.ndarray):
        return type(first) is type(second) and bool(first == second)
    if first.shape != second.shape:
        return False
    near = np.isfinite(second) & (abs(first - second) <= tolerance * np.maximum(1, abs(second)))
    return bool((near | (first == second) | (np.isnan(first) & np.isnan(second))).all())
