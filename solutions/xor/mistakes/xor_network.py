"""Model-written mistakes in `xor_network`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("sides-swapped")
def xor_network():
    """The classes are separated, but label 1 is on the negative side."""
    return np.full((2, 2), 8.0), np.array([-4.0, -12.0]), np.array([-8.0, 8.0]), 4.0


@wrong("on-the-boundary")
def xor_network():
    """A point lies exactly on your boundary."""
    return np.zeros((2, 2)), np.zeros(2), np.zeros(2), 0.0


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.ones((2, 2)), np.array([-0.5, -1.5]), np.array([1.0, -1.0]), -0.5


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.array([[8.0, 8.0], [-8.0, -8.0]]), np.array([-4.0, 12.0]), np.full(2, 8.0), -12.0


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.full((2, 1), 8.0), np.array([-4.0]), np.array([8.0]), -4.0


@wrong("not-finite")
def xor_network():
    """Every weight must be a finite number."""
    return np.full((2, 2), np.nan), np.zeros(2), np.ones(2), 0.0
