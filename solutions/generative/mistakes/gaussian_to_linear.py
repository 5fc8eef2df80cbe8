"""Model-written mistakes in `gaussian_to_linear`. Each docstring is advice for students."""

import numpy as np

from autograder.kit import wrong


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
