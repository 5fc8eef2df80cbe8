"""Logistic regression: the model, its loss and gradient descent.

X is (n, d), one row a sample. y is (n,) of 0 and 1. w is (d,) and b is a float.
Losses and gradients are means over the samples, and logarithms are natural.
Use NumPy and the standard library, without files or threads.
"""

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    """Return 1 / (1 + e^-z) for each entry, in the shape of z.

    z is a single number, a vector or a matrix.

    Robust: right at z = -1000 and z = 1000; takes integer arrays; leaves z unchanged.

    >>> sigmoid(np.array([0.0, 2.0])).round(3)
    array([0.5  , 0.881])
    """
    raise NotImplementedError


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return the (n,) probabilities of label 1: sigmoid(X w + b).

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> predict_proba(np.array([[1.0, 2.0], [0.0, 1.0]]), np.array([2.0, -1.0]), 1.0).round(3)
    array([0.731, 0.5  ])
    """
    raise NotImplementedError


def predict(X: np.ndarray, w: np.ndarray, b: float, threshold: float = 0.5) -> np.ndarray:
    """Return (n,) labels: 1 where the probability is at least `threshold`, else 0.

    Robust: a probability equal to the threshold gives 1; takes integer arrays; leaves
    its arguments unchanged.

    >>> predict(np.array([[-1.0], [1.0], [3.0]]), np.array([1.0]), 0.0, threshold=0.9)
    array([0, 0, 1])
    """
    raise NotImplementedError


def cross_entropy(p: np.ndarray, y: np.ndarray) -> float:
    """Return the mean of -[y ln p + (1 - y) ln(1 - p)], one number.

    p is (n,), the predicted probabilities of label 1.

    Robust: p may be exactly 0 or 1. Such a sample then costs about 0 if it is right and
    more than 10 (infinity is fine) if it is wrong; the result is never NaN. Takes integer
    arrays; leaves its arguments unchanged.

    >>> round(cross_entropy(np.array([0.9, 0.2]), np.array([1, 0])), 3)
    0.164
    """
    raise NotImplementedError


def cross_entropy_from_logits(z: np.ndarray, y: np.ndarray) -> float:
    """Return the mean cross-entropy of p = sigmoid(z), one number, for (n,) logits z.

    Robust: exact for z from -1000 to 1000, where a wrong sample costs 1000, so clipping
    or an epsilon will not do. Takes integer arrays; leaves its arguments unchanged.

    >>> round(cross_entropy_from_logits(np.array([0.0, 2.0]), np.array([1, 0])), 3)
    1.41
    """
    raise NotImplementedError


def cross_entropy_dz(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return each sample's slope of the cross-entropy in its logit: (n,) sigmoid(z) - y.

    Take no mean here. At y = 1 and sigmoid(z) = 0.02 the slope is -0.98.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> cross_entropy_dz(np.array([0.0, 2.0]), np.array([1, 0])).round(3)
    array([-0.5  ,  0.881])
    """
    raise NotImplementedError


def squared_error_dz(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return each sample's d/dz of (sigmoid(z) - y)^2, as (n,).

    The loss has no factor 1/2, and you take no mean. At y = 1 and sigmoid(z) = 0.02 the
    slope is only -0.038416.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> squared_error_dz(np.array([0.0, 2.0]), np.array([1, 0])).round(3)
    array([-0.25 ,  0.185])
    """
    raise NotImplementedError


def gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of the mean cross-entropy of sigmoid(X w + b).

    dw is (d,) and db is one number. Any n and d must work, 1 included.

    Robust: right at logits of -1000 and 1000; takes integer arrays; leaves its arguments
    unchanged.

    >>> gradient(np.array([[1.0, 2.0], [3.0, 0.0]]), np.array([1, 1]), np.zeros(2), 0.0)
    (array([-1. , -0.5]), -0.5)
    """
    raise NotImplementedError


def fit(X: np.ndarray, y: np.ndarray, lr: float, steps: int) -> tuple[np.ndarray, float]:
    """Return (w, b) after exactly `steps` (1 or more) steps of gradient descent from zeros.

    Each step takes one gradient, on all of X, and moves both w and b against it by the
    learning rate `lr`. w is (d,) and b is one number.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> fit(np.array([[1.0, 2.0], [3.0, 0.0]]), np.array([1, 1]), lr=0.5, steps=1)
    (array([0.5 , 0.25]), 0.25)
    """
    raise NotImplementedError


def decision_boundary(w: np.ndarray, b: float, x1: np.ndarray) -> np.ndarray:
    """Return, for each entry of the (m,) array x1, the x2 at which the probability is 0.5.

    There are two features, so w is (2,), and its second entry is not 0.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> decision_boundary(np.array([1.0, 2.0]), -4.0, np.array([0.0, 2.0]))
    array([2., 1.])
    """
    raise NotImplementedError
