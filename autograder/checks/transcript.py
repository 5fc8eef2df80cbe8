"""What happened when the checks ran on one exercise. Nothing here changes once it is made."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.checks.check import Check
from autograder.files import fingerprint
from autograder.results import Evidence, Kind
from autograder.running.wire import ABSENT, FATAL, REFUSALS, Cause, Failed, Skipped
from autograder.values.compare import Expected, alike
from autograder.values.shapes import Part
from autograder.values.show import show

# If the first call ends like this, so will every other.
HOPELESS = ABSENT | REFUSALS | {Cause.NOT_STARTED, Cause.SYNTAX}
EXACT = 1e-9


@dataclass(frozen=True, slots=True)
class Case:
    """One input, and the right result for it."""

    id: str
    check: Check
    arguments: tuple[Any, ...]
    expected: Expected
    payload: bytes = b""
    has_one_answer: bool = True  # or else a demand decides, and `expected` is only an example

    @property
    def fingerprint(self) -> str:
        """Of its input, without the last digits, which differ from one machine to the next."""
        return fingerprint(show(self.arguments).encode(errors="replace"))


class Observation(Struct, frozen=True, dict=True):
    """What the function made of one case."""

    case: Case
    output: list[Part] | Failed
    passed: bool

    @cached_property
    def is_exact(self) -> bool:
        return self.is_within(EXACT)

    @np.errstate(all="ignore")
    def is_within(self, tolerance: float) -> bool:
        wanted = self.case.expected.parts
        return (
            isinstance(self.output, list)
            and len(self.output) == len(wanted)
            and all(alike(*pair, tolerance) for pair in zip(self.output, wanted, strict=True))
        )


class Ending(Enum):
    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()  # by `skip` or `xfail`: it counts neither way
    HELD_UP = auto()  # it needs a helper that cannot be run
    FAULT = auto()  # the check itself broke


class CheckRun(Struct, frozen=True):
    check: Check
    ending: Ending
    evidence: Evidence | None = None  # of the failure
    failure: Failed | None = None  # if the check failed because a call gave no value
    observations: tuple[Observation, ...] = ()
    edit: Evidence | None = None  # the first call that changed an argument
    has_returned: bool = False  # from a call with arguments or without
    had_arguments: bool = False  # a call that had some returned, so an edit would have shown
    was_refused: bool = False  # an import, a file or the like, in any call
    printed: str = ""  # kept for public checks only
    was_cut: bool = False
    asked: tuple[str, ...] = ()  # helpers that the judge was asked to answer
    skipped_statements: tuple[Skipped, ...] = ()
    fault: str = ""  # for staff: how the check broke
    calls: tuple[Case, ...] = ()  # on the reference only: those that the check made itself
    payload: bytes = b""  # of the call in `evidence`
    answer: Evidence | None = None  # the call and its result, if the check is of their form only


class Transcript(Struct, frozen=True, dict=True):
    exercise: str
    checks: tuple[Check, ...]  # all of them, also those that were not run
    may_edit: bool = False
    runs: tuple[CheckRun, ...] = ()
    is_wrong: bool = False  # a formula check failed
    stopped: Failed | None = None  # why the remaining checks were not run
    is_over: bool = False  # by a fault, or because it is held up

    def then(self, run: CheckRun) -> "Transcript":
        runs, is_wrong, stopped = (*self.runs, run), self.is_wrong, self.stopped
        if run.ending is Ending.FAILED:
            if run.check.kind == "formula" and not is_wrong:
                is_wrong, stopped = True, None
            if (failure := run.failure) and (
                failure.cause in FATAL
                or (failure.cause in HOPELESS and not any(each.has_returned for each in runs))
            ):
                stopped = failure
        is_over = self.is_over or run.ending in (Ending.FAULT, Ending.HELD_UP)
        return Transcript(
            self.exercise, self.checks, self.may_edit, runs, is_wrong, stopped, is_over
        )

    def wants(self, check: Check) -> bool:
        if self.is_over:
            return False
        if check.kind == "robust":
            return not (self.is_wrong or self.stopped)
        return not (self.is_wrong and self.stopped)

    def ended(self, ending: Ending) -> list[CheckRun]:
        return [run for run in self.runs if run.ending is ending]

    @property
    def observations(self) -> Iterator[Observation]:
        return (each for run in self.runs for each in run.observations)

    @property
    def edits(self) -> list[CheckRun]:
        return [] if self.may_edit else [run for run in self.runs if run.edit]

    @cached_property
    def is_clean(self) -> bool:
        return not (self.is_over or self.ended(Ending.FAILED) or self.edits or self.was_refused)

    @property
    def is_exact(self) -> bool:
        """Clean, and without even the small error of a guard or a rounded constant."""
        return self.is_clean and all(each.is_exact for each in self.observations)

    @cached_property
    def was_refused(self) -> bool:
        return any(run.was_refused for run in self.runs)

    @property
    def hangs(self) -> bool:
        return self.is_wrong and self.stopped is not None and self.stopped.cause in FATAL

    @property
    def asked(self) -> list[str]:
        return list(dict.fromkeys(name for run in self.runs for name in run.asked))

    @property
    def deciding_kind(self) -> Kind:
        return "formula" if self.is_wrong else "robust"

    @property
    def deciding_failures(self) -> list[CheckRun]:
        return [run for run in self.ended(Ending.FAILED) if run.check.kind == self.deciding_kind]
