"""Model-written mistakes in `question_likelihood`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("likelihood-minimised")
def question_likelihood():
    """Mind the minus sign in the loss. If the model gives the true labels more probability, which
    way does the loss move?
    """
    return "B"


@wrong("likelihood-unrelated")
def question_likelihood():
    """Write down the probability of all the labels under the model, and take its logarithm. Compare
    that with the loss.
    """
    return "C"


@wrong("likelihood-needs-gaussians")
def question_likelihood():
    """This likelihood is of the labels, given the features. Does it assume anything about how the
    features are spread?
    """
    return "D"
