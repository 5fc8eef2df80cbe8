"""Python values as typed, limited, plain data. Nothing here can run the sender's code."""

import itertools
import math
import numbers
import sys
from collections import deque
from collections.abc import Callable, Iterator, MappingView
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

MAX_ITEMS = 100_000
MAX_DEPTH = 8
MAX_KEYS = 10_000  # of a set or a dict: keys that are chosen to collide take quadratic time
MAX_DIGITS = 3000  # of one number
FLOAT, NUMPY_VALUES = np.dtype("<f8"), (np.ndarray, np.generic)
DTYPES = r"^(\|b1|[<|][iu][1248]|<f[248]|<c(8|16)|<U[1-9][0-9]{0,3})$"


class TooLarge(ValueError):
    """Its text describes the value, such as "a list"."""


class Array(Struct, tag=0, array_like=True):
    dtype: Annotated[str, Meta(pattern=DTYPES)]
    shape: Annotated[tuple[int, ...], Meta(max_length=MAX_DEPTH)]
    data: bytes
    is_scalar: bool = False  # `np.float64(1)`, and not `np.array(1.0)`


class Items(Struct, tag=1, array_like=True):
    kind: Literal[
        "list",
        "tuple",
        "deque",
        "set",
        "frozenset",
        "dict",
        "iterator",
        "range",
        "complex",
        "ratio",
    ]
    items: list["Plain"]


class Spelled(Struct, tag=3, array_like=True):
    kind: Literal["int", "decimal", "bytes"]
    text: str


class Opaque(Struct, tag=2, array_like=True, frozen=True):
    """Stands for any other object, by the name of its type."""

    name: Annotated[str, Meta(max_length=80)]

    def __repr__(self) -> str:
        return f"<{self.name}>"


Plain = None | bool | int | float | str | Array | Items | Spelled | Opaque

COLLECTIONS = (list, tuple, deque, set, frozenset)
BUILDERS: dict[str, Callable[[list[Any]], Any]] = {
    **{kind.__name__: kind for kind in COLLECTIONS},
    "dict": lambda items: dict(zip(items[::2], items[1::2], strict=True)),
    "iterator": iter,
    "range": lambda items: range(*items),
    "complex": lambda items: complex(*items),
    "ratio": lambda items: Fraction(items[0], items[1]),
}


def encode(value: Any, most: int = MAX_ITEMS, depth: int = 0) -> Plain:
    """`most` limits the length of each array and list."""
    if type(value) is np.ndarray and value.dtype is FLOAT and value.size <= most and value.ndim < 3:
        return Array("<f8", value.shape, value.tobytes())  # by far the commonest, so first
    if type(value) is np.float64:
        return Array("<f8", (), value.tobytes(), True)
    if isinstance(value, NUMPY_VALUES):
        if value.size > most or value.ndim > MAX_DEPTH:
            raise TooLarge(f"an array of shape {value.shape}")
        dtype = value.dtype
        if dtype.kind in "fibuc" or (dtype.kind == "U" and 0 < dtype.itemsize < 40_000):
            if dtype.char in "gG" or not dtype.isnative:
                dtype = np.dtype({"g": "<f8", "G": "<c16"}.get(dtype.char, f"<{dtype.str[1:]}"))
            data = np.asarray(value, dtype).tobytes()
            return Array(dtype.str, value.shape, data, isinstance(value, np.generic))
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float):
        return float(value)
    if isinstance(value, int):
        if value.bit_length() > 3 * MAX_DIGITS:
            raise TooLarge("an integer")
        return int(value) if abs(value) < 2**63 else Spelled("int", str(int(value)))
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if (contents := _contents(value, most)) is None:
        return _encode_other(value)
    kind, items = contents
    if len(items) > _room(kind, most) or depth >= MAX_DEPTH:
        raise TooLarge(f"a {type(value).__name__}")
    return Items(kind, [encode(item, most, depth + 1) for item in items])


def _contents(value: Any, most: int) -> tuple[Any, Any] | None:
    for kind in COLLECTIONS:
        if isinstance(value, kind):
            return kind.__name__, value
    match value:
        case dict():
            return "dict", [each for pair in value.items() for each in pair]
        case range() if not value[most:]:
            return "range", (value.start, value.stop, value.step)
        case complex():
            return "complex", (value.real, value.imag)
        case Fraction():
            return "ratio", (value.numerator, value.denominator)
        case Iterator() | MappingView() | range():
            return "iterator", list(itertools.islice(value, most + 1))  # type: ignore[arg-type]
    return None


def _encode_other(value: Any) -> Plain:
    match value:
        case Opaque():
            return value
        case Decimal():
            return Spelled("decimal", str(value))
        case bytes():
            return Spelled("bytes", value.hex())
        case numbers.Real():
            return float(value)
    return Opaque(type(value).__name__[:80].encode(errors="replace").decode())


def _room(kind: str, most: int) -> int:
    return {"set": MAX_KEYS, "frozenset": MAX_KEYS, "dict": 2 * MAX_KEYS}.get(kind, most)


def decode(plain: Plain, most: int = MAX_ITEMS) -> Any:
    """The value that `plain` stands for. Raises ValueError if it is malformed or too large."""
    if type(plain) is Array:
        return _decode_array(plain, most)
    if not isinstance(plain, (Items, Spelled)):
        return plain
    try:
        return _decode(plain, most, 0, iter(range(most)))
    except (TypeError, ArithmeticError, IndexError) as error:
        raise ValueError(str(error)) from error


def decode_trusted(plain: Plain) -> Any:
    """For what the judge has sent. It skips the checks, which cost more than the copy."""
    if type(plain) is Array and plain.shape:
        return np.ndarray(plain.shape, plain.dtype, plain.data).copy()
    return decode(plain, sys.maxsize)


def _decode(plain: Plain, most: int, depth: int, allowance: Iterator[int]) -> Any:
    if type(plain) is Spelled:
        return _decode_spelled(plain)
    if type(plain) is not Items:
        return decode(plain, most)
    items = [
        _decode(item, most, depth + 1, allowance)
        for item, _ in zip(plain.items, allowance, strict=False)
        if depth < MAX_DEPTH
    ]
    if not len(plain.items) == len(items) <= _room(plain.kind, most):
        raise TooLarge(plain.kind)
    value = BUILDERS[plain.kind](items)
    # A range is short on the wire, and as long as a list for whoever walks it.
    if plain.kind == "range" and not all(next(allowance, None) is not None for _ in value):
        raise TooLarge(plain.kind)
    return value


def _decode_array(plain: Array, most: int) -> Any:
    shape = plain.shape
    # An empty array may claim any other sizes, which would cost whoever walks it.
    if (math.prod(shape) or math.prod(filter(None, shape))) > most or (shape and min(shape) < 0):
        raise TooLarge(f"an array of shape {shape}")
    if plain.dtype[1] == "U":
        plain.data.decode("utf-32-le")  # NumPy does not check that these are characters
    try:
        array = np.ndarray(shape, plain.dtype, plain.data)
    except TypeError as error:
        raise ValueError(str(error)) from error
    return array[()] if plain.is_scalar and not shape else array.copy()


def _decode_spelled(plain: Spelled) -> Any:
    if plain.kind == "bytes":
        return bytes.fromhex(plain.text)
    if len(plain.text) > MAX_DIGITS:
        raise TooLarge("number")
    if plain.kind == "int":
        return int(plain.text)
    number = Decimal(plain.text)
    if abs(number.adjusted()) > MAX_DIGITS or number.is_snan():
        raise TooLarge("number")
    return number


def walk(value: Any) -> Iterator[Any]:
    """`value` and everything in it, whether it is encoded or not."""
    yield value
    if isinstance(value, Items | dict):
        value = value.items if isinstance(value, Items) else [*value, *value.values()]
    if isinstance(value, COLLECTIONS):
        for item in value:
            yield from walk(item)
