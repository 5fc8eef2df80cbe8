"""Model-written mistakes in `cross_entropy_slope`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("uphill-sign")
def cross_entropy_slope():
    """One of your lines is the slope of the log-likelihood. The loss has a minus sign in front."""
    return ["y * (1 - f) - (1 - y) * f", "y - f"]


@wrong("slope-in-f")
def cross_entropy_slope():
    """One of your lines is the slope in f. One more link of the chain rule leads to z."""
    return ["-y / f + (1 - y) / (1 - f)"]


@wrong("inner-minus-lost")
def cross_entropy_slope():
    """In one of your lines the label 0 term has the wrong sign. What is the inner derivative of
    ln(1 - f)?
    """
    return ["(-y / f - (1 - y) / (1 - f)) * f * (1 - f)", "2 * f * y - f - y"]


@wrong("sigmoid-slope-left-in")
def cross_entropy_slope():
    """One of your lines has a factor f(1 - f) too many. What does it cancel against?"""
    return ["(f - y) * f * (1 - f)"]


@wrong("negatives-ignored")
def cross_entropy_slope():
    """One of your lines has no slope for label 0. The loss has a term for each label."""
    return ["-y * (1 - f)"]


@wrong("one-plus-sigmoid")
def cross_entropy_slope():
    """One of your lines uses f(1 + f) as the sigmoid's slope. Derive that slope again."""
    return ["(-y / f + (1 - y) / (1 - f)) * f * (1 + f)"]


@wrong("slope-in-w")
def cross_entropy_slope():
    """One of your lines is the slope in w. Here the chain stops at z."""
    return ["(f - y) * x"]


@wrong("expansion-sign")
def cross_entropy_slope():
    """One of your lines has the two f y terms adding up. Multiply the brackets out again, watching
    each sign.
    """
    return ["-y * (1 - f) + (1 - y) * f", "-y - y * f + f - y * f"]


@wrong("not-simplified")
def cross_entropy_slope():
    """The last line can be simplified."""
    return ["(-y / f + (1 - y) / (1 - f)) * f * (1 - f)"]
