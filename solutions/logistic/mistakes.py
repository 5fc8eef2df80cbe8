"""Known mistakes, all model-written. Each docstring is the advice that a student reads."""

import math

import numpy as np

from autograder.kit import fragile, wrong


@wrong("mirrored")
def sigmoid(z):
    """Your curve falls where it should rise. What should a large positive z give, and what does
    your exponential do there?
    """
    return 1 / (1 + np.exp(z))


@wrong("brackets-missing")
def sigmoid(z):
    """Your results are above 1: the 1 and the exponential are added, but not both under the
    fraction bar. Which comes first in Python, `/` or `+`?
    """
    return 1 / 1 + np.exp(-z)


@wrong("minus-in-denominator")
def sigmoid(z):
    """Your denominator is 0 at z = 0, where the result should be one half. Check the sign between
    its two terms.
    """
    return 1 / (1 - np.exp(-z))


@wrong("minus-outside-exp")
def sigmoid(z):
    """Your results fit a minus sign in front of the exponential. Should it negate the power, or the
    exponent?
    """
    return 1 / (1 + -np.exp(z))


@wrong("one-inside-exp")
def sigmoid(z):
    """The 1 has ended up in the exponent, so your results are not bounded by 1. Check where each
    bracket closes.
    """
    return 1 / np.exp(1 - z)


@wrong("one-missing")
def sigmoid(z):
    """Your result is e^z, which grows without bound. What in the formula keeps it below 1?"""
    return 1 / np.exp(-z)


@wrong("forms-mixed")
def sigmoid(z):
    """Your numerator belongs to one way of writing the sigmoid, and your denominator to the other.
    Try a large z by hand: the result should be near 1.
    """
    return np.exp(z) / (1 + np.exp(-z))


@wrong("clipped-tightly")
def sigmoid(z):
    """Your curve goes flat too early, as it does when z is clipped to a narrow range. A guard must
    not change the result for everyday logits.
    """
    return 1 / (1 + np.exp(-np.clip(z, -5, 5)))


@wrong("output-clipped")
def sigmoid(z):
    """Your results stop well short of 0 and 1. A guard on a probability must be tiny: 1e-6 at
    most.
    """
    return np.clip(1 / (1 + np.exp(-z)), 0.01, 0.99)


@wrong("output-clipped")
def sigmoid(z):
    """Your results stop well short of 0 and 1. A guard on a probability must be tiny: 1e-6 at
    most.
    """
    return np.clip(1 / (1 + np.exp(-z)), 0.001, 0.999)


@wrong("sign-lost")
def sigmoid(z):
    """A negative z gives you the same result as the positive one. What does the negative half of
    the line need that the positive half does not?
    """
    return 1 / (1 + np.exp(-np.abs(z)))


@wrong("tanh-not-halved")
def sigmoid(z):
    """Your curve is the sigmoid of 2z, so it is twice too steep. If you use tanh, check how its
    argument is scaled.
    """
    return (1 + np.tanh(z)) / 2


@wrong("plain-tanh")
def sigmoid(z):
    """Your results are tanh(z), which runs from -1 to 1. What range must a probability have?"""
    return np.tanh(z)


@wrong("base-two")
def sigmoid(z):
    """Your curve is too shallow: it uses powers of 2. Which base does the formula have?"""
    return 1 / (1 + 2.0**-z)


@wrong("e-rounded")
def sigmoid(z):
    """Your results are close, as they are when e is typed in with few digits. NumPy knows the
    exponential exactly.
    """
    return 1 / (1 + 2.7**-z)


@wrong("e-times-z")
def sigmoid(z):
    """Your results fit e multiplied by -z, not raised to it. How is a power written?"""
    return 1 / (1 + np.e * -z)


@wrong("derivative-returned")
def sigmoid(z):
    """You return the sigmoid's slope, which peaks at 0.25. The curve itself is asked for."""
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


@wrong("hard-step")
def sigmoid(z):
    """You return only 0 or 1. The sigmoid gives a probability; choosing a class comes later."""
    return np.where(np.asarray(z) >= 0, 1.0, 0.0)


@wrong("flattened")
def sigmoid(z):
    """Your values are right, but a matrix comes back as a vector. The result must have the shape of
    z.
    """
    return 1 / (1 + np.exp(-np.ravel(z)))


@wrong("array-as-number")
def sigmoid(z):
    """Functions from `math` take one number at a time, and z may be an array."""
    return 1 / (1 + math.exp(-z))


@wrong("array-in-condition")
def sigmoid(z):
    """An `if` needs one yes or no, and z may be an array."""
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


@wrong("no-return")
def sigmoid(z):
    """It returns None. Is a `return` missing?"""
    print(1 / (1 + np.exp(-z)))


@fragile("nan-when-large")
def sigmoid(z):
    """A large positive z gives you NaN, which is what infinity over infinity comes to. Which form
    of the sigmoid is safe on that side?
    """
    return np.exp(z) / (1 + np.exp(z))


@fragile("nan-when-very-negative")
def sigmoid(z):
    """A very negative z gives you NaN. How large does e^-z get there, and what do you then do with
    it?
    """
    return 1 - np.exp(-z) / (1 + np.exp(-z))


@fragile("overflow")
def sigmoid(z):
    """Python's own exponential raises an error where NumPy's gives infinity. How large does it get
    at -1000?
    """
    return np.vectorize(lambda t: 1 / (1 + math.exp(-t)))(z)


@fragile("integer-arrays")
def sigmoid(z):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    out = np.zeros_like(z)
    out[...] = 1 / (1 + np.exp(-z))
    return out


@fragile("edits-argument")
def sigmoid(z):
    """You change the caller's z. Work on a copy."""
    z *= -1
    return 1 / (1 + np.exp(z))


@wrong("bias-forgotten")
def predict_proba(X, w, b):
    """Your probabilities are those of a model with no bias. Where does b enter?"""
    return sigmoid(X @ w)


@wrong("bias-subtracted")
def predict_proba(X, w, b):
    """Your probabilities fit the bias with the opposite sign. Compare your logit with the
    docstring's.
    """
    return sigmoid(X @ w - b)


@wrong("bias-outside")
def predict_proba(X, w, b):
    """The bias is added after the sigmoid, so your results can leave 0..1. It belongs to the
    logit.
    """
    return sigmoid(X @ w) + b


@wrong("bias-per-feature")
def predict_proba(X, w, b):
    """Your logit holds the bias once for each feature. Is it added before the sum over the
    features, or after?
    """
    return sigmoid(np.sum(X * w + b, axis=1))


@wrong("bias-on-weights")
def predict_proba(X, w, b):
    """The bias is added to every weight before the product. Check your brackets."""
    return sigmoid(X @ (w + b))


@wrong("bias-on-features")
def predict_proba(X, w, b):
    """The bias is added to every feature before the product. Check your brackets."""
    return sigmoid((X + b) @ w)


@wrong("logits-returned")
def predict_proba(X, w, b):
    """You return the logits, which can be any number. What turns them into probabilities?"""
    return X @ w + b


@wrong("sigmoid-twice")
def predict_proba(X, w, b):
    """Your results all lie between 0.5 and 0.73: the sigmoid is applied twice."""
    return sigmoid(sigmoid(X @ w + b))


@wrong("entrywise-product")
def predict_proba(X, w, b):
    """You return one number for each entry of X. Each row needs a single logit: what happens to its
    products with the weights?
    """
    return sigmoid(X * w + b)


@wrong("features-averaged")
def predict_proba(X, w, b):
    """Your logit averages the weighted features. Does a dot product divide by anything?"""
    return sigmoid(np.mean(X * w, axis=1) + b)


@wrong("summed-over-samples")
def predict_proba(X, w, b):
    """Your sum runs down the samples, so you get one number a feature. Which axis holds one
    sample's features?
    """
    return sigmoid(np.sum(X * w, axis=0) + b)


@wrong("all-rows-summed")
def predict_proba(X, w, b):
    """All rows are added into one logit. Each sample needs its own sum."""
    return sigmoid(np.sum(X * w) + b)


@wrong("samples-as-columns")
def predict_proba(X, w, b):
    """Your product treats the columns of X as the samples. Here each row is one."""
    return sigmoid(w @ X + b)


@wrong("column-returned")
def predict_proba(X, w, b):
    """Your values are right, but they form an (n, 1) column. The result must be (n,)."""
    return sigmoid(X @ w.reshape(-1, 1) + b)


@wrong("labels-returned")
def predict_proba(X, w, b):
    """You return labels, 0 or 1. The probabilities themselves are asked for."""
    return np.round(sigmoid(X @ w + b))


@wrong("both-classes")
def predict_proba(X, w, b):
    """You return a column for each class. Only the probability of label 1 is asked for."""
    p = sigmoid(X @ w + b)
    return np.column_stack([1 - p, p])


@wrong("last-feature-skipped")
def predict_proba(X, w, b):
    """The last feature has no effect on your result. Where does your range or slice end?"""
    return sigmoid(X[:, :-1] @ w[:-1] + b)


@wrong("first-row-only")
def predict_proba(X, w, b):
    """You return the first sample's probability alone. Is the `return` inside a loop?"""
    for row in X:
        return sigmoid(row @ w + b)
    return None


@fragile("integer-arrays")
def predict_proba(X, w, b):
    """It fails on integer input, since a fraction cannot be added in place to an array of
    integers.
    """
    z = X @ w
    z += b
    return sigmoid(z)


@wrong("threshold-ignored")
def predict(X, w, b, threshold=0.5):
    """Your labels are right for a threshold of 0.5 only, whatever is passed. Where should
    `threshold` enter?
    """
    return (predict_proba(X, w, b) >= 0.5).astype(int)


@wrong("threshold-on-logit")
def predict(X, w, b, threshold=0.5):
    """You compare the logit with the threshold. On which scale is the threshold given?"""
    return (X @ w + b >= threshold).astype(int)


@wrong("labels-flipped")
def predict(X, w, b, threshold=0.5):
    """Your labels are the wrong way round. Which class is a high probability for?"""
    return (predict_proba(X, w, b) < threshold).astype(int)


@wrong("cast-before-compare")
def predict(X, w, b, threshold=0.5):
    """You give every sample label 0. If the probability is cast to an integer before it is
    compared, what is left of it?
    """
    return (predict_proba(X, w, b).astype(int) >= threshold).astype(int)


@wrong("always-one")
def predict(X, w, b, threshold=0.5):
    """You give every sample label 1. Print the two things that you compare: is one of them always
    the larger?
    """
    return (predict_proba(X, w, b) > 0).astype(int)


@wrong("threshold-complemented")
def predict(X, w, b, threshold=0.5):
    """Your cut lies at 1 minus the threshold. A higher threshold should give fewer 1s."""
    return (predict_proba(X, w, b) >= 1 - threshold).astype(int)


@wrong("minus-one-labels")
def predict(X, w, b, threshold=0.5):
    """You label the negative class -1. Which two labels does this course use?"""
    return np.where(predict_proba(X, w, b) >= threshold, 1, -1)


@wrong("probabilities-returned")
def predict(X, w, b, threshold=0.5):
    """You return the probabilities. One step remains to make labels of them."""
    return predict_proba(X, w, b)


@wrong("bias-forgotten")
def predict(X, w, b, threshold=0.5):
    """Your labels are those of a model with no bias. Where does b enter?"""
    return (predict_proba(X, w, 0.0) >= threshold).astype(int)


@wrong("sigmoid-twice")
def predict(X, w, b, threshold=0.5):
    """Your labels fit a probability that went through the sigmoid a second time. What does
    `predict_proba` already return?
    """
    return (sigmoid(predict_proba(X, w, b)) >= threshold).astype(int)


@wrong("column-returned")
def predict(X, w, b, threshold=0.5):
    """Your labels are right, but they form an (n, 1) column. The result must be (n,)."""
    return (predict_proba(X, w, b) >= threshold).astype(int).reshape(-1, 1)


@wrong("indices-returned")
def predict(X, w, b, threshold=0.5):
    """You return the positions of the positive samples. Every sample needs a label of its own."""
    return np.where(predict_proba(X, w, b) >= threshold)[0]


@wrong("zeros-not-set")
def predict(X, w, b, threshold=0.5):
    """Samples below the threshold keep their probability. They need a label too."""
    p = predict_proba(X, w, b)
    return np.where(p >= threshold, 1, p)


@fragile("tie-gives-zero")
def predict(X, w, b, threshold=0.5):
    """A probability exactly at the threshold gives you 0. Reread what the docstring says of a
    tie, and make sure that a logit of 0 gives exactly 0.5.
    """
    return (predict_proba(X, w, b) > threshold).astype(int)


@wrong("sum-not-mean")
def cross_entropy(p, y):
    """Your result is n times too large. Is the loss a total over the samples, or their mean?"""
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("minus-missing")
def cross_entropy(p, y):
    """Your loss is negative: it is the mean log-likelihood. What sign has the logarithm of a
    probability?
    """
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("negatives-ignored")
def cross_entropy(p, y):
    """Samples with label 0 cost you nothing. The formula has a term for each label."""
    return -np.mean(y * np.log(p))


@wrong("positives-ignored")
def cross_entropy(p, y):
    """Samples with label 1 cost you nothing. The formula has a term for each label."""
    return -np.mean((1 - y) * np.log(1 - p))


@wrong("minus-on-first-term")
def cross_entropy(p, y):
    """Samples with label 0 lower your loss. Does the minus sign reach both terms?"""
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("minus-on-second-term")
def cross_entropy(p, y):
    """Samples with label 1 lower your loss. Does the minus sign reach both terms?"""
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@wrong("labels-flipped")
def cross_entropy(p, y):
    """You reward the wrong class: a confident right answer costs most. Which logarithm goes with
    label 1?
    """
    return -np.mean((1 - y) * np.log(p) + y * np.log(1 - p))


@wrong("arguments-swapped")
def cross_entropy(p, y):
    """Your result is never finite, even for everyday probabilities. Do you take the logarithm of
    the labels, where that of the predictions belongs?
    """
    return -np.mean(p * np.log(y) + (1 - p) * np.log(1 - y))


@wrong("log-base-two")
def cross_entropy(p, y):
    """Your loss is in bits, 1.44 times too large. Which logarithm does the course use?"""
    return -np.mean(y * np.log2(p) + (1 - y) * np.log2(1 - p))


@wrong("log-base-ten")
def cross_entropy(p, y):
    """Your loss is 2.3 times too small, as with logarithms to base 10. Which logarithm does the
    course use?
    """
    return -np.mean(y * np.log10(p) + (1 - y) * np.log10(1 - p))


@wrong("one-minus-log")
def cross_entropy(p, y):
    """For label 0 you take 1 minus the logarithm. Should the subtraction come before the logarithm,
    or after?
    """
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@wrong("same-log-twice")
def cross_entropy(p, y):
    """Your loss does not depend on the labels: every sample is charged as if it had label 1. What
    probability does the model give to label 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(p))


@wrong("label-brackets-missing")
def cross_entropy(p, y):
    """Your result fits 1 - y without its brackets. What does Python multiply first?"""
    return -np.mean(y * np.log(p) + 1 - y * np.log(1 - p))


@wrong("logs-missing")
def cross_entropy(p, y):
    """Your result uses the probabilities themselves. Where are the formula's logarithms?"""
    return -np.mean(y * p + (1 - y) * (1 - p))


@wrong("log-of-mean")
def cross_entropy(p, y):
    """You average the probabilities and then take one logarithm. The mean of logarithms is
    something else.
    """
    return -np.log(np.mean(y * p + (1 - y) * (1 - p)))


@wrong("squared-error")
def cross_entropy(p, y):
    """You return the mean squared error. Cross-entropy is built from logarithms."""
    return np.mean((p - y) ** 2)


@wrong("slope-returned")
def cross_entropy(p, y):
    """You return the mean of p - y, which is the loss's slope in the logit. The loss itself is
    asked for.
    """
    return np.mean(p - y)


@wrong("slope-not-loss")
def cross_entropy(p, y):
    """You return p - y for each sample, which is the loss's slope in the logit. The loss itself is
    asked for, as one number.
    """
    return p - y


@wrong("mean-missing")
def cross_entropy(p, y):
    """You return one loss for each sample. One number is asked for."""
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("sigmoid-again")
def cross_entropy(p, y):
    """Your result fits a p that went through the sigmoid once more. It is a probability already."""
    p = 1 / (1 + np.exp(-p))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("broadcast-square")
def cross_entropy(p, y):
    """Your result pairs every label with every prediction, as when a column meets a row and makes
    an n by n array. Print the shapes of what you multiply.
    """
    y = y.reshape(-1, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("halved")
def cross_entropy(p, y):
    """Your loss is half the right one. The one half that some books put on the squared error has no
    place here.
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) / 2


@wrong("first-term-summed")
def cross_entropy(p, y):
    """Your label 1 terms are added up while your label 0 terms are averaged. Does the division by n
    reach both?
    """
    return -(y @ np.log(p)) - (1 - y) @ np.log(1 - p) / len(y)


@wrong("guard-too-large")
def cross_entropy(p, y):
    """Your results are slightly off, as with a large guard around the logarithm. Keep it at 1e-6 or
    less.
    """
    return -np.mean(y * np.log(p + 1e-3) + (1 - y) * np.log(1 - p + 1e-3))


@wrong("guard-too-large")
def cross_entropy(p, y):
    """Your results are slightly off, as with a large guard around the logarithm. Keep it at 1e-6 or
    less.
    """
    p = np.clip(p, 0.01, 0.99)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("entropy-of-p")
def cross_entropy(p, y):
    """Your loss does not use the labels: it weighs each logarithm by p itself. Which argument says
    what really happened?
    """
    return -np.mean(p * np.log(p) + (1 - p) * np.log(1 - p))


@fragile("nan-when-saturated")
def cross_entropy(p, y):
    """A p of exactly 0 or 1 gives you NaN even when it is right. What does NumPy make of 0 times
    the logarithm of 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@fragile("one-side-guarded")
def cross_entropy(p, y):
    """A p of exactly 1 gives you NaN, though 0 is safe. Is each of the two logarithms really kept
    away from 0?
    """
    p = np.clip(p, 1e-12, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@fragile("other-side-guarded")
def cross_entropy(p, y):
    """A p of exactly 0 gives you NaN, though 1 is safe. Is each of the two logarithms kept away
    from 0?
    """
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p + 1e-12))


@fragile("sure-and-wrong-is-free")
def cross_entropy(p, y):
    """A prediction that is certain and wrong costs you nothing. Dropping the infinite terms hides
    the very worst samples.
    """
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return np.mean(np.where(np.isfinite(losses), losses, 0))


@fragile("edits-argument")
def cross_entropy(p, y):
    """You change the caller's p. Work on a copy."""
    given = np.clip(p, 1e-12, 1 - 1e-12)
    p[:] = np.where(y == 1, given, 1 - given)
    return -np.mean(np.log(np.where(y == 1, given, 1 - given)))


@wrong("sum-not-mean")
def cross_entropy_from_logits(z, y):
    """Your result is n times too large. Is the loss a total over the samples, or their mean?"""
    return np.sum(np.logaddexp(0, z) - y * z)


@wrong("label-term-missing")
def cross_entropy_from_logits(z, y):
    """Your loss does not depend on the labels: every sample is charged as if it had label 0."""
    return np.mean(np.logaddexp(0, z))


@wrong("always-label-one")
def cross_entropy_from_logits(z, y):
    """Your loss does not depend on the labels: every sample is charged as if it had label 1."""
    return np.mean(np.logaddexp(0, -z))


@wrong("label-term-sign")
def cross_entropy_from_logits(z, y):
    """For label 1, a larger logit raises your loss. Check the sign of the term that holds y."""
    return np.mean(np.logaddexp(0, z) + y * z)


@wrong("softplus-mirrored")
def cross_entropy_from_logits(z, y):
    """Your result fits ln(1 + e^-z) where the mirrored term belongs. Simplify the loss again for y
    = 0, and see which sign z gets.
    """
    return np.mean(np.logaddexp(0, -z) - y * z)


@wrong("labels-flipped")
def cross_entropy_from_logits(z, y):
    """You reward the wrong class: a large logit should be cheap for label 1."""
    return np.mean(np.logaddexp(0, z) - (1 - y) * z)


@wrong("signed-label-formula")
def cross_entropy_from_logits(z, y):
    """Every sample with label 0 costs you ln 2, whatever its logit. That form of the loss is for
    labels of -1 and 1.
    """
    return np.mean(np.logaddexp(0, -y * z))


@wrong("max-term-missing")
def cross_entropy_from_logits(z, y):
    """Your result fits the stable form with |z|, but it is too small by each positive logit. What
    did you take out of the logarithm, and where did it go?
    """
    return np.mean(np.log1p(np.exp(-np.abs(z))) - y * z)


@wrong("abs-missing")
def cross_entropy_from_logits(z, y):
    """Your loss is too large for negative logits. In the stable form, the exponent must never be
    positive.
    """
    return np.mean(np.maximum(z, 0) + np.log1p(np.exp(-z)) - y * z)


@wrong("one-added-twice")
def cross_entropy_from_logits(z, y):
    """Your logarithm holds 2 + e^z. What does `log1p` add by itself?"""
    return np.mean(np.log1p(1 + np.exp(z)) - y * z)


@wrong("logaddexp-of-one")
def cross_entropy_from_logits(z, y):
    """Your logarithm holds e + e^z. `logaddexp` takes exponents: which one stands for the number
    1?
    """
    return np.mean(np.logaddexp(1, z) - y * z)


@wrong("mean-missing")
def cross_entropy_from_logits(z, y):
    """You return one loss for each sample. One number is asked for."""
    return np.logaddexp(0, z) - y * z


@wrong("logits-as-probabilities")
def cross_entropy_from_logits(z, y):
    """Your result fits logits that are used as if they were probabilities. What lies between z and
    p?
    """
    return cross_entropy(z, y)


@fragile("through-probabilities")
def cross_entropy_from_logits(z, y):
    """Your loss is infinite for a very wrong logit, because p has been rounded to 0 or 1. Can you
    simplify the loss so that p is never formed?
    """
    return cross_entropy(sigmoid(z), y)


@fragile("nan-far-out")
def cross_entropy_from_logits(z, y):
    """Extreme logits give you NaN: p is rounded to 0 or 1, and 0 meets the logarithm of 0. Can you
    simplify the loss so that p is never formed?
    """
    p = sigmoid(z)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@fragile("loss-capped")
def cross_entropy_from_logits(z, y):
    """Your loss stops growing for very wrong logits, as it does with a clip or an epsilon. Here it
    must be exact, so work with z and not with p.
    """
    return cross_entropy(np.clip(sigmoid(z), 1e-15, 1 - 1e-15), y)


@fragile("loss-capped")
def cross_entropy_from_logits(z, y):
    """Your loss stops growing for very wrong logits, as it does with a clip or an epsilon. Here it
    must be exact, so work with z and not with p.
    """
    return cross_entropy(np.clip(sigmoid(z), 1e-12, 1 - 1e-12), y)


@fragile("loss-capped")
def cross_entropy_from_logits(z, y):
    """Your loss stops growing for very wrong logits, as it does with a clip or an epsilon. Here it
    must be exact, so work with z and not with p.
    """
    p = sigmoid(z)
    return -np.mean(y * np.log(p + 1e-8) + (1 - y) * np.log(1 - p + 1e-8))


@fragile("exp-overflows")
def cross_entropy_from_logits(z, y):
    """A large positive logit gives you infinity: e^z overflows before the logarithm can undo it.
    What is ln(1 + e^z) close to there?
    """
    return np.mean(np.log(1 + np.exp(z)) - y * z)


@wrong("uphill-sign")
def cross_entropy_dz(z, y):
    """Your slopes have the wrong sign: they are those of the log-likelihood. For label 1, does a
    larger z raise the loss or lower it?
    """
    return y - sigmoid(z)


@wrong("sigmoid-missing")
def cross_entropy_dz(z, y):
    """You subtract the label from the logit itself. What is the model's prediction?"""
    return z - y


@wrong("label-inside-sigmoid")
def cross_entropy_dz(z, y):
    """The label is subtracted before the sigmoid. Check where the bracket closes."""
    return sigmoid(z - y)


@wrong("sigmoid-slope-left-in")
def cross_entropy_dz(z, y):
    """Your slopes carry an extra factor f(1 - f), so they vanish where the model is most wrong.
    What does that factor cancel against?
    """
    f = sigmoid(z)
    return (f - y) * f * (1 - f)


@wrong("slope-in-f")
def cross_entropy_dz(z, y):
    """You return the loss's slope in the probability. One more link of the chain rule leads to
    z.
    """
    f = sigmoid(z)
    return (1 - y) / (1 - f) - y / f


@wrong("divided-by-n")
def cross_entropy_dz(z, y):
    """Your slopes are divided by the number of samples. Each sample's own slope is asked for; the
    mean comes later.
    """
    return (sigmoid(z) - y) / len(y)


@wrong("averaged")
def cross_entropy_dz(z, y):
    """You return the mean slope. Each sample's own slope is asked for."""
    return np.mean(sigmoid(z) - y)


@wrong("negatives-ignored")
def cross_entropy_dz(z, y):
    """Samples with label 0 get no slope from you. The loss has a term for each label."""
    return y * (sigmoid(z) - 1)


@wrong("size-only")
def cross_entropy_dz(z, y):
    """Your slopes are never negative. The sign says which way z should move, so keep it."""
    return np.abs(sigmoid(z) - y)


@wrong("broadcast-square")
def cross_entropy_dz(z, y):
    """You return an n by n array, as when a column meets a row. Print the shapes of what you
    subtract.
    """
    return sigmoid(z) - y.reshape(-1, 1)


@wrong("label-not-probability")
def cross_entropy_dz(z, y):
    """You compare the label with the predicted class. The slope needs the probability, before any
    rounding.
    """
    return np.round(sigmoid(z)) - y


@wrong("half-on-the-loss")
def squared_error_dz(z, y):
    """Your slopes are half the right ones: -0.019208 at f = 0.02. Many books put a factor 1/2 on
    the squared error, but this loss has none.
    """
    f = sigmoid(z)
    return (f - y) * f * (1 - f)


@wrong("chain-rule-missing")
def squared_error_dz(z, y):
    """You return the slope in f, not in z. What does the chain rule add for the sigmoid?"""
    f = sigmoid(z)
    return 2 * (f - y)


@wrong("one-plus-sigmoid")
def squared_error_dz(z, y):
    """Your results fit f(1 + f) as the sigmoid's slope. Can that be right where the curve goes
    flat, near f = 1?
    """
    f = sigmoid(z)
    return 2 * (f - y) * f * (1 + f)


@wrong("uphill-sign")
def squared_error_dz(z, y):
    """Your slopes have the wrong sign. If you square y - f, what is the inner derivative?"""
    f = sigmoid(z)
    return 2 * (y - f) * f * (1 - f)


@wrong("factor-f-missing")
def squared_error_dz(z, y):
    """Your slopes lack a factor f, so they do not vanish near f = 0. The sigmoid is flat at both
    ends.
    """
    f = sigmoid(z)
    return 2 * (f - y) * (1 - f)


@wrong("factor-one-minus-f-missing")
def squared_error_dz(z, y):
    """Your slopes lack a factor 1 - f, so they do not vanish near f = 1. The sigmoid is flat at
    both ends.
    """
    f = sigmoid(z)
    return 2 * (f - y) * f


@wrong("slope-of-logit")
def squared_error_dz(z, y):
    """Your results fit z(1 - z) as the sigmoid's slope. That rule is written in the sigmoid's
    output, not its input.
    """
    f = sigmoid(z)
    return 2 * (f - y) * z * (1 - z)


@wrong("sigmoid-twice")
def squared_error_dz(z, y):
    """Your results fit the sigmoid's slope taken at f, so the sigmoid is applied twice. At which
    point is the slope needed?
    """
    f = sigmoid(z)
    return 2 * (f - y) * sigmoid(f) * (1 - sigmoid(f))


@wrong("brackets-missing")
def squared_error_dz(z, y):
    """Your results fit 1 - f without its brackets. What does Python multiply first?"""
    f = sigmoid(z)
    return 2 * (f - y) * f * 1 - f


@wrong("square-kept")
def squared_error_dz(z, y):
    """The error is still squared in your result. What does differentiating do to a square?"""
    f = sigmoid(z)
    return 2 * (f - y) ** 2 * f * (1 - f)


@wrong("loss-returned")
def squared_error_dz(z, y):
    """You return the squared error itself. Its slope in z is asked for."""
    return (sigmoid(z) - y) ** 2


@wrong("cross-entropy-slope")
def squared_error_dz(z, y):
    """You return the cross-entropy's slope. For the squared error, nothing cancels the sigmoid's
    own slope.
    """
    return sigmoid(z) - y


@wrong("divided-by-n")
def squared_error_dz(z, y):
    """Your slopes are divided by the number of samples. Each sample's own slope is asked for."""
    f = sigmoid(z)
    return 2 * (f - y) * f * (1 - f) / len(y)


@wrong("tanh-slope")
def squared_error_dz(z, y):
    """Your results fit 1 - f^2 as the sigmoid's slope. That rule belongs to tanh."""
    f = sigmoid(z)
    return 2 * (f - y) * (1 - f**2)


@wrong("sum-not-mean")
def gradient(X, y, w, b):
    """Your result is n times too large. The loss is a mean over the samples: what does that do to
    its gradient?
    """
    return X.T @ (predict_proba(X, w, b) - y), np.sum(predict_proba(X, w, b) - y)


@wrong("dw-summed")
def gradient(X, y, w, b):
    """Your dw is n times too large, while db is right. Both come from the same mean loss."""
    error = predict_proba(X, w, b) - y
    return X.T @ error, error.mean()


@wrong("db-summed")
def gradient(X, y, w, b):
    """Your db is n times too large, while dw is right. Both come from the same mean loss."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error.sum()


@wrong("uphill-sign")
def gradient(X, y, w, b):
    """Both parts have the wrong sign: you return the direction of descent. The gradient points the
    way the loss rises, and `fit` does the subtracting.
    """
    error = y - predict_proba(X, w, b)
    return X.T @ error / len(y), error.mean()


@wrong("factor-two")
def gradient(X, y, w, b):
    """Both parts are twice too large. The 2 belongs to the squared error; does the cross-entropy
    have one?
    """
    error = 2 * (predict_proba(X, w, b) - y)
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-slope-left-in")
def gradient(X, y, w, b):
    """Each sample's error carries an extra factor f(1 - f). What does that factor cancel against in
    the cross-entropy?
    """
    f = predict_proba(X, w, b)
    error = (f - y) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("squared-error-gradient")
def gradient(X, y, w, b):
    """You return the gradient of the squared error. Which loss does the docstring name?"""
    f = predict_proba(X, w, b)
    error = 2 * (f - y) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("one-plus-sigmoid")
def gradient(X, y, w, b):
    """Your result fits f(1 + f) as the sigmoid's slope, so the chain rule's factors fail to cancel.
    Derive that slope again.
    """
    f = predict_proba(X, w, b)
    error = (f - y) * (1 + f) / (1 - f)
    return X.T @ error / len(y), error.mean()


@wrong("bias-forgotten")
def gradient(X, y, w, b):
    """Your errors are those of a model with no bias. Where does b enter the logit?"""
    error = predict_proba(X, w, 0.0) - y
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-missing")
def gradient(X, y, w, b):
    """Your errors compare the logit with the label, as in linear regression. What is this model's
    prediction?
    """
    error = X @ w + b - y
    return X.T @ error / len(y), error.mean()


@wrong("sigmoid-twice")
def gradient(X, y, w, b):
    """Your errors fit a probability that went through the sigmoid again. Does the function you call
    want logits or probabilities?
    """
    error = cross_entropy_dz(predict_proba(X, w, b), y)
    return X.T @ error / len(y), error.mean()


@wrong("label-not-probability")
def gradient(X, y, w, b):
    """Your errors compare the label with the predicted class, as a perceptron does. The gradient
    needs the probability.
    """
    error = np.round(predict_proba(X, w, b)) - y
    return X.T @ error / len(y), error.mean()


@wrong("divided-by-d")
def gradient(X, y, w, b):
    """You divide by the number of features. What is the loss a mean over?"""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(w), error.sum() / len(w)


@wrong("divided-twice")
def gradient(X, y, w, b):
    """Your result is n times too small. Look for a mean that is divided by n again."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y) ** 2, error.mean() / len(y)


@wrong("db-zero")
def gradient(X, y, w, b):
    """Your db is always 0. The bias moves every logit, so the loss has a slope in it too."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), 0.0


@wrong("db-not-reduced")
def gradient(X, y, w, b):
    """Your db still holds one error a sample. There is one bias, so it has one slope."""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error


@wrong("db-times-bias")
def gradient(X, y, w, b):
    """Your db is multiplied by b. How much does a logit change when b grows by 1?"""
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error.mean() * b


@wrong("transpose-missing")
def gradient(X, y, w, b):
    """Your dw combines the errors with the rows of X, which fits only when n equals d. Each weight
    needs its own feature's column.
    """
    error = predict_proba(X, w, b) - y
    return X @ error / len(y), error.mean()


@wrong("dw-collapsed")
def gradient(X, y, w, b):
    """Your dw is one number, the mean over all features too. Over which axis should the mean
    run?
    """
    error = predict_proba(X, w, b) - y
    return np.mean(X * error[:, None]), error.mean()


@wrong("dw-wrong-axis")
def gradient(X, y, w, b):
    """Your dw has one entry a sample: the mean runs over the features. It should have one entry a
    weight.
    """
    error = predict_proba(X, w, b) - y
    return np.mean(X * error[:, None], axis=1), error.mean()


@wrong("means-multiplied")
def gradient(X, y, w, b):
    """Your dw is the mean feature times the mean error. Each sample's error must meet its own
    features before you average.
    """
    error = predict_proba(X, w, b) - y
    return X.mean(axis=0) * error.mean(), error.mean()


@wrong("weights-for-features")
def gradient(X, y, w, b):
    """Your dw multiplies the error by the weights. What is the slope of the logit in one weight?"""
    error = predict_proba(X, w, b) - y
    return w * error.mean(), error.mean()


@wrong("broadcast-square")
def gradient(X, y, w, b):
    """Your dw has a column for every sample, as when a column of predictions meets a row of labels.
    Print the shape of your errors.
    """
    error = predict_proba(X, w, b).reshape(-1, 1) - y
    return X.T @ error / len(y), error.mean()


@wrong("column-returned")
def gradient(X, y, w, b):
    """Your dw has the right values as a (d, 1) column. It must have the shape of w."""
    error = predict_proba(X, w, b) - y
    return X.T @ error.reshape(-1, 1) / len(y), error.mean()


@wrong("error-brackets-missing")
def gradient(X, y, w, b):
    """Your dw fits a product with the predictions alone, from which the labels are subtracted
    afterwards. Put brackets around the error.
    """
    error = predict_proba(X, w, b) - y
    return (X.T @ predict_proba(X, w, b) - y) / len(y), error.mean()


@wrong("last-sample-only")
def gradient(X, y, w, b):
    """Only the last sample counts in your result. Does your loop add to its totals, or overwrite
    them?
    """
    error = predict_proba(X, w, b) - y
    return X[-1] * error[-1] / len(y), error[-1] / len(y)


@wrong("first-sample-only")
def gradient(X, y, w, b):
    """Only the first sample counts in your result. Is the `return` inside your loop?"""
    error = predict_proba(X, w, b) - y
    return X[0] * error[0] / len(y), error[0] / len(y)


@wrong("step-returned")
def gradient(X, y, w, b):
    """You return the parameters after a step. Only the gradient is asked for here."""
    error = predict_proba(X, w, b) - y
    return w - X.T @ error / len(y), b - error.mean()


@wrong("outputs-swapped")
def gradient(X, y, w, b):
    """The values are right but out of order: dw comes first."""
    error = predict_proba(X, w, b) - y
    return error.mean(), X.T @ error / len(y)


@wrong("fixed-size")
def gradient(X, y, w, b):
    """It is right only for two features. Read each size from the arguments."""
    error = predict_proba(X, w, b) - y
    return np.array([X[:, 0] @ error, X[:, 1] @ error]) / len(y), error.mean()


@fragile("nan-far-out")
def gradient(X, y, w, b):
    """Extreme logits give you NaN, as when you divide by p or 1 - p after it has been rounded to 0.
    Simplify on paper first: what cancels?
    """
    f = predict_proba(X, w, b)
    error = ((1 - y) / (1 - f) - y / f) * f * (1 - f)
    return X.T @ error / len(y), error.mean()


@fragile("integer-arrays")
def gradient(X, y, w, b):
    """Integer input gives you a dw without fractions. An array made in the image of an integer one
    cannot hold them.
    """
    error = predict_proba(X, w, b) - y
    dw = np.zeros_like(w)
    dw[:] = X.T @ error / len(y)
    return dw, error.mean()


@fragile("edits-argument")
def gradient(X, y, w, b):
    """You change the caller's X. Work on a copy."""
    error = predict_proba(X, w, b) - y
    X = np.asarray(X, dtype=float)
    X *= error[:, None]
    return X.mean(axis=0), error.mean()


@wrong("ascent")
def fit(X, y, lr, steps):
    """Your steps go uphill, so the loss grows. Which way does the gradient point?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w + lr * dw, b + lr * db
    return w, b


@wrong("bias-ascends")
def fit(X, y, lr, steps):
    """Your weights step downhill but your bias steps uphill. Both move against their slopes."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b + lr * db
    return w, b


@wrong("one-step-short")
def fit(X, y, lr, steps):
    """You take one step too few. Count how often your loop runs when `steps` is 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1, steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("one-step-extra")
def fit(X, y, lr, steps):
    """You take one step too many. Count how often your loop runs when `steps` is 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps + 1):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("single-step")
def fit(X, y, lr, steps):
    """Your result is that of one step, however many are asked for. Is the `return` inside the loop,
    or does each step start from zeros again?
    """
    dw, db = gradient(X, y, np.zeros(X.shape[1]), 0.0)
    return -lr * dw, -lr * db


@wrong("stale-gradient")
def fit(X, y, lr, steps):
    """Every step of yours uses the gradient at the starting point. Does the gradient ever see the
    new w and b?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    dw, db = gradient(X, y, w, b)
    for _ in range(steps):
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("never-updated")
def fit(X, y, lr, steps):
    """You return the zeros that you started from. Are the updated values stored under the names
    that you return?
    """
    return np.zeros(X.shape[1]), 0.0


@wrong("bias-not-updated")
def fit(X, y, lr, steps):
    """Your bias stays at 0. It is a parameter too, and takes a step whenever w does."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, _db = gradient(X, y, w, b)
        w = w - lr * dw
    return w, b


@wrong("bias-from-new-weights")
def fit(X, y, lr, steps):
    """Your bias steps along a gradient taken after w has moved. One gradient must serve both
    updates.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        w = w - lr * gradient(X, y, w, b)[0]
        b = b - lr * gradient(X, y, w, b)[1]
    return w, b


@wrong("weights-from-new-bias")
def fit(X, y, lr, steps):
    """Your weights step along a gradient taken after b has moved. One gradient must serve both
    updates.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        b = b - lr * gradient(X, y, w, b)[1]
        w = w - lr * gradient(X, y, w, b)[0]
    return w, b


@wrong("bias-not-fed-back")
def fit(X, y, lr, steps):
    """Your gradients are all taken with a bias of 0, although b moves. Pass the current b on."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, 0.0)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("rate-ignored")
def fit(X, y, lr, steps):
    """Your steps have a learning rate of 1, whatever is passed. Where should `lr` enter?"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - dw, b - db
    return w, b


@wrong("rate-fixed")
def fit(X, y, lr, steps):
    """Your steps have one fixed learning rate, whatever is passed. Use the argument `lr`."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - 0.1 * dw, b - 0.1 * db
    return w, b


@wrong("rate-fixed")
def fit(X, y, lr, steps):
    """Your steps have one fixed learning rate, whatever is passed. Use the argument `lr`."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - 0.01 * dw, b - 0.01 * db
    return w, b


@wrong("rate-missing-on-bias")
def fit(X, y, lr, steps):
    """Your bias moves by its whole slope. The learning rate applies to it too."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - db
    return w, b


@wrong("sum-not-mean")
def fit(X, y, lr, steps):
    """Your steps are n times too long, as with the gradient of a summed loss. This course uses the
    mean.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * len(y) * dw, b - lr * len(y) * db
    return w, b


@wrong("divided-twice")
def fit(X, y, lr, steps):
    """Your steps are n times too short. The gradient is a mean already."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr / len(y) * dw, b - lr / len(y) * db
    return w, b


@wrong("starts-from-ones")
def fit(X, y, lr, steps):
    """Your result fits weights that start at 1. Where does the docstring start them?"""
    w, b = np.ones(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("bias-starts-at-one")
def fit(X, y, lr, steps):
    """Your result fits a bias that starts at 1. Where does the docstring start it?"""
    w, b = np.zeros(X.shape[1]), 1.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("update-overwrites")
def fit(X, y, lr, steps):
    """Each step of yours replaces the parameters by the step itself. A step is a change to what
    they were.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = -lr * dw, -lr * db
    return w, b


@wrong("rate-on-everything")
def fit(X, y, lr, steps):
    """The learning rate multiplies your parameters as well as the gradient. Check your brackets."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = lr * (w - dw), lr * (b - db)
    return w, b


@wrong("sample-by-sample")
def fit(X, y, lr, steps):
    """You update after every single sample. Each step here takes one gradient on all of X."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        for i in range(len(y)):
            dw, db = gradient(X[i : i + 1], y[i : i + 1], w, b)
            w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("gradient-accumulates")
def fit(X, y, lr, steps):
    """Each step of yours also repeats all earlier gradients. Are your totals set back to 0 for each
    step?
    """
    w, b = np.zeros(X.shape[1]), 0.0
    dw, db = 0.0, 0.0
    for _ in range(steps):
        error = predict_proba(X, w, b) - y
        dw, db = dw + X.T @ error / len(y), db + error.mean()
        w, b = w - lr * dw, b - lr * db
    return w, b


@wrong("gradient-returned")
def fit(X, y, lr, steps):
    """You return the last gradient. The parameters are asked for."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return dw, db


@wrong("square-only")
def fit(X, y, lr, steps):
    """It is right only when n equals d. How many weights are there?"""
    w, b = np.zeros(X.shape[0]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b


@fragile("integer-arrays")
def fit(X, y, lr, steps):
    """It fails on integer input. Weights made in the image of an integer row cannot hold
    fractions.
    """
    w, b = np.zeros_like(X[0]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= lr * dw
        b -= lr * db
    return w, b


@wrong("minus-missing")
def decision_boundary(w, b, x1):
    """Your x2 has the wrong sign. What happens to a term when it crosses the equals sign?"""
    return (w[0] * x1 + b) / w[1]


@wrong("minus-on-slope-only")
def decision_boundary(w, b, x1):
    """Your line has the right slope, but its intercept has the wrong sign. Does the minus reach
    b?
    """
    return (-w[0] * x1 + b) / w[1]


@wrong("minus-on-bias-only")
def decision_boundary(w, b, x1):
    """Your line has the right intercept, but its slope has the wrong sign. Does the minus reach
    both terms?
    """
    return (w[0] * x1 - b) / w[1]


@wrong("weights-swapped")
def decision_boundary(w, b, x1):
    """Your line has the two weights in each other's places. Which of them multiplies x2?"""
    return -(w[1] * x1 + b) / w[0]


@wrong("bias-forgotten")
def decision_boundary(w, b, x1):
    """Your line always passes through the origin. Where does b enter?"""
    return -(w[0] * x1) / w[1]


@wrong("bias-not-divided")
def decision_boundary(w, b, x1):
    """Your slope is right, but b escapes the division. Check your brackets."""
    return -w[0] * x1 / w[1] - b


@wrong("slope-not-divided")
def decision_boundary(w, b, x1):
    """Your intercept is right, but the x1 term escapes the division. Check your brackets."""
    return -w[0] * x1 - b / w[1]


@wrong("division-missing")
def decision_boundary(w, b, x1):
    """Your result is x2 times its weight. One step of solving for x2 remains."""
    return -(w[0] * x1 + b)


@wrong("multiplied-not-divided")
def decision_boundary(w, b, x1):
    """You multiply by the weight of x2. How do you undo a multiplication?"""
    return -(w[0] * x1 + b) * w[1]


@wrong("logit-one-half")
def decision_boundary(w, b, x1):
    """Your line lies where the logit is 0.5. At which logit is the probability 0.5?"""
    return -(w[0] * x1 + b - 0.5) / w[1]


@wrong("logit-returned")
def decision_boundary(w, b, x1):
    """You return the first feature's part of the logit. Set the whole logit to the boundary's
    value, and solve for x2.
    """
    return w[0] * x1 + b


@fragile("integer-arrays")
def decision_boundary(w, b, x1):
    """Integer input gives you whole numbers back. An array made in the image of an integer one
    cannot hold fractions.
    """
    x2 = np.empty_like(x1)
    x2[:] = -(w[0] * x1 + b) / w[1]
    return x2


@wrong("bias-column-misplaced")
def predict_proba(X, w, b):
    """Your weights are shifted against the columns by one. If you add a column of ones, is the
    bias on the same side as that column?
    """
    return sigmoid(np.column_stack([np.ones(len(X)), X]) @ np.append(w, b))


@wrong("stops-early")
def fit(X, y, lr, steps):
    """You stop as soon as little changes. The docstring asks for exactly `steps` steps."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
        if max(np.abs(dw).max(), abs(db)) < 1e-3:
            break
    return w, b


@wrong("rounded-before-comparing")
def predict(X, w, b, threshold=0.5):
    """Probabilities just below the threshold give you 1. Do you round them before comparing?"""
    return (predict_proba(X, w, b).round(1) >= threshold).astype(int)


@wrong("max-over-the-array")
def cross_entropy_from_logits(z, y):
    """Every sample's loss uses the largest logit of all. `np.max(z, 0)` reduces along axis 0;
    which function compares entry by entry?
    """
    return np.mean(np.max(z, 0) - z * y + np.log1p(np.exp(-np.abs(z))))


@wrong("classes-averaged-apart")
def cross_entropy(p, y):
    """You give both classes the same say, whatever their sizes. Every sample counts equally."""
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return np.mean([losses[y == label].mean() for label in np.unique(y)])


@wrong("rounded-before-comparing")
def predict(X, w, b, threshold=0.5):
    """Probabilities just below the threshold give you 1. Do you round them before comparing?"""
    return (predict_proba(X, w, b).round(2) >= threshold).astype(int)


@wrong("snapped-to-the-ends")
def sigmoid(z):
    """You return exactly 0 or 1 while the curve is still visibly short of them."""
    return np.where(np.abs(z) > 8, np.greater(z, 0), 1 / (1 + np.exp(-z)))


@wrong("softplus-cut-early")
def cross_entropy_from_logits(z, y):
    """You treat ln(1 + e^z) as z while the two still differ visibly. No cut-off is needed."""
    return np.mean(np.where(z > 5, z, np.log1p(np.exp(np.minimum(z, 5)))) - y * z)
