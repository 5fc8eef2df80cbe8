"""Model-written mistakes in `cross_entropy_dz`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("uphill-sign")
def cross_entropy_dz(z, y):
    """Your slopes have the wrong sign: they are those of the log-likelihood. For label 1, does a
    larger z raise the loss or lower it?
    """
    return y - sigmoid(z)


@wrong("sigmoid-missing")
def cross_entropy_dz(z, y):
    """You subtract the label from the logit itself. What is the model's prediction?"""
    return z - y


@wrong("label-inside-sigmoid")
def cross_entropy_dz(z, y):
    """The label is subtracted before the sigmoid. Check where the bracket closes."""
    return sigmoid(z - y)


@wrong("sigmoid-slope-left-in")
def cross_entropy_dz(z, y):
    """Your slopes carry an extra factor f(1 - f), so they vanish where the model is most wrong.
    What does that factor cancel against?
    """
    f = sigmoid(z)
    return (f - y) * f * (1 - f)


@wrong("slope-in-f")
def cross_entropy_dz(z, y):
    """You return the loss's slope in the probability. One more link of the chain rule leads to
    z.
    """
    f = sigmoid(z)
    return (1 - y) / (1 - f) - y / f


@wrong("divided-by-n")
def cross_entropy_dz(z, y):
    """Your slopes are divided by the number of samples. Each sample's own slope is asked for; the
    mean comes later.
    """
    return (sigmoid(z) - y) / len(y)


@wrong("averaged")
def cross_entropy_dz(z, y):
    """You return the mean slope. Each sample's own slope is asked for."""
    return np.mean(sigmoid(z) - y)


@wrong("negatives-ignored")
def cross_entropy_dz(z, y):
    """Samples with label 0 get no slope from you. The loss has a term for each label."""
    return y * (sigmoid(z) - 1)


@wrong("size-only")
def cross_entropy_dz(z, y):
    """Your slopes all have the same sign. The sign says which way z should move, so keep it."""
    return np.abs(sigmoid(z) - y)


@wrong("broadcast-square")
def cross_entropy_dz(z, y):
    """You return an n by n array, as when a column meets a row. Print the shapes of what you
    subtract.
    """
    return sigmoid(z) - y.reshape(-1, 1)


@wrong("label-not-probability")
def cross_entropy_dz(z, y):
    """You compare the label with the predicted class. The slope needs the probability, before any
    rounding.
    """
    return np.round(sigmoid(z)) - y
