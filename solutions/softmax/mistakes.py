"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("whole-batch-normalised")
def softmax(z):
    """A single vector is right, but a whole batch of yours adds up to 1. Each row is a distribution
    of its own.
    """
    e = np.exp(z - z.max())
    return e / e.sum()


@wrong("whole-batch-normalised")
def softmax(z):
    """A single vector is right, but a whole batch of yours adds up to 1. Each row is a distribution
    of its own.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum()


@wrong("wrong-axis")
def softmax(z):
    """In a batch, your columns add up to 1. Along which axis do one sample's classes lie?"""
    e = np.exp(z - z.max(axis=0, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("wrong-axis")
def softmax(z):
    """In a batch, your columns add up to 1. Along which axis do one sample's classes lie?"""
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("totals-misaligned")
def softmax(z):
    """Each row's total divides a column of your batch, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1)


@wrong("totals-misaligned")
def softmax(z):
    """Each row's total divides a column of your batch, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    e = np.exp(z)
    return e / e.sum(axis=-1)


@wrong("shift-misaligned")
def softmax(z):
    """Each row's maximum is taken from a column of your batch, which fits only some shapes. What
    shape have the maxima, and how do they broadcast?
    """
    e = np.exp(z - z.max(axis=-1))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("shift-by-column")
def softmax(z):
    """You shift each class by its own maximum over the batch. A shift is harmless only if it is the
    same across a row.
    """
    e = np.exp(z - z.max(axis=0, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("separate-sigmoids")
def softmax(z):
    """You give each class its own sigmoid, so your probabilities do not add up to 1. In softmax the
    classes share one total.
    """
    return 1 / (1 + np.exp(-z))


@wrong("sigmoids-normalised")
def softmax(z):
    """You normalise sigmoids. They add up to 1, but softmax normalises something else."""
    e = 1 / (1 + np.exp(-z))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("exp-missing")
def softmax(z):
    """You divide the logits by their sum, so a probability can be negative. What makes every entry
    positive first?
    """
    return z / z.sum(axis=-1, keepdims=True)


@wrong("not-normalised")
def softmax(z):
    """You return the exponentials, which do not add up to 1. One step remains."""
    return np.exp(z)


@wrong("not-normalised")
def softmax(z):
    """You return the exponentials, which do not add up to 1. One step remains."""
    return np.exp(z - z.max(axis=-1, keepdims=True))


@wrong("exp-of-sum")
def softmax(z):
    """Your denominator is the exponential of a sum. In which order do the two operations come?"""
    return np.exp(z) / np.exp(z.sum(axis=-1, keepdims=True))


@wrong("divided-by-logits")
def softmax(z):
    """Your denominator adds up the logits themselves. It must add up the same things that stand in
    the numerators.
    """
    return np.exp(z) / z.sum(axis=-1, keepdims=True)


@wrong("shift-on-top-only")
def softmax(z):
    """Your numerator is shifted by the maximum, but your denominator is not. The shift cancels only
    if both have it.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / np.exp(z).sum(axis=-1, keepdims=True)


@wrong("shift-outside-exp")
def softmax(z):
    """The maximum is subtracted after the exponential. Check where the bracket closes."""
    e = np.exp(z) - z.max(axis=-1, keepdims=True)
    return e / e.sum(axis=-1, keepdims=True)


@wrong("divided-by-maximum")
def softmax(z):
    """You divide the logits by their maximum, which changes the probabilities. Which operation on a
    whole row leaves them as they are?
    """
    e = np.exp(z / z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("mirrored")
def softmax(z):
    """Your smallest logit gets the largest probability. Check the sign in the exponent."""
    e = np.exp(z.min(axis=-1, keepdims=True) - z)
    return e / e.sum(axis=-1, keepdims=True)


@wrong("mean-in-denominator")
def softmax(z):
    """Your probabilities add up to K. Is the denominator a mean, or a total?"""
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.mean(axis=-1, keepdims=True)


@wrong("one-in-denominator")
def softmax(z):
    """Your denominator has an extra 1, as the sigmoid's has. Here every class, and nothing else,
    counts in the total.
    """
    return np.exp(z) / (1 + np.exp(z).sum(axis=-1, keepdims=True))


@wrong("log-softmax")
def softmax(z):
    """You return the logarithms of the probabilities. The probabilities themselves are asked
    for.
    """
    return z - np.log(np.exp(z).sum(axis=-1, keepdims=True))


@wrong("vector-becomes-row")
def softmax(z):
    """Your values are right, but a (K,) vector comes back as (1, K). The result must have the shape
    of z.
    """
    z = np.atleast_2d(z)
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@wrong("row-squeezed")
def softmax(z):
    """Your values are right, but a batch of one row comes back as a vector. The result must have
    the shape of z.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return np.squeeze(e / e.sum(axis=-1, keepdims=True))


@wrong("no-such-axis")
def softmax(z):
    """A single vector has no axis 1."""
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@fragile("no-shift")
def softmax(z):
    """Extreme logits give you NaN: the exponentials overflow, or all round to 0. What may you do to
    a row of logits without changing its probabilities?
    """
    e = np.exp(z)
    return e / e.sum(axis=-1, keepdims=True)


@fragile("shift-by-batch-maximum")
def softmax(z):
    """One row is fine, but a row far below the others gives you NaN. Can one shift serve the whole
    batch?
    """
    e = np.exp(z - z.max())
    return e / e.sum(axis=-1, keepdims=True)


@fragile("shift-too-small")
def softmax(z):
    """Logits that lie far apart in one row give you NaN. After your shift, how large can the
    largest exponent be?
    """
    e = np.exp(z - z.min(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@fragile("logits-clipped")
def softmax(z):
    """Large logits that differ get equal probabilities from you, as when they are clipped. Their
    differences must survive.
    """
    e = np.exp(np.clip(z, -500, 500))
    return e / e.sum(axis=-1, keepdims=True)


@fragile("edits-argument")
def softmax(z):
    """You change the caller's z. Work on a copy."""
    z -= z.max(axis=-1, keepdims=True)
    e = np.exp(z)
    return e / e.sum(axis=-1, keepdims=True)


@fragile("integer-arrays")
def softmax(z):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    out = np.zeros_like(z)
    out[...] = e / e.sum(axis=-1, keepdims=True)
    return out


@wrong("width-from-labels")
def one_hot(labels, k):
    """Your number of columns comes from the largest label. The last classes may be absent: which
    argument says how many there are?
    """
    out = np.zeros((len(labels), labels.max() + 1))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("present-classes-only")
def one_hot(labels, k):
    """You make columns only for the classes that occur. An absent class keeps its column, full of
    zeros.
    """
    return (labels[:, None] == np.unique(labels)) * 1.0


@wrong("labels-from-one")
def one_hot(labels, k):
    """Each of your 1s stands one column too far left. At which number do the labels start?"""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels - 1] = 1
    return out


@wrong("labels-from-one")
def one_hot(labels, k):
    """Each of your 1s stands one column too far left. At which number do the labels start?"""
    return (labels[:, None] == np.arange(1, k + 1)) * 1.0


@wrong("whole-columns-set")
def one_hot(labels, k):
    """Every row of yours has a 1 for every class that occurs. Each row must be paired with its own
    label.
    """
    out = np.zeros((len(labels), k))
    out[:, labels] = 1
    return out


@wrong("classes-as-rows")
def one_hot(labels, k):
    """Your array is (k, n). Here each sample is a row."""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels] = 1
    return out.T


@wrong("label-as-value")
def one_hot(labels, k):
    """You store the label where a 1 belongs. The column already says which class it is."""
    out = np.zeros((len(labels), k))
    out[np.arange(len(labels)), labels] = labels
    return out


@wrong("nothing-set")
def one_hot(labels, k):
    """Your array holds only zeros. Do you assign with `=` to the array that you return, and not to
    a copy?
    """
    return np.zeros((len(labels), k))


@wrong("extra-column")
def one_hot(labels, k):
    """You have one column too many. Labels run from 0 to k - 1."""
    out = np.zeros((len(labels), k + 1))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("first-row-only")
def one_hot(labels, k):
    """Only your first row gets its 1. Is the `return` inside the loop?"""
    out = np.zeros((len(labels), k))
    out[0, labels[0]] = 1
    return out


@wrong("starts-from-ones")
def one_hot(labels, k):
    """Your array holds only ones. What should the other entries of a row be?"""
    out = np.ones((len(labels), k))
    out[np.arange(len(labels)), labels] = 1
    return out


@wrong("sum-not-mean")
def softmax_cross_entropy(Z, labels):
    """Your result is n times too large. Is the loss a total over the samples, or their mean?"""
    rows = np.arange(len(labels))
    return -np.sum(np.log(softmax(Z)[rows, labels]))


@wrong("minus-missing")
def softmax_cross_entropy(Z, labels):
    """Your loss is negative. What sign has the logarithm of a probability?"""
    rows = np.arange(len(labels))
    return np.mean(np.log(softmax(Z)[rows, labels]))


@wrong("mean-over-classes")
def softmax_cross_entropy(Z, labels):
    """Your loss is K times too small: the mean runs over all n times K entries. How many of them
    count in each row?
    """
    return -np.mean(one_hot(labels, Z.shape[1]) * np.log(softmax(Z)))


@wrong("divided-by-k")
def softmax_cross_entropy(Z, labels):
    """You divide the total by the number of classes. What is the loss a mean over?"""
    rows = np.arange(len(labels))
    return -np.sum(np.log(softmax(Z)[rows, labels])) / Z.shape[1]


@wrong("every-row-every-label")
def softmax_cross_entropy(Z, labels):
    """Your result pairs every row with every label. Each row has one true class: how do you pick
    one entry a row?
    """
    return -np.mean(np.log(softmax(Z)[:, labels]))


@wrong("labels-ignored")
def softmax_cross_entropy(Z, labels):
    """Your loss averages over all classes and does not use the labels. Only the true class's
    probability counts.
    """
    return -np.mean(np.log(softmax(Z)))


@wrong("predicted-class")
def softmax_cross_entropy(Z, labels):
    """You charge the class that the model likes best. The loss is about the true class."""
    return -np.mean(np.log(softmax(Z).max(axis=1)))


@wrong("labels-from-one")
def softmax_cross_entropy(Z, labels):
    """You pick the column to the left of the true class. At which number do the labels start?"""
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(Z)[rows, labels - 1]))


@wrong("indices-swapped")
def softmax_cross_entropy(Z, labels):
    """You use the label as the row and the sample as the column. Which axis of Z holds the
    classes?
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(Z)[labels, rows]))


@wrong("log-missing")
def softmax_cross_entropy(Z, labels):
    """You average the probabilities themselves. Where is the logarithm?"""
    return -np.mean(softmax(Z)[np.arange(len(labels)), labels])


@wrong("log-of-mean")
def softmax_cross_entropy(Z, labels):
    """You average the probabilities and then take one logarithm. The mean of logarithms is
    something else.
    """
    rows = np.arange(len(labels))
    return -np.log(np.mean(softmax(Z)[rows, labels]))


@wrong("log-base-two")
def softmax_cross_entropy(Z, labels):
    """Your loss is in bits, 1.44 times too large. Which logarithm does the course use?"""
    rows = np.arange(len(labels))
    return -np.mean(np.log2(softmax(Z)[rows, labels]))


@wrong("log-base-ten")
def softmax_cross_entropy(Z, labels):
    """Your loss is 2.3 times too small, as with logarithms to base 10. Which logarithm does the
    course use?
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log10(softmax(Z)[rows, labels]))


@wrong("softmax-twice")
def softmax_cross_entropy(Z, labels):
    """Your result fits softmax applied twice. Z holds logits, and once is enough."""
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(softmax(Z))[rows, labels]))


@wrong("softmax-missing")
def softmax_cross_entropy(Z, labels):
    """You take the logarithm of the logits themselves. They are not probabilities yet."""
    rows = np.arange(len(labels))
    return -np.mean(np.log(Z[rows, labels]))


@wrong("normaliser-missing")
def softmax_cross_entropy(Z, labels):
    """Your loss is minus the true class's logit alone. What became of softmax's denominator?"""
    return -np.mean(Z[np.arange(len(labels)), labels])


@wrong("shift-not-undone")
def softmax_cross_entropy(Z, labels):
    """Your log of the total is shifted by the row's maximum, but the true logit is not. Both need
    the same shift.
    """
    totals = np.exp(Z - Z.max(axis=1, keepdims=True)).sum(axis=1)
    return np.mean(np.log(totals) - Z[np.arange(len(labels)), labels])


@wrong("shift-on-logit-only")
def softmax_cross_entropy(Z, labels):
    """Your true logit is shifted by the row's maximum, but the log of the total is not. Both need
    the same shift.
    """
    shifted = Z - Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - shifted[np.arange(len(labels)), labels])


@wrong("wrong-axis")
def softmax_cross_entropy(Z, labels):
    """Your probabilities are normalised down the columns. Along which axis do one sample's classes
    lie?
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(Z.T).T[rows, labels]))


@wrong("whole-batch-normalised")
def softmax_cross_entropy(Z, labels):
    """Your total runs over the whole batch. Each row has its own."""
    return np.mean(np.log(np.exp(Z).sum()) - Z[np.arange(len(labels)), labels])


@wrong("binary-loss-per-class")
def softmax_cross_entropy(Z, labels):
    """You also charge each wrong class a ln(1 - p) term, as in the two-class formula. Softmax has
    accounted for them already.
    """
    P, Y = softmax(Z), one_hot(labels, Z.shape[1])
    return -np.sum(Y * np.log(P) + (1 - Y) * np.log(1 - P)) / len(labels)


@wrong("mean-missing")
def softmax_cross_entropy(Z, labels):
    """You return one loss for each sample. One number is asked for."""
    rows = np.arange(len(labels))
    return -(np.log(softmax(Z)[rows, labels]))


@fragile("log-after-normalising")
def softmax_cross_entropy(Z, labels):
    """Your loss is infinite when the true class is far behind, because its probability has been
    rounded to 0. Can you take the logarithm on paper first?
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(Z)[rows, labels]))


@fragile("loss-capped")
def softmax_cross_entropy(Z, labels):
    """Your loss stops growing when the true class is far behind, as it does with a clip or an
    epsilon. Here it must be exact, so stay with logarithms.
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log(softmax(Z)[rows, labels] + 1e-12))


@fragile("loss-capped")
def softmax_cross_entropy(Z, labels):
    """Your loss stops growing when the true class is far behind, as it does with a clip or an
    epsilon. Here it must be exact, so stay with logarithms.
    """
    rows = np.arange(len(labels))
    return -np.mean(np.log(np.clip(softmax(Z), 1e-15, 1)[rows, labels]))


@fragile("no-shift")
def softmax_cross_entropy(Z, labels):
    """A large logit gives you infinity: its exponential overflows before the logarithm can undo it.
    What may you do to a row without changing its loss?
    """
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(labels)), labels])


@fragile("edits-argument")
def softmax_cross_entropy(Z, labels):
    """You change the caller's Z. Work on a copy."""
    Z -= Z.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - Z[np.arange(len(labels)), labels])


@wrong("sum-not-mean")
def softmax_gradient(X, labels, W, b):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error, error.sum(axis=0)


@wrong("dw-summed")
def softmax_gradient(X, labels, W, b):
    """Your dW is n times too large, while db is right. Both come from the same mean loss."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error, error.mean(axis=0)


@wrong("db-summed")
def softmax_gradient(X, labels, W, b):
    """Your db is n times too large, while dW is right. Both come from the same mean loss."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.sum(axis=0)


@wrong("uphill-sign")
def softmax_gradient(X, labels, W, b):
    """Both parts have the wrong sign: you return the direction of descent. The gradient points the
    way the loss rises.
    """
    P = softmax(X @ W + b)
    error = one_hot(labels, len(b)) - P
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("db-wrong-axis")
def softmax_gradient(X, labels, W, b):
    """Your db has one entry a sample, each about 0. It needs one entry a class: over which axis
    should the mean run?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=1)


@wrong("db-collapsed")
def softmax_gradient(X, labels, W, b):
    """Your db is a single 0, which is what all the errors together come to. Each class has a bias
    of its own.
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean()


@wrong("db-as-row")
def softmax_gradient(X, labels, W, b):
    """Your db has the right values as a (1, K) row. It must have the shape of b."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0, keepdims=True)


@wrong("dw-transposed")
def softmax_gradient(X, labels, W, b):
    """Your dW is (K, d). It must have the shape of W."""
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return error.T @ X / len(X), error.mean(axis=0)


@wrong("bias-forgotten")
def softmax_gradient(X, labels, W, b):
    """Your probabilities are those of a model with no bias. Where does b enter the logits?"""
    P = softmax(X @ W)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("softmax-missing")
def softmax_gradient(X, labels, W, b):
    """Your errors compare the logits with the targets. What is this model's prediction?"""
    P = X @ W + b
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("separate-sigmoids")
def softmax_gradient(X, labels, W, b):
    """Your errors come from one sigmoid for each class. In this model the classes share one
    total.
    """
    P = 1 / (1 + np.exp(-(X @ W + b)))
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("labels-not-encoded")
def softmax_gradient(X, labels, W, b):
    """You subtract the class numbers from the probabilities. What target should each column be
    compared with?
    """
    P = softmax(X @ W + b)
    error = P - labels[:, None]
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("targets-missing")
def softmax_gradient(X, labels, W, b):
    """Your gradient does not depend on the labels. What is each probability compared with?"""
    P = softmax(X @ W + b)
    error = P
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("true-class-only")
def softmax_gradient(X, labels, W, b):
    """Only the true class gets a slope from you. Raising any other logit changes the loss too."""
    P = softmax(X @ W + b)
    error = (P - 1) * one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("whole-columns-lowered")
def softmax_gradient(X, labels, W, b):
    """You subtract 1 in every row for each class that occurs. Each row must be paired with its own
    label.
    """
    P = softmax(X @ W + b)
    error = P.copy()
    error[:, labels] -= 1
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("softmax-slope-left-in")
def softmax_gradient(X, labels, W, b):
    """Each error carries an extra factor p(1 - p). In the cross-entropy, what does softmax's slope
    cancel against?
    """
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) * P * (1 - P)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("mean-over-classes")
def softmax_gradient(X, labels, W, b):
    """Your result is K times too small. The loss is a mean over the samples only."""
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) / len(b)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("divided-twice")
def softmax_gradient(X, labels, W, b):
    """Your result is n times too small. Look for a mean that is divided by n again."""
    P = softmax(X @ W + b)
    error = (P - one_hot(labels, len(b))) / len(X)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("db-divided-twice")
def softmax_gradient(X, labels, W, b):
    """Your db is n times too small, while dW is right. Are the errors divided by n before you take
    their mean?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0) / len(X)


@wrong("classes-from-labels")
def softmax_gradient(X, labels, W, b):
    """You count the classes from the labels, which fails when the last ones are absent. Which
    arguments always have K entries?
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, labels.max() + 1)
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("predicted-class")
def softmax_gradient(X, labels, W, b):
    """Your errors compare the true class with the predicted one. The gradient needs the
    probabilities.
    """
    P = softmax(X @ W + b)
    error = np.eye(len(b))[P.argmax(axis=1)] - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@wrong("wrong-axis")
def softmax_gradient(X, labels, W, b):
    """Your probabilities are normalised down the columns. Along which axis do one sample's classes
    lie?
    """
    P = softmax((X @ W + b).T).T
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@fragile("no-shift")
def softmax_gradient(X, labels, W, b):
    """Extreme logits give you NaN: the exponentials overflow, or all round to 0. Does this function
    use a softmax that is safe there?
    """
    e = np.exp(X @ W + b)
    P = e / e.sum(axis=1, keepdims=True)
    error = P - one_hot(labels, len(b))
    return X.T @ error / len(X), error.mean(axis=0)


@fragile("integer-arrays")
def softmax_gradient(X, labels, W, b):
    """Integer input gives you a dW without fractions. An array made in the image of an integer one
    cannot hold them.
    """
    P = softmax(X @ W + b)
    error = P - one_hot(labels, len(b))
    dW = np.zeros_like(W)
    dW[:] = X.T @ error / len(X)
    return dW, error.mean(axis=0)


@wrong("ascent")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps go uphill, so the loss grows. Which way does the gradient point?"""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W + lr * dW, b + lr * db
    return W, b


@wrong("one-step-short")
def fit_softmax(X, labels, k, lr, steps):
    """You take one step too few. Count how often your loop runs when `steps` is 1."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps - 1):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("one-step-extra")
def fit_softmax(X, labels, k, lr, steps):
    """You take one step too many. Count how often your loop runs when `steps` is 1."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps + 1):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("single-step")
def fit_softmax(X, labels, k, lr, steps):
    """Your result is that of one step, however many are asked for. Is the `return` inside the loop,
    or does each step start from zeros again?
    """
    dW, db = softmax_gradient(X, labels, np.zeros((X.shape[1], k)), np.zeros(k))
    return -lr * dW, -lr * db


@wrong("stale-gradient")
def fit_softmax(X, labels, k, lr, steps):
    """Every step of yours uses the gradient at the starting point. Does the gradient ever see the
    new W and b?
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    dW, db = softmax_gradient(X, labels, W, b)
    for _ in range(steps):
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("never-updated")
def fit_softmax(X, labels, k, lr, steps):
    """You return the zeros that you started from. Are the updated values stored under the names
    that you return?
    """
    return np.zeros((X.shape[1], k)), np.zeros(k)


@wrong("bias-not-updated")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases stay at 0. They are parameters too, and take a step whenever W does."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, _db = softmax_gradient(X, labels, W, b)
        W = W - lr * dW
    return W, b


@wrong("bias-from-new-weights")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases step along a gradient taken after W has moved. One gradient must serve both
    updates.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        W = W - lr * softmax_gradient(X, labels, W, b)[0]
        b = b - lr * softmax_gradient(X, labels, W, b)[1]
    return W, b


@wrong("rate-missing-on-bias")
def fit_softmax(X, labels, k, lr, steps):
    """Your biases move by their whole slopes. The learning rate applies to them too."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - db
    return W, b


@wrong("sum-not-mean")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps are n times too long, as with the gradient of a summed loss. This course uses the
    mean.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * len(X) * dW, b - lr * len(X) * db
    return W, b


@wrong("divided-twice")
def fit_softmax(X, labels, k, lr, steps):
    """Your steps are n times too short. The gradient is a mean already."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr / len(X) * dW, b - lr / len(X) * db
    return W, b


@wrong("classes-from-labels")
def fit_softmax(X, labels, k, lr, steps):
    """Your number of classes comes from the labels. A class may be absent: which argument says how
    many there are?
    """
    k = labels.max() + 1
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("starts-from-ones")
def fit_softmax(X, labels, k, lr, steps):
    """Your result fits weights that start at 1. Where does the docstring start them?"""
    W, b = np.ones((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b


@wrong("update-overwrites")
def fit_softmax(X, labels, k, lr, steps):
    """Each step of yours replaces the parameters by the step itself. A step is a change to what
    they were.
    """
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = -lr * dW, -lr * db
    return W, b


@wrong("weights-transposed")
def fit_softmax(X, labels, k, lr, steps):
    """Your W is (k, d). Here each class is a column."""
    W, b = np.zeros((X.shape[1], k)), np.zeros(k)
    for _ in range(steps):
        dW, db = softmax_gradient(X, labels, W, b)
        W, b = W - lr * dW, b - lr * db
    return W.T, b


@wrong("for-label-zero")
def to_binary(W, b):
    """Your sigmoid gives the probability of class 0. Which logit should raise P(class 1)?"""
    return W[:, 0] - W[:, 1], b[0] - b[1]


@wrong("bias-for-label-zero")
def to_binary(W, b):
    """Your weights are for class 1, but your bias is for class 0. Both come from the same
    difference of logits.
    """
    return W[:, 1] - W[:, 0], b[0] - b[1]


@wrong("class-one-alone")
def to_binary(W, b):
    """You return class 1's own parameters. Its probability also depends on class 0's logit."""
    return W[:, 1], b[1]


@wrong("bias-of-class-one")
def to_binary(W, b):
    """Your weights are right, but your bias is class 1's own. Class 0's bias matters too."""
    return W[:, 1] - W[:, 0], b[1]


@wrong("classes-added")
def to_binary(W, b):
    """You add the two classes' parameters. Raising both logits alike must change nothing."""
    return W[:, 1] + W[:, 0], b[1] + b[0]


@wrong("rows-for-classes")
def to_binary(W, b):
    """You compare two rows of W. Which axis holds the classes?"""
    return W[1] - W[0], b[1] - b[0]


@wrong("difference-halved")
def to_binary(W, b):
    """Your result is half the right one. Divide the softmax through by one exponential, and see
    what is left in the exponent.
    """
    return (W[:, 1] - W[:, 0]) / 2, (b[1] - b[0]) / 2


@wrong("classes-divided")
def to_binary(W, b):
    """You divide one class's parameters by the other's. What does a ratio of exponentials do to
    their exponents?
    """
    return W[:, 1] / W[:, 0], b[1] / b[0]


@wrong("column-returned")
def to_binary(W, b):
    """Your w has the right values as a (d, 1) column. It must be (d,)."""
    return np.diff(W), b[1] - b[0]


@wrong("absent-classes-skipped")
def one_hot(labels, k):
    """When a class is absent, your later classes move left. A label is its own column number."""
    return np.eye(k)[np.unique(labels, return_inverse=True)[1]]
