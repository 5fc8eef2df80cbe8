"""Generative classifiers: naive Bayes and Gaussians, and the straight lines they imply.

X is (n, d), one row a sample. y is (n,) of integer labels. Logarithms are natural.
Use NumPy and the standard library, without files or threads.
"""

import numpy as np


def fit_naive_bayes(
    X: np.ndarray, y: np.ndarray, alpha: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """Return (priors, theta) for 0/1 features X and labels y in 0..K-1, each of them present.

    priors is (K,): each class's share of the samples, never smoothed.
    theta is (K, d): (count + alpha) / (N_k + 2 alpha), where class k has N_k samples and
    `count` of those have feature j. K may be more than 2.

    Robust: takes an integer alpha; leaves its arguments unchanged.

    >>> priors, theta = fit_naive_bayes(np.array([[1], [0], [0], [1]]), np.array([0, 0, 0, 1]), 1.0)
    >>> priors, theta.round(3).tolist()
    (array([0.75, 0.25]), [[0.4], [0.667]])
    """
    raise NotImplementedError


def naive_bayes_posterior(X: np.ndarray, priors: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Return the (n, K) probabilities P(class k | row i), for 0/1 features X.

    priors is (K,) and theta is (K, d). P(class k | x) is proportional to priors[k] times,
    for every feature j, theta[k, j] if x[j] is 1 and 1 - theta[k, j] if it is 0.

    Robust: 5,000 features do not underflow (to 1e-3). On a few features, theta may be
    exactly 0 or 1 and gives no NaN, so long as some class is possible. Leaves its
    arguments unchanged.

    >>> naive_bayes_posterior(np.array([[0]]), np.array([0.5, 0.5]), np.array([[0.4], [0.8]]))
    array([[0.75, 0.25]])
    """
    raise NotImplementedError


def naive_bayes_to_linear(priors: np.ndarray, theta: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the (w, b) for which sigmoid(X w + b) is naive Bayes' P(class 1).

    priors is (2,) and theta is (2, d), with 0 < theta < 1. w is (d,) and b is one number.

    Robust: leaves its arguments unchanged.

    >>> w, b = naive_bayes_to_linear(np.array([0.5, 0.5]), np.array([[0.4], [0.8]]))
    >>> w.round(3), round(b, 3)
    (array([1.792]), -1.099)
    """
    raise NotImplementedError


def fit_gaussian(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (priors, means, cov) of two Gaussians that share a covariance; y is 0 and 1.

    priors is (2,): each class's share of the samples. means is (2, d).
    cov is (d, d), also for d = 1: the sum over all samples of (x - m)(x - m)^T, where m is
    the mean of that sample's own class, divided by n.

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> priors, means, cov = fit_gaussian(np.array([[0.0], [2], [5], [9]]), np.array([0, 0, 1, 1]))
    >>> priors, means.tolist(), cov
    (array([0.5, 0.5]), [[1.0], [7.0]], array([[2.5]]))
    """
    raise NotImplementedError


def gaussian_to_linear(
    priors: np.ndarray, means: np.ndarray, cov: np.ndarray
) -> tuple[np.ndarray, float]:
    """Return the (w, b) for which sigmoid(X w + b) is the two Gaussians' P(class 1).

    The arguments are (2,), (2, d) and (d, d). With S the inverse of cov, and m0 and m1
    the means:

        w = S (m1 - m0)                                               shape (d,)
        b = -m1^T S m1 / 2 + m0^T S m0 / 2 + ln(priors[1] / priors[0])    one number

    Robust: takes integer arrays; leaves its arguments unchanged.

    >>> gaussian_to_linear(np.array([0.5, 0.5]), np.array([[1.0], [7.0]]), np.array([[2.0]]))
    (array([3.]), -12.0)
    """
    raise NotImplementedError
