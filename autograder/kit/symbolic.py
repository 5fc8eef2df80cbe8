"""Gradients that SymPy derives from a loss, so that no derivative is ever typed in."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy


def derive(
    loss: Callable[..., Any],
    *,
    wrt: Sequence[str],
    rows: Sequence[str] = (),
    combine: Callable[..., Any] | None = np.mean,
) -> Callable[..., Any]:
    """A function with the arguments of `loss`, giving its gradient in those named by `wrt`.

    `loss` is written with SymPy's functions, and receives NumPy arrays of symbols. It sees one
    row of each argument named in `rows`; the rows' gradients are combined, or with None stacked.
    """
    names = list(inspect.signature(loss).parameters)

    @functools.cache
    def for_shapes(*shapes: tuple[int, ...]) -> Callable[..., Any]:
        symbols = {name: _symbols(name, shape) for name, shape in zip(names, shapes, strict=True)}
        value = loss(*(array[()] for array in symbols.values()))
        slopes = [[sympy.diff(value, each) for each in symbols[name].flat] for name in wrt]
        every = [each for array in symbols.values() for each in array.flat]
        return sympy.lambdify(every, slopes, "math", docstring_limit=0)

    def at(arguments: list[Any]) -> list[np.ndarray]:
        shapes = dict(zip(names, map(np.shape, arguments), strict=True))
        numbers = np.concatenate([np.ravel(each) for each in arguments]).tolist()
        slopes = for_shapes(*shapes.values())(*numbers)
        return [np.reshape(each, shapes[name]) for name, each in zip(wrt, slopes, strict=True)]

    def gradient(*arguments: Any) -> Any:
        given = dict(zip(names, arguments, strict=True))
        if rows:
            each_row = [
                at([value[i] if name in rows else value for name, value in given.items()])
                for i in range(len(given[rows[0]]))
            ]
            parts = [np.array(part) for part in zip(*each_row, strict=True)]
            parts = [combine(part, axis=0) for part in parts] if combine else parts
        else:
            parts = at(list(arguments))
        return tuple(parts) if len(parts) > 1 else parts[0]

    return gradient


def _symbols(name: str, shape: tuple[int, ...]) -> np.ndarray:
    flat = [sympy.Symbol(f"{name}_{index}") for index in range(int(np.prod(shape)))]
    return np.array(flat, dtype=object).reshape(shape)
