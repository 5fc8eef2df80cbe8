"""Model-written mistakes in `question_noise`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("squared-error-is-bernoulli")
def question_noise():
    """Take minus the logarithm of a Bernoulli likelihood. Which loss do you get?"""
    return "A"


@wrong("any-noise-will-do")
def question_noise():
    """Each model of the labels has its own likelihood, and more samples do not change its form.
    Which density has a square in its logarithm?
    """
    return "B"


@wrong("squared-error-is-uniform")
def question_noise():
    """A uniform density is flat, so it cannot prefer a small error to a larger one. Which density
    has a square in its logarithm?
    """
    return "C"
