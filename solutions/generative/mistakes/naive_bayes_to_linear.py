"""Model-written mistakes in `naive_bayes_to_linear`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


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


@wrong("log-of-sum")
def naive_bayes_to_linear(priors, theta):
    """Your bias takes the logarithm of a sum over the features. Their probabilities multiply."""
    absent = (1 - theta[1]) / (1 - theta[0])
    w = np.log(theta[1] / theta[0] / absent)
    return w, np.log(priors[1] / priors[0]) + np.log(absent.sum())
