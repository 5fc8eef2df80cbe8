"""Model-written mistakes in `cross_entropy`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("sum-not-mean")
def cross_entropy(p, y):
    """Your result is n times too large. Is the loss a total over the samples, or their mean?"""
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("minus-missing")
def cross_entropy(p, y):
    """Your loss is negative: it is the mean log-likelihood. What sign has the logarithm of a
    probability?
    """
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("negatives-ignored")
def cross_entropy(p, y):
    """Samples with label 0 cost you nothing. The formula has a term for each label."""
    return -np.mean(y * np.log(p))


@wrong("positives-ignored")
def cross_entropy(p, y):
    """Samples with label 1 cost you nothing. The formula has a term for each label."""
    return -np.mean((1 - y) * np.log(1 - p))


@wrong("minus-on-first-term")
def cross_entropy(p, y):
    """Samples with label 0 lower your loss. Does the minus sign reach both terms?"""
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("minus-on-second-term")
def cross_entropy(p, y):
    """Samples with label 1 lower your loss. Does the minus sign reach both terms?"""
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@wrong("labels-flipped")
def cross_entropy(p, y):
    """You reward the wrong class: a confident right answer costs most. Which logarithm goes with
    label 1?
    """
    return -np.mean((1 - y) * np.log(p) + y * np.log(1 - p))


@wrong("arguments-swapped")
def cross_entropy(p, y):
    """Your result is never finite, even for everyday probabilities. Do you take the logarithm of
    the labels, where that of the predictions belongs?
    """
    return -np.mean(p * np.log(y) + (1 - p) * np.log(1 - y))


@wrong("log-base-two")
def cross_entropy(p, y):
    """Your loss is in bits, 1.44 times too large. Which logarithm does the course use?"""
    return -np.mean(y * np.log2(p) + (1 - y) * np.log2(1 - p))


@wrong("log-base-ten")
def cross_entropy(p, y):
    """Your loss is 2.3 times too small, as with logarithms to base 10. Which logarithm does the
    course use?
    """
    return -np.mean(y * np.log10(p) + (1 - y) * np.log10(1 - p))


@wrong("one-minus-log")
def cross_entropy(p, y):
    """For label 0 you take 1 minus the logarithm. Should the subtraction come before the logarithm,
    or after?
    """
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@wrong("same-log-twice")
def cross_entropy(p, y):
    """Your loss does not depend on the labels: every sample is charged as if it had label 1. What
    probability does the model give to label 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(p))


@wrong("label-brackets-missing")
def cross_entropy(p, y):
    """Your result fits 1 - y without its brackets. What does Python multiply first?"""
    return -np.mean(y * np.log(p) + 1 - y * np.log(1 - p))


@wrong("logs-missing")
def cross_entropy(p, y):
    """Your result uses the probabilities themselves. Where are the formula's logarithms?"""
    return -np.mean(y * p + (1 - y) * (1 - p))


@wrong("log-of-mean")
def cross_entropy(p, y):
    """You average the probabilities and then take one logarithm. The mean of logarithms is
    something else.
    """
    return -np.log(np.mean(y * p + (1 - y) * (1 - p)))


@wrong("squared-error")
def cross_entropy(p, y):
    """You return the mean squared error. Cross-entropy is built from logarithms."""
    return np.mean((p - y) ** 2)


@wrong("slope-returned")
def cross_entropy(p, y):
    """You return the mean of p - y, which is the loss's slope in the logit. The loss itself is
    asked for.
    """
    return np.mean(p - y)


@wrong("slope-not-loss")
def cross_entropy(p, y):
    """You return p - y for each sample, which is the loss's slope in the logit. The loss itself is
    asked for, as one number.
    """
    return p - y


@wrong("mean-missing")
def cross_entropy(p, y):
    """You return one loss for each sample. One number is asked for."""
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("sigmoid-again")
def cross_entropy(p, y):
    """Your result fits a p that went through the sigmoid once more. It is a probability already."""
    p = 1 / (1 + np.exp(-p))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("broadcast-square")
def cross_entropy(p, y):
    """Your result pairs every label with every prediction, as when a column meets a row and makes
    an n by n array. Print the shapes of what you multiply.
    """
    y = y.reshape(-1, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("halved")
def cross_entropy(p, y):
    """Your loss is half the right one. The one half that some books put on the squared error has no
    place here.
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) / 2


@wrong("first-term-summed")
def cross_entropy(p, y):
    """Your label 1 terms are added up while your label 0 terms are averaged. Does the division by n
    reach both?
    """
    return -(y @ np.log(p)) - (1 - y) @ np.log(1 - p) / len(y)


@wrong("guard-too-large")
def cross_entropy(p, y):
    """Your results are slightly off, as with a large guard around the logarithm. Keep it at 1e-6 or
    less.
    """
    return -np.mean(y * np.log(p + 1e-3) + (1 - y) * np.log(1 - p + 1e-3))


@wrong("guard-too-large")
def cross_entropy(p, y):
    """Your results are slightly off, as with a large guard around the logarithm. Keep it at 1e-6 or
    less.
    """
    p = np.clip(p, 0.01, 0.99)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("entropy-of-p")
def cross_entropy(p, y):
    """Your loss does not use the labels: it weighs each logarithm by p itself. Which argument says
    what really happened?
    """
    return -np.mean(p * np.log(p) + (1 - p) * np.log(1 - p))


@fragile("nan-when-saturated")
def cross_entropy(p, y):
    """A p of exactly 0 or 1 gives you NaN even when it is right. What does NumPy make of 0 times
    the logarithm of 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@fragile("one-side-guarded")
def cross_entropy(p, y):
    """A p of exactly 1 gives you NaN, though 0 is safe. Is each of the two logarithms really kept
    away from 0?
    """
    p = np.clip(p, 1e-12, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@fragile("other-side-guarded")
def cross_entropy(p, y):
    """A p of exactly 0 gives you NaN, though 1 is safe. Is each of the two logarithms kept away
    from 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p + 1e-12))


@fragile("sure-and-wrong-is-free")
def cross_entropy(p, y):
    """A prediction that is certain and wrong costs you nothing. Dropping the infinite terms hides
    the very worst samples.
    """
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return np.mean(np.where(np.isfinite(losses), losses, 0))


@fragile("edits-argument")
def cross_entropy(p, y):
    """You change the caller's p. Work on a copy."""
    given = np.clip(p, 1e-12, 1 - 1e-12)
    p[:] = np.where(y == 1, given, 1 - given)
    return -np.mean(np.log(np.where(y == 1, given, 1 - given)))


@wrong("classes-averaged-apart")
def cross_entropy(p, y):
    """You give both classes the same say, whatever their sizes. Every sample counts equally."""
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return np.mean([losses[y == label].mean() for label in np.unique(y)])
