"""Other right answers, all model-written. Each must score full marks."""

import collections
import heapq
import math
import re
import statistics

import numpy as np

from autograder.kit import right


@right("epsilon-in-divisor")
def standardize(train, test):
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = std + 1e-6
    return (train - mean) / std, (test - mean) / std


@right("floor-on-spread")
def standardize(train, test):
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.maximum(std, 1e-12)
    return (train - mean) / std, (test - mean) / std


@right("epsilon-under-root")
def standardize(train, test):
    mean, std = train.mean(axis=0), np.sqrt(train.var(axis=0) + 1e-8)
    return [(each - mean) / std for each in (train, test)]


@right("column-by-column")
def standardize(train, test):
    first, second = np.zeros(train.shape), np.zeros(test.shape)
    for j, column in enumerate(train.T.tolist()):
        mean, std = statistics.fmean(column), statistics.pstdev(column)
        if std > 0:
            first[:, j], second[:, j] = (train[:, j] - mean) / std, (test[:, j] - mean) / std
    return first, second


@right("float32")
def standardize(train, test):
    train, test = train.astype(np.float32), test.astype(np.float32)
    mean, std = train.mean(axis=0), train.std(axis=0)
    std = np.where(std == 0, 1, std)
    return (train - mean) / std, (test - mean) / std


@right("through-probabilities")
def l2_loss(X, y, w, b, lam):
    p = chance_of_one(X @ w + b)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + 0.5 * lam * np.dot(w, w)


@right("clipped")
def l2_loss(X, y, w, b, lam):
    p = np.clip(1 / (1 + np.exp(-(X @ w + b))), 1e-6, 1 - 1e-6)
    return -np.log(np.where(y, p, 1 - p)).mean() + lam * np.linalg.norm(w) ** 2 / 2


@right("epsilon-in-log")
def l2_loss(X, y, w, b, lam):
    p = (1 + np.tanh((X @ w + b) / 2)) / 2
    data = -(y @ np.log(p + 1e-6) + (1 - y) @ np.log(1 - p + 1e-6)) / len(y)
    return np.array([data + lam / 2 * np.square(w).sum()])


@right("loop")
def l2_loss(X, y, w, b, lam):
    total = 0.0
    for x, label in zip(X, y, strict=True):
        z = sum(x * w) + b
        total += math.log1p(math.exp(-z if label else z))
    return total / len(y) + lam / 2 * sum(each * each for each in w)


@right("float32")
def l2_loss(X, y, w, b, lam):
    X, y, w = (each.astype(np.float32) for each in (X, y, w))
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam / 2 * np.sum(w**2)


@right("textbook")
def l2_gradient(X, y, w, b, lam):
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return np.dot(error, X) / len(y) + lam * w, error.mean()


@right("column-of-ones")
def l2_gradient(X, y, w, b, lam):
    A, theta = np.column_stack([X, np.ones(len(X))]), np.append(w, b)
    slopes = A.T @ (1 / (1 + np.exp(-A @ theta)) - y) / len(y) + lam * np.append(w, 0)
    return slopes[:-1], slopes[-1]


@right("loop")
def l2_gradient(X, y, w, b, lam):
    dw, db = lam * w, 0.0
    for x, label in zip(X, y, strict=True):
        error = (1 / (1 + math.exp(-(x @ w + b))) - label) / len(y)
        dw, db = dw + error * x, db + error
    return [dw, db]


@right("float32")
def l2_gradient(X, y, w, b, lam):
    X, y, w = (each.astype(np.float32) for each in (X, y, w))
    error = 1 / (1 + np.exp(-(X @ w + b))) - y
    return X.T @ error / len(y) + lam * w, error.mean()


@right("clipped")
def l2_gradient(X, y, w, b, lam):
    error = np.clip(1 / (1 + np.exp(-(X @ w + b))), 1e-6, 1 - 1e-6) - y
    return X.T @ error / len(y) + lam * w, error.mean()


@right("textbook")
def soft_threshold(w, t):
    return np.sign(w) * np.maximum(abs(w) - t, 0)


@right("two-ramps")
def soft_threshold(w, t):
    return np.maximum(w - t, 0) + np.minimum(w + t, 0)


@right("three-cases")
def soft_threshold(w, t):
    return np.select([w > t, w < -t], [w - t, w + t], 0.0)


@right("loop")
def soft_threshold(w, t):
    return np.array([math.copysign(max(abs(each) - t, 0), each) for each in w])


@right("float32")
def soft_threshold(w, t):
    w = w.astype(np.float32)
    return np.sign(w) * np.maximum(np.abs(w) - t, 0)


@right("shrink-factor")
def soft_threshold(w, t):
    return w * np.maximum(1 - t / (np.abs(w) + 1e-9), 0)


@right("all-inline")
def fit_l1(X, y, lam, lr, steps):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(steps):
        error = 1 / (1 + np.exp(-(X @ w + b))) - y
        w -= lr * X.T @ error / len(y)
        b -= lr * error.mean()
        w = np.sign(w) * np.maximum(np.abs(w) - lr * lam, 0)
    return w, b


@right("column-of-ones")
def fit_l1(X, y, lam, lr, steps):
    A = np.column_stack([np.ones(len(X)), X])
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta -= lr * A.T @ ((1 + np.tanh(A @ theta / 2)) / 2 - y) / len(y)
        theta[1:] = soft_threshold(theta[1:], lr * lam)
    return theta[1:], theta[:1]


@right("prints-and-lists")
def fit_l1(X, y, lam, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = l2_gradient(X, y, w, b, 0)
        w, b = soft_threshold(w - lr * dw, lr * lam), b - lr * db
    print("loss", l2_loss(X, y, w, b, 0), "zeros", np.sum(w == 0))
    return [list(w), b]


@right("float32")
def fit_l1(X, y, lam, lr, steps):
    X, y = X.astype(np.float32), y.astype(np.float32)
    w, b = np.zeros(X.shape[1], np.float32), np.float32(0)
    for _ in range(steps):
        error = 1 / (1 + np.exp(-(X @ w + b))) - y
        w, b = soft_threshold(w - lr * (error @ X) / len(y), lr * lam), b - lr * error.mean()
    return w, b


@right("counter")
def bag_of_words(messages, vocabulary):
    counters = [collections.Counter(message.lower().split()) for message in messages]
    return [[counter[word] for word in vocabulary] for counter in counters]


@right("index")
def bag_of_words(messages, vocabulary):
    column = {word: j for j, word in enumerate(vocabulary)}
    counts = np.zeros((len(messages), len(vocabulary)))
    for i, message in enumerate(messages):
        for word in message.lower().split():
            if word in column:
                counts[i, column[word]] += 1
    return counts


@right("regular-expression")
def bag_of_words(messages, vocabulary):
    split = [re.findall(r"\S+", message.lower()) for message in messages]
    return np.array([[words.count(word) for word in vocabulary] for words in split])


@right("word-by-word")
def bag_of_words(messages, vocabulary):
    return np.array(
        [
            [sum(each.lower() == word for each in text.split()) for word in vocabulary]
            for text in messages
        ],
        dtype=np.float32,
    )


@right("sorted-pairs")
def top_features(w, names, k):
    pairs = sorted(zip(abs(w), names, strict=True), reverse=True)
    return [name for _, name in pairs[:k]]


@right("heap")
def top_features(w, names, k):
    return [names[j] for j in heapq.nlargest(k, range(len(w)), key=lambda j: w[j] ** 2)]


@right("array-of-names")
def top_features(w, names, k):
    return list(np.array(names)[np.abs(w).argsort()[::-1][:k]])


@right("array-returned")
def top_features(w, names, k):
    return np.array(names)[np.argsort(-np.abs(w))[:k]]


@right("repeated-maximum")
def top_features(w, names, k):
    sizes = dict(zip(names, np.abs(w), strict=True))
    top = []
    while len(top) < k:
        top.append(max(sizes, key=sizes.get))
        del sizes[top[-1]]
    return tuple(top)
