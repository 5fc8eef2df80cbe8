"""Python values as typed, limited, plain data. Nothing here can run the sender's code."""

import math
import numbers
from collections import deque
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from autograder.sandbox.wire import MAX_DEPTH, Array, Items, Opaque, Plain

MAX_ITEMS = 100_000


class TooLarge(ValueError):
    pass


DTYPES = {"f": np.dtype("<f8"), "i": np.dtype("<i8"), "b": np.dtype("?")}
KINDS: dict[str, Literal["f", "i", "b"]] = {"f": "f", "i": "i", "u": "i", "b": "b"}


def pack(value: Any, depth: int = 0) -> Plain:
    if isinstance(value, (np.ndarray, np.generic)):
        if value.size > MAX_ITEMS or value.ndim > MAX_DEPTH:
            raise TooLarge(f"an array of shape {value.shape}")
        if kind := KINDS.get(value.dtype.kind):
            return Array(kind, value.shape, np.asarray(value, DTYPES[kind]).tobytes())
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, (list, tuple, range, deque)):
        if len(value) > MAX_ITEMS or depth >= MAX_DEPTH:
            raise TooLarge(f"a {type(value).__name__} that is too long or too deeply nested")
        return Items(isinstance(value, tuple), [pack(item, depth + 1) for item in value])
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, (float, numbers.Real, Decimal)):
        return float(value)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return Opaque(type(value).__name__[:80])


def unpack(plain: Plain, depth: int = 0, allowance: Iterator[int] | None = None) -> Any:
    """The value that `plain` stands for. Raises ValueError if it is malformed or too large."""
    if type(plain) is Array:
        shape, dtype = plain.shape, DTYPES[plain.kind]
        # An empty array may claim any other sizes, which would cost whoever walks it.
        if math.prod(filter(None, shape)) > MAX_ITEMS or min(shape, default=0) < 0:
            raise TooLarge(f"an array of shape {shape}")
        array = np.frombuffer(plain.data, dtype).reshape(shape)
        return array.copy() if shape else array[()]
    if type(plain) is Items:
        allowance = allowance or iter(range(MAX_ITEMS))
        items = [
            unpack(item, depth + 1, allowance)
            for item, _ in zip(plain.items, allowance, strict=False)
            if depth < MAX_DEPTH
        ]
        if len(items) < len(plain.items):
            raise TooLarge("a list that is too long or too deeply nested")
        return tuple(items) if plain.is_tuple else items
    return plain
