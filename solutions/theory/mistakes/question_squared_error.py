"""Model-written mistakes in `question_squared_error`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("losses-push-alike")
def question_squared_error():
    """Sharing a minimum says nothing of the slopes far from it. Work out both slopes in z at this
    point.
    """
    return "A"


@wrong("square-pushes-harder")
def question_squared_error():
    """The error is large, but the chain rule multiplies it by the sigmoid's slope. How large is
    that at f = 0.02?
    """
    return "C"


@wrong("both-saturate")
def question_squared_error():
    """The sigmoid is flat there, but a loss can be steep enough in f to make up for that. Work out
    both slopes in z.
    """
    return "D"
