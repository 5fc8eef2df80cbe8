"""The public checks. `logitlab check practice` runs them and names what went wrong."""

import numpy as np
import pytest

X = np.array([[1.0, -2.0, 0.5], [0.0, 1.0, 3.0], [-1.5, 0.5, 2.0], [2.0, 2.0, -1.0], [3, 1, 1]])
y = np.array([1, 0, 1, 1, 1])
w, b = np.array([0.8, -1.2, -0.4]), 0.7
NAMES = ["age", "savings", "amount", "term", "rate"]

WHOLE_X, WHOLE_W = np.array([[1, -2], [0, 1], [3, 2]]), np.array([1, -1])
WHOLE = {
    "standardize": [(WHOLE_X, WHOLE_X[:2] + 2)],
    "l2_loss": [(WHOLE_X, y[:3], WHOLE_W, 1, 0.5)],
    "l2_gradient": [(WHOLE_X, y[:3], WHOLE_W, 1, 0.5)],
    "soft_threshold": [(np.array([3, 0, -2, 1]), 1.5)],
    "fit_l1": [(WHOLE_X, y[:3], 0.1, 0.5, 3)],
    "top_features": [(np.array([1, -5, 3]), NAMES[:3], 2)],
}


@pytest.mark.formula("standardize")
def test_standardize(student):
    """Scales both sets by the training columns' mean and standard deviation."""
    student.standardize.matches(
        [
            (X[:3, :2], X[3:, :2]),
            (X[:3], X[2:]),
            (X[1:] * [0.1, 1, 100], X[:1]),
            (X[:3, :1], X[:, :1]),
        ]
    )


@pytest.mark.robust("standardize")
def test_constant_column(student):
    """Turns a constant training column into zeros, and keeps the test set finite.

    The spread of such a column is 0. What could you divide by instead?
    """
    student.standardize.satisfies(
        [(np.array([[3.0, 1.0], [3.0, 5.0]]), np.array([[4.0, 9.0]]))],
        lambda got, right: (
            np.allclose(got[0], right[0], atol=1e-4)
            and np.allclose(got[1][:, 1], right[1][:, 1], atol=3e-4)
            and np.isfinite(got[1]).all()
        ),
        "zeros in that column of train, finite values in test, and the other column as usual",
    )


@pytest.mark.formula("l2_loss", "l2_gradient")
def test_l2(student, exercise):
    """Penalises the weights but not the bias, for every shape of X."""
    student[exercise].matches(
        [
            (X[:3, :2], y[:3], w[:2], -0.9, 0.5),
            (X, y, w, b, 0.3),
            (X, y, w, b, 0.0),
            (X[1:4], y[1:4], 1.5 * w, b, 2.0),
            (X[1:2], y[:1], w, b, 0.4),
            (X[:4, :1] * 50, 1 - y[:4], w[:1] / 25, b, 3.0),
        ]
    )


@pytest.mark.formula("soft_threshold")
def test_soft_threshold(student):
    """Moves each weight towards 0 by t, and no further than 0."""
    student.soft_threshold.matches(
        [
            (np.array([2.0, 0.2, -1.0, -0.4, 0.0]), 0.5),
            (np.array([0.2, 1.7, -1.2]), 0.5),  # `np.vectorize` takes its type from the first
            (w, 0.7),
            (w, 0.0),
            (w[1:2], 0.3),
        ]
    )


@pytest.mark.formula("fit_l1")
def test_fit_l1(student):
    """Takes a gradient step and then thresholds the weights, exactly as often as asked."""
    student.fit_l1.matches(
        [
            (X[:3, :2], y[:3], 0.2, 0.5, 1),
            (X[:3, :2], y[:3], 0.2, 0.5, 2),
            (X, y, 0.15, 0.4, 8),
            (X[1:2], y[:1], 0.3, 0.2, 3),
            (X[:4, :1], 1 - y[:4], 0.05, 0.6, 4),
        ]
    )


@pytest.mark.formula("fit_l1", mistake="not-at-zero")
def test_standing_still(student):
    """Stays at zeros when the learning rate is 0.

    With a learning rate of 0, your result is not all zeros. Do you start elsewhere, such as at
    random values, or does one update lack `lr`?
    """
    student.fit_l1.matches([(X, y, 0.001, 0.0, 2)])


@pytest.mark.formula("fit_l1")
def test_plateau(student):
    """Keeps going where the loss barely changes.

    Do you stop early? The docstring asks for exactly `steps` steps.
    """
    flat = np.array([[0.1], [-0.1], [0.1], [-0.098]])
    student.fit_l1.matches([(flat, np.array([1, 1, 0, 0]), 0.0, 1.0, 12)])


@pytest.mark.formula("bag_of_words")
def test_bag_of_words(student):
    """Counts whole words, whatever their case and the white space between them."""
    student.bag_of_words.matches(
        [
            (["Win win now", "see you"], ["you", "win", "prize"]),
            (["winner wins a WIN", "", "win!  now\twin\nnow"], ["win", "now", "a", "win!"]),
            (["free FREE", "freedom"], ["free"]),
        ]
    )


@pytest.mark.formula("top_features")
def test_top_features(student):
    """Ranks the names by the size of their weights, largest first."""
    weights = np.array([0.5, -3.0, 2.0, -0.1, 2.5])
    student.top_features.matches(
        [(weights[:3], NAMES[:3], 2), *((weights, NAMES, k) for k in (1, 3, 5))]
    )


# Here a guard or a rounded constant shows more than on any input of the hidden checks. So an answer
# near the tolerance gets the same verdict from the self-check and from grading.
WIDE, MOSTLY_ONES = np.full((5, 1), 80.0), np.array([1, 1, 0, 1, 1])
LOSS_EDGES = [(-4.95, 1), (4.95, 0), (12.0, 1), (-12.0, 0)]  # (logit, label)
GRADIENT_EDGES = [
    (WIDE[:1], np.array([1]), np.array([0.15]), 0.0),
    (WIDE[:1], np.array([0]), np.array([-0.15]), 0.0),
    (WIDE, MOSTLY_ONES, np.array([0.0173]), 0.0),
]
FIT_EDGES = [
    (WIDE[:2], np.array([1, 0]), 2.0, 1),
    (np.array([[4.0], [-4.0]]), np.array([1, 0]), 1.49, 4),
    (np.array([[4.0], [-3.0], [3.0]]), np.array([0, 1, 1]), 1.5, 6),
]
EDGES = {
    "standardize": [(np.array([[0.405], [0.595]]), np.array([[0.7]]))],
    "l2_loss": [
        (np.array([[z]]), np.array([label]), np.ones(1), 0.0, 0.0) for z, label in LOSS_EDGES
    ],
    "l2_gradient": [(*case, 0.5) for case in GRADIENT_EDGES],
    "fit_l1": [(X, y, 0.0, lr, steps) for X, y, lr, steps in FIT_EDGES],
}


@pytest.mark.formula(*EDGES)
def test_edges(student, exercise):
    """Is accurate at the edges of the ordinary inputs.

    These inputs show a small error most. Is a guard larger than 1e-6, or a constant rounded?
    """
    student[exercise].matches(EDGES[exercise])


@pytest.mark.robust(*WHOLE, mistake="integer-arrays")
def test_integers(student, exercise):
    """Takes integer arrays.

    It fails on integer input. An array made in the image of an integer one cannot hold fractions.
    """
    student[exercise].matches(WHOLE[exercise])
