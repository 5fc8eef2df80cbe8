"""Model-written mistakes in `gaussian_bias`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("for-label-zero")
def gaussian_bias():
    """One of your lines is the bias for class 0. Which class belongs on top in the odds?"""
    return ["(m1^2 - m0^2) / (2 * v) + ln((1 - q) / q)"]


@wrong("prior-left-out")
def gaussian_bias():
    """One of your lines treats both classes as equally common. Where does q enter Bayes' rule?"""
    return ["(m0^2 - m1^2) / (2 * v)"]


@wrong("priors-swapped")
def gaussian_bias():
    """One of your lines has the two priors in each other's places. A larger q should raise the
    bias.
    """
    return ["(m0^2 - m1^2) / (2 * v) + ln((1 - q) / q)"]


@wrong("one-prior-only")
def gaussian_bias():
    """One of your lines holds class 1's prior alone. Odds compare it with class 0's."""
    return ["(m0^2 - m1^2) / (2 * v) + ln(q)"]


@wrong("prior-not-logged")
def gaussian_bias():
    """One of your lines holds the ratio of the priors itself. Everything in the log-odds is a
    logarithm.
    """
    return ["(m0^2 - m1^2) / (2 * v) + q / (1 - q)"]


@wrong("quadratic-signs-swapped")
def gaussian_bias():
    """The means' part has the wrong sign in one of your lines. Mind the minus in a Gaussian's
    exponent.
    """
    return ["(m1^2 - m0^2) / (2 * v) + ln(q / (1 - q))"]


@wrong("halves-missing")
def gaussian_bias():
    """The means' part is twice too large in one of your lines. Check the denominator of a
    Gaussian's exponent.
    """
    return ["(m0^2 - m1^2) / v + ln(q / (1 - q))"]


@wrong("denominator-brackets-missing")
def gaussian_bias():
    """One of your lines multiplies by v. How is `/ 2 * v` read, without brackets?"""
    return ["(m0^2 - m1^2) / 2 * v + ln(q / (1 - q))"]


@wrong("square-of-difference")
def gaussian_bias():
    """One of your lines has the square of the gap between the means. A difference of squares is
    something else.
    """
    return ["-(m1 - m0)^2 / (2 * v) + ln(q / (1 - q))"]


@wrong("variance-squared")
def gaussian_bias():
    """One of your lines divides by v squared. Here v is the variance already."""
    return ["(m0^2 - m1^2) / (2 * v^2) + ln(q / (1 - q))"]


@wrong("whole-logit")
def gaussian_bias():
    """One of your lines is the whole logit, w x + b. Every line must equal the part without x."""
    return ["((x - m0)^2 - (x - m1)^2) / (2 * v) + ln(q / (1 - q))"]
