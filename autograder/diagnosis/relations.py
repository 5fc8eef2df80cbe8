"""Mistakes that no one listed, found as a simple relation between two sets of outputs.

Whatever goes into a finding is read from public cases. Hidden ones can only confirm it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.transcript import Case, Observation
from autograder.results import Finding
from autograder.values.compare import alike
from autograder.values.shapes import Part

Array = np.ndarray
SIMPLE_CHANGES: list[tuple[str, Callable[..., Any]]] = [
    ("rounded/whole", np.round),
    ("truncated", np.trunc),
    ("truncated/down", np.floor),
    ("rounded", partial(np.round, decimals=2)),
    ("rounded", partial(np.round, decimals=3)),
    ("absolute", np.abs),
    ("reciprocal", np.reciprocal),
    ("squared", np.square),
]


class Relation(NamedTuple):
    rank: int  # lower is simpler
    finding: Finding  # it still lacks the `parts` that it is about
    is_negated: bool


class Pair(NamedTuple):
    case: Case
    got: Array
    base: Array


class Guess(NamedTuple):
    finding: Finding
    predict: Callable[[Pair], Any]
    is_negated: bool = False


@dataclass(frozen=True)
class Size:
    """One dimension of one argument."""

    position: int
    axis: int
    label: tuple[str, str]  # such as ("rows", "X")

    def of(self, case: Case) -> int:
        shape: tuple[int, ...] = getattr(case.arguments[self.position], "shape", ())
        return shape[self.axis] if self.axis < len(shape) else 1


def cause(finding: str, **parameters: Any) -> Finding:
    """A finding that names the mistake. After a slash its id only chooses the wording."""
    return Finding(finding, parameters, finding.partition("/")[0])


def sizes(cases: Sequence[Case], parameters: Sequence[str]) -> list[Size]:
    found = []
    for position, name in enumerate(parameters[: min(len(case.arguments) for case in cases)]):
        rank = max(getattr(case.arguments[position], "ndim", 0) for case in cases)
        nouns = {1: ["entries"], 2: ["rows", "columns"]}.get(rank, [])
        found += [Size(position, axis, (noun, name)) for axis, noun in enumerate(nouns)]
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
    for rank, guess in enumerate(itertools.chain(_reshapings(pairs), candidates)):
        if all(alike(p.got, np.asarray(guess.predict(p), dtype=float)) for p in telling_first):
            return Relation(rank, guess.finding, guess.is_negated)
    return None


def _reshapings(pairs: list[Pair]) -> Iterator[Guess]:
    yield Guess(cause("transposed"), lambda p: p.base.T)
    if all(pair.got.size == pair.base.size for pair in pairs):
        yield Guess(cause("wrong-shape"), lambda p: p.base.reshape(p.got.shape))
    reductions = {"mean": np.mean, "sum": np.sum}
    if all(pair.got.size == 1 for pair in pairs):
        yield from (
            Guess(cause(f"reduced/{n}"), partial(_reduced, f)) for n, f in reductions.items()
        )
    elif all(pair.got.ndim > pair.base.ndim and pair.got.size for pair in pairs):
        for name, reduce in reductions.items():
            yield Guess(cause(f"not-reduced/{name}"), partial(_if_it_reduces, reduce))


def _reduced(reduce: Any, pair: Pair) -> Any:
    return reduce(pair.base).reshape(pair.got.shape)


def _if_it_reduces(reduce: Any, pair: Pair) -> Any:
    axes = (None,) if pair.base.ndim == 0 else (0, -1)
    fits = any(alike(np.asarray(reduce(pair.got, axis=axis)), pair.base) for axis in axes)
    return pair.got if fits else ()


def _scalings(pairs: list[Pair], parameters: Sequence[str]) -> Iterator[Guess]:
    yield Guess(cause("sign-flipped"), lambda p: -p.base)
    yield Guess(cause("complement"), lambda p: 1 - p.base)
    if any(pair.base.size > 2 for pair in pairs):
        yield Guess(cause("reversed"), lambda p: np.flip(p.base))
    dimensions = sizes([pair.case for pair in pairs], parameters)
    for sign in (1, -1):
        for finding, factor in _factors(dimensions):
            yield Guess(finding, _times(factor, sign), is_negated=sign < 0)
    public = [pair for pair in pairs if pair.case.check.public]
    got = np.concatenate([[], *(pair.got.ravel() for pair in public)])
    base = np.concatenate([[], *(pair.base.ravel() for pair in public)])
    if len(np.unique(base.round(6))) < 3 or not np.isfinite(got).all() or np.ptp(got) < 1e-6:
        return
    ratio, offset = float(got @ base / (base @ base)), float(np.mean(got - base))
    yield Guess(cause("constant-factor", ratio=f"{ratio:.4g}"), lambda p: ratio * p.base)
    yield Guess(cause("constant-offset", offset=f"{offset:+.4g}"), lambda p: p.base + offset)
    low, high = float(got.min()), float(got.max())
    clipped = cause("clipped", low=f"{low:.4g}", high=f"{high:.4g}")
    yield Guess(clipped, lambda p: p.base.clip(low, high))
    for name, change in SIMPLE_CHANGES:
        yield Guess(cause(name), lambda p, f=change: f(p.base))  # type: ignore[misc]


def _times(factor: Callable[[Case], float], sign: int) -> Callable[[Pair], Any]:
    # A factor such as n / (n - 1) says nothing about a case with one row.
    return lambda p: sign * f * p.base if np.isfinite(f := factor(p.case)) else p.got


def _factors(dimensions: list[Size]) -> Iterator[tuple[Finding, Callable[[Case], float]]]:
    def rule(formula: Callable[..., float], *of: Size) -> Callable[[Case], float]:
        return lambda case: formula(*(np.float64(size.of(case)) for size in of))

    for size in dimensions:
        yield cause("times-n", size=size.label), rule(lambda n: n, size)
        yield cause("over-n", size=size.label), rule(lambda n: 1 / n, size)
        yield cause("n-minus-one", size=size.label), rule(lambda n: n / (n - 1), size)
    for right, used in itertools.permutations(dimensions, 2):
        finding = cause("wrong-divisor", size=right.label, used=used.label)
        yield finding, rule(lambda n, d: n / d, right, used)


def depends_on_shape(seen: Sequence[Observation], parameters: Sequence[str]) -> Finding | None:
    """Whether one size of the input tells the passing cases from the failing ones."""
    cases, passes = [each.case for each in seen], [each.passed for each in seen]
    dimensions = sizes(cases, parameters)
    shown = [each for each in seen if each.case.check.public]
    if len({each.passed for each in shown}) < 2:
        return None
    good, bad = (next(each.case for each in shown if each.passed is p) for p in (True, False))
    for size in dimensions:
        found = [size.of(case) for case in cases]
        if size.of(good) > 1 and [each == size.of(good) for each in found] == passes:
            return cause("fixed-size", size=size.label, good=size.of(good), bad=size.of(bad))
        if [each > 1 for each in found] == passes:
            return cause("size-one", size=size.label)
    for first, second in itertools.combinations(dimensions, 2):
        always_equal = all(first.of(case) == second.of(case) for case in cases)
        if first.position != second.position or always_equal:
            continue
        if [first.of(case) == second.of(case) for case in cases] == passes:
            return cause("square-only", first=first.label, second=second.label)
        if [not first.of(case) == second.of(case) > 1 for case in cases] == passes:
            return cause("not-when-square", first=first.label, second=second.label)
    return None
