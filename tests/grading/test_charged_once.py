"""One mistake costs once, and what the result says is true of the run that gave the points."""

import pytest
from harness import MIRRORED, ROOT, judges, solution, verdicts

from autograder.authoring.samples import Composer
from autograder.course import Course


@pytest.fixture(scope="module")
def logistic():
    with judges("logistic") as both:
        yield both


@pytest.mark.parametrize("seed", range(4))
def test_no_caller_pays_for_a_helper_that_passed(seed):
    source = solution(
        "logistic",
        "def sigmoid(z):\n    return 1 / (1 + 2.71828 ** -np.clip(z, -700, 700))",
    )
    with judges("logistic", seed) as judge:
        assert verdicts(judge.grade(source)) == verdicts(judge.check(source)) == {}


def test_a_helper_that_the_settings_do_not_list(logistic):
    source = solution(
        "logistic",
        """
        def cross_entropy(p, y): return p.mistyped
        def predict(X, w, b, threshold=0.5): return None
        exact = gradient
        def gradient(X, y, w, b):
            cross_entropy(predict_proba(X, w, b), y)
            predict(X, w, b).sum()
            return exact(X, y, w, b)
        """,
    )
    result = logistic.grade(source)
    assert set(verdicts(result)) == {"cross_entropy", "predict"}
    assert sorted(result.exercises["gradient"].follow_through) == ["cross_entropy", "predict"]


def test_a_wrong_function_from_an_earlier_assignment():
    unit = "def logistic_unit(X, weights, bias): return sigmoid(X @ weights + bias)"
    with judges("xor") as judge:
        result = judge.grade(solution("xor", MIRRORED, unit))
    (charged,) = verdicts(result)
    assert "`sigmoid`" in result.exercises[charged].message


def test_a_passed_helper_is_never_called_wrong(logistic):
    guarded = "def sigmoid(z): return np.clip(np.exp(-np.logaddexp(0, -z)), 1e-9, 1 - 1e-9)"
    result = logistic.grade(solution("logistic", guarded))
    assert result.exercises["sigmoid"].status == "passed"
    assert not any("a correct `sigmoid`" in each.message for each in result.exercises.values())


def test_checks_that_never_ran_are_not_shown_as_passed(logistic):
    crash = "def gradient(X, y, w, b):\n    raise ValueError"
    checks = logistic.grade(solution("logistic", crash)).exercises["gradient"].checks
    assert {check.passed for check in checks} == {False, None}


def test_points_and_checks_agree_in_a_mixed_class(logistic):
    wrong = [
        exercise
        for source in Composer(Course(ROOT).assignment("logistic")).mixed_class(150, seed=8)
        for exercise in logistic.grade(source).exercises.values()
        if exercise.status == "wrong"
    ]
    assert any(exercise.unaided for exercise in wrong)
    for exercise in wrong:
        hidden = [c.passed for c in exercise.checks if not c.public and c.kind == "formula"]
        share = sum(map(bool, hidden)) / len(hidden)
        assert exercise.score == round(0.4 * share * exercise.max_score, 2)
