"""Model-written mistakes in `softmax_cross_entropy`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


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
