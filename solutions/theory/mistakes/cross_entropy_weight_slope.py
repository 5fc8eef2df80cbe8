"""Model-written mistakes in `cross_entropy_weight_slope`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("uphill-sign")
def cross_entropy_weight_slope():
    """One of your lines is the slope of the log-likelihood. The loss has a minus sign in front."""
    return ["(y - f) * x"]


@wrong("feature-missing")
def cross_entropy_weight_slope():
    """One of your lines is the slope in z. How much does z change when w grows by 1?"""
    return ["f - y"]


@wrong("weight-for-feature")
def cross_entropy_weight_slope():
    """One of your lines is the slope in x. Which symbol is the variable here, and which the
    constant?
    """
    return ["(f - y) * w"]


@wrong("brackets-missing")
def cross_entropy_weight_slope():
    """In one of your lines x multiplies only the label. Check your brackets."""
    return ["f - y * x"]


@wrong("sigmoid-slope-left-in")
def cross_entropy_weight_slope():
    """One of your lines has a factor f(1 - f) too many. What does it cancel against?"""
    return ["(f - y) * f * (1 - f) * x"]


@wrong("bias-kept")
def cross_entropy_weight_slope():
    """One of your lines keeps b in the slope of z. What is the derivative of a constant?"""
    return ["(f - y) * (x + b)"]


@wrong("sigmoid-missing")
def cross_entropy_weight_slope():
    """One of your lines compares the logit with the label, as in linear regression. What is this
    model's prediction?
    """
    return ["(w * x + b - y) * x"]


@wrong("missing-times")
def cross_entropy_weight_slope():
    """A `*` is missing."""
    return ["(f - y)x"]


@wrong("unknown-symbol")
def cross_entropy_weight_slope():
    """A symbol is not one of the problem's."""
    return ["(p - y) * x"]
