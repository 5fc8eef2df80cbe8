"""Model-written mistakes in `predict`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("threshold-ignored")
def predict(X, w, b, threshold=0.5):
    """Your labels are right for a threshold of 0.5 only, whatever is passed. Where should
    `threshold` enter?
    """
    return (predict_proba(X, w, b) >= 0.5).astype(int)


@wrong("threshold-on-logit")
def predict(X, w, b, threshold=0.5):
    """You compare the logit with the threshold. On which scale is the threshold given?"""
    return (X @ w + b >= threshold).astype(int)


@wrong("labels-flipped")
def predict(X, w, b, threshold=0.5):
    """Your labels are the wrong way round. Which class is a high probability for?"""
    return (predict_proba(X, w, b) < threshold).astype(int)


@wrong("cast-before-compare")
def predict(X, w, b, threshold=0.5):
    """You give every sample label 0. If the probability is cast to an integer before it is
    compared, what is left of it?
    """
    return (predict_proba(X, w, b).astype(int) >= threshold).astype(int)


@wrong("always-one")
def predict(X, w, b, threshold=0.5):
    """You give every sample label 1. Print the two things that you compare: is one of them always
    the larger?
    """
    return (predict_proba(X, w, b) > 0).astype(int)


@wrong("threshold-complemented")
def predict(X, w, b, threshold=0.5):
    """Your cut lies at 1 minus the threshold. A higher threshold should give fewer 1s."""
    return (predict_proba(X, w, b) >= 1 - threshold).astype(int)


@wrong("minus-one-labels")
def predict(X, w, b, threshold=0.5):
    """You label the negative class -1. Which two labels does this course use?"""
    return np.where(predict_proba(X, w, b) >= threshold, 1, -1)


@wrong("probabilities-returned")
def predict(X, w, b, threshold=0.5):
    """You return the probabilities. One step remains to make labels of them."""
    return predict_proba(X, w, b)


@wrong("bias-forgotten")
def predict(X, w, b, threshold=0.5):
    """Your labels are those of a model with no bias. Where does b enter?"""
    return (predict_proba(X, w, 0.0) >= threshold).astype(int)


@wrong("sigmoid-twice")
def predict(X, w, b, threshold=0.5):
    """Your labels fit a probability that went through the sigmoid a second time. What does
    `predict_proba` already return?
    """
    return (sigmoid(predict_proba(X, w, b)) >= threshold).astype(int)


@wrong("column-returned")
def predict(X, w, b, threshold=0.5):
    """Your labels are right, but they form an (n, 1) column. The result must be (n,)."""
    return (predict_proba(X, w, b) >= threshold).astype(int).reshape(-1, 1)


@wrong("indices-returned")
def predict(X, w, b, threshold=0.5):
    """You return the positions of the positive samples. Every sample needs a label of its own."""
    return np.where(predict_proba(X, w, b) >= threshold)[0]


@wrong("zeros-not-set")
def predict(X, w, b, threshold=0.5):
    """Samples below the threshold keep their probability. They need a label too."""
    p = predict_proba(X, w, b)
    return np.where(p >= threshold, 1, p)


@fragile("tie-gives-zero")
def predict(X, w, b, threshold=0.5):
    """A probability exactly at the threshold gives you 0. Reread what the docstring says of a
    tie, and make sure that a logit of 0 gives exactly 0.5.
    """
    return (predict_proba(X, w, b) > threshold).astype(int)


@wrong("rounded-before-comparing")
def predict(X, w, b, threshold=0.5):
    """Probabilities just below the threshold give you 1. Do you round them before comparing?"""
    return (predict_proba(X, w, b).round(1) >= threshold).astype(int)


@wrong("rounded-before-comparing")
def predict(X, w, b, threshold=0.5):
    """Probabilities just below the threshold give you 1. Do you round them before comparing?"""
    return (predict_proba(X, w, b).round(2) >= threshold).astype(int)
