"""XOR: what one straight line cannot do, and two remedies.

The points (0, 0), (0, 1), (1, 0), (1, 1) have the labels 0, 1, 1, 0.
X is (n, d), one row a sample, and y is (n,) of 0 and 1. Gradients are means over the samples.
Use NumPy and the standard library, without files or threads.
"""

import numpy as np


def distance_features(X: np.ndarray) -> np.ndarray:
    """Return (n, 2): each point's Euclidean distance to (0, 0), then to (1, 1).

    X is (n, 2), and may hold any points.

    Robust: takes integer arrays; leaves X unchanged.

    >>> distance_features(np.array([[0.0, 0.0], [3.0, 4.0]])).round(3).tolist()
    [[0.0, 1.414], [5.0, 3.606]]
    """
    raise NotImplementedError


def separate_xor() -> tuple[np.ndarray, float]:
    """Return any (w, b) that separates the four points after `distance_features`.

    w is (2,) and b is one number. features . w + b must be above 0 for label 1 and below 0
    for label 0; exactly 0 is neither.

    >>> w, b = separate_xor()
    >>> distance_features(np.array([[0, 0], [0, 1], [1, 0], [1, 1]])) @ w + b > 0
    array([False,  True,  True, False])
    """
    raise NotImplementedError


def cascade(X: np.ndarray, W1: np.ndarray, b1: np.ndarray, w2: np.ndarray, b2: float) -> np.ndarray:
    """Return the (n,) probabilities sigmoid(sigmoid(X W1 + b1) w2 + b2).

    For h hidden units, W1 is (d, h), b1 and w2 are (h,), and b2 is one number.
    This file has no sigmoid yet: write one, or import the one from your logistic.py.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> W1, b1 = np.array([[-2.0, 2.0], [2.0, -2.0]]), np.array([-1.0, -1.0])
    >>> cascade(np.array([[0.0, 1.0]]), W1, b1, np.array([1.0, -1.0]), 0.0).round(3)
    array([0.665])
    """
    raise NotImplementedError


def cascade_gradient(
    X: np.ndarray, y: np.ndarray, W1: np.ndarray, b1: np.ndarray, w2: np.ndarray, b2: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Return (dW1, db1, dw2, db2), the gradient of the cascade's mean cross-entropy.

    Each part has the shape of its parameter: (d, h), (h,), (h,) and one number.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> X, y = np.array([[2.0]]), np.array([1])
    >>> cascade_gradient(X, y, np.zeros((1, 1)), np.zeros(1), np.array([4.0]), -2.0)
    (array([[-1.]]), array([-0.5]), array([-0.25]), -0.5)
    """
    raise NotImplementedError


def xor_network() -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Return any (W1, b1, w2, b2) with which `cascade` classifies the four points.

    The output must be above 0.5 for label 1 and below 0.5 for label 0. Use as many hidden
    units h as you like: the shapes are (2, h), (h,), (h,) and one number. Choose the weights
    by hand, or train them within a few seconds.

    >>> cascade(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), *xor_network()) > 0.5
    array([False,  True,  True, False])
    """
    raise NotImplementedError
