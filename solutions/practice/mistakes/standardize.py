"""Model-written mistakes in `standardize`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("test-own-statistics")
def standardize(train, test):
    """Your test set is scaled by its own mean and spread. The model must see it through the same
    transformation as the training set.
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - test.mean(axis=0)) / test.std(axis=0)


@wrong("test-own-statistics")
def standardize(train, test):
    """Your test set is scaled by its own mean and spread. The model must see it through the same
    transformation as the training set.
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - test.mean(axis=0)) / (test.std(axis=0) + 1e-8)


@wrong("test-own-mean")
def standardize(train, test):
    """Your test set is centred on its own mean. Both statistics must come from the training set."""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - test.mean(axis=0)) / std


@wrong("test-own-spread")
def standardize(train, test):
    """Your test set is divided by its own spread. Both statistics must come from the training
    set.
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / test.std(axis=0)


@wrong("statistics-from-test")
def standardize(train, test):
    """Both sets are scaled by the test set's statistics. Which set may a model learn from?"""
    mean, std = test.mean(axis=0), test.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("statistics-from-both")
def standardize(train, test):
    """Your statistics come from both sets together, so the test set leaks into training. Which set
    may a model learn from?
    """
    both = np.vstack([train, test])
    mean, std = both.mean(axis=0), both.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("no-axis")
def standardize(train, test):
    """You use one mean and one spread for the whole table. Each column needs its own."""
    mean, std = train.mean(), train.std()
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("spread-without-axis")
def standardize(train, test):
    """Your columns are centred, but share one spread. Each column needs its own."""
    mean, std = train.mean(axis=0), train.std()
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("mean-without-axis")
def standardize(train, test):
    """Your columns have their own spreads, but share one mean. Each column needs its own."""
    mean, std = train.mean(), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("rows-standardized")
def standardize(train, test):
    """You standardize each row. It is the features, the columns, that differ in scale."""
    return tuple((A - A.mean(axis=1)[:, None]) / A.std(axis=1)[:, None] for A in (train, test))


@wrong("over-n-minus-one")
def standardize(train, test):
    """Your standard deviation divides by n - 1. Here it divides by n."""
    mean, std = train.mean(axis=0), train.std(axis=0, ddof=1)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("divided-by-variance")
def standardize(train, test):
    """You divide by the variance. Which measure of spread has the same unit as the column?"""
    mean, std = train.mean(axis=0), train.var(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("not-centred")
def standardize(train, test):
    """Your columns are scaled but not centred. Their mean should become 0."""
    std = train.std(axis=0)
    return train / std, test / std


@wrong("not-scaled")
def standardize(train, test):
    """Your columns are centred but not scaled. Their standard deviation should become 1."""
    return train - train.mean(axis=0), test - train.mean(axis=0)


@wrong("brackets-missing")
def standardize(train, test):
    """Only the mean is divided by the spread. Which comes first in Python, `/` or `-`?"""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return train - mean / std, test - mean / std


@wrong("min-max-scaling")
def standardize(train, test):
    """You squeeze each training column into 0..1. Standardizing uses the mean and the standard
    deviation.
    """
    mean, std = train.min(axis=0), np.ptp(train, axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@wrong("test-left-alone")
def standardize(train, test):
    """Your test set comes back unchanged. Are the statistics applied to it, and taken before the
    training set is scaled?
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, test


@wrong("guard-too-large")
def standardize(train, test):
    """Your results are too small where a column's spread is small, as with a large guard in the
    divisor. Keep it at 1e-6 or less.
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = std + 1e-3
    return (train - mean) / std, (test - mean) / std


@wrong("one-added-to-spread")
def standardize(train, test):
    """You add 1 to every column's spread. Only a spread of 0 needs replacing."""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = std + 1
    return (train - mean) / std, (test - mean) / std


@wrong("small-spreads-raised")
def standardize(train, test):
    """Columns with a spread below 1 are not scaled up. Only a spread of 0 needs replacing."""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.maximum(std, 1)
    return (train - mean) / std, (test - mean) / std


@fragile("constant-column-nan")
def standardize(train, test):
    """A constant column gives you NaN. Its spread is 0: what could you divide by instead?"""
    mean, std = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / std, (test - mean) / std


@fragile("constant-column-infinite")
def standardize(train, test):
    """Your training set is fine, but a constant column gives infinity in the test set. Fix the
    divisor, not the result.
    """
    mean, std = train.mean(axis=0), train.std(axis=0)
    return np.nan_to_num((train - mean) / std), (test - mean) / std


@fragile("edits-argument")
def standardize(train, test):
    """You change the caller's arrays. Work on copies."""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    train, test = np.asarray(train, dtype=float), np.asarray(test, dtype=float)
    train -= mean
    test -= mean
    return train / std, test / std


@fragile("integer-arrays")
def standardize(train, test):
    """It fails on integer input. A copy of an integer array cannot hold fractions."""
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    first, second = train.copy(), test.copy()
    first[:], second[:] = (train - mean) / std, (test - mean) / std
    return first, second


@wrong("epsilon-too-large")
def standardize(train, test):
    """Columns with a small spread come out too small. An epsilon this large distorts them."""
    mean, spread = train.mean(axis=0), np.sqrt(train.var(axis=0) + 1e-3)
    return (train - mean) / spread, (test - mean) / spread


@wrong("epsilon-too-large")
def standardize(train, test):
    """Columns with a small spread come out too small. An epsilon this large distorts them."""
    mean, spread = train.mean(axis=0), np.sqrt(train.var(axis=0) + 1e-5)
    return (train - mean) / spread, (test - mean) / spread
