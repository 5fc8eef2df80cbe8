"""Compares a returned value with the expected one: type, then shape, finiteness and values."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from autograder.sandbox.wire import Opaque

# Honest guards and float32 err by up to 3e-5, and real bugs by 1e-2 or more.
TOLERANCE = 1e-4
LONGEST_SHOWN = 60
NUMBERS = (np.ndarray, np.generic, float, int)

# One result, or one member of a returned tuple.
Part = np.ndarray | str | list[str] | Opaque | None
# A size may be a letter, which stands for any size, the same wherever it appears.
Shape = Sequence[int | str] | Literal["text", "texts"]


def as_part(value: Any) -> Part:
    if isinstance(value, NUMBERS):
        return np.asarray(value, dtype=float)
    if not isinstance(value, list | tuple):
        return value
    if value and all(isinstance(item, str) for item in value):
        return list(value)
    if _holds_only_numbers(value):
        try:
            return np.array(value, dtype=float)
        except ValueError:
            return Opaque(f"{type(value).__name__} of things of different shapes")
    return Opaque(f"{type(value).__name__} that holds other things than numbers")


def _holds_only_numbers(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_holds_only_numbers, value))
    return isinstance(value, NUMBERS)


def shape_of(part: Part) -> Shape:
    if isinstance(part, np.ndarray):
        return part.shape
    if isinstance(part, str | list):
        return "text" if isinstance(part, str) else "texts"
    raise TypeError(f"Only numbers, arrays, strings and tuples can be graded, not {show(part)}.")


def members(value: Any) -> list[Part]:
    """A trusted value as parts."""
    return [as_part(each) for each in value] if isinstance(value, tuple) else [as_part(value)]


def split(value: Any, shapes: Sequence[Shape]) -> list[Part]:
    """A student's value as parts, read as generously as `shapes` allows."""
    is_several = len(shapes) > 1 and (
        isinstance(value, (list, tuple))
        or all(getattr(value, "shape", None) == (len(shapes), *shape) for shape in shapes)
    )
    parts = list(map(as_part, value[:20])) if is_several else [as_part(value)]
    if not all(shapes):
        for index, (part, shape) in enumerate(zip(parts, shapes, strict=False)):
            if not shape and isinstance(part, np.ndarray) and part.size == 1:
                parts[index] = part.reshape(())
    return parts


def part_names(names: Sequence[str], count: int) -> list[str]:
    if count == 1:
        return ["the result"]
    if len(names) == count:
        return [f"`{name}`" for name in names]
    return [f"result {index + 1}" for index in range(count)]


def shape_problem(parts: list[Part], shapes: Sequence[Shape], names: Sequence[str]) -> str | None:
    if len(parts) == 1 and parts[0] is None:
        return "It returned None."
    if len(parts) != len(shapes):
        wanted = f" ({', '.join(names)})" if names else ""
        return f"It should return {len(shapes)} values{wanted}, and returned {len(parts)}."
    sizes: dict[str, int] = {}
    for part, shape, name in zip(parts, shapes, part_names(names, len(shapes)), strict=True):
        if not _fits(part, shape, sizes):
            return capital(f"{name} should be {describe(shape)}, and is {describe_part(part)}.")
    return None


def _fits(part: Part, shape: Shape, sizes: dict[str, int]) -> bool:
    if isinstance(shape, str):
        return isinstance(part, str if shape == "text" else list)
    return (
        isinstance(part, np.ndarray)
        and part.ndim == len(shape)
        and all(
            size == (sizes.setdefault(wanted, size) if isinstance(wanted, str) else wanted)
            for size, wanted in zip(part.shape, shape, strict=True)
        )
    )


def describe(shape: Shape) -> str:
    if isinstance(shape, str):
        return "a string" if shape == "text" else "a list of strings"
    sizes = ", ".join(map(str, shape)) + ("," if len(shape) == 1 else "")
    return f"an array of shape ({sizes})" if shape else "one number"


def describe_part(part: Part) -> str:
    if isinstance(part, Opaque):
        return f"an object of type {part.name}" if part.name.isidentifier() else f"a {part.name}"
    if isinstance(part, np.ndarray) and part.shape == (0,):
        return "empty"
    return "None" if part is None else describe(shape_of(part))


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


class Expected:
    """A right value, with its error bounds worked out once."""

    def __init__(self, value: Any, tolerance: float = TOLERANCE, floor: float = 1.0) -> None:
        self.value = value
        self.parts = members(value)
        self.shapes = [shape_of(part) for part in self.parts]
        self._bounds = [_bound(part, tolerance, floor) for part in self.parts]

    def accepts(self, parts: list[Part]) -> bool:
        return len(parts) == len(self.parts) and all(map(_within, parts, self.parts, self._bounds))

    def problem(self, parts: list[Part], names: Sequence[str]) -> str:
        if problem := shape_problem(parts, self.shapes, names):
            return problem
        index = list(map(_within, parts, self.parts, self._bounds)).index(False)
        name, part, wanted = part_names(names, len(parts))[index], parts[index], self.parts[index]
        if not isinstance(part, np.ndarray):
            return capital(f"{name} is not the one expected.")
        if not np.isfinite(part).all():
            return capital(f"{name} holds {'NaN' if np.isnan(part).any() else 'infinity'}.")
        errors = np.abs(part - wanted)
        where = _whereabouts(errors > self._bounds[index])
        return capital(f"{name} is off by up to {errors.max():.3g}{where}.")


def _whereabouts(is_wrong: np.ndarray) -> str:
    """Where in an array the errors lie, if they keep to one entry, row or column."""
    if is_wrong.size > 2 and np.count_nonzero(is_wrong) == 1:
        return f", only at index {np.argwhere(is_wrong)[0].tolist()}"
    if is_wrong.ndim == 2 and min(is_wrong.shape) > 1:
        for axis, noun in enumerate(("column", "row")):
            if len(lines := np.flatnonzero(is_wrong.any(axis=axis))) == 1:
                return f", only in {noun} {lines[0]}"
    return ""


def _bound(part: Part, tolerance: float, floor: float) -> Any:
    if not isinstance(part, np.ndarray):
        return None
    return np.where(np.isfinite(part), tolerance * np.maximum(floor, np.abs(part)), 0)


def _within(part: Part, wanted: Part, bound: Any) -> bool:
    if not isinstance(wanted, np.ndarray):
        return not isinstance(part, np.ndarray) and part == wanted
    if not isinstance(part, np.ndarray) or part.shape != wanted.shape:
        return False
    near = abs(part - wanted) <= bound
    return np.count_nonzero(near) == near.size or bool((near | (part == wanted)).all())


def alike(first: Part, second: Part) -> bool:
    """Whether two outputs, both perhaps wrong, are the same. NaN equals NaN here."""
    if not isinstance(first, np.ndarray) or not isinstance(second, np.ndarray):
        return type(first) is type(second) and first == second
    if first.shape != second.shape:
        return False
    near = np.isfinite(second) & (abs(first - second) <= 3 * TOLERANCE * np.maximum(1, abs(second)))
    return bool((near | (first == second) | (np.isnan(first) & np.isnan(second))).all())


def show(value: Any) -> str:
    """`value` as a student would type it, or a description if it is long."""
    if isinstance(value, np.ndarray) and value.ndim:
        if not 0 < value.size <= LONGEST_SHOWN:
            return f"<array of shape {value.shape}>"
        return f"np.array({show(value.tolist())})"
    if isinstance(value, np.ndarray | np.generic):
        return show(value.item())
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, list | tuple):
        if len(value) > LONGEST_SHOWN:
            return f"<{type(value).__name__} of {len(value)} items>"
        inner = ", ".join(map(show, value))[:2000]
        return f"[{inner}]" if isinstance(value, list) else f"({inner})"
    return repr(value[:300] if isinstance(value, str) else value)
