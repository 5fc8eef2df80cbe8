"""Random inputs that the hidden graders of several assignments share."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import sympy

from autograder.kit import redraw, steady

Rng = np.random.Generator
Arguments = tuple[Any, ...]

# (n, d). Distinct sizes show a wrong axis as a crash; n == d shows it as wrong values.
SHAPES = [(7, 3), (4, 4), (9, 2), (3, 5), (45, 3)]
THIN_SHAPES = [(1, 3), (6, 1), (1, 1)]
# Ordinary logits stay within this, so that no guard of 1e-6 can come into play.
REACH = 12.0
# Where the true class is less likely than this, a guard decides the value of a loss.
LEAST_LIKELY = 0.0075


def cases(
    function: Callable[..., Any],
    draw: Callable[..., Arguments],
    settings: Iterable[Arguments],
    at_least: float = 0.2,
) -> Iterator[Arguments]:
    """One steady case for each tuple of settings. Lazy, so that it is drawn only once a run."""
    return (steady(function, partial(draw, *each), at_least=at_least) for each in settings)


def gradient_cases(
    gradient: Callable[..., Any],
    draw: Callable[..., Arguments],
    settings: Iterable[Arguments],
    at_least: float = 0.2,
) -> Iterator[Arguments]:
    """`cases` on which a guard of 1e-6 in a probability, times a large feature, cannot show."""

    def is_guard_proof(case: Arguments) -> bool:
        slopes = np.maximum(1, np.abs(gradient(*case)[0]))
        return bool((np.abs(case[0]).mean(axis=0) <= 40 * slopes.T).all())

    def careful(*setting: Any) -> Arguments:
        return redraw(partial(draw, *setting), until=is_guard_proof)

    return cases(gradient, careful, settings, at_least)


def signed(rng: Rng, low: float, high: float, shape: int | tuple[int, ...]) -> np.ndarray:
    """Numbers well away from 0, of both signs if there are several."""
    size = int(np.prod(shape))
    signs = rng.permutation(np.resize(rng.permutation([-1, 1]), size))
    return (signs * rng.uniform(low, high, size)).reshape(shape)


def number(rng: Rng, low: float = 0.4, high: float = 1.5) -> float:
    return float(signed(rng, low, high, 1)[0])


def whole(rng: Rng, shape: int | tuple[int, ...], largest: int = 2) -> np.ndarray:
    return np.trunc(signed(rng, 1, largest + 1, shape)).astype(np.int64)


def scales(rng: Rng, d: int) -> np.ndarray:
    return rng.permutation(np.geomspace(0.1, 100, d)) if d > 1 else 10 ** rng.uniform(-1, 2, 1)


def logits(rng: Rng, n: int) -> np.ndarray:
    """Half where the sigmoid bends, and half spread over the whole range."""
    spread = np.linspace(-REACH, REACH, n // 2) * rng.uniform(0.9, 1, n // 2)
    return rng.permutation(np.concatenate([signed(rng, 0.2, 3, n - n // 2), spread]))


def sweep(rng: Rng) -> np.ndarray:
    """Logits a quarter apart over the whole range, so that no shortcut for some band can hide."""
    return np.arange(-REACH, REACH, 0.25) + rng.uniform(0, 0.25)


def confident(rng: Rng) -> list[tuple[np.ndarray, np.ndarray]]:
    """(z, y), right and sure to one degree a case: in a mean over many, such errors would fade."""
    bands = [(1, 5.1), (0, -6.2), (1, 8.1), (0, -8.2), (1, 11.5)]
    return [(z + rng.uniform(-0.08, 0.08, 2), np.full(2, label)) for label, z in bands]


def labels(rng: Rng, n: int, k: int = 2, least: int = 1) -> np.ndarray:
    """Unbalanced, shuffled, and with every class present if there is room."""
    if n < k * least:
        return rng.integers(0, k, n)
    extra = rng.permutation(k)[rng.geometric(0.75, n - k * least).clip(max=k) - 1]
    return rng.permutation(np.concatenate([np.repeat(np.arange(k), least), extra]))


def believable(rng: Rng, z: np.ndarray) -> np.ndarray:
    """Labels to which the logits `z` give a chance of LEAST_LIKELY or more."""
    is_sure = np.abs(z) > np.log(1 / LEAST_LIKELY - 1)
    return np.where(is_sure, z > 0, labels(rng, len(z)))


def linear(
    rng: Rng, n: int, d: int, k: int | None = None, scaled: bool = True
) -> tuple[np.ndarray, np.ndarray, Any]:
    """(X, w, b) with ordinary logits. With `k`, w is (d, k) and b is (k,)."""
    scale = scales(rng, d) if scaled else np.ones(d)

    def draw() -> tuple[np.ndarray, np.ndarray, Any]:
        X = rng.normal(0.3, 1, (n, d)) * scale
        w = (signed(rng, 0.3, 1, (k or 1, d)) * rng.uniform(1, 4) / scale).T
        return (X, w, signed(rng, 0.4, 1.5, k)) if k else (X, w[:, 0], number(rng))

    return redraw(draw, until=lambda each: np.abs(each[0] @ each[1] + each[2]).max() <= REACH)


def training(rng: Rng, n: int, d: int, k: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """(X, labels) on which descent is stable at a learning rate below 1."""
    return rng.normal(0.3, 1, (n, d)) * rng.uniform(0.5, 1.5, d), labels(rng, n, k)


def plateau(rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    """(X, y) on which the loss barely falls while the weight creeps on, so an early stop shows."""
    return np.array([[0.1], [-0.1], [0.1], [-0.1 + rng.uniform(0.002, 0.003)]]), np.array(
        [1, 1, 0, 0]
    )


def symbolic_sigmoid(z: Any) -> Any:
    return 1 / (1 + sympy.exp(-z))


def symbolic_cross_entropy(z: Any, y: Any) -> Any:
    f = symbolic_sigmoid(z)
    return -(y * sympy.log(f) + (1 - y) * sympy.log(1 - f))
