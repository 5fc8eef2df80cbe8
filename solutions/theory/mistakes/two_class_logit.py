"""Model-written mistakes in `two_class_logit`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("for-label-zero")
def two_class_logit():
    """One of your lines is the logit of class 0. Which logit should raise P(class 1)?"""
    return ["z0 - z1"]


@wrong("class-one-alone")
def two_class_logit():
    """One of your lines is class 1's own logit. Its probability depends on class 0's too."""
    return ["z1"]


@wrong("logits-added")
def two_class_logit():
    """One of your lines adds the logits. Raising both alike must change nothing."""
    return ["z1 + z0"]


@wrong("logits-divided")
def two_class_logit():
    """One of your lines divides the logits. What does a ratio of exponentials do to their
    exponents?
    """
    return ["ln(exp(z1) / exp(z0))", "z1 / z0"]


@wrong("probability-returned")
def two_class_logit():
    """One of your lines is P(class 1) itself. Every line must equal the z that goes into the
    sigmoid.
    """
    return ["exp(z1) / (exp(z0) + exp(z1))", "z1 - z0"]


@wrong("odds-returned")
def two_class_logit():
    """One of your lines is the odds of class 1. How does a logit follow from the odds?"""
    return ["exp(z1) / exp(z0)"]


@wrong("log-probability")
def two_class_logit():
    """One of your lines is ln P(class 1). A logit compares that with the other class."""
    return ["z1 - ln(exp(z0) + exp(z1))"]
