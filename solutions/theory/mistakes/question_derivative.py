"""Model-written mistakes in `question_derivative`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("one-plus-sigmoid")
def question_derivative():
    """That value comes from f(1 + f). Derive the slope again, and watch the sign."""
    return "A"


@wrong("steepest-far-out")
def question_derivative():
    """For large z the sigmoid levels off below 1. Can a curve that levels off be steep there?"""
    return "C"


@wrong("value-for-slope")
def question_derivative():
    """That is the sigmoid's height at z = 0. Its slope is another quantity."""
    return "D"
