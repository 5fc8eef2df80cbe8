"""Model-written mistakes in `question_softmax_bias`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("biases-add-to-one")
def question_softmax_bias():
    """It is the probabilities that add up to 1, and softmax sees to that for any biases at all."""
    return "A"


@wrong("last-class-has-no-gradient")
def question_softmax_bias():
    """The gradient treats all classes alike: each bias gets its class's mean error. Can two
    different sets of biases give the same predictions?
    """
    return "B"


@wrong("more-data-settles-biases")
def question_softmax_bias():
    """Data can only tell apart parameters that predict differently. Can two different sets of
    biases give the same predictions?
    """
    return "D"
