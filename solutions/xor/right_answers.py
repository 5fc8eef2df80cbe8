"""Other right answers, all model-written. Each must score full marks."""

import math

import numpy as np

from autograder.kit import right


@right("hypot")
def distance_features(X):
    x1, x2 = X.T
    return np.stack([np.hypot(x1, x2), np.hypot(x1 - 1, x2 - 1)], axis=1)


@right("lists")
def distance_features(X):
    return [[math.dist(point, (0, 0)), math.dist(point, (1, 1))] for point in X]


@right("broadcast")
def distance_features(X):
    corners = np.array([[0, 0], [1, 1]])
    return np.sqrt(((X[:, None] - corners) ** 2).sum(axis=2))


@right("float32")
def distance_features(X):
    X = X.astype(np.float32)
    return np.column_stack([np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)])


@right("complex-numbers")
def distance_features(X):
    return np.abs((X @ [1, 1j])[:, None] - [0, 1 + 1j])


@right("integers")
def separate_xor():
    return [2, 2], -3


@right("lopsided")
def separate_xor():
    return np.array([1.0, 1.2]), np.float32(-1.9)


@right("tiny")
def separate_xor():
    return [np.array([1e-3, 1e-3]), np.array([-1.5e-3])]


@right("least-squares")
def separate_xor():
    features = distance_features(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))
    solution = np.linalg.lstsq(np.column_stack([features, np.ones(4)]), [-1, 1, 1, -1])[0]
    return solution[:2], solution[2]


@right("perceptron")
def separate_xor():
    features = distance_features(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))
    w, b = np.zeros(2), 0.0
    for _ in range(100):
        for x, side in zip(features, [-1, 1, 1, -1], strict=True):
            if side * (x @ w + b) <= 0.1:
                w, b = w + side * np.array(x), b + side
    return w, b


@right("textbook")
def cascade(X, W1, b1, w2, b2):
    def sigmoid(z):
        return 1 / (1 + np.exp(-z))

    return sigmoid(np.dot(sigmoid(np.dot(X, W1) + b1), w2) + b2)


@right("loops")
def cascade(X, W1, b1, w2, b2):
    out = []
    for row in X:
        z = b2
        for j in range(len(b1)):
            z += w2[j] / (1 + math.exp(-b1[j] - sum(row * W1[:, j])))
        out.append(1 / (1 + math.exp(-z)))
    return out


@right("float32")
def cascade(X, W1, b1, w2, b2):
    X, W1, b1, w2 = (each.astype(np.float32) for each in (X, W1, b1, w2))
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@right("layers")
def cascade(X, W1, b1, w2, b2):
    values = X
    for weights, bias in [(W1, b1), (w2, b2)]:
        values = np.clip(np.exp(-np.logaddexp(0, -(values @ weights + bias))), 1e-6, 1 - 1e-6)
    return values


@right("einsum")
def cascade(X, W1, b1, w2, b2):
    hidden = 1 / (1 + np.exp(-(np.einsum("nd,dh->nh", X, W1) + b1)))
    return 1 / (1 + np.exp(-(np.einsum("nh,h->n", hidden, w2) + b2)))


@right("reuses-cascade")
def cascade_gradient(X, y, W1, b1, w2, b2):
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    error = cascade(X, W1, b1, w2, b2) - y
    back = error[:, None] * w2 * (hidden - hidden**2)
    return X.T @ back / len(y), back.mean(axis=0), error @ hidden / len(y), error.mean()


@right("loop")
def cascade_gradient(X, y, W1, b1, w2, b2):
    dW1, db1, dw2, db2 = np.zeros(W1.shape), np.zeros(len(b1)), np.zeros(len(w2)), 0.0
    for x, label in zip(X, y, strict=True):
        hidden = 1 / (1 + np.exp(-(x @ W1 + b1)))
        error = 1 / (1 + math.exp(-(hidden @ w2 + b2))) - label
        back = error * w2 * hidden * (1 - hidden)
        dW1, db1, dw2, db2 = dW1 + np.outer(x, back), db1 + back, dw2 + error * hidden, db2 + error
    return [part / len(y) for part in (dW1, db1, dw2, db2)]


@right("float32")
def cascade_gradient(X, y, W1, b1, w2, b2):
    X, y, W1, b1, w2 = (each.astype(np.float32) for each in (X, y, W1, b1, w2))
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@right("einsum-and-tanh")
def cascade_gradient(X, y, W1, b1, w2, b2):
    t = np.tanh((X @ W1 + b1) / 2)
    hidden = (1 + t) / 2
    error = ((1 + np.tanh((hidden @ w2 + b2) / 2)) / 2 - y) / len(y)
    back = np.einsum("n,h,nh->nh", error, w2, (1 - t**2) / 4)
    return np.einsum("nd,nh->dh", X, back), back.sum(0), error @ hidden, error.sum(keepdims=True)


@right("clipped")
def cascade_gradient(X, y, W1, b1, w2, b2):
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (np.clip(f, 1e-6, 1 - 1e-6) - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@right("lecture-weights")
def xor_network():
    return np.array([[-2.0, 2.0], [2.0, -2.0]]), np.array([-1.0, -1.0]), np.full(2, 10.0), -6.5


@right("or-and-nand")
def xor_network():
    return [[[20, -20], [20, -20]], [-10, 30], [20, 20], -30]


@right("one-unit-a-point")
def xor_network():
    corners = np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])
    return 10 * corners, np.array([5, -5, -5, -15]), np.array([-5, 5, 5, -5]), np.zeros(1)


@right("huge-weights")
def xor_network():
    return np.full((2, 2), 2000.0), np.array([-1000.0, -3000.0]), np.array([2e3, -2e3]), -1000.0


@right("trained")
def xor_network():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    rng = np.random.default_rng(0)
    net = [rng.normal(0, 2, (2, 6)), rng.normal(size=6), rng.normal(size=6), 0.0]
    for _ in range(120):
        slopes = cascade_gradient(X, y, *net)
        net = [part - 2 * slope for part, slope in zip(net, slopes, strict=True)]
    return tuple(net)


@right("random-features")
def xor_network():
    X, rng = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.random.default_rng(1)
    W1, b1 = rng.normal(0, 3, (2, 10)), rng.normal(size=10)
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return W1, b1, np.linalg.pinv(hidden) @ [-4, 4, 4, -4], 0
