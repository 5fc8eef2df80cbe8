"""Mistakes that are in no catalogue are named by how their outputs relate to the right ones."""

import pytest
from harness import judges, solution


@pytest.fixture(scope="module")
def logistic():
    with judges("logistic") as both:
        yield both


def gradient(result):
    body = "error = sigmoid(X @ w + b) - y; n = len(y); dw, db = X.T @ error / n, error.mean()"
    return solution("logistic", f"def gradient(X, y, w, b):\n    {body}\n    return {result}")


@pytest.mark.parametrize(
    "result, words",
    [
        ("1.7 * dw, 1.7 * db", "1.7 times the right value"),
        ("dw, db + 0.25", "`db` is always off by +0.25"),
        ("dw * 1.001, db", "1.001 times"),
        ("dw[::-1], db", "`dw` is in reverse order"),
        ("dw.round(2), db", "rounded too much"),
        ("-dw * n, db / n", "`db` is n times too small"),
        ("dw, db, n", "should return 2 values"),
        (
            "3 * X.T @ (error * (error + y) * (1 - error - y)) / n, db",
            "Apart from that, `dw` is",
        ),
    ],
)
def test_a_relation_is_named_alike_by_grade_and_self_check(logistic, result, words):
    graded, checked = (
        judge(gradient(result)).exercises["gradient"] for judge in (logistic.grade, logistic.check)
    )
    assert words in graded.message
    assert graded.mistake and graded.mistake == checked.mistake
    assert graded.score <= graded.max_score / 2


def test_no_cause_is_invented_and_equal_outputs_are_grouped(logistic):
    forms = ["dw + np.sin(w), db", "np.sin(w) + dw, db", "dw + np.cos(w), db"]
    first, same, other = (logistic.grade(gradient(each)).exercises["gradient"] for each in forms)
    assert first.mistake is None and "`db` is right" in first.message
    assert first.evidence.call.startswith("gradient(X=") and first.evidence.expected
    assert first.signature == same.signature != other.signature


def test_likeness_ignores_names_and_layout_but_not_logic(logistic):
    source = solution()
    renamed = (
        source.replace("slopes", "errs").replace("    # ", "\n    # Mine. ").replace("np", "N")
    )
    changed = source.replace("sigmoid(z) - y\n", "-y + sigmoid(z)\n")
    likenesses = [logistic.grade(each).likeness for each in (source, renamed, changed)]
    assert likenesses[0] == likenesses[1] != likenesses[2]


def test_an_unnamed_error_is_at_least_located(logistic):
    work = gradient("dw + np.sin(w) * (np.arange(len(w)) == 2), db")
    assert "only at index [2]" in logistic.check(work).exercises["gradient"].message
