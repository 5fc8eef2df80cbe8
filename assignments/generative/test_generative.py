"""The public checks. `logitlab check generative` runs them and names what went wrong."""

import numpy as np
import pytest

# The 13 samples of the lesson: only (1, 1) has label 1.
LESSON_X = np.array([[1, 1]] + 4 * [[1, 0], [0, 1], [0, 0]])
LESSON_Y = np.array([1] + 12 * [0])

BITS = np.array([[1, 0, 1], [0, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 1], [1, 1, 1], [0, 0, 0]])
THETA = np.array([[0.2, 0.7, 0.4], [0.6, 0.5, 0.75], [0.8, 0.3, 0.35]])
TWO, THREE = np.array([0.3, 0.7]), np.array([0.5, 0.2, 0.3])

X = np.array([[1.0, 2, 0], [3, -1, 1], [0, 0.5, 2], [6, 4, -1], [2, 3, 5], [-2, 1, 1], [4, 0, 3]])
y = np.array([1, 0, 0, 1, 0, 0, 0])
COV = np.array([[2.0, 0.6, -0.3], [0.6, 1.0, 0.2], [-0.3, 0.2, 3.0]])

WHOLE = {
    "fit_naive_bayes": [(BITS, y, 1)],
    "fit_gaussian": [(np.array([[1, 2], [3, -1], [0, 1], [6, 5], [2, 4]]), y[:5])],
    "gaussian_to_linear": [(TWO, np.array([[1, 2], [4, -1]]), np.array([[3, 1], [1, 2]]))],
}


@pytest.mark.formula("fit_naive_bayes")
def test_fit_on_the_lesson(student):
    """Finds the lesson's priors and theta for its 13 samples."""
    student.fit_naive_bayes.matches([(LESSON_X, LESSON_Y)])


@pytest.mark.formula("fit_naive_bayes")
def test_fit_with_smoothing(student):
    """Smooths theta but not the priors, for any number of classes."""
    student.fit_naive_bayes.matches(
        [
            (BITS[:3], y[:3], 1.0),
            (BITS, y, 0.5),
            (BITS, np.array([2, 0, 2, 1, 2, 0, 2]), 2.0),
            (BITS[:4, :1], np.array([1, 1, 0, 1]), 1.0),
        ]
    )


@pytest.mark.formula("naive_bayes_posterior")
def test_posterior(student):
    """Weighs priors, present features and absent ones."""
    student.naive_bayes_posterior.matches(
        [
            (BITS[:1, :2], TWO, THETA[:2, :2]),
            (BITS[:4], TWO, THETA[:2]),
            (BITS[:3], THREE, THETA),
            (BITS[:2, :1], THREE, THETA[:, :1]),
        ]
    )


@pytest.mark.robust("naive_bayes_posterior")
def test_posterior_on_the_lesson(student):
    """Takes theta of exactly 0 or 1: the lesson's 13 samples give 3/7.

    What does NumPy make of 0 * log(0)?
    """
    priors, theta = np.array([12 / 13, 1 / 13]), np.array([[1 / 3, 1 / 3], [1, 1]])
    rows = LESSON_X[:4]
    student.naive_bayes_posterior.matches(
        [(rows[:1], priors, theta), (rows, priors, theta), (rows, priors, 1 - theta)]
    )
    student.naive_bayes_posterior.matches([(PRESENT, EVEN, np.array([[0.0], [0.03]]))])


@pytest.mark.robust("naive_bayes_posterior")
def test_posterior_of_many_features(student):
    """Takes 5,000 features without underflow.

    A product of 5,000 probabilities is rounded to 0. What keeps the same information in range?
    """
    features = np.arange(5000)
    theta = 0.06 + 0.002 * np.array([np.sin(features), np.cos(features)])
    row = (features % 17 == 0).astype(np.int64)
    student.naive_bayes_posterior.matches(
        [(row[None], np.array([0.1, 0.9]), theta)], tolerance=1e-3
    )


@pytest.mark.formula("naive_bayes_to_linear")
def test_naive_bayes_to_linear(student):
    """Gives the weights and the bias of class 1 against class 0."""
    student.naive_bayes_to_linear.matches(
        [(TWO, THETA[:2, :2]), (1 - TWO, THETA[1:]), (np.array([0.9, 0.1]), THETA[::2, :1])]
    )


@pytest.mark.formula("fit_gaussian")
def test_fit_gaussian(student):
    """Finds the priors, the means and the shared covariance of unequal classes."""
    student.fit_gaussian.matches([(X[:5, :2], y[:5]), (X, y), (X[:6, :1], 1 - y[:6])])


@pytest.mark.formula("gaussian_to_linear")
def test_gaussian_to_linear(student):
    """Gives the weights and the bias of class 1 against class 0."""
    student.gaussian_to_linear.matches(
        [(TWO, X[:2, :2], COV[:2, :2]), (1 - TWO, X[1:3], COV), (TWO, X[3:5, :1], COV[:1, :1])]
    )


# Here a guard or a rounded constant shows more than on any input of the hidden checks. So an answer
# near the tolerance gets the same verdict from the self-check and from grading.
PRESENT, EVEN = np.array([[1]]), np.array([0.5, 0.5])
EDGES = {
    "naive_bayes_posterior": [
        (PRESENT, EVEN, np.array([[0.008], [0.016]])),
        (1 - PRESENT, EVEN, np.array([[0.992], [0.984]])),
        (PRESENT, np.full(8, 1 / 8), np.array([[0.82]] + 7 * [[0.05]])),
    ],
    "naive_bayes_to_linear": [(np.array([0.2, 0.8]), np.array([[0.02, 0.92], [0.04, 0.98]]))],
    "fit_gaussian": [(np.array([[1.0], [1.2], [3.0], [3.4], [2.9]]), np.array([0, 0, 1, 1, 1]))],
    "gaussian_to_linear": [(np.array([0.1, 0.9]), np.array([[0.2], [0.465]]), np.array([[0.04]]))],
}


@pytest.mark.formula(*EDGES)
def test_edges(student, exercise):
    """Is accurate at the edges of the ordinary inputs.

    These inputs show a small error most. Is a guard larger than 1e-6, or a constant rounded?
    """
    student[exercise].matches(EDGES[exercise])


@pytest.mark.robust(*WHOLE, mistake="integer-arrays")
def test_integers(student, exercise):
    """Takes integers.

    It fails on integer input. An array made in the image of an integer one cannot hold fractions.
    """
    student[exercise].matches(WHOLE[exercise])
