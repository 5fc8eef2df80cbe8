"""Model-written mistakes in `squared_error_slope`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("half-on-the-loss")
def squared_error_slope():
    """One of your lines is half the slope. Many books put a factor 1/2 on the squared error, but
    this loss has none.
    """
    return ["(f - y) * f * (1 - f)"]


@wrong("chain-rule-missing")
def squared_error_slope():
    """One of your lines is the slope in f. What does the chain rule add for the sigmoid?"""
    return ["2 * (f - y)"]


@wrong("uphill-sign")
def squared_error_slope():
    """One of your lines has the wrong sign. If you square y - f, what is the inner derivative?"""
    return ["2 * (y - f) * f * (1 - f)"]


@wrong("one-plus-sigmoid")
def squared_error_slope():
    """One of your lines uses f(1 + f) as the sigmoid's slope. Derive that slope again."""
    return ["2 * (f - y) * f * (1 + f)"]


@wrong("square-kept")
def squared_error_slope():
    """The error is still squared in one of your lines. What does differentiating do to a square?"""
    return ["2 * (f - y)^2 * f * (1 - f)"]


@wrong("slope-in-w")
def squared_error_slope():
    """One of your lines is the slope in w. Here the chain stops at z."""
    return ["2 * (f - y) * f * (1 - f) * x"]


@wrong("cross-entropy-slope")
def squared_error_slope():
    """One of your lines is the cross-entropy's slope. For the squared error, nothing cancels the
    sigmoid's own slope.
    """
    return ["f - y"]


@wrong("factor-f-missing")
def squared_error_slope():
    """One of your lines lacks a factor f, so it does not vanish near f = 0. The sigmoid is flat at
    both ends.
    """
    return ["2 * (f - y) * (1 - f)"]
