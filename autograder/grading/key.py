"""Where right answers come from: the reference for staff, and plain numbers in a handout."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.grading.checks import Check
from autograder.grading.compare import Part
from autograder.grading.observations import Case
from autograder.sandbox.wire import Failed


@dataclass
class Suspect:
    """A mistake, by what it makes of each case."""

    id: str
    advice: str
    outputs: dict[str, list[Part] | Failed]
    fails: set[str]  # ids of cases
    listed: bool = True  # False: made by changing the reference's arguments


def only(suspects: Iterable[Suspect]) -> Suspect | None:
    """The one mistake that fits, with a listed one taking precedence over a made-up one."""
    found = list(suspects)
    found = [each for each in found if each.listed] or found
    return found[0] if len({each.id for each in found}) == 1 else None


class Key(ABC):
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.cases: dict[str, list[Case]] = {}

    @abstractmethod
    def recall(self, slot: str, check: Check, compute: Callable[[Any], Any]) -> Any:
        """What `compute` makes of the reference function of the check's exercise."""

    @abstractmethod
    def parameters(self, exercise: str) -> list[str]: ...

    @abstractmethod
    def suspects(self, exercise: str) -> list[Suspect]: ...

    @property
    @abstractmethod
    def hidden_checks(self) -> dict[str, int]:
        """How many of each kind there are, which is all that a handout knows of them."""

    def stale(self) -> CourseError:
        return CourseError(
            f"{self.assignment.numbers} does not fit the public checks. Students: take a fresh "
            "copy of the handout. Authors: run `logitlab build`."
        )
