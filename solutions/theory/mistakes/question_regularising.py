"""Model-written mistakes in `question_regularising`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("penalty-lowers-training-loss")
def question_regularising():
    """A penalty pulls the weights away from those that fit the training set best. It is a remedy
    for overfitting: is that the trouble here?
    """
    return "A"


@wrong("stopping-lowers-training-loss")
def question_regularising():
    """Each step of descent lowers the training loss, so stopping early leaves it higher. That is a
    remedy for overfitting.
    """
    return "C"


@wrong("test-set-affects-training")
def question_regularising():
    """The test set takes no part in training. Can its size change the training loss?"""
    return "D"
