"""Other right answers, all model-written. Each must score full marks."""

import math

import numpy as np

from autograder.kit import right


@right("indicator-matrix")
def fit_naive_bayes(X, y, alpha=0.0):
    Y = np.eye(y.max() + 1)[y]
    return Y.mean(axis=0), (Y.T @ X + alpha) / (Y.sum(axis=0)[:, None] + 2 * alpha)


@right("lists")
def fit_naive_bayes(X, y, alpha=0.0):
    priors, theta = [], []
    for k in sorted(set(y.tolist())):
        rows = [row for row, label in zip(X.tolist(), y, strict=True) if label == k]
        priors.append(len(rows) / len(y))
        columns = zip(*rows, strict=True)
        theta.append([(sum(column) + alpha) / (len(rows) + 2 * alpha) for column in columns])
    return [priors, theta]


@right("add-at")
def fit_naive_bayes(X, y, alpha=0.0):
    _, sizes = np.unique(y, return_counts=True)
    counts = np.full((len(sizes), X.shape[1]), alpha, dtype=np.float32)
    np.add.at(counts, y, X)
    return sizes / sizes.sum(), counts / (sizes + 2 * alpha).astype(np.float32)[:, None]


@right("clipped")
def fit_naive_bayes(X, y, alpha=0.0):
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    theta = (counts + alpha) / (sizes[:, None] + 2 * alpha)
    return sizes / len(y), np.clip(theta, 1e-6, 1 - 1e-6)


@right("epsilon-in-divisor")
def fit_naive_bayes(X, y, alpha=0.0):
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha + 1e-6)


@right("clipped")
def naive_bayes_posterior(X, priors, theta):
    theta = np.clip(theta, 1e-12, 1 - 1e-12)
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@right("clipped-widely")
def naive_bayes_posterior(X, priors, theta):
    theta = np.clip(theta, 1e-6, 1 - 1e-6)
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@right("epsilon-in-log")
def naive_bayes_posterior(X, priors, theta):
    scores = np.log(priors) + X @ np.log(theta + 1e-6).T + (1 - X) @ np.log(1 - theta + 1e-6).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@right("float32")
def naive_bayes_posterior(X, priors, theta):
    X, theta = X.astype(np.float32), np.clip(theta.astype(np.float32), 1e-7, 1 - 1e-7)
    logs = X[:, None] * np.log(theta) + (1 - X[:, None]) * np.log(1 - theta)
    scores = np.log(priors.astype(np.float32)) + logs.sum(axis=2)
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@right("loops")
def naive_bayes_posterior(X, priors, theta):
    table = []
    for row in X.tolist():
        scores = []
        for prior, chances in zip(priors, theta.tolist(), strict=True):
            score = math.log(prior)
            for x, chance in zip(row, chances, strict=True):
                p = chance if x else 1 - chance
                score += math.log(p) if p > 0 else -math.inf
            scores.append(score)
        powers = [math.exp(score - max(scores)) for score in scores]
        table.append([each / sum(powers) for each in powers])
    return table


@right("masks")
def naive_bayes_posterior(X, priors, theta):
    scores = np.log(priors) + np.array(
        [np.log(theta[:, x == 1]).sum(1) + np.log1p(-theta[:, x == 0]).sum(1) for x in X]
    )
    e = np.exp(scores - scores.max(axis=1)[:, None])
    return e / e.sum(axis=1)[:, None]


@right("logits")
def naive_bayes_to_linear(priors, theta):
    odds = np.log(theta / (1 - theta))
    at_zero = np.log(priors) + np.log1p(-theta).sum(axis=1)
    return odds[1] - odds[0], np.diff(at_zero)


@right("loop")
def naive_bayes_to_linear(priors, theta):
    w, b = [], math.log(priors[1]) - math.log(priors[0])
    for zero, one in theta.T:
        w.append(math.log(one * (1 - zero) / (zero * (1 - one))))
        b += math.log((1 - one) / (1 - zero))
    return w, b


@right("float32")
def naive_bayes_to_linear(priors, theta):
    priors, theta = priors.astype(np.float32), theta.astype(np.float32)
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) + absent.sum()


@right("epsilon-in-log")
def naive_bayes_to_linear(priors, theta):
    on, off = np.log(theta + 1e-6), np.log(1 - theta + 1e-6)
    return on[1] - on[0] - off[1] + off[0], np.log(priors[1] / priors[0]) + sum(off[1] - off[0])


@right("weighted-covariances")
def fit_gaussian(X, y):
    priors = np.array([1 - y.mean(), y.mean()])
    cov = sum(priors[k] * np.cov(X[y == k], rowvar=False, bias=True) for k in (0, 1))
    return priors, np.stack([X[y == k].mean(axis=0) for k in (0, 1)]), np.atleast_2d(cov)


@right("outer-products")
def fit_gaussian(X, y):
    means = [X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)]
    cov = np.zeros((X.shape[1], X.shape[1]))
    for x, label in zip(X, y, strict=True):
        cov += np.outer(x - means[label], x - means[label])
    return [np.mean(y == 0), np.mean(y == 1)], means, cov / len(y)


@right("einsum")
def fit_gaussian(X, y):
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, np.einsum("ni,nj->ij", centred, centred) / len(y)


@right("float32")
def fit_gaussian(X, y):
    X = X.astype(np.float32)
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@right("second-moments")
def fit_gaussian(X, y):
    Y = np.eye(2)[y]
    priors, means = Y.mean(axis=0), Y.T @ X / Y.sum(axis=0)[:, None]
    return priors, means, X.T @ X / len(y) - (means.T * priors) @ means


@right("ridge-guard")
def fit_gaussian(X, y):
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y) + 1e-6 * np.eye(X.shape[1])


@right("inverse")
def gaussian_to_linear(priors, means, cov):
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 * 0.5 + m0 @ S @ m0 * 0.5 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@right("pseudo-inverse")
def gaussian_to_linear(priors, means, cov):
    S = np.linalg.pinv(cov)
    offsets = np.log(priors) - np.einsum("ki,ij,kj->k", means, S, means) / 2
    return (means[1] - means[0]) @ S, np.diff(offsets)


@right("per-class-scores")
def gaussian_to_linear(priors, means, cov):
    W = np.linalg.solve(cov, means.T)
    b = [math.log(priors[k]) - means[k] @ W[:, k] / 2 for k in (0, 1)]
    return [list(W[:, 1] - W[:, 0]), b[1] - b[0]]


@right("float32")
def gaussian_to_linear(priors, means, cov):
    priors, means, cov = (each.astype(np.float32) for each in (priors, means, cov))
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@right("ridge-guard")
def gaussian_to_linear(priors, means, cov):
    S, (m0, m1) = np.linalg.inv(cov + 1e-6 * np.eye(len(cov))), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@right("columns")
def gaussian_to_linear(priors, means, cov):
    S, m0, m1 = np.linalg.inv(cov), means[0].reshape(-1, 1), means[1].reshape(-1, 1)
    b = -0.5 * m1.T @ S @ m1 + 0.5 * m0.T @ S @ m0 + np.log(priors[1]) - np.log(priors[0])
    return (S @ (m1 - m0)).flatten(), b
