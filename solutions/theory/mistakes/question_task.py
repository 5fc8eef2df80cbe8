"""Model-written mistakes in `question_task`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("it-is-a-regression")
def question_task():
    """The name misleads you. Look at the values that y takes in the training data: is it a quantity
    like a price?
    """
    return "A"


@wrong("needs-no-labels")
def question_task():
    """Look at what the loss compares each prediction with. Could you work it out for samples that
    have no y?
    """
    return "B"


@wrong("growth-curve")
def question_task():
    """A growth curve has the same S shape, but here the horizontal axis is not time and the height
    is not a count. What does the height stand for?
    """
    return "D"


@wrong("not-a-letter")
def question_task():
    """The answer must be one letter."""
    return "Classifying"
