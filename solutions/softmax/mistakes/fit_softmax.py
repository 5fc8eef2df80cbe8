"""Model-written mistakes in `fit_softmax`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


@wrong("ascent")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps go uphill, so the loss grows. Which way does the gradient point?"""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W + lr * dW, b + lr * db
    return W, b


@wrong("one-step-short")
def fit_softmax(X, labels, k, lr, steps):
    """You take one step too few. Count how often your loop runs when `steps` is 1."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps - 1):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("one-step-extra")
def fit_softmax(X, labels, k, lr, steps):
    """You take one step too many. Count how often your loop runs when `steps` is 1."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps + 1):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("single-step")
def fit_softmax(X, labels, k, lr, steps):
    """Your result is that of one step, however many are asked for. Is the `return` inside the loop,
    or does each step start from zeros again?
    """
    dW, db = softmax_gradient(X, labels, np.zeros((X.shape[1], k)), np.zeros(k))
    return -lr * dW, -lr * db


@wrong("stale-gradient")
def fit_softmax(X, labels, k, lr, steps):
    """Every step of yours uses the gradient at the starting point. Does the gradient ever see the
    new W and b?
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    dW, db = softmax_gradient(X, labels, W, b)
    for _ in range(steps):
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("never-updated")
def fit_softmax(X, labels, k, lr, steps):
    """You return the zeros that you started from. Are the updated values stored under the names
    that you return?
    """
    return np.zeros((X.shape[1], k)), np.zeros(k)


@wrong("bias-not-updated")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases stay at 0. They are parameters too, and take a step whenever W does."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, _db = softmax_gradient(X, labels, W, b)
        W = W - lr * dW
    return W, b


@wrong("bias-from-new-weights")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases step along a gradient taken after W has moved. One gradient must serve both
    updates.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        W = W - lr * softmax_gradient(X, labels, W, b)[0]
        b = b - lr * softmax_gradient(X, labels, W, b)[1]
    return W, b


@wrong("rate-missing-on-bias")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases move by their whole slopes. The learning rate applies to them too."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - db
    return W, b


@wrong("sum-not-mean")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps are n times too long, as with the gradient of a summed loss. This course uses the
    mean.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * len(X) * dW, b - lr * len(X) * db
    return W, b


@wrong("divided-twice")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps are n times too short. The gradient is a mean already."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr / len(X) * dW, b - lr / len(X) * db
    return W, b


@wrong("classes-from-labels")
def fit_softmax(X, labels, k, lr, steps):
    """Your number of classes comes from the labels. A class may be absent: which argument says how
    many there are?
    """
    k = labels.max() + 1
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("starts-from-ones")
def fit_softmax(X, labels, k, lr, steps):
    """Your result fits weights that start at 1. Where does the docstring start them?"""
    W, b = np.ones((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("update-overwrites")
def fit_softmax(X, labels, k, lr, steps):
    """Each step of yours replaces the parameters by the step itself. A step is a change to what
    they were.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = -lr * dW, -lr * db
    return W, b


@wrong("weights-transposed")
def fit_softmax(X, labels, k, lr, steps):
    """Your W is (k, d). Here each class is a column."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W.T, b
