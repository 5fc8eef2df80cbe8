"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

import numpy as np

from autograder.kit import fragile, wrong


@wrong("numerator-only-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add alpha to the counts but nothing to the class sizes, so theta can pass 1. The imagined
    samples belong in the total too.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None])


@wrong("denominator-only-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add to the class sizes but not to the counts, so a count of 0 still gives 0. What is
    smoothing meant to prevent?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts) / (sizes[:, None] + 2 * alpha)


@wrong("one-alpha-below")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains only one alpha. How many values can a feature take, each with its own
    imagined samples?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + alpha)


@wrong("alpha-per-class")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains one alpha for each class, which is right only for two. Smoothing is
    over the values of a feature.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + len(sizes) * alpha)


@wrong("alpha-per-feature")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your denominator gains one alpha for each feature. Each feature is a coin of its own, with
    two sides.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + X.shape[1] * alpha)


@wrong("multinomial-formula")
def fit_naive_bayes(X, y, alpha=0.0):
    """Each row of your theta adds up to 1, as in the word-count model. Here each feature is present
    or absent by itself.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (
        counts.sum(axis=1, keepdims=True) + X.shape[1] * alpha
    )


@wrong("smoothing-ignored")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is the same for every alpha. Where should `alpha` enter?"""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), counts / sizes[:, None]


@wrong("always-add-one")
def fit_naive_bayes(X, y, alpha=0.0):
    """You always smooth by 1, whatever is passed. Use the argument `alpha`."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + 1) / (sizes[:, None] + 2)


@wrong("priors-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors change with alpha. Only theta is smoothed."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return (sizes + alpha) / (len(y) + len(sizes) * alpha), (counts + alpha) / (
        sizes[:, None] + 2 * alpha
    )


@wrong("priors-as-counts")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors are the class sizes. They should add up to 1."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes, (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("priors-uniform")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your priors are equal for all classes. They should be each class's share of the samples."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return np.ones(len(sizes)) / len(sizes), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("divided-by-n")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta divides by the number of all samples. It is a probability within one class."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (len(y) + 2 * alpha)


@wrong("classes-pooled")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your counts run over all samples, whatever their class. Each row of theta looks at one class
    only.
    """
    sizes = np.bincount(y)
    counts = np.array([X.sum(axis=0) for _ in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("sizes-misaligned")
def fit_naive_bayes(X, y, alpha=0.0):
    """The class sizes divide your columns, which fits only some shapes. Each class is a row of
    theta: how do the sizes broadcast?
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes + 2 * alpha)


@wrong("denominator-brackets-missing")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your 2 alpha is added after the division. Put brackets around the denominator."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / sizes[:, None] + 2 * alpha


@wrong("numerator-brackets-missing")
def fit_naive_bayes(X, y, alpha=0.0):
    """Only alpha is divided, and your counts stay whole. Put brackets around the numerator."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), counts + alpha / (sizes[:, None] + 2 * alpha)


@wrong("mean-smoothed")
def fit_naive_bayes(X, y, alpha=0.0):
    """You add alpha to a share, where it belongs with a count. Do you take the mean too early?"""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].mean(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("absences-counted")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is the chance that a feature is absent. It should be the chance of a 1."""
    sizes = np.bincount(y)
    counts = np.array([(1 - X[y == k]).sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("two-classes-only")
def fit_naive_bayes(X, y, alpha=0.0):
    """You always fit two classes. Read their number from y."""
    sizes = np.bincount(y)[:2]
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts + alpha) / (sizes[:, None] + 2 * alpha)


@wrong("theta-transposed")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta is (d, K). Each class should be a row."""
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), (counts.T + alpha) / (sizes + 2 * alpha)


@wrong("classes-in-order-seen")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your classes stand in the order in which they first occur. Row k must be for label k."""
    order = list(dict.fromkeys(y.tolist()))
    theta = [(X[y == k].sum(axis=0) + alpha) / (np.sum(y == k) + 2 * alpha) for k in order]
    return np.array([np.mean(y == k) for k in order]), np.array(theta)


@wrong("theta-in-integers")
def fit_naive_bayes(X, y, alpha=0.0):
    """Your theta has lost its fractions. X holds integers, and so does any array made in its
    image.
    """
    sizes = np.bincount(y)
    counts = np.array([X[y == k].sum(axis=0) for k in range(len(sizes))])
    return sizes / len(y), ((counts + alpha) / (sizes[:, None] + 2 * alpha)).astype(X.dtype)


@wrong("absent-features-ignored")
def naive_bayes_posterior(X, priors, theta):
    """Only the features that are present count in your result. A 0 is evidence too."""
    scores = np.log(priors) + X @ np.log(theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("present-features-ignored")
def naive_bayes_posterior(X, priors, theta):
    """Only the features that are absent count in your result. Each feature gives a factor,
    whichever value it has.
    """
    scores = np.log(priors) + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-left-out")
def naive_bayes_posterior(X, priors, theta):
    """Your result treats all classes as equally common. Where do the priors enter Bayes' rule?"""
    scores = X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-not-logged")
def naive_bayes_posterior(X, priors, theta):
    """You add the priors themselves to logarithms. Everything in that sum must be on the same
    scale.
    """
    scores = priors + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-multiplies-logs")
def naive_bayes_posterior(X, priors, theta):
    """You multiply the log-likelihood by the prior. What does a product become under the
    logarithm?
    """
    scores = priors * (X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T)
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("prior-per-feature")
def naive_bayes_posterior(X, priors, theta):
    """The prior counts once for each feature in your result. It should count once in all."""
    scores = X.shape[1] * np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("present-and-absent-swapped")
def naive_bayes_posterior(X, priors, theta):
    """You use theta for absent features and 1 - theta for present ones. Theta is the chance of a
    1.
    """
    X = 1 - X
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("one-minus-log")
def naive_bayes_posterior(X, priors, theta):
    """For an absent feature you take 1 minus the logarithm. Should the subtraction come before the
    logarithm, or after?
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ (1 - np.log(theta)).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("not-normalised")
def naive_bayes_posterior(X, priors, theta):
    """You return P(x, class), whose rows do not add up to 1. One step of Bayes' rule remains."""
    return priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)


@wrong("shifted-not-normalised")
def naive_bayes_posterior(X, priors, theta):
    """Your best class always gets exactly 1. After the shift, each row must still be made to add up
    to 1.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    return np.exp(scores - scores.max(axis=1, keepdims=True))


@wrong("log-posterior")
def naive_bayes_posterior(X, priors, theta):
    """You return the logarithms of the probabilities. The probabilities themselves are asked
    for.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.log(e / e.sum(axis=1, keepdims=True))


@wrong("log-joint")
def naive_bayes_posterior(X, priors, theta):
    """You return ln P(x, class). It still has to become probabilities that add up to 1."""
    return np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T


@wrong("logs-normalised")
def naive_bayes_posterior(X, priors, theta):
    """You divide logarithms by their sum, so the least likely class comes out largest. Leave the
    log scale before you normalise.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = scores
    return e / e.sum(axis=1, keepdims=True)


@wrong("wrong-axis")
def naive_bayes_posterior(X, priors, theta):
    """Your columns add up to 1. It is each sample's classes that should."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=0, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("wrong-axis")
def naive_bayes_posterior(X, priors, theta):
    """Your columns add up to 1. It is each sample's classes that should."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=0, keepdims=True)


@wrong("whole-batch-normalised")
def naive_bayes_posterior(X, priors, theta):
    """Your whole table adds up to 1. Each row is a distribution of its own."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max())
    return e / e.sum()


@wrong("totals-misaligned")
def naive_bayes_posterior(X, priors, theta):
    """Each row's total divides a column of your table, which fits only some shapes. What shape have
    the totals, and how do they broadcast?
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / joint.sum(axis=1)


@wrong("chances-added")
def naive_bayes_posterior(X, priors, theta):
    """You add the features' probabilities. How do the chances of independent events combine?"""
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).sum(axis=2)
    return joint / joint.sum(axis=1, keepdims=True)


@wrong("logs-averaged")
def naive_bayes_posterior(X, priors, theta):
    """You average the features' logarithms, which weakens the evidence. What does a product become
    under the logarithm?
    """
    scores = np.log(priors) + (X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T) / X.shape[1]
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("bases-mixed")
def naive_bayes_posterior(X, priors, theta):
    """Your logarithms are to base 10, but you undo them with e. The two must match."""
    scores = np.log10(priors) + X @ np.log10(theta).T + (1 - X) @ np.log10(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@wrong("class-returned")
def naive_bayes_posterior(X, priors, theta):
    """You return each row's most likely class. The probabilities of all classes are asked for."""
    return np.argmax(priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2), axis=1)


@wrong("class-one-only")
def naive_bayes_posterior(X, priors, theta):
    """You return only P(class 1). Each class needs a column."""
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e[:, 1] / e.sum(axis=1)


@fragile("raw-products")
def naive_bayes_posterior(X, priors, theta):
    """Many features give you NaN: every class's probability has been rounded to 0 before you
    divide. On which scale can you compare them safely, and bring the best near 1 first?
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / joint.sum(axis=1, keepdims=True)


@fragile("nan-for-certain-features")
def naive_bayes_posterior(X, priors, theta):
    """A theta of exactly 0 or 1 gives you NaN. What does NumPy make of 0 times the logarithm of
    0?
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@fragile("underflow-and-log-zero")
def naive_bayes_posterior(X, priors, theta):
    """You get NaN both for many features and for a theta of exactly 0 or 1. Bring each row's best
    score near 0 before you leave the log scale, and think about 0 times the logarithm of 0.
    """
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores)
    return e / e.sum(axis=1, keepdims=True)


@fragile("underflow-hidden")
def naive_bayes_posterior(X, priors, theta):
    """Many features give you 0 for every class. A guard in the divisor hides the underflow, but the
    information is gone by then.
    """
    joint = priors * np.where(X[:, None] == 1, theta, 1 - theta).prod(axis=2)
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-12)


@fragile("shift-by-batch-maximum")
def naive_bayes_posterior(X, priors, theta):
    """With many features, a row that is far less likely than the others gives you NaN. Can one
    shift serve the whole batch?
    """
    theta = np.clip(theta, 1e-12, 1 - 1e-12)
    scores = np.log(priors) + X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T
    e = np.exp(scores - scores.max())
    return e / e.sum(axis=1, keepdims=True)


@wrong("for-label-zero")
def naive_bayes_to_linear(priors, theta):
    """Your sigmoid gives the probability of class 0. Which class belongs on top in the odds?"""
    priors, theta = priors[::-1], theta[::-1]
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) + absent.sum()


@wrong("absent-features-ignored")
def naive_bayes_to_linear(priors, theta):
    """Your line counts only the features that are present. A 0 is evidence too, and it shows in
    both w and b.
    """
    return np.log(theta[1] / theta[0]), np.log(priors[1] / priors[0])


@wrong("weight-ignores-absence")
def naive_bayes_to_linear(priors, theta):
    """Your bias is right, but your weights only add the evidence of a 1. When a feature turns on,
    the evidence of its 0 also goes away.
    """
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present, np.log(priors[1] / priors[0]) + absent.sum()


@wrong("bias-is-prior-only")
def naive_bayes_to_linear(priors, theta):
    """Your weights are right, but your bias holds only the priors. What are the log-odds of a
    sample whose features are all 0?
    """
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0])


@wrong("prior-left-out")
def naive_bayes_to_linear(priors, theta):
    """Your bias treats both classes as equally common. Where do the priors enter the log-odds?"""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, absent.sum()


@wrong("priors-swapped")
def naive_bayes_to_linear(priors, theta):
    """Your bias has the two priors in each other's places. A commoner class 1 should raise it."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[0] / priors[1]) + absent.sum()


@wrong("prior-not-logged")
def naive_bayes_to_linear(priors, theta):
    """Your bias holds the ratio of the priors itself. Everything in the log-odds is a logarithm."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, priors[1] / priors[0] + absent.sum()


@wrong("one-prior-only")
def naive_bayes_to_linear(priors, theta):
    """Your bias holds class 1's prior alone. Odds compare it with class 0's."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1]) + absent.sum()


@wrong("absence-added")
def naive_bayes_to_linear(priors, theta):
    """Your weights add the evidence of a 0 to that of a 1. Multiply out the (1 - x) term, and watch
    the sign.
    """
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present + absent, np.log(priors[1] / priors[0]) + absent.sum()


@wrong("absence-subtracted-in-bias")
def naive_bayes_to_linear(priors, theta):
    """The features' part of your bias has the wrong sign. Work out the log-odds of a sample whose
    features are all 0.
    """
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) - absent.sum()


@wrong("absence-averaged")
def naive_bayes_to_linear(priors, theta):
    """Your bias averages the features' terms. Independent evidence adds up."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) + absent.mean()


@wrong("bias-not-reduced")
def naive_bayes_to_linear(priors, theta):
    """Your bias has one entry a feature. All of them go into one number."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) + absent


@wrong("prior-per-feature")
def naive_bayes_to_linear(priors, theta):
    """The priors count once for each feature in your bias. They should count once in all."""
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.sum(np.log(priors[1] / priors[0]) + absent)


@wrong("bias-from-presence")
def naive_bayes_to_linear(priors, theta):
    """Your bias adds up the evidence of features that are 1. The bias is the logit when they are
    all 0.
    """
    present = np.log(theta[1] / theta[0])
    absent = np.log((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log(priors[1] / priors[0]) + present.sum()


@wrong("ratio-of-logs")
def naive_bayes_to_linear(priors, theta):
    """You divide logarithms. The logarithm of a ratio is something else."""
    present = np.log(theta[1]) / np.log(theta[0])
    absent = np.log(1 - theta[1]) / np.log(1 - theta[0])
    return present - absent, np.log(priors[1] / priors[0]) + absent.sum()


@wrong("log-base-two")
def naive_bayes_to_linear(priors, theta):
    """Your result is 1.44 times too large, as with logarithms to base 2. Which logarithm does the
    sigmoid undo?
    """
    present = np.log2(theta[1] / theta[0])
    absent = np.log2((1 - theta[1]) / (1 - theta[0]))
    return present - absent, np.log2(priors[1] / priors[0]) + absent.sum()


@wrong("over-n-minus-one")
def fit_gaussian(X, y):
    """Your covariance is divided by n - 1. The maximum-likelihood estimate divides by n."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / (len(y) - 1)


@wrong("over-n-minus-two")
def fit_gaussian(X, y):
    """Your covariance is divided by n - 2, as the unbiased estimate is. The maximum-likelihood
    estimate divides by n.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / (len(y) - 2)


@wrong("class-covariances-unbiased")
def fit_gaussian(X, y):
    """Each class's covariance is divided by its size less 1 before you weight it. That is the
    default of `np.cov`, but not what is asked for.
    """
    priors = np.bincount(y) / len(y)
    cov = sum(priors[k] * np.atleast_2d(np.cov(X[y == k].T)) for k in (0, 1))
    return priors, np.array([X[y == k].mean(axis=0) for k in (0, 1)]), cov


@wrong("unweighted-average")
def fit_gaussian(X, y):
    """Your covariance gives both classes the same say, whatever their sizes. Every sample should
    count equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T / sizes[y]) @ centred / 2


@wrong("covariances-added")
def fit_gaussian(X, y):
    """You add the two classes' covariances. The shared one is an average in which every sample
    counts equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T / sizes[y]) @ centred


@wrong("class-weights-swapped")
def fit_gaussian(X, y):
    """Each class's covariance is weighted by the other's share. The larger class should have the
    larger say.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T * sizes[1 - y] / sizes[y]) @ centred / len(y)


@wrong("scatter-weighted-again")
def fit_gaussian(X, y):
    """You weight each class's scatter by its share, although the larger class already has more
    terms. Every sample should count equally.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, (centred.T * sizes[y]) @ centred / len(y) ** 2


@wrong("centred-on-overall-mean")
def fit_gaussian(X, y):
    """Your covariance measures spread around the mean of all samples, so it includes the gap
    between the classes. Which mean belongs to each sample?
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - X.mean(axis=0)
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-one-class")
def fit_gaussian(X, y):
    """Both classes are centred on the same class's mean in your covariance. Each sample belongs
    with its own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[0]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-one-class")
def fit_gaussian(X, y):
    """Both classes are centred on the same class's mean in your covariance. Each sample belongs
    with its own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[1]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("centred-on-other-class")
def fit_gaussian(X, y):
    """Each class is centred on the other's mean in your covariance. Each sample belongs with its
    own class's mean.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[1 - y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("not-centred")
def fit_gaussian(X, y):
    """Your covariance uses the samples as they are. What is subtracted from each first?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    return sizes / len(y), means, X.T @ X / len(y)


@wrong("sum-not-mean")
def fit_gaussian(X, y):
    """Your covariance is n times too large. The scatter is a total; what makes an average of it?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred


@wrong("one-class-covariance")
def fit_gaussian(X, y):
    """Your covariance is that of a single class. Both classes contribute to the shared one."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X[y == 0] - means[0]
    return sizes / len(y), means, centred.T @ centred / sizes[0]


@wrong("one-class-covariance")
def fit_gaussian(X, y):
    """Your covariance is that of a single class. Both classes contribute to the shared one."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X[y == 1] - means[1]
    return sizes / len(y), means, centred.T @ centred / sizes[1]


@wrong("samples-by-samples")
def fit_gaussian(X, y):
    """Your covariance is n by n: it compares samples with each other. It should compare
    features.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred @ centred.T / len(y)


@wrong("diagonal-only")
def fit_gaussian(X, y):
    """Your covariance has zeros off the diagonal. Features may vary together, and those entries say
    how.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, np.diag(centred.var(axis=0))


@wrong("inner-for-outer")
def fit_gaussian(X, y):
    """Every entry of your covariance is the same number. For a 1-D array `.T` does nothing, so
    which product do you get?
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return (
        sizes / len(y),
        means,
        np.zeros((X.shape[1],) * 2) + sum(x @ x.T for x in centred) / len(y),
    )


@wrong("scalar-for-one-feature")
def fit_gaussian(X, y):
    """With one feature your covariance is a bare number, as `np.cov` returns it. It must be (1, 1)
    there.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, np.cov(centred.T, bias=True)


@wrong("classes-swapped")
def fit_gaussian(X, y):
    """Your priors and means have class 1 first. Entry k must be for label k."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes[::-1] / len(y), means[::-1], centred.T @ centred / len(y)


@wrong("class-counts-swapped")
def fit_gaussian(X, y):
    """Your priors are in each other's places. The mean of y is the share of which label?"""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes[::-1] / len(y), means, centred.T @ centred / len(y)


@wrong("priors-as-counts")
def fit_gaussian(X, y):
    """Your priors are the class sizes. They should add up to 1."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X - means[y]
    return sizes, means, centred.T @ centred / len(y)


@wrong("means-over-n")
def fit_gaussian(X, y):
    """Each class's sum is divided by the number of all samples. A class's mean counts its own
    samples only.
    """
    sizes = np.bincount(y)
    means = np.array([X[y == k].sum(axis=0) / len(y) for k in (0, 1)])
    centred = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("means-without-axis")
def fit_gaussian(X, y):
    """Each class gets one mean for all its features together. Every feature needs its own."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean() for k in (0, 1)])
    centred = X - means[y][:, None]
    return sizes / len(y), means, centred.T @ centred / len(y)


@fragile("edits-argument")
def fit_gaussian(X, y):
    """You change the caller's X. Work on a copy."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = np.asarray(X, dtype=float)
    centred -= means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@fragile("integer-arrays")
def fit_gaussian(X, y):
    """It fails on integer input. A copy of an integer array cannot hold fractions."""
    sizes = np.bincount(y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    centred = X.copy()
    centred[:] = X - means[y]
    return sizes / len(y), means, centred.T @ centred / len(y)


@wrong("for-label-zero")
def gaussian_to_linear(priors, means, cov):
    """Your sigmoid gives the probability of class 0. Many notes call the positive class the first;
    here it is label 1.
    """
    S, (m1, m0) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[0] / priors[1])
    return S @ (m1 - m0), b


@wrong("means-swapped")
def gaussian_to_linear(priors, means, cov):
    """You have the two means in each other's places, while the priors are right. Which row of
    `means` is for label 1?
    """
    S, (m1, m0) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("weights-for-label-zero")
def gaussian_to_linear(priors, means, cov):
    """Your bias is right, but w points towards class 0. Moving along w should make label 1
    likelier.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m0 - m1), b


@wrong("priors-swapped")
def gaussian_to_linear(priors, means, cov):
    """Your bias has the two priors in each other's places. A commoner class 1 should raise it."""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[0] / priors[1])
    return S @ (m1 - m0), b


@wrong("prior-left-out")
def gaussian_to_linear(priors, means, cov):
    """Your bias treats both classes as equally common. Where do the priors enter?"""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2
    return S @ (m1 - m0), b


@wrong("prior-not-logged")
def gaussian_to_linear(priors, means, cov):
    """Your bias holds the ratio of the priors itself. Everything in the log-odds is a logarithm."""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + priors[1] / priors[0]
    return S @ (m1 - m0), b


@wrong("ratio-of-logs")
def gaussian_to_linear(priors, means, cov):
    """Your bias divides the logarithms of the priors. The logarithm of a ratio is something
    else.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1]) / np.log(priors[0])
    return S @ (m1 - m0), b


@wrong("log-base-ten")
def gaussian_to_linear(priors, means, cov):
    """The priors' term of your bias is 2.3 times too small. Which logarithm does the course use?"""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log10(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("inverse-missing")
def gaussian_to_linear(priors, means, cov):
    """You multiply by the covariance itself. Should a feature with more spread get more weight, or
    less?
    """
    S, (m0, m1) = cov, means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("entrywise-inverse")
def gaussian_to_linear(priors, means, cov):
    """You invert the covariance entry by entry, which is right for one feature only. A matrix
    inverse is something else.
    """
    S, (m0, m1) = 1 / cov, means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("diagonal-only")
def gaussian_to_linear(priors, means, cov):
    """You use only the diagonal of the covariance. The other entries matter when features vary
    together.
    """
    S, (m0, m1) = np.diag(1 / np.diag(cov)), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("covariance-ignored")
def gaussian_to_linear(priors, means, cov):
    """Your result does not depend on the covariance. Where does its inverse enter?"""
    m0, m1 = means
    return m1 - m0, (m0 @ m0 - m1 @ m1) / 2 + np.log(priors[1] / priors[0])


@wrong("halves-missing")
def gaussian_to_linear(priors, means, cov):
    """The means' part of your bias is twice too large. What stands in front of the square in a
    Gaussian's exponent?
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 + m0 @ S @ m0 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("quadratic-signs-swapped")
def gaussian_to_linear(priors, means, cov):
    """The means' part of your bias has the wrong sign. With equal priors, the logit midway between
    the means must be 0.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = m1 @ S @ m1 / 2 - m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("quadratics-same-sign")
def gaussian_to_linear(priors, means, cov):
    """Both means' terms have the same sign in your bias. They come from opposite sides of a
    ratio.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 - m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("quadratics-same-sign")
def gaussian_to_linear(priors, means, cov):
    """Both means' terms have the same sign in your bias. They come from opposite sides of a
    ratio.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("square-of-difference")
def gaussian_to_linear(priors, means, cov):
    """Your bias uses the square of the gap between the means. A difference of squares is something
    else.
    """
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -(m1 - m0) @ S @ (m1 - m0) / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("bias-is-prior-only")
def gaussian_to_linear(priors, means, cov):
    """Your bias holds only the priors. Where the means lie moves the boundary too."""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = np.log(priors[1] / priors[0])
    return S @ (m1 - m0), b


@wrong("brackets-missing")
def gaussian_to_linear(priors, means, cov):
    """In your w, the inverse reaches only one of the means. Check your brackets."""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ m1 - m0, b


@wrong("entrywise-product")
def gaussian_to_linear(priors, means, cov):
    """Your w is a matrix. `*` multiplies entry by entry; which product is meant?"""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S * (m1 - m0), b


@wrong("column-returned")
def gaussian_to_linear(priors, means, cov):
    """Your w has the right values as a (d, 1) column. It must be (d,)."""
    S, (m0, m1) = np.linalg.inv(cov), means
    b = -m1 @ S @ m1 / 2 + m0 @ S @ m0 / 2 + np.log(priors[1] / priors[0])
    return S @ (m1 - m0).reshape(-1, 1), b


@wrong("log-of-sum")
def naive_bayes_to_linear(priors, theta):
    """Your bias takes the logarithm of a sum over the features. Their probabilities multiply."""
    absent = (1 - theta[1]) / (1 - theta[0])
    w = np.log(theta[1] / theta[0] / absent)
    return w, np.log(priors[1] / priors[0]) + np.log(absent.sum())
