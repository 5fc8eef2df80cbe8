"""Model-written mistakes in `cascade_gradient`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("sum-not-mean")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("biases-summed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 and db2 are n times too large, while the weights' parts are right. All four come
    from the same mean loss.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner / len(y), inner.sum(axis=0), hidden.T @ outer / len(y), outer.sum()


@wrong("weights-summed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 and dw2 are n times too large, while the biases' parts are right. All four come from
    the same mean loss.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.mean(axis=0), hidden.T @ outer, outer.mean()


@wrong("biases-divided-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 and db2 are n times too small. Are the errors divided by n before you take their
    mean?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.mean(axis=0), hidden.T @ outer, outer.mean()


@wrong("hidden-divided-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 and db1 are n times too small. The error that you pass back has been divided by n
    already.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden) / len(y)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("uphill-sign")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """All four parts have the wrong sign: you return the direction of descent. The gradient points
    the way the loss rises.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (y - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-slope-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your error reaches the first layer without passing through the hidden sigmoids. Their slope
    cancels against nothing.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("sigmoid-slope-left-in")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your output error carries an extra factor f(1 - f). What does that factor cancel against in
    the cross-entropy?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) * f * (1 - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("squared-error-gradient")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """You return the gradient of the squared error. Which loss does the docstring name?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = 2 * (f - y) * f * (1 - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-weights-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your error reaches every hidden unit in equal measure. How much does each unit's value move
    the output's logit?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = outer[:, None] * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("one-plus-sigmoid")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits h(1 + h) as the sigmoid's slope. Can that be right where the curve goes
    flat, near h = 1?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 + hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("tanh-slope")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits 1 - h^2 as the hidden units' slope. That rule belongs to tanh."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * (1 - hidden**2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("slope-of-logit")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits z(1 - z) as the sigmoid's slope. That rule is written in the sigmoid's
    output, not its input.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * (X @ W1 + b1) * (1 - X @ W1 - b1)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("sigmoid-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits the sigmoid's slope taken at the hidden values, so the sigmoid is
    applied twice. At which point is the slope needed?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    again = 1 / (1 + np.exp(-hidden))
    inner = np.outer(outer, w2) * again * (1 - again)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-slope-for-hidden")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer uses the output sigmoid's slope. Each hidden unit has a slope of its own."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer * f * (1 - f), w2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("brackets-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits 1 - h without its brackets. What does Python multiply first?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * 1 - hidden
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-logits-as-inputs")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dw2 uses the hidden units' logits. What does the output unit really receive?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), (X @ W1 + b1).T @ outer, outer.sum()


@wrong("features-as-inputs")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dw2 uses the features. What does the output unit really receive?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), X.T @ outer, outer.sum()


@wrong("db1-collapsed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 is one number. Each hidden unit has a bias of its own."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(), hidden.T @ outer, outer.sum()


@wrong("db1-wrong-axis")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 has one entry a sample. It needs one a hidden unit: over which axis should it be
    reduced?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=1), hidden.T @ outer, outer.sum()


@wrong("dw1-transposed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 is (h, d). It must have the shape of W1."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return inner.T @ X, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-bias-forgotten")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your hidden values are worked out without b1. The gradient needs the same forward pass as
    `cascade`.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-bias-forgotten")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your output is worked out without b2. The gradient needs the same forward pass as
    `cascade`.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("outputs-swapped")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """The values are right but out of order."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, hidden.T @ outer, inner.sum(axis=0), outer.sum()
