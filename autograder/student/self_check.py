"""Starts the self-check, as quickly as can be."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from autograder.course import Assignment
from autograder.running.launch import start_launcher
from autograder.student.handout import grader_of

if TYPE_CHECKING:
    from autograder.grading.judge import Judge


@contextlib.contextmanager
def self_check(assignment: Assignment) -> Iterator["Judge"]:
    # The child starts first, so that it imports NumPy while this process imports pytest.
    launcher = start_launcher(assignment.settings, many=False)
    from autograder.grading.judges import public_judge
    from autograder.running.children import ChildRunner
    from autograder.running.versions import PYTHON

    grader = grader_of(assignment.root)
    with contextlib.closing(ChildRunner(launcher, assignment.settings, grader)) as runner:
        yield public_judge(assignment, runner, grader.python if grader else PYTHON)
