"""One check while it runs on one work: it makes the calls, and ends as a `CheckRun`."""

import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np
import pytest
from msgspec.structs import replace

from autograder.checks.check import Check
from autograder.checks.expected import Expectations
from autograder.checks.transcript import Case, CheckRun, Ending, Observation
from autograder.errors import CourseError
from autograder.results import Evidence, Finding
from autograder.running.failures import failure_finding
from autograder.running.launch import SandboxError
from autograder.running.runner import Helpers, Outcome, Session
from autograder.running.wire import FATAL, REFUSALS, Failed, Options
from autograder.text import shorten
from autograder.values.shapes import Part, joined, shape_problem, split
from autograder.values.show import show, show_call

# No result of a student's can cause these in a check's own code.
GRADER_ERRORS = (NameError, ImportError, OSError, MemoryError, pytest.exit.Exception)
DID_NOT_RAISE = re.compile(r"DID NOT RAISE (?:<class ')?([\w.]+)(?:'>)?$")
MAX_PROBLEM = 2000
REMEMBERED_PER_CASE = 40


class CheckFailed(AssertionError):
    def __init__(self, evidence: Evidence, failure: Failed | None = None) -> None:
        super().__init__(evidence.finding.id if evidence.finding else "")
        self.evidence, self.failure = evidence, failure


class Aborted(BaseException):
    """Ends a check at once. Even a check that catches it cannot change what was decided."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Cases that pass or fail together."""

    cases: list[Case]
    demand: Callable[[Any, Any], Any] | None = None  # None: equal to the expected value
    expectation: str = ""
    shown: dict[str, tuple[str, str]] = field(default_factory=dict)  # a case's call and result
    # Most answers agree to the last bit with an earlier one, and bytes are quick to compare.
    _seen: dict[tuple[str, bytes], Observation] = field(default_factory=dict)

    def observe(self, case: Case, outcome: Outcome) -> Observation:
        if outcome.failure:
            return Observation(case, outcome.failure, False)
        if known := self._seen.get((case.id, outcome.frame)):
            return known
        parts = split(outcome.value, case.expected.shapes)
        seen = Observation(case, parts, self.accepts(case, parts))
        if outcome.frame and self.demand is None:
            if len(self._seen) > REMEMBERED_PER_CASE * len(self.cases):
                self._seen.clear()
            self._seen[case.id, outcome.frame] = seen
        return seen

    def accepts(self, case: Case, parts: list[Part]) -> bool:
        if self.demand is None:
            return case.expected.accepts(parts)
        is_shaped = not shape_problem(parts, case.expected.shapes)
        return is_shaped and bool(self.demand(joined(parts), case.expected.value))


class Trial:
    """`room` is how many printed characters to keep. With `stopped`, every call fails so."""

    def __init__(
        self,
        check: Check,
        session: Session,
        expectations: Expectations,
        helpers: Helpers | None = None,
        room: int = 0,
        stopped: Failed | None = None,
    ) -> None:
        self.check, self.expectations = check, expectations
        self.exercise = expectations.assignment.exercises[check.exercise]
        self._session, self._helpers = session, helpers or Helpers()
        self._room, self._stopped = room if check.public else 0, stopped
        self.observations: list[Observation] = []
        self.calls: list[Case] = []
        self.last_call: tuple[Sequence[Any], Mapping[str, Any], Outcome] | None = None
        self.raised: list[tuple[BaseException, CheckFailed]] = []  # by the student, in the check
        self.undo: list[Callable[[], None]] = []
        self.sent_ahead: dict[Batch, list[Outcome]] = {}
        self.is_on_reference = False
        # The check was handed something unchecked, so the student may be why its own code raises.
        self.has_raw_result = False
        self.before_sending: Callable[[], None] = lambda: None
        self.batches: list[Batch] | None = []  # None once they are not all that the check does
        self._decided: BaseException | None = None
        self._edit: Evidence | None = None
        self.payload = b""  # of the call that failed, or else of the last direct call
        self._printed, self._was_cut, self._slots = "", False, 0
        self._has_returned = self._had_arguments = self._was_refused = False

    def slot(self) -> str:
        """A name for the next use of the reference, the same in every run of the check."""
        self._slots += 1
        return f"{self.check.key} {self._slots}"

    def abort(self, reason: BaseException) -> NoReturn:
        self._decided = self._decided or reason
        raise Aborted

    def refuse(self, problem: str) -> NoReturn:
        """The check does something for which we cannot give pytest's verdict."""
        self.abort(NotImplementedError(problem))

    def show_call(self, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
        name = self.check.exercise
        return show_call(name, self.expectations.parameters(name), arguments, keywords)

    def send(self, payloads: list[bytes], options: Options | None = None) -> list[Outcome]:
        if self._stopped:
            return [Outcome(failure=self._stopped)]
        self.before_sending()
        try:
            outcomes = self._session.call(payloads, options or Options(self._room))
        except SandboxError as error:
            self.abort(error)
        return self._noted(outcomes)

    def _noted(self, outcomes: list[Outcome]) -> list[Outcome]:
        for outcome in outcomes:
            if outcome.failure:
                self._was_refused |= outcome.failure.cause in REFUSALS
            else:
                self._has_returned = True
            if (effects := outcome.effects) and self.check.public:
                printed = effects.printed + effects.printed_errors
                self._was_cut |= effects.was_cut or len(printed) > self._room
                self._printed += printed[: self._room]
                self._room = max(0, self._room - len(printed))
        return outcomes

    def note_edits(
        self, arguments: Sequence[Any], keywords: Mapping[str, Any], outcome: Outcome
    ) -> None:
        self._had_arguments |= bool(arguments or keywords) and not outcome.failure
        if outcome.effects and outcome.effects.edited and not self._edit:
            names = [
                *self.expectations.parameters(self.check.exercise)[: len(arguments)],
                *keywords,
            ]
            name = dict(enumerate(names)).get(min(outcome.effects.edited), "argument")
            finding = Finding("edits-argument", {"name": name})
            self._edit = Evidence(call=self.show_call(arguments, keywords), finding=finding)

    def crash(self, call: str, failure: Failed, expected: str = "") -> CheckFailed:
        evidence = Evidence("", call, "", expected, failure.line, failure_finding(failure))
        return CheckFailed(evidence, failure)

    def judge(self, batch: Batch, *, may_abort: bool = True) -> None:
        """Raises CheckFailed for the most telling case that fails."""
        failing: list[tuple[Observation, Outcome]] = []
        if batch in self.sent_ahead:
            outcomes = self._noted(self.sent_ahead.pop(batch))
        else:
            outcomes = self.send([case.payload for case in batch.cases])
        with np.errstate(all="ignore"):
            for case, outcome in zip(batch.cases, outcomes, strict=False):
                if outcome.effects or not self._had_arguments:
                    self.note_edits(case.arguments, {}, outcome)
                self.observations.append(seen := batch.observe(case, outcome))
                if not seen.passed:
                    failing.append((seen, outcome))
            if failing:
                self._fail(batch, *min(failing, key=_fatal_then_small), may_abort)

    def _fail(self, batch: Batch, seen: Observation, outcome: Outcome, may_abort: bool) -> NoReturn:
        wanted, names, self.payload = seen.case.expected, self.exercise.returns, seen.case.payload
        if seen.case.id not in batch.shown:
            expected = batch.expectation or show(wanted.value)
            batch.shown[seen.case.id] = self.show_call(seen.case.arguments, {}), expected
        call, expected = batch.shown[seen.case.id]
        if isinstance(seen.output, Failed):
            failed = self.crash(call, seen.output, expected)
            if seen.output.cause in FATAL and may_abort:
                self.abort(failed)
            raise failed
        if batch.demand:
            unmet = Finding("demand-unmet", {"expectation": batch.expectation})
            finding = shape_problem(seen.output, wanted.shapes, names) or unmet
        else:
            finding = wanted.problem(seen.output, names)
        raise CheckFailed(Evidence("", call, show(outcome.value), expected, None, finding))

    def conclude(self, ending: Ending, error: BaseException | None = None) -> CheckRun:
        """`ending` is pytest's: passed, failed or skipped."""
        while self.undo:
            self.undo.pop()()
        error = self._decided or error
        if isinstance(error, SandboxError | CourseError):
            raise error
        evidence, failure, fault = None, None, ""
        if self._helpers.went_unanswered:
            ending = Ending.HELD_UP
        elif self._decided or ending is Ending.FAILED:
            error = next((failed for raised, failed in self.raised if raised is error), error)
            if self._is_fault(error):
                ending, fault = Ending.FAULT, self._breakage(error)
            else:
                ending, evidence = Ending.FAILED, self._evidence(error)
                failure = error.failure if isinstance(error, CheckFailed) else None
        asked = tuple(self._helpers.asked)
        self._helpers.asked.clear()
        self._helpers.went_unanswered = False
        return CheckRun(
            self.check,
            ending,
            evidence,
            failure,
            tuple(self.observations),
            self._edit,
            self._has_returned,
            self._had_arguments,
            self._was_refused,
            self._printed,
            self._was_cut,
            asked,
            tuple(self._session.skipped) if self.check.public else (),
            fault,
            tuple(self.calls),
            self.payload,
            self._with_last_call(Evidence()) if self.check.is_form_only else None,
        )

    def _is_fault(self, error: BaseException | None) -> bool:
        if error is None or isinstance(error, AssertionError | pytest.fail.Exception):
            return False
        return error is self._decided or not self.has_raw_result or isinstance(error, GRADER_ERRORS)

    def _breakage(self, error: BaseException | None) -> str:
        if error is self._decided:
            return f"{self.check.id} {error}"
        frames = traceback.extract_tb(error.__traceback__ if error else None)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.check.path)]
        where = f" at line {lines[-1]}" if lines else ""
        return f"{self.check.id} broke{where}: {shorten(_text(error, repr), 300)}"

    def _evidence(self, error: BaseException | None) -> Evidence:
        evidence = error.evidence if isinstance(error, CheckFailed) else self._of_pytest(error)
        return self._with_last_call(evidence)

    def _with_last_call(self, evidence: Evidence) -> Evidence:
        """For a failure that the check raised itself."""
        if self.last_call and not evidence.call:
            arguments, keywords, outcome = self.last_call
            got = evidence.got or ("" if outcome.failure else show(outcome.value))
            return replace(evidence, call=self.show_call(arguments, keywords), got=got)
        return evidence

    def _of_pytest(self, error: BaseException | None) -> Evidence:
        text = shorten(_text(error, str).strip(), MAX_PROBLEM) if error else ""
        if found := DID_NOT_RAISE.match(text):
            finding = Finding("did-not-raise", {"error": found[1].rpartition(".")[2]})
        elif error and not isinstance(error, AssertionError | pytest.fail.Exception):
            finding = Finding("unusable-result", {"error": type(error).__name__, "text": text})
        elif text:
            finding = Finding("text", {"text": text})
        else:
            finding = Finding("does-not-hold", {"title": self.check.title})
        return Evidence(finding=finding)


def _text(error: BaseException | None, convert: Callable[[object], str]) -> str:
    return convert(error).encode(errors="replace").decode()


def _fatal_then_small(pair: tuple[Observation, Outcome]) -> tuple[bool, int]:
    seen, outcome = pair
    return not (outcome.failure and outcome.failure.cause in FATAL), len(seen.case.payload)
