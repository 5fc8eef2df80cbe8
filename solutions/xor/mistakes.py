"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("squared-distance")
def distance_features(X):
    """You return squared distances. With those the four XOR points fall on one line, and no
    boundary can split them.
    """
    return np.column_stack([(X**2).sum(axis=1), ((X - 1) ** 2).sum(axis=1)])


@wrong("manhattan-distance")
def distance_features(X):
    """You return Manhattan distances, walked along the axes. With those the four XOR points fall on
    one line; the straight-line distance is asked for.
    """
    return np.column_stack([np.linalg.norm(X, ord=1, axis=1), np.linalg.norm(X - 1, ord=1, axis=1)])


@wrong("largest-coordinate")
def distance_features(X):
    """You return the larger of the two coordinate gaps. The straight-line distance uses both."""
    return np.column_stack(
        [np.linalg.norm(X, ord=np.inf, axis=1), np.linalg.norm(X - 1, ord=np.inf, axis=1)]
    )


@wrong("columns-swapped")
def distance_features(X):
    """Your first column is the distance to (1, 1). Check the order in the docstring."""
    return np.column_stack([np.linalg.norm(X - 1, axis=1), np.linalg.norm(X, axis=1)])


@wrong("points-as-columns")
def distance_features(X):
    """Your result is (2, n). Each point should be a row."""
    return np.array([np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)])


@wrong("columns-joined")
def distance_features(X):
    """Your two sets of distances stand end to end in one vector. They should be two columns."""
    return np.hstack([np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)])


@wrong("wrong-corner")
def distance_features(X):
    """Your second column is the distance to (-1, -1). How do you get the gap between two points?"""
    return np.column_stack([np.linalg.norm(X, axis=1), np.linalg.norm(X + 1, axis=1)])


@wrong("wrong-axis")
def distance_features(X):
    """Your sums run down the points, so you get one row a coordinate. Which axis holds one point's
    coordinates?
    """
    return np.column_stack([np.linalg.norm(X, axis=0), np.linalg.norm(X - 1, axis=0)])


@wrong("no-axis")
def distance_features(X):
    """You return one pair of numbers for all the points together. Each point needs its own."""
    return np.array([np.linalg.norm(X), np.linalg.norm(X - 1)])


@wrong("square-of-sum")
def distance_features(X):
    """You add the two coordinate gaps before squaring, so they can cancel. In which order do
    Pythagoras' steps come?
    """
    return np.sqrt(np.column_stack([X.sum(axis=1) ** 2, (X - 1).sum(axis=1) ** 2]))


@wrong("one-subtracted-afterwards")
def distance_features(X):
    """Your second column is the first, less 1. The subtraction belongs to the coordinates, before
    the length is taken.
    """
    return np.column_stack([np.linalg.norm(X, axis=1), np.linalg.norm(X, axis=1) - 1])


@wrong("squares-averaged")
def distance_features(X):
    """Your distances are too small by a factor of root 2. Are the two squares added, or
    averaged?
    """
    return np.sqrt(np.column_stack([(X**2).mean(axis=1), ((X - 1) ** 2).mean(axis=1)]))


@wrong("root-as-half")
def distance_features(X):
    """You return half the squared distance. In `** 1 / 2`, which operation does Python do first?"""
    return np.column_stack([(X**2).sum(axis=1), ((X - 1) ** 2).sum(axis=1)]) ** 1 / 2


@wrong("xor-points-only")
def distance_features(X):
    """You always return the four XOR points' distances. X may hold any points."""
    return np.sqrt([[0, 2], [1, 1], [1, 1], [2, 0]])


@wrong("caret-for-power")
def distance_features(X):
    """In Python `^` is not a power."""
    return np.sqrt(np.column_stack([(X ^ 2).sum(axis=1), ((X - 1) ^ 2).sum(axis=1)]))


@fragile("integer-arrays")
def distance_features(X):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    out = np.zeros_like(X)
    out[:, 0], out[:, 1] = np.linalg.norm(X, axis=1), np.linalg.norm(X - 1, axis=1)
    return out


@fragile("edits-argument")
def distance_features(X):
    """You change the caller's X. Work on a copy."""
    first = np.linalg.norm(X, axis=1)
    X -= 1
    return np.column_stack([first, np.linalg.norm(X, axis=1)])


@wrong("sides-swapped")
def separate_xor():
    """The classes are separated, but label 1 is on the negative side."""
    return np.array([-1.0, -1.0]), 1.7


@wrong("on-the-boundary")
def separate_xor():
    """A point lies exactly on your boundary."""
    return np.array([1.0, 1.0]), -2.0


@wrong("on-the-boundary")
def separate_xor():
    """A point lies exactly on your boundary."""
    return np.zeros(2), 0.0


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, 1.0]), -1.4


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, 1.0]), 1.7


@wrong("point-misplaced")
def separate_xor():
    """A point lies on the wrong side of your boundary."""
    return np.array([1.0, -1.0]), 0.5


@wrong("not-finite")
def separate_xor():
    """Every weight must be a finite number."""
    return np.array([np.inf, np.inf]), -1.0


@wrong("hidden-sigmoid-missing")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units are linear, so the whole network is one straight line again. What bends
    them?
    """
    hidden = X @ W1 + b1
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("logits-returned")
def cascade(X, W1, b1, w2, b2):
    """You return the output unit's logit, which can be any number. What turns it into a
    probability?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return hidden @ w2 + b2


@wrong("hidden-bias-forgotten")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units have no bias. Where does b1 enter?"""
    hidden = 1 / (1 + np.exp(-(X @ W1)))
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("output-bias-forgotten")
def cascade(X, W1, b1, w2, b2):
    """Your output unit has no bias. Where does b2 enter?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2)))


@wrong("hidden-bias-outside")
def cascade(X, W1, b1, w2, b2):
    """b1 is added after the hidden sigmoid. It belongs to the logits."""
    hidden = 1 / (1 + np.exp(-(X @ W1))) + b1
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("output-bias-outside")
def cascade(X, W1, b1, w2, b2):
    """b2 is added after the last sigmoid, so your results can leave 0..1. It belongs to the
    logit.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2))) + b2


@wrong("minus-misses-biases")
def cascade(X, W1, b1, w2, b2):
    """Your results fit both biases with the opposite sign. Does the minus in the exponent reach the
    whole logit?
    """
    hidden = 1 / (1 + np.exp(-X @ W1 + b1))
    return 1 / (1 + np.exp(-hidden @ w2 + b2))


@wrong("mirrored")
def cascade(X, W1, b1, w2, b2):
    """Your sigmoids fall where they should rise. Check the sign in the exponent."""
    hidden = 1 / (1 + np.exp(X @ W1 + b1))
    return 1 / (1 + np.exp(hidden @ w2 + b2))


@wrong("weights-transposed")
def cascade(X, W1, b1, w2, b2):
    """You use the rows of W1 as the hidden units, which fits only when it is square. Each unit is a
    column.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1.T + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-tanh")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units use tanh. This network has the sigmoid in both layers."""
    hidden = np.tanh(X @ W1 + b1)
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-relu")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units use a ReLU. This network has the sigmoid in both layers."""
    hidden = np.maximum(X @ W1 + b1, 0)
    return 1 / (1 + np.exp(-(hidden @ w2 + b2)))


@wrong("hidden-rounded")
def cascade(X, W1, b1, w2, b2):
    """Your hidden units give only 0 or 1. The next layer should get their probabilities."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden.round() @ w2 + b2)))


@wrong("entrywise-product")
def cascade(X, W1, b1, w2, b2):
    """You return one number for each hidden unit. The output unit combines them into a single
    logit.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden * w2 + b2)))


@wrong("labels-returned")
def cascade(X, W1, b1, w2, b2):
    """You return labels, 0 or 1. The probabilities themselves are asked for."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return (hidden @ w2 + b2 > 0).astype(int)


@wrong("column-returned")
def cascade(X, W1, b1, w2, b2):
    """Your values are right, but they form an (n, 1) column. The result must be (n,)."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    return 1 / (1 + np.exp(-(hidden @ w2.reshape(-1, 1) + b2)))


@wrong("sum-not-mean")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("biases-summed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 and db2 are n times too large, while the weights' parts are right. All four come
    from the same mean loss.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner / len(y), inner.sum(axis=0), hidden.T @ outer / len(y), outer.sum()


@wrong("weights-summed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 and dw2 are n times too large, while the biases' parts are right. All four come from
    the same mean loss.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = f - y
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.mean(axis=0), hidden.T @ outer, outer.mean()


@wrong("biases-divided-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 and db2 are n times too small. Are the errors divided by n before you take their
    mean?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.mean(axis=0), hidden.T @ outer, outer.mean()


@wrong("hidden-divided-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 and db1 are n times too small. The error that you pass back has been divided by n
    already.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden) / len(y)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("uphill-sign")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """All four parts have the wrong sign: you return the direction of descent. The gradient points
    the way the loss rises.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (y - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-slope-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your error reaches the first layer without passing through the hidden sigmoids. Their slope
    cancels against nothing.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("sigmoid-slope-left-in")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your output error carries an extra factor f(1 - f). What does that factor cancel against in
    the cross-entropy?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) * f * (1 - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("squared-error-gradient")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """You return the gradient of the squared error. Which loss does the docstring name?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = 2 * (f - y) * f * (1 - f) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-weights-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your error reaches every hidden unit in equal measure. How much does each unit's value move
    the output's logit?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = outer[:, None] * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("one-plus-sigmoid")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits h(1 + h) as the sigmoid's slope. Can that be right where the curve goes
    flat, near h = 1?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 + hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("tanh-slope")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits 1 - h^2 as the hidden units' slope. That rule belongs to tanh."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * (1 - hidden**2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("slope-of-logit")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits z(1 - z) as the sigmoid's slope. That rule is written in the sigmoid's
    output, not its input.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * (X @ W1 + b1) * (1 - X @ W1 - b1)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("sigmoid-twice")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits the sigmoid's slope taken at the hidden values, so the sigmoid is
    applied twice. At which point is the slope needed?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    again = 1 / (1 + np.exp(-hidden))
    inner = np.outer(outer, w2) * again * (1 - again)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-slope-for-hidden")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer uses the output sigmoid's slope. Each hidden unit has a slope of its own."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer * f * (1 - f), w2)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("brackets-missing")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your first layer fits 1 - h without its brackets. What does Python multiply first?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * 1 - hidden
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-logits-as-inputs")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dw2 uses the hidden units' logits. What does the output unit really receive?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), (X @ W1 + b1).T @ outer, outer.sum()


@wrong("features-as-inputs")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dw2 uses the features. What does the output unit really receive?"""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), X.T @ outer, outer.sum()


@wrong("db1-collapsed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 is one number. Each hidden unit has a bias of its own."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(), hidden.T @ outer, outer.sum()


@wrong("db1-wrong-axis")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your db1 has one entry a sample. It needs one a hidden unit: over which axis should it be
    reduced?
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=1), hidden.T @ outer, outer.sum()


@wrong("dw1-transposed")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your dW1 is (h, d). It must have the shape of W1."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return inner.T @ X, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("hidden-bias-forgotten")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your hidden values are worked out without b1. The gradient needs the same forward pass as
    `cascade`.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("output-bias-forgotten")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """Your output is worked out without b2. The gradient needs the same forward pass as
    `cascade`.
    """
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum()


@wrong("outputs-swapped")
def cascade_gradient(X, y, W1, b1, w2, b2):
    """The values are right but out of order."""
    hidden = 1 / (1 + np.exp(-(X @ W1 + b1)))
    f = 1 / (1 + np.exp(-(hidden @ w2 + b2)))
    outer = (f - y) / len(y)
    inner = np.outer(outer, w2) * hidden * (1 - hidden)
    return X.T @ inner, hidden.T @ outer, inner.sum(axis=0), outer.sum()


@wrong("sides-swapped")
def xor_network():
    """The classes are separated, but label 1 is on the negative side."""
    return np.full((2, 2), 8.0), np.array([-4.0, -12.0]), np.array([-8.0, 8.0]), 4.0


@wrong("on-the-boundary")
def xor_network():
    """A point lies exactly on your boundary."""
    return np.zeros((2, 2)), np.zeros(2), np.zeros(2), 0.0


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.ones((2, 2)), np.array([-0.5, -1.5]), np.array([1.0, -1.0]), -0.5


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.array([[8.0, 8.0], [-8.0, -8.0]]), np.array([-4.0, 12.0]), np.full(2, 8.0), -12.0


@wrong("point-misplaced")
def xor_network():
    """A point lies on the wrong side of your boundary."""
    return np.full((2, 1), 8.0), np.array([-4.0]), np.array([8.0]), -4.0


@wrong("not-finite")
def xor_network():
    """Every weight must be a finite number."""
    return np.full((2, 2), np.nan), np.zeros(2), np.ones(2), 0.0
