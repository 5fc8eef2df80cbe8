"""The public checks. `logitlab check theory` runs them and points at the first wrong line."""

import numpy as np
import pytest

from autograder.kit import fail
from autograder.kit.derivations import check_derivation

# Each line of a derivation is worked out at these points, and compared with the right values.
f = np.array([0.1, 0.35, 0.6, 0.85, 0.25, 0.7, 0.95, 0.45])
x = np.array([1.5, -2.0, 0.7, 3.0, -0.4, -1.2, 2.2, 0.9])
w = np.array([-0.6, 1.1, 2.0, 0.4, -1.7, 0.8, 1.3, -2.1])
z = np.log(f / (1 - f))
y = np.array([1.0, 0.0, 1.0, 0.0, 0.6, 0.2, 0.5, 0.9])

ONE_UNIT = {"f": f, "y": y, "z": z, "w": w, "x": x, "b": z - w * x}
TWO_CLASSES = {"z0": x, "z1": w}
GAUSSIANS = {"m0": w, "m1": z, "v": 0.5 + 2 * y, "q": f[::-1], "x": x}

DERIVATIONS = {
    "sigmoid_derivative": (ONE_UNIT, ["f"]),
    "negative_log_likelihood": (ONE_UNIT, ["f", "y"]),
    "cross_entropy_slope": (ONE_UNIT, ["f", "y"]),
    "cross_entropy_weight_slope": (ONE_UNIT, ["f", "y", "x"]),
    "squared_error_slope": (ONE_UNIT, ["f", "y"]),
    "two_class_logit": (TWO_CLASSES, ["z0", "z1"]),
    "gaussian_weight": (GAUSSIANS, ["m0", "m1", "v", "q"]),
    "gaussian_bias": (GAUSSIANS, ["m0", "m1", "v", "q"]),
}
TOPICS = [
    *("task", "output", "depth", "squared_error", "derivative", "many_classes"),
    *("likelihood", "two_routes", "regularising", "noise", "ring", "softmax_bias"),
]


@pytest.mark.formula(*DERIVATIONS)
def test_derivation(student, exercise):
    """Every line equals what is asked for, and the last is in its final form.

    Work out the marked line again, from the line before it or from the question.
    """
    points, symbols = DERIVATIONS[exercise]
    expands = exercise == "negative_log_likelihood"
    check_derivation(student[exercise], points, last_line_in=symbols, plain_exponents=expands)


@pytest.mark.formula(*(f"question_{topic}" for topic in TOPICS), form_only=True)
def test_is_a_letter(student, exercise):
    """Is one of the letters on offer; only grading shows whether it is the right one.

    Return the letter as a string, in quotes.
    """
    if student[exercise](shapes=["text"]).strip(" .()").upper() not in ("A", "B", "C", "D"):
        fail('The answer must be one letter: "A", "B", "C" or "D".', mistake="not-a-letter")
