"""Model-written mistakes in `l2_loss`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("sum-not-mean")
def l2_loss(X, y, w, b, lam):
    """Your cross-entropy is added up over the samples, while the penalty is right. The data term is
    a mean.
    """
    z = X @ w + b
    return np.sum(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w**2)


@wrong("penalty-over-n")
def l2_loss(X, y, w, b, lam):
    """Your penalty is divided by n, as in some courses. Here it does not depend on the number of
    samples.
    """
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / (2 * len(y)) * np.sum(w**2)


@wrong("penalty-times-n")
def l2_loss(X, y, w, b, lam):
    """Your penalty is n times too large. It counts once, however many samples there are."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * len(y) * np.sum(w**2)


@wrong("penalty-over-n-squared")
def l2_loss(X, y, w, b, lam):
    """Your penalty is divided by n twice. Here it does not depend on the number of samples."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / (2 * len(y) ** 2) * np.sum(w**2)


@wrong("half-missing")
def l2_loss(X, y, w, b, lam):
    """Your penalty is twice too large. Check the factor in front of it."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)


@wrong("bias-penalised")
def l2_loss(X, y, w, b, lam):
    """Your penalty includes the bias. Only the weights are held back."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * (np.sum(w**2) + b**2)


@wrong("first-weight-free")
def l2_loss(X, y, w, b, lam):
    """Your penalty leaves out the first weight. The bias is separate here, so every entry of w
    counts.
    """
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w[1:] ** 2)


@wrong("square-of-sum")
def l2_loss(X, y, w, b, lam):
    """Your penalty squares the sum of the weights, so opposite weights cancel. In which order do
    the two steps come?
    """
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w) ** 2


@wrong("norm-not-squared")
def l2_loss(X, y, w, b, lam):
    """Your penalty uses the length of w. The formula has its square."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.linalg.norm(w)


@wrong("l1-penalty")
def l2_loss(X, y, w, b, lam):
    """Your penalty adds up the sizes of the weights, which is L1. This one uses their squares."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(np.abs(w))


@wrong("weights-not-squared")
def l2_loss(X, y, w, b, lam):
    """Your penalty adds up the weights themselves, so a negative weight earns a reward. What makes
    each term positive?
    """
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w)


@wrong("penalty-averaged")
def l2_loss(X, y, w, b, lam):
    """Your penalty is averaged over the weights. The formula adds them up."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.mean(w**2)


@wrong("penalty-missing")
def l2_loss(X, y, w, b, lam):
    """Your loss is the same for every lam. Where is the penalty?"""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z)


@wrong("penalty-subtracted")
def l2_loss(X, y, w, b, lam):
    """Large weights lower your loss. Does a minus sign reach the penalty too?"""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) - lam / 2 * np.sum(w**2)


@wrong("penalty-divided")
def l2_loss(X, y, w, b, lam):
    """You divide by the squared weights. Check the brackets around the factor in front."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / (2 * np.sum(w**2))


@wrong("strength-squared")
def l2_loss(X, y, w, b, lam):
    """Your penalty grows with the square of lam. Only the weights are squared."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + np.sum((lam * w) ** 2) / 2


@wrong("penalty-not-reduced")
def l2_loss(X, y, w, b, lam):
    """You return one loss for each weight. The squared weights must be added into one number."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * w**2


@wrong("bias-forgotten")
def l2_loss(X, y, w, b, lam):
    """Your cross-entropy is that of a model with no bias. The penalty leaves b out, but the logit
    does not.
    """
    z = X @ w
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w**2)


@wrong("minus-missing")
def l2_loss(X, y, w, b, lam):
    """Your data term is the log-likelihood, which is negative. The loss is its opposite."""
    z = X @ w + b
    return -np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w**2)


@wrong("negatives-ignored")
def l2_loss(X, y, w, b, lam):
    """Samples with label 0 cost you nothing. The cross-entropy has a term for each label."""
    z = X @ w + b
    return np.mean(y * np.logaddexp(0, -z)) + lam / 2 * np.sum(w**2)


@wrong("everything-halved")
def l2_loss(X, y, w, b, lam):
    """The one half reaches your cross-entropy too. It belongs to the penalty only."""
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) / 2 + lam / 2 * np.sum(w**2)
