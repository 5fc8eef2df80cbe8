"""Runs the checks on one set of functions, in an order that keeps hidden inputs hidden."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pytest

from autograder.errors import CourseError
from autograder.grading.checks import Check
from autograder.grading.key import Key
from autograder.grading.observations import CheckFailed, Record
from autograder.grading.stand_in import Function, Runner, Student
from autograder.results import Evidence, Kind
from autograder.sandbox.launch import SandboxError
from autograder.sandbox.wire import FATAL, Cause, Failed

# If the first call ends like this, so will every other.
HOPELESS = frozenset({Cause.MISSING, Cause.NOT_STARTED, Cause.SYNTAX, Cause.REFUSED})


@dataclass
class Attempt:
    """How one exercise fared."""

    may_edit: bool
    record: Record = field(default_factory=Record)
    passed: list[Check] = field(default_factory=list)
    failed: list[tuple[Check, CheckFailed]] = field(default_factory=list)
    stopped: Failed | None = None  # why the remaining checks were not run
    is_wrong: bool = False
    is_held_up: bool = False  # not run at all, because a helper that it calls hangs
    fault: str = ""

    @property
    def edit(self) -> Evidence | None:
        edited = self.record.edited
        return None if self.may_edit else edited.get(True) or edited.get(False)

    @property
    def is_clean(self) -> bool:
        return not (self.failed or self.edit or self.fault or self.is_held_up)

    @property
    def deciding_kind(self) -> Kind:
        return "formula" if self.is_wrong else "robust"

    @property
    def deciding_failures(self) -> list[tuple[Check, CheckFailed]]:
        return [pair for pair in self.failed if pair[0].kind == self.deciding_kind]

    def wants(self, check: Check) -> bool:
        if self.fault or self.is_held_up:
            return False
        if check.kind == "robust":
            return not (self.is_wrong or self.stopped)
        return not (self.is_wrong and self.stopped)

    def run(self, check: Check, key: Key, runner: Runner) -> None:
        function = Function(check, key, runner, self.record)
        try:
            check.run(Student(function))
        except (AssertionError, pytest.fail.Exception) as error:
            problem = str(error) or f"This does not hold: {check.title}."
            failed = error if isinstance(error, CheckFailed) else CheckFailed(Evidence(problem))
            function.complete(failed.evidence)
            self._note_failure(check, failed.with_traceback(None))
        except (SandboxError, CourseError):
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f.lineno for f in frames if f.filename == check.test.__code__.co_filename]
            self.fault = f"{check.id} broke at line {lines[-1] if lines else '?'}: {error!r}"
        else:
            self.passed.append(check)

    def _note_failure(self, check: Check, failed: CheckFailed) -> None:
        self.failed.append((check, failed))
        failure = failed.failure
        if check.kind == "formula" and not self.is_wrong:
            self.is_wrong, self.stopped = True, None
        if failure and (
            failure.cause in FATAL or (failure.cause in HOPELESS and not self.record.has_returned)
        ):
            self.stopped = failure

    @property
    def hangs(self) -> bool:
        return self.is_wrong and self.stopped is not None and self.stopped.cause in FATAL


def attempt_all(
    checks: Sequence[Check],
    key: Key,
    runner: Runner,
    names: Sequence[str],
    calls: Callable[[str], Sequence[str]] = lambda name: (),
) -> dict[str, Attempt]:
    """`calls` gives the helpers that an exercise really uses.

    Every public check runs before any hidden one. So whatever text or value a student is shown
    came from a child that had not yet received a scored input.
    """
    exercises = key.assignment.exercises
    attempts = {name: Attempt(exercises[name].edits_arguments) for name in names}
    place = {name: index for index, name in enumerate(exercises)}
    ordered = sorted(
        (check for check in checks if check.exercise in attempts),
        key=lambda check: (not check.public, place[check.exercise], check.kind),
    )
    with np.errstate(all="ignore"):
        for check in ordered:
            attempt = attempts[check.exercise]
            if not (attempt.passed or attempt.failed):
                attempt.is_held_up = any(attempts[each].hangs for each in calls(check.exercise))
            if attempt.wants(check):
                attempt.run(check, key, runner)
    return attempts
