"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

import re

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
    """Your training set is fine, but a constant column gives infinity in the test set. Mend the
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


@wrong("penalty-missing")
def l2_gradient(X, y, w, b, lam):
    """Your gradient is the same for every lam. The penalty is part of the loss, so it has a slope
    too.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y), error.mean()


@wrong("penalty-over-n")
def l2_gradient(X, y, w, b, lam):
    """The penalty's slope is divided by n in your dw. Only the data term is a mean."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return (X.T @ error + lam * w) / len(y), error.mean()


@wrong("penalty-times-n")
def l2_gradient(X, y, w, b, lam):
    """The penalty's slope is n times too large in your dw. It counts once, not once a sample."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + len(y) * lam * w, error.mean()


@wrong("penalty-doubled")
def l2_gradient(X, y, w, b, lam):
    """The penalty's slope is twice too large in your dw. What becomes of the one half when you
    differentiate?
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + 2 * lam * w, error.mean()


@wrong("half-kept")
def l2_gradient(X, y, w, b, lam):
    """The penalty's slope is half the right one in your dw. What does differentiating a square
    bring down?
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam / 2 * w, error.mean()


@wrong("bias-penalised")
def l2_gradient(X, y, w, b, lam):
    """Your db has a penalty term. The loss leaves the bias free."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * w, error.mean() + lam * b


@wrong("first-weight-free")
def l2_gradient(X, y, w, b, lam):
    """Your first weight has no penalty term. The bias is separate here, so every entry of w has
    one.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * np.append(0, w[1:]), error.mean()


@wrong("penalty-subtracted")
def l2_gradient(X, y, w, b, lam):
    """Your penalty pushes the weights away from 0. Which way does the penalty rise?"""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) - lam * w, error.mean()


@wrong("penalty-summed")
def l2_gradient(X, y, w, b, lam):
    """Every entry of your dw gets the same penalty term, from the sum of the weights. Each weight's
    slope depends on that weight alone.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * w.sum(), error.mean()


@wrong("penalty-not-differentiated")
def l2_gradient(X, y, w, b, lam):
    """You add the penalty itself to dw. Its slope belongs there."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam / 2 * (w @ w), error.mean()


@wrong("l1-penalty")
def l2_gradient(X, y, w, b, lam):
    """Your penalty term has the same size for every weight, as L1's has. What is the slope of a
    square?
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * np.sign(w), error.mean()


@wrong("penalty-loses-sign")
def l2_gradient(X, y, w, b, lam):
    """Your penalty term is positive for negative weights too, so it pushes them further from 0. The
    slope of a square keeps the sign.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * np.abs(w), error.mean()


@wrong("weights-missing")
def l2_gradient(X, y, w, b, lam):
    """You add lam itself to each entry of dw. The penalty's slope also depends on the weight."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam, error.mean()


@wrong("strength-ignored")
def l2_gradient(X, y, w, b, lam):
    """Your penalty has strength 1, whatever is passed. Where should `lam` enter?"""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + w, error.mean()


@wrong("sum-not-mean")
def l2_gradient(X, y, w, b, lam):
    """Your data term is n times too large, while the penalty's is right. The cross-entropy is a
    mean over the samples.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error + lam * w, error.sum()


@wrong("db-summed")
def l2_gradient(X, y, w, b, lam):
    """Your db is n times too large, while dw is right. Both come from the same mean loss."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * w, error.sum()


@wrong("dw-summed")
def l2_gradient(X, y, w, b, lam):
    """The data term of your dw is n times too large, while db is right. Both come from the same
    mean loss.
    """
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error + lam * w, error.mean()


@wrong("uphill-sign")
def l2_gradient(X, y, w, b, lam):
    """Your data term has the wrong sign, while the penalty's is right. Check the order of
    prediction and label.
    """
    error = y - 1 / (1 + np.exp(-(X @ w + b)))
    return X.T @ error / len(y) + lam * w, error.mean()


@wrong("sigmoid-missing")
def l2_gradient(X, y, w, b, lam):
    """Your errors compare the logit with the label, as in ridge regression. What is this model's
    prediction?
    """
    error = X @ w + b - y
    return X.T @ error / len(y) + lam * w, error.mean()


@wrong("minus-misses-bias")
def l2_gradient(X, y, w, b, lam):
    """Your errors fit the bias with the opposite sign. Does the minus in the exponent reach the
    whole logit?
    """
    error = 1 / (1 + np.exp(-X @ w + b)) - y
    return X.T @ error / len(y) + lam * w, error.mean()


@wrong("bias-forgotten")
def l2_gradient(X, y, w, b, lam):
    """Your errors are those of a model with no bias. The penalty leaves b out, but the logit does
    not.
    """
    error = 1 / (1 + np.exp(-(X @ w))) - y
    return X.T @ error / len(y) + lam * w, error.mean()


@fragile("integer-arrays")
def l2_gradient(X, y, w, b, lam):
    """It fails on integer input. A copy of an integer array cannot hold fractions."""
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    dw = w.copy()
    dw[:] = X.T @ error / len(y) + lam * w
    return dw, error.mean()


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


@wrong("threshold-without-rate")
def fit_l1(X, y, lam, lr, steps):
    """You threshold by lam itself. The penalty's step is scaled like the gradient's."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lam), b - lr * db
    return w, b


@wrong("threshold-without-strength")
def fit_l1(X, y, lam, lr, steps):
    """You threshold by the learning rate alone. Where should `lam` enter?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lr), b - lr * db
    return w, b


@wrong("penalty-over-n")
def fit_l1(X, y, lam, lr, steps):
    """Your threshold is divided by n. Here the penalty does not depend on the number of samples."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lr * lam / len(y)), b - lr * db
    return w, b


@wrong("threshold-halved")
def fit_l1(X, y, lam, lr, steps):
    """Your threshold is half the right one. The one half belongs to the L2 penalty only."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lr * lam / 2), b - lr * db
    return w, b


@wrong("bias-penalised")
def fit_l1(X, y, lam, lr, steps):
    """Your bias is thresholded too. Only the weights are held back."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = (
            soft_threshold(w - lr * dw, lr * lam),
            soft_threshold(np.array([b - lr * db]), lr * lam)[0],
        )
    return w, b


@wrong("l2-penalty-too")
def fit_l1(X, y, lam, lr, steps):
    """Your gradient carries an L2 penalty as well as the threshold. The step should follow the
    plain cross-entropy.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, lam)
        w, b = soft_threshold(w - lr * dw, lr * lam), b - lr * db
    return w, b


@wrong("l2-penalty-instead")
def fit_l1(X, y, lam, lr, steps):
    """Your weights shrink in proportion and never reach 0: that is the L2 penalty. What gives exact
    zeros?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, lam)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("penalty-missing")
def fit_l1(X, y, lam, lr, steps):
    """Your result is plain gradient descent, the same for every lam. Is the thresholded w
    stored?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("threshold-before-step")
def fit_l1(X, y, lam, lr, steps):
    """You threshold first and step afterwards, so the step undoes your zeros. Check the order."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w, lr * lam) - lr * dw, b - lr * db
    return w, b


@wrong("threshold-once")
def fit_l1(X, y, lam, lr, steps):
    """You threshold only once, after the last step. It belongs to every step."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = w - lr * dw, b - lr * db
    return soft_threshold(w, lr * lam), b


@wrong("subgradient-step")
def fit_l1(X, y, lam, lr, steps):
    """You add the penalty's slope to the gradient, so weights hop across 0 and do not stay there.
    The docstring asks for a threshold after the step.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = w - lr * (dw + lam * np.sign(w)), b - lr * db
    return w, b


@wrong("penalty-twice")
def fit_l1(X, y, lam, lr, steps):
    """You apply the L1 penalty twice, in the gradient and as a threshold. The threshold alone does
    that job.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * (dw + lam * np.sign(w)), lr * lam), b - lr * db
    return w, b


@wrong("step-thresholded")
def fit_l1(X, y, lam, lr, steps):
    """You threshold the step, not the weights. It is the weights that are pulled towards 0."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = w - soft_threshold(lr * dw, lr * lam), b - lr * db
    return w, b


@wrong("hard-threshold")
def fit_l1(X, y, lam, lr, steps):
    """Your small weights become 0, but the others do not shrink. The threshold here is the soft
    one.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = (w - lr * dw) * (np.abs(w - lr * dw) > lr * lam), b - lr * db
    return w, b


@wrong("abs-missing")
def fit_l1(X, y, lam, lr, steps):
    """None of your weights ever gets below 0. The threshold works on a weight's size, whatever its
    sign.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = np.maximum(w - lr * dw - lr * lam, 0), b - lr * db
    return w, b


@wrong("ascent")
def fit_l1(X, y, lam, lr, steps):
    """Your steps go uphill, so the loss grows. Which way does the gradient point?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w + lr * dw, lr * lam), b + lr * db
    return w, b


@wrong("one-step-short")
def fit_l1(X, y, lam, lr, steps):
    """You take one step too few. Count how often your loop runs when `steps` is 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1, steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lr * lam), b - lr * db
    return w, b


@wrong("single-step")
def fit_l1(X, y, lam, lr, steps):
    """Your result is that of one step, however many are asked for. Is the `return` inside the loop,
    or does each step start from zeros again?
    """
    dw, db = l2_gradient(X, y, np.zeros(X.shape[1]), 0.0, 0)
    return soft_threshold(-lr * dw, lr * lam), -lr * db


@wrong("bias-not-updated")
def fit_l1(X, y, lam, lr, steps):
    """Your bias stays at 0. It has no penalty, but it still takes its step."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, _db = l2_gradient(X, y, w, b, 0)
        w = soft_threshold(w - lr * dw, lr * lam)
    return w, b


@wrong("bias-from-new-weights")
def fit_l1(X, y, lam, lr, steps):
    """Your bias steps along a gradient taken after w has moved. One gradient must serve both
    updates.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        w = soft_threshold(w - lr * l2_gradient(X, y, w, b, 0)[0], lr * lam)
        b = b - lr * l2_gradient(X, y, w, b, 0)[1]
    return w, b


@wrong("sum-not-mean")
def fit_l1(X, y, lam, lr, steps):
    """Your gradient steps are n times too long, as with a summed loss. This course uses the
    mean.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * len(y) * dw, lr * lam), b - lr * len(y) * db
    return w, b


@wrong("case-kept")
def bag_of_words(messages, vocabulary):
    """Words with capitals are not counted. Is each message lower-cased, and is that result kept?"""
    split = [message.split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("presence-only")
def bag_of_words(messages, vocabulary):
    """You record whether a word occurs. How often it occurs is asked for."""
    split = [message.lower().split() for message in messages]
    return np.array([[int(word in words) for word in vocabulary] for words in split])


@wrong("substrings-counted")
def bag_of_words(messages, vocabulary):
    """You also count a word where it is part of a longer one. Split the message first, and compare
    whole words.
    """
    split = [message.lower() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("substring-presence")
def bag_of_words(messages, vocabulary):
    """You record whether the letters occur anywhere in the message. Whole words are asked for, and
    how often.
    """
    split = [message.lower() for message in messages]
    return np.array([[int(word in words) for word in vocabulary] for words in split])


@wrong("split-on-spaces-only")
def bag_of_words(messages, vocabulary):
    """Words beside a tab or a line break are missed. White space of any kind separates words."""
    split = [message.lower().split(" ") for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("punctuation-stripped")
def bag_of_words(messages, vocabulary):
    """You separate words from their punctuation. Here it stays part of its word."""
    split = [re.findall(r"\w+", message.lower()) for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("characters-counted")
def bag_of_words(messages, vocabulary):
    """You count single characters. What does a loop over a string give you, if it has not been
    split?
    """
    split = [list(message.lower()) for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@wrong("vocabulary-sorted")
def bag_of_words(messages, vocabulary):
    """Your columns are in alphabetical order. The vocabulary's own order fixes them."""
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in sorted(vocabulary)] for words in split])


@wrong("words-as-rows")
def bag_of_words(messages, vocabulary):
    """Your array has one row a word. Each message should be a row."""
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split]).T


@wrong("counts-carry-over")
def bag_of_words(messages, vocabulary):
    """Each of your rows also holds the counts of the messages before it. Start each message from
    zero.
    """
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split]).cumsum(axis=0)


@wrong("rows-shared")
def bag_of_words(messages, vocabulary):
    """Every row of yours holds the counts of all messages together. Are the rows one and the same
    list?
    """
    words = " ".join(messages).lower().split()
    return np.array([[words.count(word) for word in vocabulary]] * len(messages))


@wrong("empty-messages-dropped")
def bag_of_words(messages, vocabulary):
    """An empty message gets no row from you. It needs a row of zeros, so that rows and labels stay
    in step.
    """
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split if words])


@wrong("frequencies")
def bag_of_words(messages, vocabulary):
    """You return each word's share of its message. Plain counts are asked for."""
    split = [message.lower().split() for message in messages]
    return np.array(
        [[words.count(word) / max(len(words), 1) for word in vocabulary] for words in split]
    )


@fragile("edits-argument")
def bag_of_words(messages, vocabulary):
    """You change the caller's list of messages. Work on a copy."""
    for i, message in enumerate(messages):
        messages[i] = message.lower()
    return np.array([[each.split().count(word) for word in vocabulary] for each in messages])


@wrong("abs-missing")
def top_features(w, names, k):
    """You rank by the signed weights, so strong negative ones come last. A large weight matters
    whichever way it points.
    """
    return [names[j] for j in np.argsort(-w)[:k]]


@wrong("smallest-first")
def top_features(w, names, k):
    """You return the names with the smallest weights. In which direction does a sort run?"""
    return [names[j] for j in np.argsort(np.abs(w))[:k]]


@wrong("most-negative-first")
def top_features(w, names, k):
    """You rank from the most negative weight upwards. It is the size that counts, largest first."""
    return [names[j] for j in np.argsort(w)[:k]]


@wrong("right-names-reversed")
def top_features(w, names, k):
    """You pick the right names, but the largest comes last. Check the order."""
    return [names[j] for j in np.argsort(np.abs(w))[-k:]]


@wrong("original-order")
def top_features(w, names, k):
    """You pick the right names, but leave them in their original order. The largest should come
    first.
    """
    return [names[j] for j in sorted(np.argsort(-np.abs(w))[:k])]


@wrong("cut-before-reversing")
def top_features(w, names, k):
    """You keep the k smallest and then reverse them. Which should come first, the cut or the
    reversal?
    """
    return [names[j] for j in np.argsort(np.abs(w))[:k][::-1]]


@wrong("indices-returned")
def top_features(w, names, k):
    """You return positions. The names at those positions are asked for."""
    return np.argsort(-np.abs(w))[:k]


@wrong("weights-returned")
def top_features(w, names, k):
    """You return the weights. Their names are asked for."""
    return [w[j] for j in np.argsort(-np.abs(w))[:k]]


@wrong("k-ignored")
def top_features(w, names, k):
    """You return all the names. Only the first k are asked for."""
    return [names[j] for j in np.argsort(-np.abs(w))]


@wrong("one-name-short")
def top_features(w, names, k):
    """You return one name too few. Where does a slice end?"""
    return [names[j] for j in np.argsort(-np.abs(w))[: k - 1]]


@wrong("one-name-extra")
def top_features(w, names, k):
    """You return one name too many. Where does a slice end?"""
    return [names[j] for j in np.argsort(-np.abs(w))[: k + 1]]


@wrong("largest-skipped")
def top_features(w, names, k):
    """The name with the largest weight is missing from your list. At which index does a list
    start?
    """
    return [names[j] for j in np.argsort(-np.abs(w))[1 : k + 1]]


@wrong("names-sorted")
def top_features(w, names, k):
    """Your names are in reverse alphabetical order. When pairs are sorted, which member decides?"""
    return [name for name, _ in sorted(zip(names, abs(w), strict=True), reverse=True)[:k]]


@wrong("first-k-names")
def top_features(w, names, k):
    """You return the first k names as they stand. Do the names move when the weights are sorted?"""
    return names[:k]


@fragile("edits-argument")
def top_features(w, names, k):
    """You change the caller's w. Work on a copy."""
    top = []
    for _ in range(k):
        j = np.argmax(np.abs(w))
        top.append(names[j])
        w[j] = 0
    return top


@wrong("zeroed-after-shrinking")
def soft_threshold(w, t):
    """Weights between t and 2t vanish too. Do you test their size after shrinking them?"""
    shrunk = w - np.clip(w, -t, t)
    return np.where(np.abs(shrunk) <= t, 0, shrunk)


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


@wrong("repeats-missed")
def bag_of_words(messages, vocabulary):
    """A word that directly follows itself is counted once. Count in the list of words."""
    padded = [f" {' '.join(message.lower().split())} " for message in messages]
    return np.array([[text.count(f" {word} ") for word in vocabulary] for text in padded])
