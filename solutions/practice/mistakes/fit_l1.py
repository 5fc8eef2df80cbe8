"""Model-written mistakes in `fit_l1`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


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
