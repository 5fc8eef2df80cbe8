"""Model-written mistakes in `sigmoid_derivative`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("one-plus-sigmoid")
def sigmoid_derivative():
    """One of your lines equals f(1 + f). Can that be right where the curve goes flat, near f =
    1?
    """
    return ["exp(-z) / (1 + exp(-z))^2", "f * (1 + f)"]


@wrong("inner-minus-lost")
def sigmoid_derivative():
    """One of your lines is the slope with the wrong sign, yet the sigmoid rises. Two minus signs
    arise: from the power, and from the exponent.
    """
    return ["-exp(-z) / (1 + exp(-z))^2", "f * (f - 1)"]


@wrong("inner-derivative-missing")
def sigmoid_derivative():
    """One of your lines equals -f^2, the outer derivative alone. The chain rule also needs the
    slope of the denominator.
    """
    return ["-1 / (1 + exp(-z))^2", "-f^2"]


@wrong("exponential-lost")
def sigmoid_derivative():
    """One of your lines equals f^2. What is the slope of the denominator, and where did it go?"""
    return ["1 / (1 + exp(-z))^2", "f^2"]


@wrong("square-lost")
def sigmoid_derivative():
    """One of your lines equals 1 - f, which is the slope of ln f. What power does the denominator
    get when you differentiate a reciprocal?
    """
    return ["exp(-z) / (1 + exp(-z))", "1 - f"]


@wrong("exponent-sign-lost")
def sigmoid_derivative():
    """One of your lines has e^z above the bar and e^-z below. Differentiating an exponential leaves
    its exponent as it is.
    """
    return ["exp(z) / (1 + exp(-z))^2"]


@wrong("slope-of-logit")
def sigmoid_derivative():
    """One of your lines equals z(1 - z). Do you mix up the sigmoid's input with its output?"""
    return ["z * (1 - z)"]


@wrong("tanh-slope")
def sigmoid_derivative():
    """One of your lines equals 1 - f^2. That rule belongs to tanh."""
    return ["1 - f^2"]


@wrong("brackets-missing")
def sigmoid_derivative():
    """One of your lines is 0 everywhere. Has a pair of brackets gone missing?"""
    return ["f * 1 - f"]


@wrong("missing-times")
def sigmoid_derivative():
    """A `*` is missing."""
    return ["f(1-f)"]


@wrong("symbol-left")
def sigmoid_derivative():
    """The last line still uses z."""
    return ["exp(-z) / (1 + exp(-z))^2"]


@wrong("equals-sign")
def sigmoid_derivative():
    """Write only the right-hand side."""
    return ["f = f * (1 - f)"]
