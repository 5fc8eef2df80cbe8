"""Logistic regression in practice: scaling, penalties and text.

X is (n, d), one row a sample. y is (n,) of 0 and 1. w is (d,) and b is a float.
Losses and gradients are means over the samples, and logarithms are natural.
Use NumPy and the standard library, without files or threads. This file has no sigmoid
yet: write one, or import the one from your logistic.py.
"""

import numpy as np

# BEGIN SOLUTION


def chance_of_one(z: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(z / 2)) / 2


# END SOLUTION


def standardize(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (train, test), both as (x - mean) / std with the training columns' statistics.

    train is (n, d) and test is (m, d). The standard deviation divides by n, not n - 1.

    Robust: a constant training column gives zeros in train and finite values in test;
    takes integer arrays; leaves its arguments unchanged.

    >>> train, test = standardize(np.array([[1.0], [5.0]]), np.array([[9.0]]))
    >>> train.tolist(), test.tolist()
    ([[-1.0], [1.0]], [[3.0]])
    """
    # BEGIN SOLUTION
    mean, spread = train.mean(axis=0), train.std(axis=0)
    spread = np.where(spread == 0, 1, spread)
    return (train - mean) / spread, (test - mean) / spread
    # END SOLUTION


def l2_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> float:
    """Return the mean cross-entropy of sigmoid(X w + b), plus (lam / 2) sum(w^2).

    The result is one number. The penalty leaves b out, and is not divided by n.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> round(l2_loss(np.array([[1.0]]), np.array([1]), np.array([2.0]), -2.0, lam=0.5), 3)
    1.693
    """
    # BEGIN SOLUTION
    z = X @ w + b
    return float(np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * (w @ w))
    # END SOLUTION


def l2_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of `l2_loss`. dw is (d,) and db is one number.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> l2_gradient(np.array([[1.0]]), np.array([1]), np.array([2.0]), -2.0, lam=0.5)
    (array([0.5]), -0.5)
    """
    # BEGIN SOLUTION
    slopes = chance_of_one(X @ w + b) - y
    return X.T @ slopes / len(y) + lam * w, float(slopes.mean())
    # END SOLUTION


def soft_threshold(w: np.ndarray, t: float) -> np.ndarray:
    """Return the (d,) array sign(w) max(|w| - t, 0), for t >= 0.

    Robust: takes integer arrays; leaves w unchanged.

    >>> soft_threshold(np.array([2.0, 0.25, -1.0]), 0.5)
    array([ 1.5,  0. , -0.5])
    """
    # BEGIN SOLUTION
    # Take away the part of each weight that lies within t of 0.
    return w - np.clip(w, -t, t)
    # END SOLUTION


def fit_l1(
    X: np.ndarray, y: np.ndarray, lam: float, lr: float, steps: int
) -> tuple[np.ndarray, float]:
    """Return (w, b) after exactly `steps` (1 or more) steps from zeros, with an L1 penalty.

    Each step moves w and b together by `lr` against the gradient of the mean cross-entropy,
    and then soft-thresholds w, but not b, by lr * lam. w is (d,) and b is one number.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> fit_l1(np.array([[4.0, 0.5]]), np.array([1]), lam=0.5, lr=0.5, steps=1)
    (array([0.75, 0.  ]), 0.25)
    """
    # BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, lam=0)
        w, b = soft_threshold(w - lr * dw, lr * lam), b - lr * db
    return w, b
    # END SOLUTION


def bag_of_words(messages: list[str], vocabulary: list[str]) -> np.ndarray:
    """Return (n, len(vocabulary)) counts of how often each word stands in each message.

    Lower-case each message and split it on white space of any kind; punctuation stays part
    of its word. The vocabulary is in lower case and fixes the order of the columns. Other
    words are ignored, and a message may be empty.

    Robust: leaves both lists unchanged.

    >>> bag_of_words(["Win win now", "see you"], ["win", "you"]).tolist()
    [[2, 0], [0, 1]]
    """
    # BEGIN SOLUTION
    split = [message.lower().split() for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])
    # END SOLUTION


def top_features(w: np.ndarray, names: list[str], k: int) -> list[str]:
    """Return a list of the k names with the largest |w|, largest first.

    names[j] belongs to w[j], 1 <= k <= d, and no two weights have the same size.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> top_features(np.array([0.5, -3.0, 2.0]), ["age", "savings", "amount"], 2)
    ['savings', 'amount']
    """
    # BEGIN SOLUTION
    largest_first = np.argsort(-np.abs(w))
    return [names[j] for j in largest_first[:k]]
    # END SOLUTION
