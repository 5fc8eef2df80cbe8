"""Serves the checks under plain `pytest`, so that editors can show them one by one."""

import contextlib

import pytest

from autograder.checks.check import Check
from autograder.checks.expected import Expectations, ReferenceValues
from autograder.checks.plugin import STUDENT
from autograder.checks.stand_in import StudentModule, attach
from autograder.checks.transcript import Ending
from autograder.checks.trial import Trial
from autograder.course import Assignment
from autograder.errors import InputError
from autograder.grading.judges import child_runner
from autograder.grading.stored_key import StoredKey
from autograder.messages import words
from autograder.report.screen import evidence_lines
from autograder.running.runner import Session
from autograder.student.handout import grader_of
from autograder.student.own_work import saved_work
from autograder.text import printable

ENDINGS = {"passed": Ending.PASSED, "failed": Ending.FAILED, "skipped": Ending.SKIPPED}


class Standalone:
    def __init__(self, config: pytest.Config) -> None:
        self._options = config.option
        self._student = config.stash[STUDENT] = StudentModule()
        self._stack = contextlib.ExitStack()
        self._open: dict[tuple[Assignment, bool], tuple[Expectations, Session]] = {}
        self._turn: tuple[Session, str] | None = None

    def begin(self, assignment: Assignment, item: pytest.Item) -> None:
        try:
            check = Check.of(item, assignment)
            if check.exercise not in assignment.exercises:
                pytest.skip(f"{check.exercise} is not an exercise in assignment.toml")
            if (assignment, check.public) not in self._open:
                self._open[assignment, check.public] = self._start(assignment, check.public)
        except InputError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        expectations, session = self._open[assignment, check.public]
        if self._turn != (session, check.exercise):
            self._turn = session, check.exercise
            session.begin(check.exercise)
        self._trial = Trial(check, session, expectations)
        attach(self._student, self._trial)

    def end(self, report: pytest.TestReport, error: BaseException | None) -> None:
        """Put our words in place of a traceback through the engine."""
        if problem := self._problem(ENDINGS[report.outcome], error):
            report.outcome, report.longrepr = "failed", printable(problem)

    def close(self) -> None:
        self._stack.close()

    def _problem(self, ending: Ending, error: BaseException | None) -> str:
        trial = self._trial
        try:
            run = trial.conclude(ending, error)
        except InputError as problem:
            return str(problem)
        evidence = run.evidence or (None if trial.exercise.edits_arguments else run.edit)
        if evidence is None or evidence.finding is None:
            return run.fault
        lines = [f"{run.check.title}: {words(evidence.finding)}"]
        lines += [f"  {label:<9}{text}" for label, text in evidence_lines(evidence)]
        if run.check.public:
            name = trial.expectations.assignment.name
            lines.append(f"`logitlab check {name}` looks for the cause.")
        return "\n".join(lines)

    def _start(self, assignment: Assignment, public: bool) -> tuple[Expectations, Session]:
        """With no --submission, public checks try the stub and hidden ones the reference."""
        given, is_staff = self._options.submission, assignment.solution.exists()
        work = saved_work(assignment, given or (None if public else assignment.solution))
        confined = bool(given) and is_staff and not self._options.no_sandbox
        opening = child_runner(
            assignment, confined=confined, many=confined, target=grader_of(assignment.root)
        )
        runner = self._stack.enter_context(opening)
        session = self._stack.enter_context(runner.load(work, list(assignment.exercises)))
        return ReferenceValues(assignment) if is_staff else StoredKey(assignment), session
