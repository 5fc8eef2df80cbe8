"""Model-written mistakes in `fit_gaussian`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("over-n-minus-one")
def fit_gaussian(X, y):
    """Your covariance is divided by n - 1. The maximum-likelihood estimate divides by n."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / (len(y) - 1)


@wrong("over-n-minus-two")
def fit_gaussian(X, y):
    """Your covariance is divided by n - 2, as the unbiased estimate is. The maximum-likelihood
    estimate divides by n.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / (len(y) - 2)


@wrong("class-covariances-unbiased")
def fit_gaussian(X, y):
    """Each class's covariance is divided by its size less 1 before you weight it. That is the
    default of `np.cov`, but not what is asked for.
    """
    priors = np.bincount(y) / len(y)
    cov = sum(priors[k] * np.atleast_2d(np.cov(X[y == k].T)) for k in (0, 1))
    return priors, np.array([X[y == k].mean(axis=0) for k in (0, 1)]), cov


@wrong("unweighted-average")
def fit_gaussian(X, y):
    """Your covariance gives both classes the same say, whatever their sizes. Every sample should
    count equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T / sizes[y]) @ centred / 2


@wrong("covariances-added")
def fit_gaussian(X, y):
    """You add the two classes' covariances. The shared one is an average in which every sample
    counts equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T / sizes[y]) @ centred


@wrong("class-weights-swapped")
def fit_gaussian(X, y):
    """Each class's covariance is weighted by the other's share. The larger class should have the
    larger say.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T * sizes[1 - y] / sizes[y]) @ centred / len(y)


@wrong("scatter-weighted-again")
def fit_gaussian(X, y):
    """You weight each class's scatter by its share, although the larger class already has more
    terms. Every sample should count equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T * sizes[y]) @ centred / len(y) ** 2


@wrong("centred-on-overall-mean")
def fit_gaussian(X, y):
    """Your covariance measures spread around the mean of all samples, so it includes the gap
    between the classes. Which mean belongs to each sample?
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - X.mean(axis=0)
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-one-class")
def fit_gaussian(X, y):
    """Both classes are centred on the same class's mean in your covariance. Each sample belongs
    with its own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[0]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-one-class")
def fit_gaussian(X, y):
    """Both classes are centred on the same class's mean in your covariance. Each sample belongs
    with its own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[1]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-other-class")
def fit_gaussian(X, y):
    """Each class is centred on the other's mean in your covariance. Each sample belongs with its
    own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[1 - y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("not-centred")
def fit_gaussian(X, y):
    """Your covariance uses the samples as they are. What is subtracted from each first?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    return sizes / len(y), means, X.T @ X / len(y)


@wrong("sum-not-mean")
def fit_gaussian(X, y):
    """Your covariance is n times too large. The scatter is a total; what makes an average of it?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred


@wrong("one-class-covariance")
def fit_gaussian(X, y):
    """Your covariance is that of a single class. Both classes contribute to the shared one."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X[y == 0] - means[0]
    return sizes / len(y), means, centred.T @ centred / sizes[0]


@wrong("one-class-covariance")
def fit_gaussian(X, y):
    """Your covariance is that of a single class. Both classes contribute to the shared one."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X[y == 1] - means[1]
    return sizes / len(y), means, centred.T @ centred / sizes[1]


@wrong("samples-by-samples")
def fit_gaussian(X, y):
    """Your covariance is n by n: it compares samples with each other. It should compare
    features.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred @ centred.T / len(y)


@wrong("diagonal-only")
def fit_gaussian(X, y):
    """Your covariance has zeros off the diagonal. Features may vary together, and those entries say
    how.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, np.diag(centred.var(axis=0))


@wrong("inner-for-outer")
def fit_gaussian(X, y):
    """Every entry of your covariance is the same number. For a 1-D array `.T` does nothing, so
    which product do you get?
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return (
        sizes / len(y),
        means,
        np.zeros((X.shape[1],) * 2) + sum(x @ x.T for x in centred) / len(y),
    )


@wrong("scalar-for-one-feature")
def fit_gaussian(X, y):
    """With one feature your covariance is a bare number, as `np.cov` returns it. It must be (1, 1)
    there.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, np.cov(centred.T, bias=True)


@wrong("classes-swapped")
def fit_gaussian(X, y):
    """Your priors and means have class 1 first. Entry k must be for label k."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes[::-1] / len(y), means[::-1], centred.T @ centred / len(y)


@wrong("class-counts-swapped")
def fit_gaussian(X, y):
    """Your priors are in each other's places. The mean of y is the share of which label?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes[::-1] / len(y), means, centred.T @ centred / len(y)


@wrong("priors-as-counts")
def fit_gaussian(X, y):
    """Your priors are the class sizes. They should add up to 1."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes, means, centred.T @ centred / len(y)


@wrong("means-over-n")
def fit_gaussian(X, y):
    """Each class's sum is divided by the number of all samples. A class's mean counts its own
    samples only.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].sum(axis=0) / len(y) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("means-without-axis")
def fit_gaussian(X, y):
    """Each class gets one mean for all its features together. Every feature needs its own."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean() for k in (0, 1)])
    centred = X - means[y][:, None]
    return sizes / len(y), means, centred.T @ centred / len(y)


@fragile("edits-argument")
def fit_gaussian(X, y):
    """You change the caller's X. Work on a copy."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = np.asarray(X, dtype=float)
    centred -= means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@fragile("integer-arrays")
def fit_gaussian(X, y):
    """It fails on integer input. A copy of an integer array cannot hold fractions."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X.copy()
    centred[:] = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)
