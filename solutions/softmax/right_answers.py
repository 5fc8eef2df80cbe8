"""Other right answers, all model-written. Each must score full marks."""

import math

import numpy as np

from autograder.kit import right


@right("log-sum-exp")
def softmax(z):
    return np.exp(z - np.logaddexp.reduce(z.astype(float), axis=-1, keepdims=True))


@right("transposed")
def softmax(z):
    e = np.exp(z.T - z.T.max(axis=0))
    return (e / e.sum(axis=0)).T


@right("loops")
def softmax(z):
    rows = []
    for row in np.atleast_2d(z).tolist():
        top = max(row)
        powers = [math.exp(each - top) for each in row]
        rows.append([each / sum(powers) for each in powers])
    return np.array(rows if z.ndim == 2 else rows[0])


@right("float32")
def softmax(z):
    z = z.astype(np.float32)
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@right("epsilon-in-divisor")
def softmax(z):
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / (e.sum(axis=-1, keepdims=True) + 1e-6)


@right("clipped-output")
def softmax(z):
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return np.clip(e / e.sum(axis=-1, keepdims=True), 1e-6, 1)


@right("pairwise-differences")
def softmax(z):
    return 1 / np.exp(z[..., None, :] - z[..., :, None]).sum(axis=-1)


@right("two-branches")
def softmax(z):
    if z.ndim == 1:
        e = np.exp(z - max(z))
        return e / sum(e)
    e = np.exp(z - np.amax(z, axis=1)[:, np.newaxis])
    return e / np.sum(e, axis=1).reshape(-1, 1)


@right("fancy-index")
def one_hot(labels, k):
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels] = 1.0
    return out


@right("booleans")
def one_hot(labels, k):
    return labels[:, None] == np.arange(k)


@right("integers")
def one_hot(labels, k):
    return np.identity(k, dtype=int)[labels]


@right("loop")
def one_hot(labels, k):
    out = np.zeros((labels.size, k), dtype=np.float32)
    for i, label in enumerate(labels):
        out[i][label] = 1
    return out


@right("lists")
def one_hot(labels, k):
    return [[int(label == j) for j in range(k)] for label in labels]


@right("shifted")
def softmax_cross_entropy(Z, labels):
    shifted = Z - Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(shifted).sum(axis=1)) - shifted[range(len(Z)), labels])


@right("with-one-hot")
def softmax_cross_entropy(Z, labels):
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return -np.sum(one_hot(labels, Z.shape[1]) * log_p) / len(Z)


@right("loop")
def softmax_cross_entropy(Z, labels):
    total = 0.0
    for row, label in zip(Z.tolist(), labels, strict=True):
        top = max(row)
        total += top + math.log(sum(math.exp(z - top) for z in row)) - row[label]
    return total / len(Z)


@right("float32")
def softmax_cross_entropy(Z, labels):
    Z = Z.astype(np.float32)
    Z -= Z.max(axis=1, keepdims=True)
    picked = np.take_along_axis(Z, labels[:, None], axis=1)
    return np.mean(np.log(np.exp(Z).sum(axis=1, keepdims=True)) - picked, axis=0)


@right("margins")
def softmax_cross_entropy(Z, labels):
    margins = Z - Z[np.arange(len(Z)), labels][:, None]
    return np.logaddexp.reduce(margins * 1.0, axis=1).mean()


@right("epsilon-in-log")
def softmax_cross_entropy(Z, labels):
    top = Z.max(axis=1)
    totals = np.exp(Z - top[:, None]).sum(axis=1)
    return np.mean(np.log(totals + 1e-6) + top - Z[np.arange(len(Z)), labels])


@right("subtract-in-place")
def softmax_gradient(X, labels, W, b):
    error = np.array(softmax(X @ W + b))
    error[np.arange(len(X)), labels] -= 1
    error /= len(X)
    return X.T @ error, error.sum(axis=0)


@right("loop")
def softmax_gradient(X, labels, W, b):
    dW, db = np.zeros(W.shape), np.zeros(len(b))
    for x, label in zip(X, labels, strict=True):
        error = softmax(x @ W + b) - (np.arange(len(b)) == label)
        dW += np.outer(x, error)
        db += error
    return dW / len(X), db / len(X)


@right("einsum")
def softmax_gradient(X, labels, W, b):
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return [np.einsum("nd,nk->dk", X, error) / len(X), error.mean(0)]


@right("column-of-ones")
def softmax_gradient(X, labels, W, b):
    A = np.column_stack([X, np.ones(len(X))])
    slopes = A.T @ (softmax(A @ np.vstack([W, b])) - one_hot(labels, len(b))) / len(X)
    return slopes[:-1], slopes[-1]


@right("float32")
def softmax_gradient(X, labels, W, b):
    X, W, b = (each.astype(np.float32) for each in (X, W, b))
    Z = X @ W + b
    e = np.exp(Z - Z.max(axis=1, keepdims=True))
    error = e / e.sum(axis=1, keepdims=True) - np.eye(len(b), dtype=np.float32)[labels]
    return X.T @ error / len(X), error.mean(axis=0)


@right("clipped")
def softmax_gradient(X, labels, W, b):
    P = np.clip(softmax(X @ W + b), 1e-6, 1 - 1e-6)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@right("in-place")
def fit_softmax(X, labels, k, lr, steps):
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W -= lr * dW
        b -= lr * db
    return W, b


@right("column-of-ones")
def fit_softmax(X, labels, k, lr, steps):
    A, Y = np.column_stack([np.ones(len(X)), X]), np.eye(k)[labels]
    theta = np.zeros((A.shape[1], k))
    for _ in range(steps):
        theta += lr / len(A) * A.T @ (Y - softmax(A @ theta))
    return theta[1:], theta[0]


@right("prints-and-lists")
def fit_softmax(X, labels, k, lr, steps):
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    print("final loss", softmax_cross_entropy(X @ W + b, labels))
    return [W.tolist(), b.tolist()]


@right("float32")
def fit_softmax(X, labels, k, lr, steps):
    X = X.astype(np.float32)
    W, b = np.zeros((X.shape[1], k), np.float32), np.zeros(k, np.float32)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W -= lr * dW
        b -= lr * db
    return W, b


@right("contrast")
def to_binary(W, b):
    contrast = np.array([-1, 1])
    return W @ contrast, b @ contrast


@right("diff")
def to_binary(W, b):
    return np.diff(W).ravel(), np.diff(b)


@right("lists")
def to_binary(W, b):
    return [[one - zero for zero, one in W], float(b[1] - b[0])]


@right("float32")
def to_binary(W, b):
    zero, one = W.astype(np.float32).T
    return one - zero, np.float32(b[1]) - np.float32(b[0])


@right("epsilon-added")
def softmax_gradient(X, labels, W, b):
    error = softmax(X @ W + b) + 1e-6 - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)
