"""Model-written mistakes in `question_output`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("output-is-a-class")
def question_output():
    """The labels are 0 and 1, and 0.7 is neither. Think of what `predict` still has to do."""
    return "B"


@wrong("output-is-accuracy")
def question_output():
    """Accuracy is one number for a whole data set, and needs the labels. This number changes from
    sample to sample, and needs none.
    """
    return "C"


@wrong("output-is-a-distance")
def question_output():
    """A distance has no upper limit and is 0 on the boundary. What is f on the boundary, and how
    large can it get?
    """
    return "D"
