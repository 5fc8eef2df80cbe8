"""The self-check fails what the grader will fail, and a grader does not punish a newer Python."""

import sys

import numpy as np
import pytest
from harness import ROOT, judges, solution, verdicts
from msgspec.structs import replace

from autograder.course import Course
from autograder.grading.judges import child_runner, public_judge
from autograder.running.versions import this_machine
from autograder.work import Work

NESTED_QUOTES = """
def predict_proba(X, w, b):
    note = f"{dict(b=b)["b"]}"
    return sigmoid(X @ w + b)
"""
NEWER_NAME = """
def predict_proba(X, w, b):
    import math
    return sigmoid(np.array([math.sumprod(row, w) for row in X]) + b)
"""
is_oldest = sys.version_info < (3, 12)


def self_check(target, addition):
    assignment = Course(ROOT).assignment("logistic")
    with child_runner(assignment, confined=False, many=False, target=target) as runner:
        work = Work("", solution("logistic", addition))
        return public_judge(assignment, runner, target.python).grade("", work, ["predict_proba"])


@pytest.mark.parametrize("addition", [NESTED_QUOTES, NEWER_NAME])
def test_the_self_check_fails_what_an_older_python_will(addition):
    result = self_check(replace(this_machine(), python="3.11"), addition)
    assert result.exercises["predict_proba"].mistake == "newer-python"


@pytest.mark.parametrize("addition", [NESTED_QUOTES, NEWER_NAME])
def test_an_older_grader_asks_for_review_and_a_newer_one_grades(addition):
    with judges("logistic") as judge:
        result = judge.grade(solution("logistic", addition))
    assert (result.status, result.score) == (
        ("needs review", None) if is_oldest else ("graded", 100)
    )


def test_the_self_check_fails_a_name_that_the_graders_numpy_lacks():
    addition = "def predict_proba(X, w, b): return sigmoid(np.inner(X, w) + b)"
    names = " ".join(name for name in dir(np) if name != "inner")
    other = replace(this_machine(), numpy="9.0", numpy_names=names)
    assert verdicts(self_check(this_machine(), addition)) == {}
    assert verdicts(self_check(other, addition)) == {"predict_proba": "crashed"}
