"""The public checks. `logitlab check xor` runs them and names what went wrong."""

import math

import numpy as np
import pytest

from autograder.kit import fail

POINTS, LABELS = [(0, 0), (0, 1), (1, 0), (1, 1)], [0, 1, 1, 0]

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.5, 0.5], [2.0, 3.0]])
y = np.array([1, 0, 1, 1])
W1, b1 = np.array([[0.8, -0.3, 1.2], [-1.0, 0.6, 0.4]]), np.array([0.5, -0.7, 0.1])
w2, b2 = np.array([1.5, -2.5, 0.8]), -0.6

# (X, y, W1, b1, w2, b2): all sizes equal, all different, one row, and one feature and unit.
PROBLEMS = [
    (X[:2], y[:2], W1[:, :2], b1[:2], w2[:2], b2),
    (X, y, W1, b1, w2, b2),
    (X[:1], y[:1], W1, b1, w2, 0.9),
    (X[:3, :1], y[:3], W1[:1, :1], b1[:1], w2[:1], b2),
]
WHOLE_X, WHOLE_NET = (
    np.array(POINTS),
    (np.array([[1, 2], [-1, 1]]), np.array([1, -1]), np.array([2, -3])),
)
WHOLE = {
    "distance_features": [WHOLE_X],
    "cascade": [(WHOLE_X, *WHOLE_NET, 1)],
    "cascade_gradient": [(WHOLE_X, y, *WHOLE_NET, 1)],
}


def assert_separates(logits):
    if not all(map(math.isfinite, logits)):
        fail("Every weight must be a finite number.", mistake="not-finite")
    signed = [z if label else -z for z, label in zip(logits, LABELS, strict=True)]
    if all(each < 0 for each in signed):
        fail(
            "The classes are separated, but label 1 is on the negative side.",
            mistake="sides-swapped",
        )
    if on_line := [point for point, z in zip(POINTS, signed, strict=True) if z == 0]:
        fail(
            f"{on_line[0]} lies exactly on the boundary, so it is in neither class.",
            mistake="on-the-boundary",
        )
    if wrong := [str(point) for point, z in zip(POINTS, signed, strict=True) if z < 0]:
        shown = ", ".join(f"{z:.3g}" for z in logits)
        fail(
            f"On the wrong side: {', '.join(wrong)}. The four logits are {shown}.",
            mistake="point-misplaced",
        )


@pytest.mark.formula("distance_features")
def test_distance_features(student):
    """Gives both Euclidean distances, for the XOR points and for others."""
    student.distance_features.matches([np.array(POINTS, dtype=float), X[:3], X[2:], X[:1]])


@pytest.mark.formula("separate_xor")
def test_separate_xor(student):
    """Puts each transformed point strictly on its own side.

    Draw the four transformed points, then a line between the classes, and read off its equation.
    """
    (first, second), bias = student.separate_xor(shapes=[(2,), ()])
    far = math.sqrt(2)
    assert_separates(
        [first * p + second * q + bias for p, q in [(0, far), (1, 1), (1, 1), (far, 0)]]
    )


@pytest.mark.formula("cascade")
def test_cascade(student):
    """Gives one probability a row, for any number of features and hidden units."""
    student.cascade.matches([(X, *net) for X, _, *net in PROBLEMS])


@pytest.mark.formula("cascade_gradient")
def test_cascade_gradient(student):
    """Is the gradient of the loss, for any number of features and hidden units."""
    student.cascade_gradient.matches(PROBLEMS)


@pytest.mark.formula("xor_network")
def test_xor_network(student):
    """Classifies all four points.

    Work out the hidden values of each point, and ask which line in that plane splits the classes.
    """
    first, biases, second, bias = student.xor_network(shapes=[(2, "h"), ("h",), ("h",), ()])
    units = list(zip(*first, biases, second, strict=True))
    assert_separates(
        [
            bias + sum(out * (1 + math.tanh((u * p + v * q + c) / 2)) / 2 for u, v, c, out in units)
            for p, q in POINTS
        ]
    )


# Here a guard or a rounded constant shows more than on any input of the hidden checks. So an answer
# near the tolerance gets the same verdict from the self-check and from grading.
ONE, WIDE, MOSTLY_ONES = np.ones((1, 1)), np.full((5, 1), 80.0), np.array([1, 1, 0, 1, 1])
SIGNS = np.array([[1.0, 1.0, -1.0, -1.0]])
EDGES = {
    "cascade": [
        (ONE, 12 * SIGNS, np.zeros(4), 6 * SIGNS[0], -12.0),
        (ONE, 1.5434 * SIGNS, np.zeros(4), 6 * SIGNS[0], -7.77),
        (np.array([[-1.0], [1.0]]), 12 * ONE, np.zeros(1), np.array([24.0]), -12.0),
    ],
    "cascade_gradient": [
        (WIDE[:1], y[:1], 0.15 * ONE, np.zeros(1), np.array([2.0]), -2.0),
        (WIDE[:1], y[:1], -0.15 * ONE, np.zeros(1), np.array([2.0]), 0.0),
        (WIDE, MOSTLY_ONES, 0 * ONE, np.zeros(1), np.array([4.0]), -0.614),
    ],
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
