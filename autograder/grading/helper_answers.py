"""Answers calls to a student's helper: from the reference, or as well as a handout can."""

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.running.runner import Outcome, Runner, Session
from autograder.running.watchdog import Clock
from autograder.running.wire import Options
from autograder.values.compare import TOLERANCE
from autograder.work import Work


class Answerer:
    """Calls functions of other works, each in a session of its own that opens on first use."""

    def __init__(self, runner: Runner, clock: Clock, stack: contextlib.ExitStack) -> None:
        self._runner, self._clock, self._stack = runner, clock, stack
        self._sessions: dict[int, Session] = {}
        self._turns: dict[int, str] = {}

    def call(self, work: Work, names: Sequence[str], name: str, call: bytes) -> Outcome:
        key = id(work)
        if key not in self._sessions:
            loading = self._runner.load(work, names, clock=self._clock)
            self._sessions[key] = self._stack.enter_context(loading)
        if self._turns.get(key) != name:
            self._turns[key] = name
            self._sessions[key].begin(name)
        return self._sessions[key].call([call], Options())[0]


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
