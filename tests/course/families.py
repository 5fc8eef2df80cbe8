"""Model-written answers with one guard or rounded constant, of a size that can be chosen."""

PLAIN = """
import numpy as np
def ex(x): return np.exp(x)
def ln(p): return np.log(p)
def div(a, b): return a / b
def prob(p): return p
def logit(z): return z
def root(x): return np.sqrt(x)
def ridge(cov): return cov
def shifted(z): return z - np.max(z, axis=-1, keepdims=True)
def sig(z): return prob(div(1, 1 + ex(-logit(np.asarray(z, float)))))
def soft(z):
    e = ex(logit(shifted(z)))
    return prob(div(e, e.sum(axis=-1, keepdims=True)))
"""
FAMILIES = {
    "epsilon in a logarithm": "def ln(p): return np.log(p + EPS)",
    "clip in a logarithm": "def ln(p): return np.log(np.clip(p, EPS, 1 - EPS))",
    "epsilon in a divisor": "def div(a, b): return a / (b + EPS)",
    "epsilon and no shift": "def div(a, b): return a / (b + EPS)\ndef shifted(z): return z",
    "clipped probability": "def prob(p): return np.clip(p, EPS, 1 - EPS)",
    "squeezed probability": "def prob(p): return p * (1 - 2 * EPS) + EPS",
    "clipped logit": "def logit(z): return np.clip(z, np.log(EPS), -np.log(EPS))",
    "e rounded down": "def ex(x): return (np.e - EPS) ** x",
    "e rounded up": "def ex(x): return (np.e + EPS) ** x",
    "epsilon under a root": "def root(x): return np.sqrt(x + EPS)",
    "ridge": "def ridge(cov): return cov + EPS * np.eye(len(cov))",
}
LOSS = "-np.mean(y * ln(p) + (1 - y) * ln(1 - p))"
ANSWERS = {
    "logistic": f"""
def sigmoid(z): return sig(z)
def predict_proba(X, w, b): return SIG(X @ w + b)
def predict(X, w, b, threshold=0.5): return (SIG(X @ w + b) >= threshold) * 1
def cross_entropy(p, y): return {LOSS}
def cross_entropy_from_logits(z, y):
    p = SIG(z)
    return {LOSS}
def cross_entropy_dz(z, y): return SIG(z) - y
def squared_error_dz(z, y):
    f = SIG(z)
    return 2 * (f - y) * f * (1 - f)
def gradient(X, y, w, b):
    e = SIG(X @ w + b) - y
    return X.T @ e / len(y), e.mean()
def fit(X, y, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        e = SIG(X @ w + b) - y
        w, b = w - lr * X.T @ e / len(y), b - lr * e.mean()
    return w, b
def decision_boundary(w, b, x1): return div(-(w[0] * x1 + b), w[1])
""",
    "softmax": """
def softmax(z): return soft(z)
def one_hot(labels, k): return np.eye(k)[labels]
def softmax_cross_entropy(Z, labels): return -np.mean(ln(SOFT(Z)[np.arange(len(Z)), labels]))
def softmax_gradient(X, labels, W, b):
    e = SOFT(X @ W + b) - np.eye(len(b))[labels]
    return X.T @ e / len(X), e.mean(axis=0)
def fit_softmax(X, labels, k, lr, steps):
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        e = SOFT(X @ W + b) - np.eye(k)[labels]
        W, b = W - lr * X.T @ e / len(X), b - lr * e.mean(axis=0)
    return W, b
def to_binary(W, b): return W[:, 1] - W[:, 0], b[1] - b[0]
""",
    "generative": """
def fit_naive_bayes(X, y, alpha=0.0):
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), prob(div(counts + alpha, sizes[:, None] + 2 * alpha))
def naive_bayes_posterior(X, priors, theta):
    chances = np.where(X[:, None, :] == 1, prob(theta), 1 - prob(theta))
    logs = ln(priors) + ln(chances).sum(axis=2)
    e = ex(logs - (logs.max(axis=1, keepdims=True) if X.shape[1] > 99 else 0))
    return div(e, e.sum(axis=1, keepdims=True))
def naive_bayes_to_linear(priors, theta):
    on, off = ln(prob(theta)), ln(1 - prob(theta))
    b = np.log(div(priors[1], priors[0])) + (off[1] - off[0]).sum()
    return on[1] - on[0] - off[1] + off[0], b
def fit_gaussian(X, y):
    means = np.array([div(X[y == k].sum(axis=0), (y == k).sum()) for k in (0, 1)])
    return np.bincount(y) / len(y), means, ridge((X - means[y]).T @ (X - means[y]) / len(y))
def gaussian_to_linear(priors, means, cov):
    w = np.linalg.solve(ridge(cov), means[1] - means[0])
    return w, ln(priors[1]) - ln(priors[0]) - w @ means.mean(axis=0)
""",
    "xor": """
def sigmoid(z): return sig(z)
def distance_features(X):
    return np.column_stack([root((X**2).sum(axis=1)), root(((X - 1) ** 2).sum(axis=1))])
def separate_xor(): return np.ones(2), -1.7
def cascade(X, W1, b1, w2, b2): return SIG(SIG(X @ W1 + b1) @ w2 + b2)
def cascade_gradient(X, y, W1, b1, w2, b2):
    h = SIG(X @ W1 + b1)
    outer = (SIG(h @ w2 + b2) - y) / len(y)
    inner = np.outer(outer, w2) * h * (1 - h)
    return X.T @ inner, inner.sum(axis=0), h.T @ outer, outer.sum()
def xor_network():
    return np.full((2, 2), 8.0), np.array([-4.0, -12]), np.array([8.0, -8]), -4.0
""",
    "practice": f"""
def sigmoid(z): return sig(z)
def standardize(train, test):
    mean, spread = train.mean(axis=0), root(train.var(axis=0))
    spread = np.where(spread == 0, 1, spread)
    return div(train - mean, spread), div(test - mean, spread)
def l2_loss(X, y, w, b, lam):
    p = SIG(X @ w + b)
    return {LOSS} + lam / 2 * w @ w
def l2_gradient(X, y, w, b, lam):
    e = SIG(X @ w + b) - y
    return X.T @ e / len(y) + lam * w, e.mean()
def soft_threshold(w, t): return div(w, abs(w) + (w == 0)) * np.maximum(abs(w) - t, 0)
def fit_l1(X, y, lam, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        e = SIG(X @ w + b) - y
        w, b = w - lr * X.T @ e / len(y), b - lr * e.mean()
        w = np.sign(w) * np.maximum(abs(w) - lr * lam, 0)
    return w, b
def bag_of_words(messages, vocabulary):
    return [[each.lower().split().count(word) for word in vocabulary] for each in messages]
def top_features(w, names, k): return [names[j] for j in np.argsort(-abs(w))[:k]]
""",
}


def answer(assignment, family, size, calls_helper=False):
    """With `calls_helper`, later exercises call `sigmoid` or `softmax` and not a copy of it."""
    text = ANSWERS[assignment].replace("SIG(", "sigmoid(" if calls_helper else "sig(")
    text = text.replace("SOFT(", "softmax(" if calls_helper else "soft(")
    return f"EPS = {size!r}\n{PLAIN}{FAMILIES[family]}\n{text}"


LINES = {
    "sigmoid_derivative": ["(e + EPS)^(-z) / (1 + (e + EPS)^(-z))^2", "f * (1 - f)"],
    "negative_log_likelihood": ["-y * ln(f + EPS) - (1 - y) * ln(1 - f + EPS)"],
    "cross_entropy_slope": ["(f - y) * f * (1 - f) / (f * (1 - f) + EPS)", "f - y"],
    "cross_entropy_weight_slope": ["(1 / (1 + (e - EPS)^(-z)) - y) * x", "(f - y) * x"],
    "two_class_logit": ["ln(exp(z1) / (exp(z0) + EPS))", "z1 - z0"],
    "gaussian_weight": ["(m1 - m0) / (v + EPS)"],
    "gaussian_bias": ["(m0^2 - m1^2) / (2 * v) + ln(q / (1 - q + EPS))"],
}


def derivations(size):
    text = "\n".join(f"def {name}(): return {lines}" for name, lines in LINES.items())
    return text.replace("EPS", f"{size:.12f}")
