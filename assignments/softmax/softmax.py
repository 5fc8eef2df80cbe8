"""Softmax regression: logistic regression for K classes.

X is (n, d), one row a sample. labels is (n,) of integers 0..K-1. W is (d, K) and b is (K,).
Losses and gradients are means over the samples, and logarithms are natural.
Use NumPy and the standard library, without files or threads.
"""

import numpy as np


def softmax(z: np.ndarray) -> np.ndarray:
    """Return e^z / sum(e^z) along the last axis, in the shape of z: (K,) or (n, K).

    Robust: right at logits of -1000 and 1000, also when the rows of one batch lie 2000
    apart; takes integer arrays; leaves z unchanged.

    >>> softmax(np.array([3.0, 1.0, -3.0])).round(3)
    array([0.879, 0.119, 0.002])
    """
    raise NotImplementedError


def one_hot(labels: np.ndarray, k: int) -> np.ndarray:
    """Return an (n, k) array with a 1 in column labels[i] of row i, and 0 elsewhere.

    Some of the k classes may be absent from `labels`.

    Robust: leaves `labels` unchanged.

    >>> one_hot(np.array([1, 0]), 3)
    array([[0., 1., 0.],
           [1., 0., 0.]])
    """
    raise NotImplementedError


def softmax_cross_entropy(Z: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean over i of -ln softmax(Z)[i, labels[i]], one number. Z is (n, K).

    Robust: exact when the true class's logit is up to 1000 below the best, where that sample
    costs 1000, so clipping or an epsilon will not do. Takes integer arrays; leaves its
    arguments unchanged.

    >>> round(softmax_cross_entropy(np.array([[3.0, 1.0, -3.0]]), np.array([1])), 3)
    2.129
    """
    raise NotImplementedError


def softmax_gradient(
    X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return (dW, db), the gradient of the mean cross-entropy of softmax(X W + b).

    dW is (d, K) and db is (K,). A class may be absent from `labels`.

    Robust: right at logits of -1000 and 1000; takes integer arrays; leaves its arguments
    unchanged.

    >>> softmax_gradient(np.array([[2.0]]), np.array([0]), np.zeros((1, 2)), np.zeros(2))
    (array([[-1.,  1.]]), array([-0.5,  0.5]))
    """
    raise NotImplementedError


def fit_softmax(
    X: np.ndarray, labels: np.ndarray, k: int, lr: float, steps: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return (W, b) after exactly `steps` (1 or more) steps of gradient descent from zeros.

    Each step takes one gradient, on all of X, and moves both W and b against it by the
    learning rate `lr`. W is (d, k) and b is (k,). A class may be absent from `labels`.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> fit_softmax(np.array([[2.0]]), np.array([0]), k=2, lr=0.5, steps=1)
    (array([[ 0.5, -0.5]]), array([ 0.25, -0.25]))
    """
    raise NotImplementedError


def to_binary(W: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the (w, b) for which sigmoid(X w + b) is a two-class softmax's P(class 1).

    The arguments are (d, 2) and (2,). The results are (d,) and one number.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> to_binary(np.array([[1.0, 4.0]]), np.array([0.5, -1.0]))
    (array([3.]), -1.5)
    """
    raise NotImplementedError
