"""Model-written mistakes in `l2_gradient`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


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
