"""The public checks. `logitlab check softmax` runs them and names what went wrong."""

import numpy as np
import pytest

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.5, 0.5], [2.0, 2.0], [3.0, -0.5]])
labels = np.array([2, 0, 2, 1, 2])
W, b = np.array([[0.8, -0.3, 0.2], [-1.0, 0.6, 0.4]]), np.array([0.5, -0.7, 0.1])
Z = np.array([[3.0, 1.0, -3.0], [0.5, 2.0, 1.0], [-1.0, -2.0, 0.5], [9.0, 12.0, -8.0]])

WHOLE_X, WHOLE_W = np.array([[1, -2], [0, 1], [3, 1], [1, 1]]), np.array([[1, 0, -1], [0, 1, 1]])
WHOLE = {
    "softmax": [np.array([3, 1, -3]), WHOLE_W],
    "softmax_cross_entropy": [(WHOLE_W, labels[:2])],
    "softmax_gradient": [
        (WHOLE_X, labels[:4], WHOLE_W, np.array([1, 0, -1])),
        (WHOLE_X, labels[:4], WHOLE_W, b),
    ],
    "fit_softmax": [(WHOLE_X, labels[:4], 3, 0.5, 3)],
    "to_binary": [(WHOLE_X, np.array([2, -1]))],
}


@pytest.mark.formula("softmax")
def test_softmax_of_a_vector(student):
    """Turns one vector of logits into probabilities."""
    student.softmax.matches([Z[0], np.array([0.5, -1.0]), np.array([1.0, 2.0, 0.0, 2.5])])


@pytest.mark.formula("softmax")
def test_softmax_of_a_batch(student):
    """Treats each row of a matrix by itself."""
    student.softmax.matches([Z[:2], Z[:3], Z, Z[1:2]])


@pytest.mark.robust("softmax")
def test_softmax_far_out(student):
    """Is right at logits of -1000 and 1000, also with rows 2000 apart.

    Adding one number to a whole row changes nothing. Which number keeps that row's e^z in range?
    """
    high, low = [1000.0, 999.0], [-1000.0, -998.0]
    student.softmax.matches(map(np.array, [high, low, [1000.0, -1000.0], [high, low]]))


@pytest.mark.formula("one_hot")
def test_one_hot(student):
    """Puts one 1 in each row, also when a class is absent."""
    student.one_hot.matches(
        [(labels, 3), (np.array([1, 2, 0]), 3), (np.array([2, 0]), 4), (labels[3:4], 2)]
    )


@pytest.mark.formula("softmax_cross_entropy")
def test_loss(student):
    """Is the mean loss of the true classes."""
    student.softmax_cross_entropy.matches(
        [
            (Z[:2], np.array([1, 0])),
            (Z[:3], np.array([1, 2, 0])),
            (Z, np.array([0, 2, 2, 0])),
            (Z[1:2], np.array([2])),
        ]
    )


@pytest.mark.robust("softmax_cross_entropy")
def test_loss_far_out(student):
    """Is exact when the true class is 1000 below the best.

    That probability is rounded to 0 before you take its logarithm. Can you avoid forming it?
    """
    rows = [[0.0, -1000.0], [1000.0, 0.0]]
    student.softmax_cross_entropy.matches(
        [(np.array(each), np.full(len(each), 1)) for each in (rows[:1], rows[1:], rows)]
    )


@pytest.mark.formula("softmax_gradient")
def test_gradient(student):
    """Is the gradient of the loss, for every shape of X and W."""
    student.softmax_gradient.matches(
        [
            (X, labels, W, b),
            (X[:2], np.array([0, 0]), W[:, :2], b[:2]),
            (X[:3], np.array([1, 0, 0]), W, b),
            (X[:1], labels[:1], W, b),
            (X[:4, :1] * 50, labels[:4], W[:1] / 20, b),
        ]
    )


@pytest.mark.robust("softmax_gradient")
def test_gradient_far_out(student):
    """Is right at logits of -1000 and 1000."""
    column = np.array([[1.0], [-1.0], [0.5]])
    student.softmax_gradient.matches([(column, labels[:3], np.array([[1000.0, 999, 998]]), b)])


@pytest.mark.formula("fit_softmax")
def test_fit(student):
    """Takes exactly the steps asked for, from zeros."""
    student.fit_softmax.matches(
        [
            (X, labels, 3, 0.5, 1),
            (X, labels, 3, 0.5, 2),
            (X[:4], labels[:4], 4, 0.3, 8),
            (X[:2], np.array([1, 1]), 2, 0.8, 3),
            (X[:1, :1], labels[:1], 3, 0.4, 3),
        ]
    )


@pytest.mark.formula("fit_softmax", mistake="not-at-zero")
def test_standing_still(student):
    """Stays at zeros when the learning rate is 0.

    With a learning rate of 0, your result is not all zeros. Do you start elsewhere, such as at
    random values, or does one update lack `lr`?
    """
    student.fit_softmax.matches([(X, labels, 3, 0.0, 2)])


@pytest.mark.formula("fit_softmax")
def test_plateau(student):
    """Keeps going where the loss barely changes.

    Do you stop early? The docstring asks for exactly `steps` steps.
    """
    flat = np.array([[0.1], [-0.1], [0.1], [-0.098]])
    student.fit_softmax.matches([(flat, np.array([1, 1, 0, 0]), 2, 1.0, 12)])


@pytest.mark.formula("to_binary")
def test_to_binary(student):
    """Gives the weights and the bias of class 1 against class 0."""
    student.to_binary.matches([(X[:3], b[:2]), (X[2:4], b[1:]), (X[:1], b[::2])])


# Here a guard or a rounded constant shows more than on any input of the hidden checks. So an answer
# near the tolerance gets the same verdict from the self-check and from grading.
WIDE, MOSTLY_ONES = np.full((5, 1), 80.0), np.array([1, 1, 0, 1, 1])
ONE_OF_EIGHT = np.eye(8)[0]
ROWS = [24 * ONE_OF_EIGHT - 12, 2.8 * ONE_OF_EIGHT, 9 * ONE_OF_EIGHT - 12]
EDGES = {
    "softmax": [np.array(ROWS)],
    "softmax_cross_entropy": [
        (np.array([[-4.95, 0.0]]), np.array([0])),
        *((row[None], np.array([0])) for row in ROWS),
    ],
    "softmax_gradient": [
        (WIDE[:1], np.array([1]), np.array([[0.0, 0.15]]), np.zeros(2)),
        (WIDE[:1], np.array([1]), np.array([[-0.15, 0.15]]), np.zeros(2)),
        (WIDE[:1], np.array([1]), np.array([[-0.1, 0.0]]), np.zeros(2)),
        (WIDE, MOSTLY_ONES, np.array([[0.0, 0.0173]]), np.zeros(2)),
    ],
    "fit_softmax": [
        (WIDE[:2], np.array([1, 0]), 2, 2.0, 1),
        (WIDE[:4], np.arange(4), 4, 2.0, 1),
        (np.array([[4.0], [-4.0]]), np.array([1, 0]), 2, 1.49, 4),
        (np.array([[-3.0], [-2.0], [-1.0]]), np.array([1, 0, 1]), 2, 1.5, 6),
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
