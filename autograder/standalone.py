"""Runs one check at a time under plain `pytest`, so that editors can show them."""

import argparse
import contextlib

import numpy as np
import pytest

from autograder.course import Assignment
from autograder.errors import InputError
from autograder.grading.attempt import Attempt
from autograder.grading.checks import Check
from autograder.grading.key import Key
from autograder.grading.numbers import NumbersKey
from autograder.grading.reference_key import ReferenceKey
from autograder.grading.sandboxes import open_sandbox
from autograder.report.screen import evidence_lines
from autograder.sandbox import probe
from autograder.sandbox.confine import Confinement
from autograder.sandbox.session import Session
from autograder.student.own_work import saved_work
from autograder.text import printable


class Standalone:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._stack = contextlib.ExitStack()
        self._open: dict[tuple[Assignment, bool], tuple[Key, Session]] = {}

    def run(self, assignment: Assignment, item: pytest.Function) -> None:
        try:
            problem = self._problem(assignment, Check.of(item))
        except InputError as error:
            problem = str(error)
        if problem:
            pytest.fail(printable(problem), pytrace=False)

    def close(self) -> None:
        self._stack.close()

    def _problem(self, assignment: Assignment, check: Check) -> str:
        if check.exercise not in assignment.exercises:
            pytest.skip(f"{check.exercise} is not an exercise in assignment.toml")
        if (assignment, check.public) not in self._open:
            self._open[assignment, check.public] = self._start(assignment, check.public)
        attempt = Attempt(assignment.exercises[check.exercise].edits_arguments)
        with np.errstate(all="ignore"):
            attempt.run(check, *self._open[assignment, check.public])
        evidence = attempt.failed[0][1].evidence if attempt.failed else attempt.edit
        if evidence is None:
            return attempt.fault
        lines = [f"{check.title}: {evidence.problem}"]
        lines += [f"  {label:<9}{text}" for label, text in evidence_lines(evidence)]
        if check.public:
            lines.append(f"`logitlab check {assignment.name}` looks for the cause.")
        return "\n".join(lines)

    def _start(self, assignment: Assignment, public: bool) -> tuple[Key, Session]:
        """With no --submission, public checks try the stub and hidden ones the reference."""
        given, is_staff = self._options.submission, assignment.solution.exists()
        work = saved_work(assignment, given or (None if public else assignment.solution))
        confined = bool(given) and is_staff and not self._options.no_sandbox
        confinement = probe.native_confinement() if confined else Confinement.NONE
        sandbox = open_sandbox(assignment, confinement, many=confined)
        self._stack.callback(sandbox.close)
        if confined:
            probe.prove(sandbox)
        key = ReferenceKey(assignment, []) if is_staff else NumbersKey(assignment)
        return key, self._stack.enter_context(Session(sandbox, work, list(assignment.exercises)))
