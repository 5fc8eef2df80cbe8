"""Model-written mistakes in `predict_proba`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("bias-forgotten")
def predict_proba(X, w, b):
    """Your probabilities are those of a model with no bias. Where does b enter?"""
    return sigmoid(X @ w)


@wrong("bias-subtracted")
def predict_proba(X, w, b):
    """Your probabilities fit the bias with the opposite sign. Compare your logit with the
    docstring's.
    """
    return sigmoid(X @ w - b)


@wrong("bias-outside")
def predict_proba(X, w, b):
    """The bias is added after the sigmoid, so your results can leave 0..1. It belongs to the
    logit.
    """
    return sigmoid(X @ w) + b


@wrong("bias-per-feature")
def predict_proba(X, w, b):
    """Your logit holds the bias once for each feature. Is it added before the sum over the
    features, or after?
    """
    return sigmoid(np.sum(X * w + b, axis=1))


@wrong("bias-on-weights")
def predict_proba(X, w, b):
    """The bias is added to every weight before the product. Check your brackets."""
    return sigmoid(X @ (w + b))


@wrong("bias-on-features")
def predict_proba(X, w, b):
    """The bias is added to every feature before the product. Check your brackets."""
    return sigmoid((X + b) @ w)


@wrong("logits-returned")
def predict_proba(X, w, b):
    """You return the logits, which can be any number. What turns them into probabilities?"""
    return X @ w + b


@wrong("sigmoid-twice")
def predict_proba(X, w, b):
    """Your results all lie between 0.5 and 0.73: the sigmoid is applied twice."""
    return sigmoid(sigmoid(X @ w + b))


@wrong("entrywise-product")
def predict_proba(X, w, b):
    """You return one number for each entry of X. Each row needs a single logit: what happens to its
    products with the weights?
    """
    return sigmoid(X * w + b)


@wrong("features-averaged")
def predict_proba(X, w, b):
    """Your logit averages the weighted features. Does a dot product divide by anything?"""
    return sigmoid(np.mean(X * w, axis=1) + b)


@wrong("summed-over-samples")
def predict_proba(X, w, b):
    """Your sum runs down the samples, so you get one number a feature. Which axis holds one
    sample's features?
    """
    return sigmoid(np.sum(X * w, axis=0) + b)


@wrong("all-rows-summed")
def predict_proba(X, w, b):
    """All rows are added into one logit. Each sample needs its own sum."""
    return sigmoid(np.sum(X * w) + b)


@wrong("samples-as-columns")
def predict_proba(X, w, b):
    """Your product treats the columns of X as the samples. Here each row is one."""
    return sigmoid(w @ X + b)


@wrong("column-returned")
def predict_proba(X, w, b):
    """Your values are right, but they form an (n, 1) column. The result must be (n,)."""
    return sigmoid(X @ w.reshape(-1, 1) + b)


@wrong("labels-returned")
def predict_proba(X, w, b):
    """You return labels, 0 or 1. The probabilities themselves are asked for."""
    return np.round(sigmoid(X @ w + b))


@wrong("both-classes")
def predict_proba(X, w, b):
    """You return a column for each class. Only the probability of label 1 is asked for."""
    p = sigmoid(X @ w + b)
    return np.column_stack([1 - p, p])


@wrong("last-feature-skipped")
def predict_proba(X, w, b):
    """The last feature has no effect on your result. Where does your range or slice end?"""
    return sigmoid(X[:, :-1] @ w[:-1] + b)


@wrong("first-row-only")
def predict_proba(X, w, b):
    """You return the first sample's probability alone. Is the `return` inside a loop?"""
    for row in X:
        return sigmoid(row @ w + b)
    return None


@fragile("integer-arrays")
def predict_proba(X, w, b):
    """It fails on integer input, since a fraction cannot be added in place to an array of
    integers.
    """
    z = X @ w
    z += b
    return sigmoid(z)


@wrong("bias-column-misplaced")
def predict_proba(X, w, b):
    """Your weights are shifted against the columns by one. If you add a column of ones, is the
    bias on the same side as that column?
    """
    return sigmoid(np.column_stack([np.ones(len(X)), X]) @ np.append(w, b))
