"""Model-written mistakes in `fit_naive_bayes`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("numerator-only-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add alpha to the counts but nothing to the class sizes, so theta can pass 1. The imagined
    samples belong in the total too.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None])


@wrong("denominator-only-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add to the class sizes but not to the counts, so a count of 0 still gives 0. What is
    smoothing meant to prevent?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts) / (sizes[:, None] + 2 * alpha)


@wrong("one-alpha-below")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains only one alpha. How many values can a feature take, each with its own
    imagined samples?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + alpha)


@wrong("alpha-per-class")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains one alpha for each class, which is right only for two. Smoothing is
    over the values of a feature.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + len(sizes) * alpha)


@wrong("alpha-per-feature")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains one alpha for each feature. Each feature is a coin of its own, with
    two sides.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + X.shape[1] * alpha)


@wrong("multinomial-formula")
def fit_naive_bayes(X, y, alpha=0.0):
    """Each row of your theta adds up to 1, as in the word-count model. Here each feature is present
    or absent by itself.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (
        counts.sum(axis=1, keepdims=True) + X.shape[1] * alpha
    )


@wrong("smoothing-ignored")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is the same for every alpha. Where should `alpha` enter?"""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), counts / sizes[:, None]


@wrong("always-add-one")
def fit_naive_bayes(X, y, alpha=0.0):
    """You always smooth by 1, whatever is passed. Use the argument `alpha`."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + 1) / (sizes[:, None] + 2)


@wrong("priors-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors change with alpha. Only theta is smoothed."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return (sizes + alpha) / (len(y) + len(sizes) * alpha), (counts + alpha) / (
        sizes[:, None] + 2 * alpha
    )


@wrong("priors-as-counts")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors are the class sizes. They should add up to 1."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes, (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("priors-uniform")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors are equal for all classes. They should be each class's share of the samples."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return np.ones(len(sizes)) / len(sizes), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("divided-by-n")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta divides by the number of all samples. It is a probability within one class."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (len(y) + 2 * alpha)


@wrong("classes-pooled")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your counts run over all samples, whatever their class. Each row of theta looks at one class
    only.
    """
    sizes = np.bincount(y)
    counts = np.array([X.sum(axis=0) for _ in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("sizes-misaligned")
def fit_naive_bayes(X, y, alpha=0.0):
    """The class sizes divide your columns, which fits only some shapes. Each class is a row of
    theta: how do the sizes broadcast?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes + 2 * alpha)


@wrong("denominator-brackets-missing")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your 2 alpha is added after the division. Put brackets around the denominator."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / sizes[:, None] + 2 * alpha


@wrong("numerator-brackets-missing")
def fit_naive_bayes(X, y, alpha=0.0):
    """Only alpha is divided, and your counts stay whole. Put brackets around the numerator."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), counts + alpha / (sizes[:, None] + 2 * alpha)


@wrong("mean-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add alpha to a share, where it belongs with a count. Do you take the mean too early?"""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].mean(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("absences-counted")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is the chance that a feature is absent. It should be the chance of a 1."""
    sizes = np.bincount(y)
    counts = np.array([(1 - X[y == k]).sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("two-classes-only")
def fit_naive_bayes(X, y, alpha=0.0):
    """You always fit two classes. Read their number from y."""
    sizes = np.bincount(y)[:2]
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("theta-transposed")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is (d, K). Each class should be a row."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts.T + alpha) / (sizes + 2 * alpha)


@wrong("classes-in-order-seen")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your classes stand in the order in which they first occur. Row k must be for label k."""
    order = list(dict.fromkeys(y.tolist()))
    theta = [(X[y == k].sum(axis=0) + alpha) / (np.sum(y == k) + 2 * alpha) for k in order]
    return np.array([np.mean(y == k) for k in order]), np.array(theta)


@wrong("theta-in-integers")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta has lost its fractions. X holds integers, and so does any array made in its
    image.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), ((counts + alpha) / (sizes[:, None] + 2 * alpha)).astype(X.dtype)
