"""Model-written mistakes in `separate_xor`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("sides-swapped")
def separate_xor():
    """The classes are separated, but label 1 is on the negative side."""
    return np.array([-1.0, -1.0]), 1.7


@wrong("on-the-boundary")
def separate_xor():
    """A point lies exactly on your boundary."""
    return np.array([1.0, 1.0]), -2.0


@wrong("on-the-boundary")
def separate_xor():
    """A point lies exactly on your boundary."""
    return np.zeros(2), 0.0


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, 1.0]), -1.4


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, 1.0]), 1.7


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, -1.0]), 0.5


@wrong("not-finite")
def separate_xor():
    """Every weight must be a finite number."""
    return np.array([np.inf, np.inf]), -1.0
