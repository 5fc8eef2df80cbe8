"""Model-written mistakes in `one_hot`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("width-from-labels")
def one_hot(labels, k):
    """Your number of columns comes from the largest label. The last classes may be absent: which
    argument says how many there are?
    """
    out = np.zeros((len(labels), labels.max() + 1))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("present-classes-only")
def one_hot(labels, k):
    """You make columns only for the classes that occur. An absent class keeps its column, full of
    zeros.
    """
    return (labels[:, None] == np.unique(labels)) * 1.0


@wrong("labels-from-one")
def one_hot(labels, k):
    """Each of your 1s stands one column too far left. At which number do the labels start?"""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels - 1] = 1
    return out


@wrong("labels-from-one")
def one_hot(labels, k):
    """Each of your 1s stands one column too far left. At which number do the labels start?"""
    return (labels[:, None] == np.arange(1, k + 1)) * 1.0


@wrong("whole-columns-set")
def one_hot(labels, k):
    """Every row of yours has a 1 for every class that occurs. Each row must be paired with its own
    label.
    """
    out = np.zeros((len(labels), k))
    out[:, labels] = 1
    return out


@wrong("classes-as-rows")
def one_hot(labels, k):
    """Your array is (k, n). Here each sample is a row."""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels] = 1
    return out.T


@wrong("label-as-value")
def one_hot(labels, k):
    """You store the label where a 1 belongs. The column already says which class it is."""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels] = labels
    return out


@wrong("nothing-set")
def one_hot(labels, k):
    """Your array holds only zeros. Do you assign with `=` to the array that you return, and not to
    a copy?
    """
    return np.zeros((len(labels), k))


@wrong("extra-column")
def one_hot(labels, k):
    """You have one column too many. Labels run from 0 to k - 1."""
    out = np.zeros((len(labels), k + 1))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("first-row-only")
def one_hot(labels, k):
    """Only your first row gets its 1. Is the `return` inside the loop?"""
    out = np.zeros((len(labels), k))
    out[0, labels[0]] = 1
    return out


@wrong("starts-from-ones")
def one_hot(labels, k):
    """Your array holds only ones. What should the other entries of a row be?"""
    out = np.ones((len(labels), k))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("absent-classes-skipped")
def one_hot(labels, k):
    """When a class is absent, your later classes move left. A label is its own column number."""
    return np.eye(k)[np.unique(labels, return_inverse=True)[1]]
