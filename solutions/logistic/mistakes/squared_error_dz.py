"""Model-written mistakes in `squared_error_dz`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("half-on-the-loss")
def squared_error_dz(z, y):
    """Your slopes are half the right ones: -0.019208 at f = 0.02. Many books put a factor 1/2 on
    the squared error, but this loss has none.
    """
    f = sigmoid(z)
    return (f - y) * f * (1 - f)


@wrong("chain-rule-missing")
def squared_error_dz(z, y):
    """You return the slope in f, not in z. What does the chain rule add for the sigmoid?"""
    f = sigmoid(z)
    return 2 * (f - y)


@wrong("one-plus-sigmoid")
def squared_error_dz(z, y):
    """Your results fit f(1 + f) as the sigmoid's slope. Can that be right where the curve goes
    flat, near f = 1?
    """
    f = sigmoid(z)
    return 2 * (f - y) * f * (1 + f)


@wrong("uphill-sign")
def squared_error_dz(z, y):
    """Your slopes have the wrong sign. If you square y - f, what is the inner derivative?"""
    f = sigmoid(z)
    return 2 * (y - f) * f * (1 - f)


@wrong("factor-f-missing")
def squared_error_dz(z, y):
    """Your slopes lack a factor f, so they do not vanish near f = 0. The sigmoid is flat at both
    ends.
    """
    f = sigmoid(z)
    return 2 * (f - y) * (1 - f)


@wrong("factor-one-minus-f-missing")
def squared_error_dz(z, y):
    """Your slopes lack a factor 1 - f, so they do not vanish near f = 1. The sigmoid is flat at
    both ends.
    """
    f = sigmoid(z)
    return 2 * (f - y) * f


@wrong("slope-of-logit")
def squared_error_dz(z, y):
    """Your results fit z(1 - z) as the sigmoid's slope. That rule is written in the sigmoid's
    output, not its input.
    """
    f = sigmoid(z)
    return 2 * (f - y) * z * (1 - z)


@wrong("sigmoid-twice")
def squared_error_dz(z, y):
    """Your results fit the sigmoid's slope taken at f, so the sigmoid is applied twice. At which
    point is the slope needed?
    """
    f = sigmoid(z)
    return 2 * (f - y) * sigmoid(f) * (1 - sigmoid(f))


@wrong("brackets-missing")
def squared_error_dz(z, y):
    """Your results fit 1 - f without its brackets. What does Python multiply first?"""
    f = sigmoid(z)
    return 2 * (f - y) * f * 1 - f


@wrong("square-kept")
def squared_error_dz(z, y):
    """The error is still squared in your result. What does differentiating do to a square?"""
    f = sigmoid(z)
    return 2 * (f - y) ** 2 * f * (1 - f)


@wrong("loss-returned")
def squared_error_dz(z, y):
    """You return the squared error itself. Its slope in z is asked for."""
    return (sigmoid(z) - y) ** 2


@wrong("cross-entropy-slope")
def squared_error_dz(z, y):
    """You return the cross-entropy's slope. For the squared error, nothing cancels the sigmoid's
    own slope.
    """
    return sigmoid(z) - y


@wrong("divided-by-n")
def squared_error_dz(z, y):
    """Your slopes are divided by the number of samples. Each sample's own slope is asked for."""
    f = sigmoid(z)
    return 2 * (f - y) * f * (1 - f) / len(y)


@wrong("tanh-slope")
def squared_error_dz(z, y):
    """Your results fit 1 - f^2 as the sigmoid's slope. That rule belongs to tanh."""
    f = sigmoid(z)
    return 2 * (f - y) * (1 - f**2)
