"""What a judge knows of an assignment: everything for staff, and plain numbers in a handout."""

from collections.abc import Sequence
from typing import Protocol

from autograder.checks.suite import Suite
from autograder.course import Assignment
from autograder.diagnosis.known import KnownMistake
from autograder.grading.exact_helpers import HelperResult


class Key(Protocol):
    assignment: Assignment

    @property
    def suite(self) -> Suite: ...

    def parameters(self, exercise: str) -> list[str]: ...

    def known_mistakes(self, exercise: str) -> list[KnownMistake]: ...

    def helper_results(self, exercise: str) -> Sequence[HelperResult]:
        """Every number that right helpers return during the exercise's public checks, in order."""

    @property
    def hidden_checks(self) -> dict[str, int]:
        """How many of each kind there are, which is all that a handout knows of them."""
