"""Answers calls to a student's helper: from the reference, or as well as a handout can."""

import contextlib
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from autograder.running.runner import Outcome, Runner, Session
from autograder.running.watchdog import Clock
from autograder.running.wire import Options
from autograder.values.compare import TOLERANCE
from autograder.work import Work


class Answerer:
    """Calls the functions of one work, in a session that opens on first use."""

    def __init__(self, runner: Runner, work: Work, names: Sequence[str]) -> None:
        self._opening = partial(runner.load, work, names)
        self._stack = contextlib.ExitStack()
        self._session: Session | None = None
        self._name = ""

    def serve(self, clock: Clock) -> None:
        """Turn to another submission. It meets the work as it was loaded, with full limits."""
        self._clock, self._name = clock, ""
        if self._session:
            self._session.charge_to(clock)

    def call(self, name: str, call: bytes) -> Outcome:
        if self._session is None:
            self._session = self._stack.enter_context(self._opening(clock=self._clock))
        if self._name != name:
            self._name = name
            self._session.begin(name)
        return self._session.call([call], Options())[0]

    def close(self) -> None:
        self._stack.close()


def made_exact(value: Any, exact: Sequence[float]) -> Any:
    """`value`, with each number that is within the tolerance of one in `exact` replaced by it.

    A handout has no reference to run. It has the numbers that right helpers return in the public
    checks, and those are enough to take a small error out of the student's own helper.
    """
    if isinstance(value, list | tuple):
        return type(value)(made_exact(each, exact) for each in value)
    if len(exact) < 2 or not isinstance(value, float | np.ndarray | np.floating):
        return value
    numbers, known = np.asarray(value), np.asarray(exact)
    if numbers.dtype.kind != "f":
        return value
    above = np.searchsorted(known, numbers).clip(1, len(known) - 1)
    with np.errstate(all="ignore"):
        is_above = known[above] - numbers < numbers - known[above - 1]
        nearest = known[np.where(is_above, above, above - 1)]
        is_close = abs(nearest - numbers) <= 1.01 * TOLERANCE * np.maximum(1, abs(nearest))
    return np.where(is_close, nearest, numbers)[()]
