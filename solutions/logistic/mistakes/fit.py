"""Model-written mistakes in `fit`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("ascent")
def fit(X, y, lr, steps):
    """Your steps go uphill, so the loss grows. Which way does the gradient point?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w + lr * dw, b + lr * db
    return w, b


@wrong("bias-ascends")
def fit(X, y, lr, steps):
    """Your weights step downhill but your bias steps uphill. Both move against their slopes."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b + lr * db
    return w, b


@wrong("one-step-short")
def fit(X, y, lr, steps):
    """You take one step too few. Count how often your loop runs when `steps` is 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1, steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("one-step-extra")
def fit(X, y, lr, steps):
    """You take one step too many. Count how often your loop runs when `steps` is 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps + 1):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("single-step")
def fit(X, y, lr, steps):
    """Your result is that of one step, however many are asked for. Is the `return` inside the loop,
    or does each step start from zeros again?
    """
    dw, db = gradient(X, y, np.zeros(X.shape[1]), 0.0)
    return -lr * dw, -lr * db


@wrong("stale-gradient")
def fit(X, y, lr, steps):
    """Every step of yours uses the gradient at the starting point. Does the gradient ever see the
    new w and b?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    dw, db = gradient(X, y, w, b)
    for _ in range(steps):
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("never-updated")
def fit(X, y, lr, steps):
    """You return the zeros that you started from. Are the updated values stored under the names
    that you return?
    """
    return np.zeros(X.shape[1]), 0.0


@wrong("bias-not-updated")
def fit(X, y, lr, steps):
    """Your bias stays at 0. It is a parameter too, and takes a step whenever w does."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, _db = gradient(X, y, w, b)
        w = w - lr * dw
    return w, b


@wrong("bias-from-new-weights")
def fit(X, y, lr, steps):
    """Your bias steps along a gradient taken after w has moved. One gradient must serve both
    updates.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        w = w - lr * gradient(X, y, w, b)[0]
        b = b - lr * gradient(X, y, w, b)[1]
    return w, b


@wrong("weights-from-new-bias")
def fit(X, y, lr, steps):
    """Your weights step along a gradient taken after b has moved. One gradient must serve both
    updates.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        b = b - lr * gradient(X, y, w, b)[1]
        w = w - lr * gradient(X, y, w, b)[0]
    return w, b


@wrong("bias-not-fed-back")
def fit(X, y, lr, steps):
    """Your gradients are all taken with a bias of 0, although b moves. Pass the current b on."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, 0.0)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("rate-ignored")
def fit(X, y, lr, steps):
    """Your steps have a learning rate of 1, whatever is passed. Where should `lr` enter?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - dw, b - db
    return w, b


@wrong("rate-fixed")
def fit(X, y, lr, steps):
    """Your steps have one fixed learning rate, whatever is passed. Use the argument `lr`."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - 0.1 * dw, b - 0.1 * db
    return w, b


@wrong("rate-fixed")
def fit(X, y, lr, steps):
    """Your steps have one fixed learning rate, whatever is passed. Use the argument `lr`."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - 0.01 * dw, b - 0.01 * db
    return w, b


@wrong("rate-missing-on-bias")
def fit(X, y, lr, steps):
    """Your bias moves by its whole slope. The learning rate applies to it too."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - db
    return w, b


@wrong("sum-not-mean")
def fit(X, y, lr, steps):
    """Your steps are n times too long, as with the gradient of a summed loss. This course uses the
    mean.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * len(y) * dw, b - lr * len(y) * db
    return w, b


@wrong("divided-twice")
def fit(X, y, lr, steps):
    """Your steps are n times too short. The gradient is a mean already."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr / len(y) * dw, b - lr / len(y) * db
    return w, b


@wrong("starts-from-ones")
def fit(X, y, lr, steps):
    """Your result fits weights that start at 1. Where does the docstring start them?"""
    w, b = np.ones(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("bias-starts-at-one")
def fit(X, y, lr, steps):
    """Your result fits a bias that starts at 1. Where does the docstring start it?"""
    w, b = np.zeros(X.shape[1]), 1.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("update-overwrites")
def fit(X, y, lr, steps):
    """Each step of yours replaces the parameters by the step itself. A step is a change to what
    they were.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = -lr * dw, -lr * db
    return w, b


@wrong("rate-on-everything")
def fit(X, y, lr, steps):
    """The learning rate multiplies your parameters as well as the gradient. Check your brackets."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = lr * (w - dw), lr * (b - db)
    return w, b


@wrong("sample-by-sample")
def fit(X, y, lr, steps):
    """You update after every single sample. Each step here takes one gradient on all of X."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        for i in range(len(y)):
            dw, db = gradient(X[i : i + 1], y[i : i + 1], w, b)
            w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("gradient-accumulates")
def fit(X, y, lr, steps):
    """Each step of yours also repeats all earlier gradients. Are your totals set back to 0 for each
    step?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    dw, db = 0.0, 0.0
    for _ in range(steps):
        error = predict_proba(X, w, b) - y
        dw, db = dw + X.T @ error / len(y), db + error.mean()
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("gradient-returned")
def fit(X, y, lr, steps):
    """You return the last gradient. The parameters are asked for."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return dw, db


@wrong("square-only")
def fit(X, y, lr, steps):
    """It is right only when n equals d. How many weights are there?"""
    w, b = np.zeros(X.shape[0]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@fragile("integer-arrays")
def fit(X, y, lr, steps):
    """It fails on integer input. Weights made in the image of an integer row cannot hold
    fractions.
    """
    w, b = np.zeros_like(X[0]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= lr * dw
        b -= lr * db
    return w, b


@wrong("stops-early")
def fit(X, y, lr, steps):
    """You stop as soon as little changes. The docstring asks for exactly `steps` steps."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
        if max(np.abs(dw).max(), abs(db)) < 1e-3:
            break
    return w, b
