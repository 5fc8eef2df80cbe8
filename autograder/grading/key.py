"""What a judge knows of an assignment: everything for staff, and plain numbers in a handout."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from autograder.checks.suite import Suite
from autograder.checks.transcript import Case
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

    def public_cases(self, exercise: str) -> list[Case]: ...

    def fresh_cases(self, exercise: str) -> list[Case]:
        """Like the hidden ones, but not scored. The smallest comes first."""

    def agreed_result(self, exercise: str, arguments: Sequence[Any]) -> Any:
        """What every right answer gives, or None if they differ or fail on such an input."""

    def question(self, exercise: str) -> str:
        """Its docstring, as the stub has it."""

    def right_values(self, exercise: str) -> Mapping[str, bytes]:
        """By the fingerprint of a public case, what right answers compute on the way."""

    @property
    def hidden_checks(self) -> dict[str, int]:
        """How many of each kind there are, which is all that a handout knows of them."""
