"""Model-written mistakes in `question_depth`. Each docstring is advice for students."""

from autograder.kit import wrong


@wrong("one-unit-is-deep")
def question_depth():
    """Depth counts layers, not bends. How many weighted sums lie between the features and the
    output?
    """
    return "A"


@wrong("features-are-units")
def question_depth():
    """A feature is an input with a weight; it computes nothing itself. Count the sigmoids in the
    model.
    """
    return "B"


@wrong("unrelated-to-networks")
def question_depth():
    """Write down what one neuron computes from its inputs, and compare it with `predict_proba`."""
    return "C"
