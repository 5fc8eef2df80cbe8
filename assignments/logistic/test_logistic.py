"""The public checks. `logitlab check logistic` runs them and names what went wrong."""

import numpy as np
import pytest

X = np.array([[1.0, -2.0, 0.5], [0.0, 1.0, 3.0], [-1.5, 0.5, 2.0], [2.0, 2.0, -1.0], [3, 1, 1]])
y = np.array([1, 0, 1, 1, 1])
w, b = np.array([0.8, -1.2, -0.4]), 0.7

# (X, y, w, b): two features, three, as many rows as features, one row and one feature.
PROBLEMS = [
    (X[:3, :2], y[:3], w[:2], -0.9),
    (X, y, w, b),
    (X[1:4], y[1:4], 2 * w, b),
    (X[1:2], y[:1], w, b),
    (X[:4, :1] * 50, 1 - y[:4], w[:1] / 20, b),
]
LOGITS = [
    (np.array([-1.0, 2.0, 0.5]), np.array([1, 0, 1])),
    (np.array([-12.0, -4.5, -0.3, 1.5, 7.0]), np.array([0, 1, 0, 0, 1])),
    (np.array([0.8]), np.array([0])),
]
WHOLE_X, WHOLE_W, WHOLE_Y = np.array([[1, -2], [0, 1], [3, 1]]), np.array([1, -1]), y[:3]
WHOLE = {
    "sigmoid": [np.array([-2, 0, 3]), 2],
    "predict_proba": [(WHOLE_X, WHOLE_W, 1), (WHOLE_X, WHOLE_W, 0.5)],
    "predict": [(WHOLE_X, WHOLE_W, -1), (WHOLE_X, WHOLE_W, 1.5, 0.55)],
    "cross_entropy_from_logits": [(np.array([-2, 1, 3]), WHOLE_Y)],
    "cross_entropy_dz": [(np.array([-2, 1, 3]), WHOLE_Y)],
    "squared_error_dz": [(np.array([-2, 1, 3]), WHOLE_Y)],
    "gradient": [(WHOLE_X, WHOLE_Y, WHOLE_W, 1), (WHOLE_X, WHOLE_Y, WHOLE_W, 0.5)],
    "fit": [(WHOLE_X, WHOLE_Y, 0.5, 3)],
    "decision_boundary": [(np.array([3, 2]), 2, np.array([-1, 0, 3]))],
}


@pytest.mark.formula("sigmoid")
def test_sigmoid_of_arrays(student):
    """Follows the formula on vectors and matrices."""
    student.sigmoid.matches([np.array([0.0, 2.0]), np.array([-12, -3, -0.5, 1, 6, 12]), X[:2]])


@pytest.mark.formula("sigmoid")
def test_sigmoid_of_numbers(student):
    """Takes a single number."""
    student.sigmoid.matches([0.0, 2.0, -1.5])


@pytest.mark.robust("sigmoid")
def test_sigmoid_far_out(student):
    """Is right at -1000 and 1000.

    How large does the exponential get, and what is infinity over infinity?
    """
    student.sigmoid.matches([np.array([-1000.0, 1000.0]), -1000.0, 1000.0])


@pytest.mark.formula("predict_proba")
def test_predict_proba(student):
    """Gives one probability a row, for every shape of X."""
    student.predict_proba.matches([(X, w, b) for X, _, w, b in PROBLEMS])


@pytest.mark.formula("predict")
def test_predict(student):
    """Gives one label a row, at the default threshold and at others."""
    line = np.array([[-2.0], [-1.0], [-0.6], [-0.3], [0.1], [0.6], [1.2], [3.0]])
    near = [(line, np.array([1.0]), 0.4, *threshold) for threshold in [(), (0.8,), (0.3,)]]
    student.predict.matches([(X, w, b) for X, _, w, b in PROBLEMS] + near)


@pytest.mark.robust("predict")
def test_predict_on_a_tie(student):
    """Gives 1 when the probability equals the threshold."""
    student.predict.matches([(np.array([[1.0], [2.0], [3.0]]), np.array([1.0]), -2.0)])


@pytest.mark.formula("cross_entropy")
def test_cross_entropy(student):
    """Is the mean loss, over samples of both classes."""
    student.cross_entropy.matches(
        [
            (np.array([0.9, 0.2]), np.array([1, 0])),
            (np.array([0.3, 0.6, 0.99999, 0.01, 0.45]), y),
            (np.array([0.7]), np.array([0])),
        ]
    )


@pytest.mark.robust("cross_entropy")
def test_cross_entropy_sure_and_right(student):
    """Charges nothing for a p of exactly 0 or 1 that is right.

    What does NumPy make of 0 * log(0)?
    """
    sure = [np.array([1.0]), np.array([0.0]), np.array([1, 0])]
    mixed = np.array([1.0, 0.0, 0.4]), y[:3]
    student.cross_entropy.matches([*((p, p.astype(np.int64)) for p in sure), mixed])


@pytest.mark.robust("cross_entropy")
def test_cross_entropy_sure_and_wrong(student):
    """Charges more than 10 for a p of exactly 0 or 1 that is wrong."""
    student.cross_entropy.satisfies(
        [(np.array([0.0]), np.array([1])), (np.array([1.0]), np.array([0]))],
        lambda loss, _: loss > 10,
        "more than 10",
    )


@pytest.mark.formula("cross_entropy_from_logits", "cross_entropy_dz", "squared_error_dz")
def test_on_logits(student, exercise):
    """Follows the formula, for both labels."""
    student[exercise].matches(LOGITS)


@pytest.mark.robust("cross_entropy_from_logits")
def test_loss_far_out(student):
    """Is exact at logits of -1000 and 1000.

    By the time you have p, it has been rounded to 0 or 1. Can you avoid forming p at all?
    """
    student.cross_entropy_from_logits.matches(
        [(np.array([z]), np.array([label])) for z in (-1000.0, 1000.0) for label in (0, 1)]
    )


@pytest.mark.formula("cross_entropy_dz", "squared_error_dz")
def test_saturation(student, exercise):
    """Saturation: at y = 1, f = 0.02, cross-entropy pushes 0.98 and squared error 0.038."""
    z = np.log(0.02 / 0.98)
    student[exercise].matches(
        [(np.array([logit]), np.array([label])) for label in (1, 0) for logit in (z, -z)],
        tolerance=5e-4,  # a guard of 1e-6 moves the smaller slopes by 1e-4 of their size
        relative=True,
    )


@pytest.mark.formula("gradient")
def test_gradient(student):
    """Is the gradient of the loss, for every shape of X."""
    student.gradient.matches(PROBLEMS)


@pytest.mark.robust("gradient")
def test_gradient_far_out(student):
    """Is right at logits of -1000 and 1000.

    Does the loss's own simplification spare you a division by p or by 1 - p?
    """
    column = np.array([[1.0], [-1.0], [-1.0], [1.0]])
    student.gradient.matches([(column, np.array([0, 0, 1, 0]), np.array([1000.0]), 0.0)])


@pytest.mark.formula("fit")
def test_fit(student):
    """Takes exactly the steps asked for, from zeros."""
    student.fit.matches(
        [
            (X[:3, :2], y[:3], 0.5, 1),
            (X[:3, :2], y[:3], 0.5, 2),
            (X, y, 0.3, 8),
            (X[1:4], y[1:4], 0.8, 3),
            (X[1:2], y[:1], 0.2, 3),
            (X[:4, :1], 1 - y[:4], 0.6, 4),
        ]
    )


@pytest.mark.formula("fit", mistake="not-at-zero")
def test_standing_still(student):
    """Stays at zeros when the learning rate is 0.

    With a learning rate of 0, your result is not all zeros. Do you start elsewhere, such as at
    random values, or does one update lack `lr`?
    """
    student.fit.matches([(X, y, 0.0, 2)])


@pytest.mark.formula("fit")
def test_plateau(student):
    """Keeps going where the loss barely changes.

    Do you stop early? The docstring asks for exactly `steps` steps.
    """
    flat = np.array([[0.1], [-0.1], [0.1], [-0.098]])
    student.fit.matches([(flat, np.array([1, 1, 0, 0]), 1.0, 12)])


@pytest.mark.formula("decision_boundary")
def test_decision_boundary(student):
    """Gives the x2 of the boundary for each x1."""
    student.decision_boundary.matches(
        [
            (np.array([1.5, -2.0]), 0.7, np.array([-1.0, 0.0, 3.0])),
            (np.array([-3.0, -0.5]), -2.0, np.array([2.0, 0.5])),
            (np.array([0.0, 4.0]), 1.0, np.array([2.0])),
        ]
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
ENDS = np.array([-12, -1.5434, 1.5434, 12])  # and where a rounded e changes the sigmoid most


def either_side(threshold):
    p = threshold * np.array([0.9998, 1.0002])
    return np.log(p / (1 - p))[:, None], np.ones(1), 0.0, threshold


EDGES = {
    "sigmoid": [ENDS],
    "predict_proba": [(ENDS[:, None], np.ones(1), 0.0)],
    "predict": [either_side(threshold) for threshold in (0.15, 0.5, 0.85)],
    "cross_entropy": [
        (np.array([p]), np.array([label]))
        for p, label in [(0.00701, 1), (0.99299, 0), (0.999994, 1), (0.000006, 0)]
    ],
    "cross_entropy_from_logits": [(np.array([z]), np.array([label])) for z, label in LOSS_EDGES],
    "cross_entropy_dz": [(np.tile(ENDS, 2), np.repeat([0, 1], 4))],
    "squared_error_dz": [(np.tile(ENDS, 2), np.repeat([0, 1], 4))],
    "gradient": GRADIENT_EDGES,
    "fit": [
        (WIDE[:2], np.array([1, 0]), 2.0, 1),
        (np.array([[4.0], [-4.0]]), np.array([1, 0]), 1.49, 4),
        (np.array([[4.0], [-3.0], [3.0]]), np.array([0, 1, 1]), 1.5, 6),
    ],
    "decision_boundary": [(np.array([1.0, 0.05]), 0.5, np.array([-2.0, 1.0]))],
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
