"""Model-written mistakes in `sigmoid`. Each docstring is advice for students."""

import math

import numpy as np

from autograder.kit import fragile, wrong


@wrong("mirrored")
def sigmoid(z):
    """Your curve falls where it should rise. What should a large positive z give, and what does
    your exponential do there?
    """
    return 1 / (1 + np.exp(z))


@wrong("brackets-missing")
def sigmoid(z):
    """Your results are above 1: the 1 and the exponential are added, but not both under the
    fraction bar. Which comes first in Python, `/` or `+`?
    """
    return 1 / 1 + np.exp(-z)


@wrong("minus-in-denominator")
def sigmoid(z):
    """Your denominator is 0 at z = 0, where the result should be one half. Check the sign between
    its two terms.
    """
    return 1 / (1 - np.exp(-z))


@wrong("minus-outside-exp")
def sigmoid(z):
    """Your results fit a minus sign in front of the exponential. Should it negate the power, or the
    exponent?
    """
    return 1 / (1 + -np.exp(z))


@wrong("one-inside-exp")
def sigmoid(z):
    """The 1 has ended up in the exponent, so your results are not bounded by 1. Check where each
    bracket closes.
    """
    return 1 / np.exp(1 - z)


@wrong("one-missing")
def sigmoid(z):
    """Your result is e^z, which grows without bound. What in the formula keeps it below 1?"""
    return 1 / np.exp(-z)


@wrong("forms-mixed")
def sigmoid(z):
    """Your numerator belongs to one way of writing the sigmoid, and your denominator to the other.
    Try a large z by hand: the result should be near 1.
    """
    return np.exp(z) / (1 + np.exp(-z))


@wrong("clipped-tightly")
def sigmoid(z):
    """Your curve goes flat too early, as it does when z is clipped to a narrow range. A guard must
    not change the result for everyday logits.
    """
    return 1 / (1 + np.exp(-np.clip(z, -5, 5)))


@wrong("output-clipped")
def sigmoid(z):
    """Your results stop well short of 0 and 1. A guard on a probability must be tiny: 1e-6 at
    most.
    """
    return np.clip(1 / (1 + np.exp(-z)), 0.01, 0.99)


@wrong("output-clipped")
def sigmoid(z):
    """Your results stop well short of 0 and 1. A guard on a probability must be tiny: 1e-6 at
    most.
    """
    return np.clip(1 / (1 + np.exp(-z)), 0.001, 0.999)


@wrong("sign-lost")
def sigmoid(z):
    """A negative z gives you the same result as the positive one. What does the negative half of
    the line need that the positive half does not?
    """
    return 1 / (1 + np.exp(-np.abs(z)))


@wrong("tanh-not-halved")
def sigmoid(z):
    """Your curve is the sigmoid of 2z, so it is twice too steep. If you use tanh, check how its
    argument is scaled.
    """
    return (1 + np.tanh(z)) / 2


@wrong("plain-tanh")
def sigmoid(z):
    """Your results are tanh(z), which runs from -1 to 1. What range must a probability have?"""
    return np.tanh(z)


@wrong("base-two")
def sigmoid(z):
    """Your curve is too shallow: it uses powers of 2. Which base does the formula have?"""
    return 1 / (1 + 2.0**-z)


@wrong("e-rounded")
def sigmoid(z):
    """Your results are close, as they are when e is typed in with few digits. NumPy knows the
    exponential exactly.
    """
    return 1 / (1 + 2.7**-z)


@wrong("e-times-z")
def sigmoid(z):
    """Your results fit e multiplied by -z, not raised to it. How is a power written?"""
    return 1 / (1 + np.e * -z)


@wrong("derivative-returned")
def sigmoid(z):
    """You return the sigmoid's slope, which peaks at 0.25. The curve itself is asked for."""
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


@wrong("hard-step")
def sigmoid(z):
    """You return only 0 or 1. The sigmoid gives a probability; choosing a class comes later."""
    return np.where(np.asarray(z) >= 0, 1.0, 0.0)


@wrong("flattened")
def sigmoid(z):
    """Your values are right, but a matrix comes back as a vector. The result must have the shape of
    z.
    """
    return 1 / (1 + np.exp(-np.ravel(z)))


@wrong("array-as-number")
def sigmoid(z):
    """Functions from `math` take one number at a time, and z may be an array."""
    return 1 / (1 + math.exp(-z))


@wrong("array-in-condition")
def sigmoid(z):
    """An `if` needs one yes or no, and z may be an array."""
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


@wrong("no-return")
def sigmoid(z):
    """It returns None. Is a `return` missing?"""
    print(1 / (1 + np.exp(-z)))


@fragile("nan-when-large")
def sigmoid(z):
    """A large positive z gives you NaN, which is what infinity over infinity comes to. Which form
    of the sigmoid is safe on that side?
    """
    return np.exp(z) / (1 + np.exp(z))


@fragile("nan-when-very-negative")
def sigmoid(z):
    """A very negative z gives you NaN. How large does e^-z get there, and what do you then do with
    it?
    """
    return 1 - np.exp(-z) / (1 + np.exp(-z))


@fragile("overflow")
def sigmoid(z):
    """Python's own exponential raises an error where NumPy's gives infinity. How large does it get
    at -1000?
    """
    return np.vectorize(lambda t: 1 / (1 + math.exp(-t)))(z)


@fragile("integer-arrays")
def sigmoid(z):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    out = np.zeros_like(z)
    out[...] = 1 / (1 + np.exp(-z))
    return out


@fragile("edits-argument")
def sigmoid(z):
    """You change the caller's z. Work on a copy."""
    z *= -1
    return 1 / (1 + np.exp(z))


@wrong("snapped-to-the-ends")
def sigmoid(z):
    """You return exactly 0 or 1 while the curve is still visibly short of them."""
    return np.where(np.abs(z) > 8, np.greater(z, 0), 1 / (1 + np.exp(-z)))
