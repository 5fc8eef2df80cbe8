"""Reads a result as its parts, and checks their types and shapes."""

from collections import deque
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from autograder.results import Finding
from autograder.values.tree import FLOAT, Opaque

NUMBERS = (np.ndarray, np.generic, float, int, Fraction, Decimal)
SEQUENCES = (list, tuple, range, deque)
LARGEST_EXACT_FLOAT = 2**53

# One result, or one member of a returned tuple: an array of floats, a string, a list of strings,
# or any other value as it is.
Part = Any
# A size may be a letter, which stands for any size, the same wherever it appears.
Shape = Sequence[int | str] | Literal["text", "texts"]


def as_part(value: Any) -> Part:
    if isinstance(value, float) or (type(value) is np.ndarray and value.dtype is FLOAT):
        return np.asarray(value)  # by far the commonest, so first
    if isinstance(value, np.ndarray | np.generic):
        kind = value.dtype.kind
        if kind in "fb" or (kind in "iu" and not _is_huge(value)):
            return np.asarray(value, dtype=float)
        return value.tolist()
    if isinstance(value, SEQUENCES):
        if value and all(isinstance(item, str) for item in value):
            return list(map(str, value))
    elif isinstance(value, str):
        return value
    if not _fits_in_floats(value):
        return list(value) if isinstance(value, SEQUENCES) else value
    try:
        return np.array(value, dtype=float)
    except (ValueError, OverflowError):  # its items differ in shape
        return list(value) if isinstance(value, SEQUENCES) else value


def _is_huge(integers: np.ndarray | np.generic) -> bool:
    return (
        bool(integers.size) and max(int(integers.max()), -int(integers.min())) > LARGEST_EXACT_FLOAT
    )


def _fits_in_floats(value: Any) -> bool:
    if isinstance(value, SEQUENCES):
        return all(map(_fits_in_floats, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "fb" or (value.dtype.kind in "iu" and not _is_huge(value))
    if isinstance(value, int):
        return abs(value) <= LARGEST_EXACT_FLOAT
    return isinstance(value, NUMBERS)


def shape_of(part: Part) -> Shape:
    """For a part that has no shape, such as a dict, the name of its type."""
    if isinstance(part, np.ndarray):
        return part.shape
    if isinstance(part, str):
        return "text"
    if isinstance(part, list) and part and all(isinstance(item, str) for item in part):
        return "texts"
    if isinstance(part, int | complex):
        return ()
    return f"<{part.name if isinstance(part, Opaque) else type(part).__name__}>"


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


def joined(parts: list[Part]) -> Any:
    return tuple(parts) if len(parts) > 1 else parts[0]


def part_names(names: Sequence[str], count: int) -> list[str]:
    """A name for each part: its own, or its number, or none if it is the whole result."""
    if count == 1:
        return [""]
    return list(names) if len(names) == count else [str(index + 1) for index in range(count)]


def shape_problem(
    parts: list[Part], shapes: Sequence[Shape], names: Sequence[str] = ()
) -> Finding | None:
    if len(parts) == 1 and parts[0] is None and list(shapes) != [shape_of(None)]:
        return Finding("returned-none")
    if len(parts) != len(shapes):
        counts = {"wanted": len(shapes), "got": len(parts), "names": list(names)}
        return Finding("count-differs/named" if names else "count-differs", counts)
    sizes: dict[str, int] = {}
    for part, shape, name in zip(parts, shapes, part_names(names, len(shapes)), strict=True):
        if not _fits(shape_of(part), shape, sizes):
            return Finding(
                "shape-differs", {"parts": [name], "wanted": shape, "got": shape_of(part)}
            )
    return None


def _fits(found: Shape, shape: Shape, sizes: dict[str, Any]) -> bool:
    if isinstance(shape, str) or isinstance(found, str):
        return found == shape
    return len(found) == len(shape) and all(
        size == (sizes.setdefault(wanted, size) if isinstance(wanted, str) else wanted)
        for size, wanted in zip(found, shape, strict=True)
    )
