"""Model-written mistakes in `decision_boundary`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("minus-missing")
def decision_boundary(w, b, x1):
    """Your x2 has the wrong sign. What happens to a term when it crosses the equals sign?"""
    return (w[0] * x1 + b) / w[1]


@wrong("minus-on-slope-only")
def decision_boundary(w, b, x1):
    """Your line has the right slope, but its intercept has the wrong sign. Does the minus reach
    b?
    """
    return (-w[0] * x1 + b) / w[1]


@wrong("minus-on-bias-only")
def decision_boundary(w, b, x1):
    """Your line has the right intercept, but its slope has the wrong sign. Does the minus reach
    both terms?
    """
    return (w[0] * x1 - b) / w[1]


@wrong("weights-swapped")
def decision_boundary(w, b, x1):
    """Your line has the two weights in each other's places. Which of them multiplies x2?"""
    return -(w[1] * x1 + b) / w[0]


@wrong("bias-forgotten")
def decision_boundary(w, b, x1):
    """Your line always passes through the origin. Where does b enter?"""
    return -(w[0] * x1) / w[1]


@wrong("bias-not-divided")
def decision_boundary(w, b, x1):
    """Your slope is right, but b escapes the division. Check your brackets."""
    return -w[0] * x1 / w[1] - b


@wrong("slope-not-divided")
def decision_boundary(w, b, x1):
    """Your intercept is right, but the x1 term escapes the division. Check your brackets."""
    return -w[0] * x1 - b / w[1]


@wrong("division-missing")
def decision_boundary(w, b, x1):
    """Your result is x2 times its weight. One step of solving for x2 remains."""
    return -(w[0] * x1 + b)


@wrong("multiplied-not-divided")
def decision_boundary(w, b, x1):
    """You multiply by the weight of x2. How do you undo a multiplication?"""
    return -(w[0] * x1 + b) * w[1]


@wrong("logit-one-half")
def decision_boundary(w, b, x1):
    """Your line lies where the logit is 0.5. At which logit is the probability 0.5?"""
    return -(w[0] * x1 + b - 0.5) / w[1]


@wrong("logit-returned")
def decision_boundary(w, b, x1):
    """You return the first feature's part of the logit. Set the whole logit to the boundary's
    value, and solve for x2.
    """
    return w[0] * x1 + b


@fragile("integer-arrays")
def decision_boundary(w, b, x1):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    x2 = np.empty_like(x1)
    x2[:] = -(w[0] * x1 + b) / w[1]
    return x2
