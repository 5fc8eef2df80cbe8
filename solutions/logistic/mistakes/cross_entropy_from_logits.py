"""Model-written mistakes in `cross_entropy_from_logits`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import fragile, wrong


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


@wrong("max-over-the-array")
def cross_entropy_from_logits(z, y):
    """Every sample's loss uses the largest logit of all. `np.max(z, 0)` reduces along axis 0;
    which function compares entry by entry?
    """
    return np.mean(np.max(z, 0) - z * y + np.log1p(np.exp(-np.abs(z))))


@wrong("softplus-cut-early")
def cross_entropy_from_logits(z, y):
    """You treat ln(1 + e^z) as z while the two still differ visibly. No cut-off is needed."""
    return np.mean(np.where(z > 5, z, np.log1p(np.exp(np.minimum(z, 5)))) - y * z)
