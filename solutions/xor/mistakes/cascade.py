"""Model-written mistakes in `cascade`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("hidden-sigmoid-missing")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units are linear, so the whole network is one straight line again. What bends
    them?
    """
    hidden = X @ W1 + b1
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("logits-returned")
def cascade(X, W1, b1, w2, b2):
    """You return the output unit's logit, which can be any number. What turns it into a
    probability?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return hidden @ w2 + b2


@wrong("hidden-bias-forgotten")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units have no bias. Where does b1 enter?"""
    hidden = 1 / (1 + np.exp(-(X @ W1)))
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("output-bias-forgotten")
def cascade(X, W1, b1, w2, b2):
    """Your output unit has no bias. Where does b2 enter?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2)))


@wrong("hidden-bias-outside")
def cascade(X, W1, b1, w2, b2):
    """b1 is added after the hidden sigmoid. It belongs to the logits."""
    hidden = 1 / (1 + np.exp(-(X @ W1))) + b1
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("output-bias-outside")
def cascade(X, W1, b1, w2, b2):
    """b2 is added after the last sigmoid, so your results can leave 0..1. It belongs to the
    logit.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2))) + b2


@wrong("minus-misses-biases")
def cascade(X, W1, b1, w2, b2):
    """Your results fit both biases with the opposite sign. Does the minus in the exponent reach the
    whole logit?
    """
    hidden = 1 / (1 + np.exp(-X @ W1 + b1))
    return 1 / (1 + np.exp(-hidden @ w2 + b2))


@wrong("mirrored")
def cascade(X, W1, b1, w2, b2):
    """Your sigmoids fall where they should rise. Check the sign in the exponent."""
    hidden = 1 / (1 + np.exp(X @ W1 + b1))
    return 1 / (1 + np.exp(hidden @ w2 + b2))


@wrong("weights-transposed")
def cascade(X, W1, b1, w2, b2):
    """You use the rows of W1 as the hidden units, which fits only when it is square. Each unit is a
    column.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1.T + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-tanh")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units use tanh. This network has the sigmoid in both layers."""
    hidden = np.tanh(X @ W1 + b1)
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-relu")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units use a ReLU. This network has the sigmoid in both layers."""
    hidden = np.maximum(X @ W1 + b1, 0)
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-rounded")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units give only 0 or 1. The next layer should get their probabilities."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden.round() @ w2 + b2)))


@wrong("entrywise-product")
def cascade(X, W1, b1, w2, b2):
    """You return one number for each hidden unit. The output unit combines them into a single
    logit.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden * w2 + b2)))


@wrong("labels-returned")
def cascade(X, W1, b1, w2, b2):
    """You return labels, 0 or 1. The probabilities themselves are asked for."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return (hidden @ w2 + b2 > 0).astype(int)


@wrong("column-returned")
def cascade(X, W1, b1, w2, b2):
    """Your values are right, but they form an (n, 1) column. The result must be (n,)."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2.reshape(-1, 1) + b2)))
