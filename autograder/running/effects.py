"""Notices what a call does besides returning: it prints, warns or changes its arguments."""

import builtins
import io
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.running import wire
from autograder.values.store import UNLIMITED
from autograder.values.tree import Array, Items, Plain, TooLarge, encode


class Output(io.StringIO):
    """Keeps the first `room` characters that are printed, and drops the rest cheaply."""

    encoding = "utf-8"
    room = 0
    was_cut = False

    def write(self, text: str) -> int:
        if len(text) > self.room:
            self.was_cut = True
        if self.room:
            self.room -= super().write(text[: self.room])
        return len(text)

    def close(self) -> None:
        """Stay open: the next call prints here too."""

    def print(self, *values: Any, **options: Any) -> None:
        if self.room or sys.stdout is not self or (options and options.get("file", self) != self):
            builtins.print(*values, **options)
        else:
            self.was_cut = True  # and the values are not even turned into text

    def take(self) -> str:
        printed = self.getvalue().encode(errors="replace").decode()
        self.seek(0)
        self.truncate()
        self.was_cut = False
        return printed


def differs(argument: Any, before: Plain) -> bool:
    if type(before) is Array:
        return not before.is_scalar and (
            argument.shape != before.shape or argument.tobytes() != before.data
        )
    if type(before) is not Items or before.kind == "iterator":
        return False
    try:  # as bytes, NaN equals NaN
        after = encode(argument, UNLIMITED)
        if before.kind in ("set", "frozenset") and isinstance(after, Items):
            return sorted(map(wire.pack, after.items)) != sorted(map(wire.pack, before.items))
        return wire.pack(after) != wire.pack(before)
    except TooLarge:
        return True


def view_among(result: Any, arguments: Sequence[Any]) -> wire.View | None:
    for position, argument in enumerate(arguments):
        if result is argument:
            return wire.View(position)
        is_pair = type(result) is np.ndarray and type(argument) is np.ndarray
        if is_pair and result.base is argument and result.dtype == argument.dtype:
            offset = result.ctypes.data - argument.ctypes.data
            return wire.View(position, offset, result.strides)
    return None
