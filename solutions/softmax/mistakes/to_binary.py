"""Model-written mistakes in `to_binary`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("for-label-zero")
def to_binary(W, b):
    """Your sigmoid gives the probability of class 0. Which logit should raise P(class 1)?"""
    return W[:, 0] - W[:, 1], b[0] - b[1]


@wrong("bias-for-label-zero")
def to_binary(W, b):
    """Your weights are for class 1, but your bias is for class 0. Both come from the same
    difference of logits.
    """
    return W[:, 1] - W[:, 0], b[0] - b[1]


@wrong("class-one-alone")
def to_binary(W, b):
    """You return class 1's own parameters. Its probability also depends on class 0's logit."""
    return W[:, 1], b[1]


@wrong("bias-of-class-one")
def to_binary(W, b):
    """Your weights are right, but your bias is class 1's own. Class 0's bias matters too."""
    return W[:, 1] - W[:, 0], b[1]


@wrong("classes-added")
def to_binary(W, b):
    """You add the two classes' parameters. Raising both logits alike must change nothing."""
    return W[:, 1] + W[:, 0], b[1] + b[0]


@wrong("rows-for-classes")
def to_binary(W, b):
    """You compare two rows of W. Which axis holds the classes?"""
    return W[1] - W[0], b[1] - b[0]


@wrong("difference-halved")
def to_binary(W, b):
    """Your result is half the right one. Divide the softmax through by one exponential, and see
    what is left in the exponent.
    """
    return (W[:, 1] - W[:, 0]) / 2, (b[1] - b[0]) / 2


@wrong("classes-divided")
def to_binary(W, b):
    """You divide one class's parameters by the other's. What does a ratio of exponentials do to
    their exponents?
    """
    return W[:, 1] / W[:, 0], b[1] / b[0]


@wrong("column-returned")
def to_binary(W, b):
    """Your w has the right values as a (d, 1) column. It must be (d,)."""
    return np.diff(W), b[1] - b[0]
