"""What a student is shown of a failure, and of the score that it leaves."""

import pytest
from harness import judges, solution

from autograder.report.pages import feedback_text

FIRST_ROWS = """
def predict_proba(X, w, b):
    scores = np.zeros(len(X))
    scores[:20] = (X @ w + b)[:20]
    return sigmoid(scores)
"""


@pytest.fixture(scope="module")
def logistic():
    with judges("logistic") as both:
        yield both


def test_a_call_on_fresh_inputs_is_no_larger_than_it_must_be(logistic):
    exercise = logistic.grade(solution("logistic", FIRST_ROWS)).exercises["predict_proba"]
    assert "fresh-call" in [each.id for each in exercise.findings]
    assert exercise.evidence.finding.parameters["at"] == [20]
    assert "," not in exercise.evidence.call.partition("w=")[2].partition("]")[0]  # one feature


def test_what_the_failing_call_printed_is_shown_with_it(logistic):
    answer = "def sigmoid(z):\n    print('size', np.size(z))\n    return 1 / (1 + np.exp(z))"
    exercise = logistic.grade(solution("logistic", answer)).exercises["sigmoid"]
    assert exercise.evidence.printed.count("size") == 1 < exercise.output.count("size")


def test_a_partial_score_says_how_it_came_about(logistic):
    result = logistic.grade(solution("logistic", FIRST_ROWS))
    exercise = result.exercises["predict_proba"]
    share = exercise.credit.parameters["share"]
    assert 0 < exercise.score == pytest.approx(share * exercise.max_score, abs=0.01)
    assert f"so it gets {share:.0%}" in feedback_text(result, "T")
    assert result.exercises["sigmoid"].credit is None
