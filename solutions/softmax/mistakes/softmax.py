"""Model-written mistakes in `softmax`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("whole-batch-normalised")
def softmax(z):
    """A single vector is right, but a whole batch of yours adds up to 1. Each row is a distribution
    of its own.
    """
    e = np.exp(z - z.max())
    return e / e.sum()


@wrong("whole-batch-normalised")
def softmax(z):
    """A single vector is right, but a whole batch of yours adds up to 1. Each row is a distribution
    of its own.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum()


@wrong("wrong-axis")
def softmax(z):
    """In a batch, your columns add up to 1. Along which axis do one sample's classes lie?"""
    e = np.exp(z - z.max(axis=0, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("wrong-axis")
def softmax(z):
    """In a batch, your columns add up to 1. Along which axis do one sample's classes lie?"""
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("totals-misaligned")
def softmax(z):
    """Each row's total divides a column of your batch, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1)


@wrong("totals-misaligned")
def softmax(z):
    """Each row's total divides a column of your batch, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    e = np.exp(z)
    return e / e.sum(axis=-1)


@wrong("shift-misaligned")
def softmax(z):
    """Each row's maximum is taken from a column of your batch, which fits only some shapes. What
    shape have the maxima, and how do they broadcast?
    """
    e = np.exp(z - z.max(axis=-1))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("shift-by-column")
def softmax(z):
    """You shift each class by its own maximum over the batch. A shift is harmless only if it is the
    same across a row.
    """
    e = np.exp(z - z.max(axis=0, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("separate-sigmoids")
def softmax(z):
    """You give each class its own sigmoid, so your probabilities do not add up to 1. In softmax the
    classes share one total.
    """
    return 1 / (1 + np.exp(-z))


@wrong("sigmoids-normalised")
def softmax(z):
    """You normalise sigmoids. They add up to 1, but softmax normalises something else."""
    e = 1 / (1 + np.exp(-z))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("exp-missing")
def softmax(z):
    """You divide the logits by their sum, so a probability can be negative. What makes every entry
    positive first?
    """
    return z / z.sum(axis=-1, keepdims=True)


@wrong("not-normalised")
def softmax(z):
    """You return the exponentials, which do not add up to 1. One step remains."""
    return np.exp(z)


@wrong("not-normalised")
def softmax(z):
    """You return the exponentials, which do not add up to 1. One step remains."""
    return np.exp(z - z.max(axis=-1, keepdims=True))


@wrong("exp-of-sum")
def softmax(z):
    """Your denominator is the exponential of a sum. In which order do the two operations come?"""
    return np.exp(z) / np.exp(z.sum(axis=-1, keepdims=True))


@wrong("divided-by-logits")
def softmax(z):
    """Your denominator adds up the logits themselves. It must add up the same things that stand in
    the numerators.
    """
    return np.exp(z) / z.sum(axis=-1, keepdims=True)


@wrong("shift-on-top-only")
def softmax(z):
    """Your numerator is shifted by the maximum, but your denominator is not. The shift cancels only
    if both have it.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / np.exp(z).sum(axis=-1, keepdims=True)


@wrong("shift-outside-exp")
def softmax(z):
    """The maximum is subtracted after the exponential. Check where the bracket closes."""
    e = np.exp(z) - z.max(axis=-1, keepdims=True)
    return e / e.sum(axis=-1, keepdims=True)


@wrong("divided-by-maximum")
def softmax(z):
    """You divide the logits by their maximum, which changes the probabilities. Which operation on a
    whole row leaves them as they are?
    """
    e = np.exp(z / z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("mirrored")
def softmax(z):
    """Your smallest logit gets the largest probability. Check the sign in the exponent."""
    e = np.exp(z.min(axis=-1, keepdims=True) - z)
    return e / e.sum(axis=-1, keepdims=True)


@wrong("mean-in-denominator")
def softmax(z):
    """Your probabilities add up to K. Is the denominator a mean, or a total?"""
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.mean(axis=-1, keepdims=True)


@wrong("one-in-denominator")
def softmax(z):
    """Your denominator has an extra 1, as the sigmoid's has. Here every class, and nothing else,
    counts in the total.
    """
    return np.exp(z) / (1 + np.exp(z).sum(axis=-1, keepdims=True))


@wrong("log-softmax")
def softmax(z):
    """You return the logarithms of the probabilities. The probabilities themselves are asked
    for.
    """
    return z - np.log(np.exp(z).sum(axis=-1, keepdims=True))


@wrong("vector-becomes-row")
def softmax(z):
    """Your values are right, but a (K,) vector comes back as (1, K). The result must have the shape
    of z.
    """
    z = np.atleast_2d(z)
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("row-squeezed")
def softmax(z):
    """Your values are right, but a batch of one row comes back as a vector. The result must have
    the shape of z.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return np.squeeze(e / e.sum(axis=-1, keepdims=True))


@wrong("no-such-axis")
def softmax(z):
    """A single vector has no axis 1."""
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@fragile("no-shift")
def softmax(z):
    """Extreme logits give you NaN: the exponentials overflow, or all round to 0. What may you do to
    a row of logits without changing its probabilities?
    """
    e = np.exp(z)
    return e / e.sum(axis=-1, keepdims=True)


@fragile("shift-by-batch-maximum")
def softmax(z):
    """One row is fine, but a row far below the others gives you NaN. Can one shift serve the whole
    batch?
    """
    e = np.exp(z - z.max())
    return e / e.sum(axis=-1, keepdims=True)


@fragile("shift-too-small")
def softmax(z):
    """Logits that lie far apart in one row give you NaN. After your shift, how large can the
    largest exponent be?
    """
    e = np.exp(z - z.min(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@fragile("logits-clipped")
def softmax(z):
    """Large logits that differ get equal probabilities from you, as when they are clipped. Their
    differences must survive.
    """
    e = np.exp(np.clip(z, -500, 500))
    return e / e.sum(axis=-1, keepdims=True)


@fragile("edits-argument")
def softmax(z):
    """You change the caller's z. Work on a copy."""
    z -= z.max(axis=-1, keepdims=True)
    e = np.exp(z)
    return e / e.sum(axis=-1, keepdims=True)


@fragile("integer-arrays")
def softmax(z):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    out = np.zeros_like(z)
    out[...] = e / e.sum(axis=-1, keepdims=True)
    return out
