"""Mistakes that no one listed, found as a simple relation between two sets of outputs.

Whatever goes into a message is read from public cases. Hidden ones can only confirm it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from autograder.grading.compare import Part, alike
from autograder.grading.observations import Case, Row

Array = np.ndarray


class Finding(NamedTuple):
    id: str | None  # None: true and useful, but not a cause
    message: str


class Relation(NamedTuple):
    rank: int  # lower is simpler
    finding: Finding  # its message continues "The result ..."


class Pair(NamedTuple):
    case: Case
    got: Array
    base: Array


@dataclass(frozen=True)
class Size:
    """One dimension of one argument."""

    position: int
    axis: int
    words: str

    def of(self, case: Case) -> int:
        shape: tuple[int, ...] = getattr(case.arguments[self.position], "shape", ())
        return shape[self.axis] if self.axis < len(shape) else 1


def sizes(cases: Sequence[Case], parameters: Sequence[str]) -> list[Size]:
    found = []
    for position, name in enumerate(parameters[: min(len(case.arguments) for case in cases)]):
        rank = max(getattr(case.arguments[position], "ndim", 0) for case in cases)
        nouns = {1: ["entries"], 2: ["rows", "columns"]}.get(rank, [])
        found += [Size(position, i, f"the number of {n} of `{name}`") for i, n in enumerate(nouns)]
    return found


def relate(
    cases: Sequence[Case], got: Sequence[Part], base: Sequence[Part], parameters: Sequence[str]
) -> Relation | None:
    """How `got` follows from `base` in every case."""
    pairs = [
        Pair(case, mine, theirs)
        for case, mine, theirs in zip(cases, got, base, strict=True)
        if isinstance(mine, Array) and isinstance(theirs, Array)
    ]
    if len(pairs) < len(cases) or not all(np.isfinite(pair.base).all() for pair in pairs):
        return None
    same_shapes = all(pair.got.shape == pair.base.shape for pair in pairs)
    candidates = _scalings(pairs, parameters) if same_shapes else iter(())
    # The case with most numbers refutes a wrong guess soonest.
    telling_first = sorted(pairs, key=lambda pair: -pair.base.size)
    for rank, (name, words, predict) in enumerate(itertools.chain(_reshapings(pairs), candidates)):
        if all(alike(p.got, np.asarray(predict(p), dtype=float)) for p in telling_first):
            return Relation(rank, Finding(name, words))
    return None


Guess = tuple[str, str, Callable[[Pair], Any]]


def _reshapings(pairs: list[Pair]) -> Iterator[Guess]:
    yield "transposed", "is transposed. Which axis should be the rows?", lambda p: p.base.T
    if all(pair.got.size == pair.base.size for pair in pairs):
        words = "has the right numbers in the wrong shape. Was an axis added or dropped?"
        yield "wrong-shape", words, lambda p: p.base.reshape(p.got.shape)
    if all(pair.got.size == 1 for pair in pairs):
        for verb, reduce in (("averaged", np.mean), ("added up", np.sum)):
            words = f"is one number, the right entries {verb}. Keep them apart."
            yield "reduced", words, lambda p, f=reduce: f(p.base).reshape(p.got.shape)  # type: ignore[misc]
    elif all(pair.got.ndim > pair.base.ndim and pair.got.size for pair in pairs):
        words = "still holds one value a sample. Their mean is what is asked for."
        yield "not-reduced", words, _if_reduces(np.mean)
        words = "still holds the separate terms. Their sum is what is asked for."
        yield "not-reduced", words, _if_reduces(np.sum)


def _if_reduces(reduce: Callable[..., Any]) -> Callable[[Pair], Any]:
    def predict(pair: Pair) -> Any:
        axes = (None,) if pair.base.ndim == 0 else (0, -1)
        fits = any(alike(np.asarray(reduce(pair.got, axis=axis)), pair.base) for axis in axes)
        return pair.got if fits else ()

    return predict


def _scalings(pairs: list[Pair], parameters: Sequence[str]) -> Iterator[Guess]:
    yield (
        "sign-flipped",
        "has the wrong sign. Check the order of each subtraction.",
        lambda p: -p.base,
    )
    yield "complement", "is 1 minus the right value. Which class is it for?", lambda p: 1 - p.base
    if any(pair.base.size > 2 for pair in pairs):
        yield "reversed", "is in reverse order.", lambda p: np.flip(p.base)
    dimensions = sizes([pair.case for pair in pairs], parameters)
    for sign, also in ((1, ""), (-1, " It also has the wrong sign.")):
        for name, words, factor in _factors(dimensions):
            yield name, words + also, _times(factor, sign)
    public = [pair for pair in pairs if pair.case.check.public]
    got, base = (np.concatenate([[], *(p[i].ravel() for p in public)]) for i in (1, 2))  # type: ignore[union-attr]
    if len(np.unique(base.round(6))) < 3 or not np.isfinite(got).all() or np.ptp(got) < 1e-6:
        return
    ratio, offset = float(got @ base / (base @ base)), float(np.mean(got - base))
    words = f"is {ratio:.4g} times the right value. Look for a constant factor too many or too few."
    yield "constant-factor", words, lambda p: ratio * p.base
    words = f"is always off by {offset:+.4g}. Look for a constant term too many or too few."
    yield "constant-offset", words, lambda p: p.base + offset
    low, high = float(got.min()), float(got.max())
    words = f"never leaves the range {low:.4g} to {high:.4g}. Is something clipped too tightly?"
    yield "clipped", words, lambda p: p.base.clip(low, high)
    for name, words, change in (
        ("rounded", "is rounded to whole numbers.", np.round),
        (
            "truncated",
            "has lost its fractions. Is it stored in integers, or divided with `//`?",
            np.trunc,
        ),
        ("truncated", "is rounded down. Is it divided with `//`?", np.floor),
        ("rounded", "is rounded too much. Return it with all its digits.", lambda x: x.round(2)),
        ("rounded", "is rounded too much. Return it with all its digits.", lambda x: x.round(3)),
        ("absolute", "has the right size but has lost its sign.", np.abs),
        ("reciprocal", "is 1 over the right value.", np.reciprocal),
        ("squared", "is the square of the right value.", np.square),
    ):
        yield name, words, lambda p, f=change: f(p.base)  # type: ignore[misc]


def _times(factor: Callable[[Case], float], sign: int) -> Callable[[Pair], Any]:
    # A factor such as n / (n - 1) says nothing about a case with one row.
    return lambda p: sign * f * p.base if np.isfinite(f := factor(p.case)) else p.got


def _factors(dimensions: list[Size]) -> Iterator[tuple[str, str, Callable[[Case], float]]]:
    def rule(formula: Callable[..., float], *of: Size) -> Callable[[Case], float]:
        return lambda case: formula(*(np.float64(size.of(case)) for size in of))

    for size in dimensions:
        where = f"where n is {size.words}"
        words = f"is n times too large, {where}. Is there a sum where a mean belongs?"
        yield "times-n", words, rule(lambda n: n, size)
        words = f"is n times too small, {where}. Look for a mean or a division too many."
        yield "over-n", words, rule(lambda n: 1 / n, size)
        words = f"is divided by n - 1 and not by n, {where}."
        yield "n-minus-one", words, rule(lambda n: n / (n - 1), size)
    for right, used in itertools.permutations(dimensions, 2):
        words = f"is divided by {used.words}, where {right.words} belongs."
        yield "wrong-divisor", words, rule(lambda n, d: n / d, right, used)


def depends_on_shape(rows: Sequence[Row], parameters: Sequence[str]) -> Finding | None:
    """Whether one size of the input tells the passing cases from the failing ones."""
    dimensions = sizes([row.case for row in rows], parameters)
    shown = [row for row in rows if row.case.check.public]
    if len({row.passed for row in shown}) < 2:
        return None

    passes = [row.passed for row in rows]
    good, bad = (next(row.case for row in shown if row.passed is p) for p in (True, False))
    for size in dimensions:
        found = [size.of(row.case) for row in rows]
        if size.of(good) > 1 and [each == size.of(good) for each in found] == passes:
            return Finding(
                "fixed-size",
                f"It is right only when {size.words} is {size.of(good)}, and fails when that is "
                f"{size.of(bad)}. Read each size from the arguments.",
            )
        if [each > 1 for each in found] == passes:
            return Finding(
                "size-one",
                f"It fails only when {size.words} is 1. Does an axis of length 1 get dropped?",
            )
    for first, second in itertools.combinations(dimensions, 2):
        are_equal = [first.of(row.case) == second.of(row.case) for row in rows]
        if first.position != second.position:
            continue
        when = f"only when {first.words} equals {second.words}."
        if are_equal == passes:
            return Finding("square-only", f"It is right {when} One is used in place of the other.")
        if [eq and first.of(r.case) > 1 for eq, r in zip(are_equal, rows, strict=True)] == [
            not each for each in passes
        ]:
            return Finding("not-when-square", f"It fails {when} Do not tell axes by their sizes.")
    return None
