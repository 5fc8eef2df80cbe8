"""Model-written mistakes in `soft_threshold`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("hard-threshold")
def soft_threshold(w, t):
    """Your small weights become 0, but the others keep their size. Those should shrink too."""
    return np.where(np.abs(w) > t, w, 0)


@wrong("sign-lost")
def soft_threshold(w, t):
    """Your results are never negative. A weight keeps its sign as it shrinks."""
    return np.maximum(np.abs(w) - t, 0)


@wrong("abs-missing")
def soft_threshold(w, t):
    """Every negative weight becomes 0 in your result. Is it the weight that is compared with t, or
    its size?
    """
    return np.sign(w) * np.maximum(w - t, 0)


@wrong("overshoots-zero")
def soft_threshold(w, t):
    """Your small weights cross 0 and come out on the other side. They should stop there."""
    return w - t * np.sign(w)


@wrong("bounces-off-zero")
def soft_threshold(w, t):
    """Your small weights keep their sign and do not become 0. What should happen once the size less
    t is negative?
    """
    return np.sign(w) * np.abs(np.abs(w) - t)


@wrong("minimum-for-maximum")
def soft_threshold(w, t):
    """Your large weights become 0 and your small ones do not. Which of the two values should be
    kept?
    """
    return np.sign(w) * np.minimum(np.abs(w) - t, 0)


@wrong("threshold-added")
def soft_threshold(w, t):
    """Your weights grow by t. They should move towards 0."""
    return np.sign(w) * np.maximum(np.abs(w) + t, 0)


@wrong("negatives-pushed-away")
def soft_threshold(w, t):
    """Your large negative weights move away from 0. Shrinking them means going up."""
    return np.where(np.abs(w) > t, w - t, 0)


@wrong("max-over-array")
def soft_threshold(w, t):
    """All your weights get the same size, that of the largest. `np.max` reduces an array, and takes
    its second argument as an axis.
    """
    return np.sign(w) * np.max(np.abs(w) - t, 0)


@wrong("threshold-inside-abs")
def soft_threshold(w, t):
    """You subtract t before taking the size. Check where the bracket closes."""
    return np.sign(w) * np.maximum(np.abs(w - t), 0)


@wrong("weight-for-sign")
def soft_threshold(w, t):
    """You multiply by the weight where only its sign belongs."""
    return w * np.maximum(np.abs(w) - t, 0)


@wrong("clipped-part")
def soft_threshold(w, t):
    """You return the part of each weight that lies within t of 0. That is the part to take away."""
    return np.clip(w, -t, t)


@wrong("array-in-condition")
def soft_threshold(w, t):
    """Python's `max` needs one yes or no, and is given a whole array."""
    return np.sign(w) * max(np.abs(w) - t, 0)


@fragile("edits-argument")
def soft_threshold(w, t):
    """You change the caller's w. Work on a copy."""
    w[np.abs(w) <= t] = 0
    return w - t * np.sign(w)


@fragile("integer-arrays")
def soft_threshold(w, t):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    out = np.zeros_like(w)
    out[:] = np.sign(w) * np.maximum(np.abs(w) - t, 0)
    return out


@wrong("zeroed-after-shrinking")
def soft_threshold(w, t):
    """Weights between t and 2t vanish too. Do you test their size after shrinking them?"""
    shrunk = w - np.clip(w, -t, t)
    return np.where(np.abs(shrunk) <= t, 0, shrunk)
