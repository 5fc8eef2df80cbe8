"""Model-written mistakes in `negative_log_likelihood`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("minus-missing")
def negative_log_likelihood():
    """One of your lines is the log-likelihood, which is negative. The loss is its opposite."""
    return ["y * ln(f) + (1 - y) * ln(1 - f)"]


@wrong("minus-on-first-term")
def negative_log_likelihood():
    """In one of your lines the minus sign reaches only the label 1 term. It stands before the whole
    logarithm.
    """
    return ["-(ln(f^y) + ln((1 - f)^(1 - y)))", "-y * ln(f) + (1 - y) * ln(1 - f)"]


@wrong("negatives-ignored")
def negative_log_likelihood():
    """One of your lines charges nothing for label 0. The likelihood has two factors, and each
    leaves a term.
    """
    return ["-y * ln(f)"]


@wrong("labels-flipped")
def negative_log_likelihood():
    """One of your lines pairs each logarithm with the other label. Which exponent stands on f?"""
    return ["-(1 - y) * ln(f) - y * ln(1 - f)"]


@wrong("logs-multiplied")
def negative_log_likelihood():
    """One of your lines multiplies the two logarithms. What does the logarithm make of a
    product?
    """
    return ["-y * ln(f) * (1 - y) * ln(1 - f)"]


@wrong("one-minus-log")
def negative_log_likelihood():
    """One of your lines has 1 - ln f. A logarithm cannot be split across a difference."""
    return ["-y * ln(f) - (1 - y) * (1 - ln(f))"]


@wrong("log-of-difference")
def negative_log_likelihood():
    """One of your lines treats ln(1 - f) as ln 1 - ln f. A logarithm cannot be split across a
    difference.
    """
    return ["-y * ln(f) - (1 - y) * (ln(1) - ln(f))"]


@wrong("label-brackets-missing")
def negative_log_likelihood():
    """One of your lines has 1 - y without its brackets. What is multiplied first?"""
    return ["-(y * ln(f) + 1 - y * ln(1 - f))"]


@wrong("whole-labels-only")
def negative_log_likelihood():
    """One of your lines is right for y = 0 and y = 1, but not between them. Use the logarithm's
    rules for products and powers.
    """
    return ["-ln(y * f + (1 - y) * (1 - f))"]


@wrong("exponent-left")
def negative_log_likelihood():
    """The last line has a symbol in an exponent."""
    return ["-ln(f^y) - ln((1 - f)^(1 - y))"]
