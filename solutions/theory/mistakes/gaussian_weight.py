"""Model-written mistakes in `gaussian_weight`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("for-label-zero")
def gaussian_weight():
    """One of your lines is the weight for class 0. If m1 is the larger mean, should a larger x
    favour class 1?
    """
    return ["(m0 - m1) / v"]


@wrong("variance-squared")
def gaussian_weight():
    """One of your lines divides by v squared. Here v is the variance already."""
    return ["(m1 - m0) / v^2"]


@wrong("standard-deviation")
def gaussian_weight():
    """One of your lines divides by the standard deviation. What stands under the square in a
    Gaussian's exponent?
    """
    return ["(m1 - m0) / sqrt(v)"]


@wrong("half-kept")
def gaussian_weight():
    """One of your lines is half the weight. What factor does the cross term of a square carry?"""
    return ["(m1 - m0) / (2 * v)"]


@wrong("half-missing")
def gaussian_weight():
    """One of your lines is twice the weight. Check the denominator of a Gaussian's exponent."""
    return ["2 * (m1 - m0) / v"]


@wrong("inverse-missing")
def gaussian_weight():
    """One of your lines multiplies by the variance. Should more spread make x more telling, or
    less?
    """
    return ["(m1 - m0) * v"]


@wrong("brackets-missing")
def gaussian_weight():
    """In one of your lines only m0 is divided by v. Check your brackets."""
    return ["m1 - m0 / v"]


@wrong("feature-kept")
def gaussian_weight():
    """One of your lines is w times x. Only the factor in front of x is asked for."""
    return ["(m1 - m0) * x / v"]


@wrong("means-added")
def gaussian_weight():
    """One of your lines adds the means. If they are equal, x tells you nothing: what must w be
    then?
    """
    return ["(m1 + m0) / v"]
