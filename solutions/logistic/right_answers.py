"""Other right answers, all model-written. Each must score full marks."""

import math

import numpy as np

from autograder.kit import right


@right("textbook")
def sigmoid(z):
    return 1.0 / (1 + np.exp(-z))


@right("tanh")
def sigmoid(z):
    return 0.5 * (1 + np.tanh(0.5 * z))


@right("clipped-input")
def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


@right("clipped-at-fifteen")
def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -15, 15)))


@right("clipped-output")
def sigmoid(z):
    return np.clip(1 / (1 + np.exp(-z)), 1e-6, 1 - 1e-6)


@right("through-logaddexp")
def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


@right("float32")
def sigmoid(z):
    z = np.asarray(z, dtype=np.float32)
    return 1 / (1 + np.exp(-z))


@right("masks")
def sigmoid(z):
    z = np.asarray(z, dtype=float)
    out = np.empty_like(z)
    up = z >= 0
    out[up] = 1 / (1 + np.exp(-z[up]))
    out[~up] = np.exp(z[~up]) / (1 + np.exp(z[~up]))
    return out


@right("one-at-a-time")
def sigmoid(z):
    def one(t):
        return 1 / (1 + math.exp(-t)) if t >= 0 else math.exp(t) / (1 + math.exp(t))

    return np.array([one(t) for t in np.ravel(z)]).reshape(np.shape(z))


@right("power-of-e")
def sigmoid(z):
    return 1 / (1 + np.power(np.e, -z))


@right("dot")
def predict_proba(X, w, b):
    return sigmoid(np.dot(X, w) + b)


@right("einsum")
def predict_proba(X, w, b):
    return sigmoid(np.einsum("nd,d->n", X, w) + b)


@right("column-of-ones")
def predict_proba(X, w, b):
    return sigmoid(np.column_stack([np.ones(len(X)), X]) @ np.append(b, w))


@right("loops")
def predict_proba(X, w, b):
    out = []
    for row in X:
        z = b
        for j in range(len(w)):
            z += row[j] * w[j]
        out.append(float(sigmoid(z)))
    return np.array(out)


@right("float32")
def predict_proba(X, w, b):
    return sigmoid(X.astype(np.float32) @ w.astype(np.float32) + np.float32(b))


@right("prints")
def predict_proba(X, w, b):
    z = (X * w).sum(axis=1) + b
    print("logits:", z.shape)
    return 1 / (1 + np.exp(-z))


@right("booleans")
def predict(X, w, b, threshold=0.5):
    return predict_proba(X, w, b) >= threshold


@right("floats")
def predict(X, w, b, threshold=0.5):
    return np.where(predict_proba(X, w, b) < threshold, 0.0, 1.0)


@right("list")
def predict(X, w, b, threshold=0.5):
    return [1 if p >= threshold else 0 for p in predict_proba(X, w, b)]


@right("on-the-logit")
def predict(X, w, b, threshold=0.5):
    return (X @ w + b >= math.log(threshold / (1 - threshold))) * 1


@right("mask")
def predict(X, w, b, threshold=0.5):
    labels = np.zeros(len(X), dtype=np.uint8)
    labels[sigmoid(X @ w + b) >= threshold] = 1
    return labels


@right("clipped")
def cross_entropy(p, y):
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@right("clipped-widely")
def cross_entropy(p, y):
    p = np.clip(p, 1e-6, 1 - 1e-6)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@right("epsilon")
def cross_entropy(p, y):
    return -np.mean(y * np.log(p + 1e-6) + (1 - y) * np.log(1 - p + 1e-6))


@right("loop")
def cross_entropy(p, y):
    total = 0.0
    for chance, label in zip(p, y, strict=True):
        total -= math.log(max(chance if label else 1 - chance, 1e-12))
    return total / len(y)


@right("by-class")
def cross_entropy(p, y):
    return -(np.log(p[y == 1]).sum() + np.log(1 - p[y == 0]).sum()) / len(y)


@right("float32")
def cross_entropy(p, y):
    p, y = np.clip(p.astype(np.float32), 1e-7, 1 - 1e-7), y.astype(np.float32)
    return -(y @ np.log(p) + (1 - y) @ np.log1p(-p)) / len(y)


@right("likelihood")
def cross_entropy(p, y):
    return np.array(-np.log(p**y * (1 - p) ** (1 - y)).mean())


@right("max-form")
def cross_entropy_from_logits(z, y):
    return np.mean(np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z))) - y * z)


@right("signed-labels")
def cross_entropy_from_logits(z, y):
    return np.logaddexp(0, (1 - 2 * y) * z).mean()


@right("two-terms")
def cross_entropy_from_logits(z, y):
    return np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z), keepdims=True)


@right("loop")
def cross_entropy_from_logits(z, y):
    total = 0.0
    for logit, label in zip(z, y, strict=True):
        margin = logit if label == 1 else -logit
        total += max(-margin, 0) + math.log(1 + math.exp(-abs(margin)))
    return total / len(z)


@right("float32")
def cross_entropy_from_logits(z, y):
    z, y = z.astype(np.float32), y.astype(np.float32)
    return np.mean(np.logaddexp(0, z) - y * z)


@right("inline")
def cross_entropy_dz(z, y):
    return 1 / (1 + np.exp(-z)) - y


@right("by-label")
def cross_entropy_dz(z, y):
    return np.where(y == 1, -sigmoid(-z), sigmoid(z))


@right("tanh")
def cross_entropy_dz(z, y):
    return (np.tanh(z / 2) + 1 - 2 * y) / 2


@right("not-simplified")
def cross_entropy_dz(z, y):
    f = sigmoid(z)
    return (1 - y) * f - y * (1 - f)


@right("reuses-the-other-slope")
def squared_error_dz(z, y):
    return 2 * cross_entropy_dz(z, y) * sigmoid(z) * sigmoid(-z)


@right("exponentials")
def squared_error_dz(z, y):
    e = np.exp(-z)
    return 2 * (1 / (1 + e) - y) * e / (1 + e) ** 2


@right("list")
def squared_error_dz(z, y):
    slopes = []
    for logit, label in zip(z, y, strict=True):
        f = 1 / (1 + math.exp(-logit))
        slopes.append(2 * (f - label) * (f - f * f))
    return slopes


@right("float32")
def squared_error_dz(z, y):
    f, y = 1 / (1 + np.exp(-z.astype(np.float32))), y.astype(np.float32)
    return 2 * (f - y) * f * (1 - f)


@right("epsilon-in-divisor")
def squared_error_dz(z, y):
    f = 1 / (1 + np.exp(-z) + 1e-6)
    return 2 * (f - y) * f * (1 - f)


@right("cosh")
def squared_error_dz(z, y):
    return (sigmoid(z) - y) / (1 + np.cosh(z))


@right("loops")
def gradient(X, y, w, b):
    n, d = X.shape
    dw, db = np.zeros(d), 0.0
    for i in range(n):
        z = b + sum(X[i, j] * w[j] for j in range(d))
        error = (1 + math.tanh(z / 2)) / 2 - y[i]
        for j in range(d):
            dw[j] += error * X[i, j] / n
        db += error / n
    return dw, db


@right("column-of-ones")
def gradient(X, y, w, b):
    A = np.hstack([X, np.ones((len(X), 1))])
    slopes = A.T @ (sigmoid(A @ np.append(w, b)) - y) / len(y)
    return slopes[:-1], slopes[-1]


@right("einsum")
def gradient(X, y, w, b):
    error = predict_proba(X, w, b) - y
    return [np.einsum("n,nd->d", error, X) / len(y), error.mean()]


@right("broadcast")
def gradient(X, y, w, b):
    error = predict_proba(X, w, b) - y
    return np.mean(error[:, None] * X, axis=0), np.array(error.mean())


@right("float32")
def gradient(X, y, w, b):
    X, y, w = X.astype(np.float32), y.astype(np.float32), w.astype(np.float32)
    error = 1 / (1 + np.exp(-(X @ w + np.float32(b)))) - y
    return error @ X / len(y), error.mean()


@right("clipped")
def gradient(X, y, w, b):
    p = np.clip(predict_proba(X, w, b), 1e-6, 1 - 1e-6)
    return -np.dot(y - p, X) / len(X), -np.sum(y - p) / len(X)


@right("chain-rule")
def gradient(X, y, w, b):
    f = np.clip(predict_proba(X, w, b), 1e-6, 1 - 1e-6)
    error = ((1 - y) / (1 - f) - y / f) * f * (1 - f)
    return X.T.dot(error) / y.size, np.average(error)


@right("in-place")
def fit(X, y, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= lr * dw
        b -= lr * db
    return w, b


@right("column-of-ones")
def fit(X, y, lr, steps):
    A = np.c_[np.ones(len(X)), X]
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta += lr * A.T @ (y - sigmoid(A @ theta)) / len(y)
    return theta[1:], theta[:1]


@right("prints-progress")
def fit(X, y, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for step in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
        if step % 10 == 0:
            print(step, cross_entropy_from_logits(X @ w + b, y))
    return w, b


@right("while-and-lists")
def fit(X, y, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    while steps > 0:
        steps -= 1
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return [w.tolist(), float(b)]


@right("float32")
def fit(X, y, lr, steps):
    X, y = X.astype(np.float32), y.astype(np.float32)
    w, b = np.zeros(X.shape[1], dtype=np.float32), np.float32(0)
    for _ in range(steps):
        error = 1 / (1 + np.exp(-(X @ w + b))) - y
        w, b = w - lr * (error @ X) / len(y), b - lr * error.mean()
    return w, b


@right("slope-and-intercept")
def decision_boundary(w, b, x1):
    slope, intercept = -w[0] / w[1], -b / w[1]
    return slope * x1 + intercept


@right("list")
def decision_boundary(w, b, x1):
    w1, w2 = w
    return [(-b - w1 * x) / w2 for x in x1]


@right("polyval")
def decision_boundary(w, b, x1):
    return np.polyval([w[0], b], x1) / -w[1]


@right("epsilon-in-divisor")
def decision_boundary(w, b, x1):
    return -(w[0] * x1 + b) / (w[1] + 1e-6)


@right("float32")
def decision_boundary(w, b, x1):
    w, x1 = w.astype(np.float32), x1.astype(np.float32)
    return -(w[0] * x1 + b) / w[1]


@right("epsilon-in-the-divisor")
def sigmoid(z):
    return 1 / (1 + np.exp(-z) + 1e-8)
