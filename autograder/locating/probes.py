"""An input whose right result is known, and what one call made of it."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from autograder.values.compare import Expected
from autograder.values.shapes import Part
from autograder.values.tree import walk

MOST_STEPS = 40_000  # lines that one call of the unedited code may run
SPARE_STEPS = 1500  # for an edit, beyond a few times the unedited code's


class OutOfSteps(BaseException):
    pass


@dataclass(eq=False)
class Probe:
    arguments: list[Any]
    keywords: dict[str, Any]
    expected: Expected
    is_extreme: bool = False  # of a robust check
    right_values: Callable[[], list[np.ndarray]] | None = None  # what right answers compute
    judge: Callable[[Any], bool] | None = None  # in place of `expected`, if many results are right
    steps: int = MOST_STEPS  # that a call may take

    @cached_property
    def size(self) -> int:
        """About how many numbers go in."""
        return sum(getattr(each, "size", 1) for each in walk(self.arguments)) - 1

    @property
    def scale(self) -> int:
        """About how often a loop over the input may run. A whole number may be a count."""
        counts = (abs(each) for each in self.arguments if isinstance(each, int))
        lengths = (len(each) for each in walk(self.arguments) if isinstance(each, str))
        return self.size + sum(counts) + sum(lengths) + SPARE_STEPS * (not self.arguments)

    @cached_property
    def _copiers(self) -> list[Callable[[], Any]]:
        return list(map(_copier, self.arguments))

    def new_inputs(self) -> tuple[list[Any], dict[str, Any]]:
        """Copies, which a call may change."""
        keywords = {name: _copier(each)() for name, each in self.keywords.items()}
        return [copy() for copy in self._copiers], keywords


def _copier(value: Any) -> Callable[[], Any]:
    return value.copy if type(value) is np.ndarray else partial(pickle.loads, pickle.dumps(value))


class Run(NamedTuple):
    parts: list[Part] | None  # None: it gave no result
    error: BaseException | None
    steps: int
    passed: bool
    variables: Mapping[CodeType, Mapping[str, Any]]  # of each function, when it last ended

    @property
    def is_finite(self) -> bool:
        arrays = [part for part in self.parts or () if isinstance(part, np.ndarray)]
        return self.parts is not None and all(np.isfinite(part).all() for part in arrays)


def allow_for(probes: Sequence[Probe], runs: Sequence[Run]) -> None:
    """Let an edit take a few times the steps that the code took."""
    finished = [run.steps for run in runs if not isinstance(run.error, OutOfSteps)]
    for probe, run in zip(probes, runs, strict=True):
        usual = max(finished, default=0) if run.error else run.steps
        # Edits that loop for ever are common, and a small input lets them be cut short.
        spare = min(SPARE_STEPS * (4 if run.error else 1), 200 + 6 * probe.scale**2)
        probe.steps = 6 * usual + spare
