"""Where a check gets right answers from."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

from autograder.checks.check import Check
from autograder.course import Assignment
from autograder.course.reference import load_reference

Compute = Callable[[Callable[..., Any]], Any]


class Expectations(Protocol):
    """The reference itself for staff, and stored numbers in a handout."""

    assignment: Assignment

    def recall(self, slot: str, check: Check, compute: Compute, *, afresh: bool = False) -> Any:
        """What `compute` makes of the reference function of the check's exercise.

        It is worked out once for each slot, unless `afresh`.
        """

    def parameters(self, exercise: str) -> list[str]: ...


class ReferenceValues:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.reference = load_reference(assignment)
        self.public_values: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self.signatures = {
            name: inspect.signature(getattr(self.reference, name)) for name in assignment.exercises
        }

    def recall(self, slot: str, check: Check, compute: Compute, *, afresh: bool = False) -> Any:
        if afresh or slot not in self._values:
            function = getattr(self.reference, check.exercise)
            self._values[slot] = compute(lambda *a, **k: function(*deepcopy(a), **deepcopy(k)))
            if check.public:
                self.public_values[slot] = self._values[slot]
        return self._values[slot]

    def parameters(self, exercise: str) -> list[str]:
        return list(self.signatures[exercise].parameters)
