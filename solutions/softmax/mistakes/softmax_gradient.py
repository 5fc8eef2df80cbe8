"""Model-written mistakes in `softmax_gradient`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("sum-not-mean")
def softmax_gradient(X, labels, W, b):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error, error.sum(axis=0)


@wrong("dw-summed")
def softmax_gradient(X, labels, W, b):
    """Your dW is n times too large, while db is right. Both come from the same mean loss."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error, error.mean(axis=0)


@wrong("db-summed")
def softmax_gradient(X, labels, W, b):
    """Your db is n times too large, while dW is right. Both come from the same mean loss."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.sum(axis=0)


@wrong("uphill-sign")
def softmax_gradient(X, labels, W, b):
    """Both parts have the wrong sign: you return the direction of descent. The gradient points the
    way the loss rises.
    """
    P = softmax(X @ W + b)
    error = one_hot(labels, len(b)) - P
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("db-wrong-axis")
def softmax_gradient(X, labels, W, b):
    """Your db has one entry a sample, each about 0. It needs one entry a class: over which axis
    should the mean run?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=1)


@wrong("db-collapsed")
def softmax_gradient(X, labels, W, b):
    """Your db is a single 0, which is what all the errors together come to. Each class has a bias
    of its own.
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean()


@wrong("db-as-row")
def softmax_gradient(X, labels, W, b):
    """Your db has the right values as a (1, K) row. It must have the shape of b."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0, keepdims=True)


@wrong("dw-transposed")
def softmax_gradient(X, labels, W, b):
    """Your dW is (K, d). It must have the shape of W."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return error.T @ X / len(X), error.mean(axis=0)


@wrong("bias-forgotten")
def softmax_gradient(X, labels, W, b):
    """Your probabilities are those of a model with no bias. Where does b enter the logits?"""
    P = softmax(X @ W)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("softmax-missing")
def softmax_gradient(X, labels, W, b):
    """Your errors compare the logits with the targets. What is this model's prediction?"""
    P = X @ W + b
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("separate-sigmoids")
def softmax_gradient(X, labels, W, b):
    """Your errors come from one sigmoid for each class. In this model the classes share one
    total.
    """
    P = 1 / (1 + np.exp(-(X @ W + b)))
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("labels-not-encoded")
def softmax_gradient(X, labels, W, b):
    """You subtract the class numbers from the probabilities. What target should each column be
    compared with?
    """
    P = softmax(X @ W + b)
    error = P - labels[:, None]
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("targets-missing")
def softmax_gradient(X, labels, W, b):
    """Your gradient does not depend on the labels. What is each probability compared with?"""
    P = softmax(X @ W + b)
    error = P
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("true-class-only")
def softmax_gradient(X, labels, W, b):
    """Only the true class gets a slope from you. Raising any other logit changes the loss too."""
    P = softmax(X @ W + b)
    error = (P - 1) * one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("whole-columns-lowered")
def softmax_gradient(X, labels, W, b):
    """You subtract 1 in every row for each class that occurs. Each row must be paired with its own
    label.
    """
    P = softmax(X @ W + b)
    error = P.copy()
    error[:, labels] -= 1
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("softmax-slope-left-in")
def softmax_gradient(X, labels, W, b):
    """Each error carries an extra factor p(1 - p). In the cross-entropy, what does softmax's slope
    cancel against?
    """
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) * P * (1 - P)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("mean-over-classes")
def softmax_gradient(X, labels, W, b):
    """Your result is K times too small. The loss is a mean over the samples only."""
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) / len(b)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("divided-twice")
def softmax_gradient(X, labels, W, b):
    """Your result is n times too small. Look for a mean that is divided by n again."""
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) / len(X)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("db-divided-twice")
def softmax_gradient(X, labels, W, b):
    """Your db is n times too small, while dW is right. Are the errors divided by n before you take
    their mean?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0) / len(X)


@wrong("classes-from-labels")
def softmax_gradient(X, labels, W, b):
    """You count the classes from the labels, which fails when the last ones are absent. Which
    arguments always have K entries?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, labels.max() + 1)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("predicted-class")
def softmax_gradient(X, labels, W, b):
    """Your errors compare the true class with the predicted one. The gradient needs the
    probabilities.
    """
    P = softmax(X @ W + b)
    error = np.eye(len(b))[P.argmax(axis=1)] - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("wrong-axis")
def softmax_gradient(X, labels, W, b):
    """Your probabilities are normalised down the columns. Along which axis do one sample's classes
    lie?
    """
    P = softmax((X @ W + b).T).T
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@fragile("no-shift")
def softmax_gradient(X, labels, W, b):
    """Extreme logits give you NaN: the exponentials overflow, or all round to 0. Does this function
    use a softmax that is safe there?
    """
    e = np.exp(X @ W + b)
    P = e / e.sum(axis=1, keepdims=True)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@fragile("integer-arrays")
def softmax_gradient(X, labels, W, b):
    """Integer input gives you a dW without fractions. An array made in the image of an integer one
    cannot hold them.
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    dW = np.zeros_like(W)
    dW[:] = X.T @ error / len(X)
    return dW, error.mean(axis=0)
