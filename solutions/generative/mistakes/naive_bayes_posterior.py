"""Model-written mistakes in `naive_bayes_posterior`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("absent-features-ignored")
def naive_bayes_posterior(X, priors, theta):
    """Only the features that are present count in your result. A 0 is evidence too."""
    scores = np.log(priors) + X @ np.log(theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("present-features-ignored")
def naive_bayes_posterior(X, priors, theta):
    """Only the features that are absent count in your result. Each feature gives a factor,
    whichever value it has.
    """
    scores = np.log(priors) + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-left-out")
def naive_bayes_posterior(X, priors, theta):
    """Your result treats all classes as equally common. Where do the priors enter Bayes' rule?"""
    scores = X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-not-logged")
def naive_bayes_posterior(X, priors, theta):
    """You add the priors themselves to logarithms. Everything in that sum must be on the same
    scale.
    """
    scores = priors + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-multiplies-logs")
def naive_bayes_posterior(X, priors, theta):
    """You multiply the log-likelihood by the prior. What does a product become under the
    logarithm?
    """
    scores = priors * (X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T)
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-per-feature")
def naive_bayes_posterior(X, priors, theta):
    """The prior counts once for each feature in your result. It should count once in all."""
    scores = X.shape[1] * np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("present-and-absent-swapped")
def naive_bayes_posterior(X, priors, theta):
    """You use theta for absent features and 1 - theta for present ones. Theta is the chance of a
    1.
    """
    X = 1 - X
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("one-minus-log")
def naive_bayes_posterior(X, priors, theta):
    """For an absent feature you take 1 minus the logarithm. Should the subtraction come before the
    logarithm, or after?
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ (1 - np.log(theta)).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("not-normalised")
def naive_bayes_posterior(X, priors, theta):
    """You return P(x, class), whose rows do not add up to 1. One step of Bayes' rule remains."""
    return priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)


@wrong("shifted-not-normalised")
def naive_bayes_posterior(X, priors, theta):
    """Your best class always gets exactly 1. After the shift, each row must still be made to add up
    to 1.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    return np.exp(scores - scores.max(axis=1, keepdims=True))


@wrong("log-posterior")
def naive_bayes_posterior(X, priors, theta):
    """You return the logarithms of the probabilities. The probabilities themselves are asked
    for.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.log(e / e.sum(axis=1, keepdims=True))


@wrong("log-joint")
def naive_bayes_posterior(X, priors, theta):
    """You return ln P(x, class). It still has to become probabilities that add up to 1."""
    return np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T


@wrong("logs-normalised")
def naive_bayes_posterior(X, priors, theta):
    """You divide logarithms by their sum, so the least likely class comes out largest. Leave the
    log scale before you normalise.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = scores
    return e / e.sum(axis=1, keepdims=True)


@wrong("wrong-axis")
def naive_bayes_posterior(X, priors, theta):
    """Your columns add up to 1. It is each sample's classes that should."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=0, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("wrong-axis")
def naive_bayes_posterior(X, priors, theta):
    """Your columns add up to 1. It is each sample's classes that should."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("whole-batch-normalised")
def naive_bayes_posterior(X, priors, theta):
    """Your whole table adds up to 1. Each row is a distribution of its own."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max())
    return e / e.sum()


@wrong("totals-misaligned")
def naive_bayes_posterior(X, priors, theta):
    """Each row's total divides a column of your table, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / joint.sum(axis=1)


@wrong("chances-added")
def naive_bayes_posterior(X, priors, theta):
    """You add the features' probabilities. How do the chances of independent events combine?"""
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).sum(axis=2)
    return joint / joint.sum(axis=1, keepdims=True)


@wrong("logs-averaged")
def naive_bayes_posterior(X, priors, theta):
    """You average the features' logarithms, which weakens the evidence. What does a product become
    under the logarithm?
    """
    scores = np.log(priors) + (X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T) / X.shape[1]
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("bases-mixed")
def naive_bayes_posterior(X, priors, theta):
    """Your logarithms are to base 10, but you undo them with e. The two must match."""
    scores = np.log10(priors) + X @ np.log10(theta).T + (1 - X) @ np.log10(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("class-returned")
def naive_bayes_posterior(X, priors, theta):
    """You return each row's most likely class. The probabilities of all classes are asked for."""
    return np.argmax(priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2), axis=1)


@wrong("class-one-only")
def naive_bayes_posterior(X, priors, theta):
    """You return only P(class 1). Each class needs a column."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e[:, 1] / e.sum(axis=1)


@fragile("raw-products")
def naive_bayes_posterior(X, priors, theta):
    """Many features give you NaN: every class's probability has been rounded to 0 before you
    divide. On which scale can you compare them safely, and bring the best near 1 first?
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / joint.sum(axis=1, keepdims=True)


@fragile("nan-for-certain-features")
def naive_bayes_posterior(X, priors, theta):
    """A theta of exactly 0 or 1 gives you NaN. What does NumPy make of 0 times the logarithm of
    0?
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@fragile("underflow-and-log-zero")
def naive_bayes_posterior(X, priors, theta):
    """You get NaN both for many features and for a theta of exactly 0 or 1. Bring each row's best
    score near 0 before you leave the log scale, and think about 0 times the logarithm of 0.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores)
    return e / e.sum(axis=1, keepdims=True)


@fragile("underflow-hidden")
def naive_bayes_posterior(X, priors, theta):
    """Many features give you 0 for every class. A guard in the divisor hides the underflow, but the
    information is gone by then.
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-12)


@fragile("shift-by-batch-maximum")
def naive_bayes_posterior(X, priors, theta):
    """With many features, a row that is far less likely than the others gives you NaN. Can one
    shift serve the whole batch?
    """
    theta = np.clip(theta, 1e-12, 1 - 1e-12)
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max())
    return e / e.sum(axis=1, keepdims=True)
