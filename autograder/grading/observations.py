"""What is known of one function as its checks run."""

from dataclasses import dataclass, field
from typing import Any

from autograder.grading.checks import Check
from autograder.grading.compare import Expected, Part
from autograder.results import Evidence
from autograder.sandbox.wire import Failed

Arguments = tuple[Any, ...]


class CheckFailed(AssertionError):
    def __init__(
        self, evidence: Evidence, *, mistake: str | None = None, failure: Failed | None = None
    ) -> None:
        super().__init__(evidence.problem)
        self.evidence, self.mistake, self.failure = evidence, mistake, failure


@dataclass(slots=True)
class Case:
    """One fixed input, prepared once a run."""

    id: str
    check: Check
    arguments: Arguments
    expected: Expected
    payload: bytes = b""


@dataclass(slots=True)
class Row:
    """What one function made of one case."""

    case: Case
    output: list[Part] | Failed
    passed: bool


@dataclass
class Record:
    """All that one function has done so far."""

    rows: list[Row] = field(default_factory=list)
    edited: dict[bool, Evidence] = field(default_factory=dict)  # by whether the check is public
    was_refused: bool = False  # an import, a file or the like, in any call
    has_returned: bool = False
