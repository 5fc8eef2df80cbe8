"""Model-written mistakes in `question_ring`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("local-minimum")
def question_ring():
    """This loss is convex, so descent has no local minimum to be caught in. Would even the best w
    and b do the job?
    """
    return "B"


@wrong("ring-is-imbalance")
def question_ring():
    """The fit fails with equally many samples in both classes too. Draw the data, and try to place
    the model's boundary.
    """
    return "C"


@wrong("threshold-bends-boundary")
def question_ring():
    """Any threshold picks the points where w . x + b equals some constant. What shape is that
    set?
    """
    return "D"
