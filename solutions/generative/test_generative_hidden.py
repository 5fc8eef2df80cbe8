from functools import partial

import numpy as np
import pytest
import sympy
from problems import cases, labels, scales, signed, whole

from autograder.kit import assert_close, redraw
from autograder.kit.symbolic import derive


def priors(rng, k):
    shares = rng.permutation(np.arange(1, k + 1)) + rng.uniform(-0.2, 0.2, k)
    return shares / shares.sum()


def bits(rng, n, d):
    return rng.permutation(np.arange(n * d) % 2).reshape(n, d)


def joint(X, priors, theta):
    """P(x, class), straight from the definition."""
    return priors * (theta ** X[:, None] * (1 - theta) ** (1 - X[:, None])).prod(axis=2)


def gaussian_log_odds(x, priors, means, precision):
    """ln P(x, class 1) - ln P(x, class 0), less the constant that the densities share."""
    zero, one = (
        sympy.log(p) - (x - m) @ precision @ (x - m) / 2 for p, m in zip(priors, means, strict=True)
    )
    return one - zero


sympy_weights = derive(gaussian_log_odds, wrt=["x"])


@pytest.mark.formula("fit_naive_bayes")
def test_fit_without_smoothing(student, rng):
    """Counts classes and features."""
    student.fit_naive_bayes.matches(
        (bits(rng, n, d), labels(rng, n, k)) for n, d, k in [(9, 4, 2), (5, 5, 2), (40, 3, 4)]
    )


@pytest.mark.formula("fit_naive_bayes")
def test_fit_with_smoothing(student, rng):
    """Smooths theta but not the priors."""
    student.fit_naive_bayes.matches(
        (bits(rng, n, d), labels(rng, n, k), alpha)
        for n, d, k, alpha in [(9, 4, 2, 1.0), (7, 1, 3, rng.uniform(0.2, 0.7)), (11, 5, 3, 2.5)]
    )


def posterior_problem(rng, n, d, k):
    # With likelier rows than this, an epsilon beside the total cannot matter.
    return redraw(
        lambda: (bits(rng, n, d), priors(rng, k), rng.uniform(0.1, 0.9, (k, d))),
        until=lambda case: joint(*case).sum(axis=1).min() > 0.025,
    )


@pytest.mark.formula("naive_bayes_posterior")
def test_posterior(student, rng):
    """Follows Bayes' rule on random problems."""
    student.naive_bayes_posterior.matches(
        [posterior_problem(rng, *shape) for shape in [(6, 4, 2), (3, 3, 3), (5, 2, 4), (40, 3, 2)]],
        lambda *case: joint(*case) / joint(*case).sum(axis=1, keepdims=True),
    )


@pytest.mark.formula("naive_bayes_posterior")
def test_posterior_of_thin_problems(student, rng):
    """Is right for one row, for one feature, and for theta close to 0 or 1."""
    lopsided = bits(rng, 2, 1), np.array([0.9, 0.1]), np.array([[0.03], [rng.uniform(0.96, 0.99)]])
    thin = [posterior_problem(rng, *shape) for shape in [(1, 3, 2), (4, 1, 3)]]
    student.naive_bayes_posterior.matches([*thin, lopsided])


@pytest.mark.robust("naive_bayes_posterior")
def test_posterior_with_certain_features(student, rng):
    """Takes theta of exactly 0 or 1."""
    theta = rng.uniform(0.35, 0.65, (3, 2))
    theta[rng.permutation(3)[:2], [0, 1]] = 0, 1
    every_row = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    student.naive_bayes_posterior.matches([(every_row, priors(rng, 3), theta)])


@pytest.mark.robust("naive_bayes_posterior")
def test_posterior_of_many_features(student, rng, reference):
    """Takes 5,000 features without underflow."""

    def draw():
        # Rare features keep the logarithms small enough for float32. The second row is far
        # less likely than the first, so that one shift cannot serve both.
        theta = rng.uniform(0.04, 0.07, 5000) * rng.normal(1, 0.07, (2, 5000))
        return (
            (rng.uniform(size=(2, 5000)) < [[0.045], [0.115]]).astype(np.int64),
            priors(rng, 2),
            theta,
        )

    def is_lopsided_but_open(case):
        best = reference.naive_bayes_posterior(*case).max(axis=1)
        return ((best > 0.85) & (best < 0.98)).all()

    student.naive_bayes_posterior.matches(
        [redraw(draw, until=is_lopsided_but_open)], tolerance=1e-3
    )


@pytest.mark.formula("naive_bayes_to_linear")
def test_naive_bayes_to_linear(student, rng, reference):
    """Follows the formula for any number of features."""

    def draw(d):
        return priors(rng, 2), rng.uniform(0.1, 0.9, (2, d))

    student.naive_bayes_to_linear.matches(
        cases(reference.naive_bayes_to_linear, draw, [(1,), (2,), (6,)])
    )


@pytest.mark.formula("naive_bayes_to_linear")
def test_line_gives_the_posterior(student, rng):
    """Gives a sigmoid that agrees with Bayes' rule."""
    X, shares, theta = posterior_problem(rng, 8, 3, 2)
    w, b = student.naive_bayes_to_linear(shares, theta)
    zero, one = joint(X, shares, theta).T
    assert_close(actual=1 / (1 + np.exp(-X @ w - b)), expected=one / (zero + one))


def two_clouds(rng, n, d, scaled=True):
    y = redraw(partial(labels, rng, n, least=2), until=lambda y: 2 * y.sum() != n)
    X = rng.normal(size=(n, d)) * (1 + y[:, None]) + signed(rng, 0.5, 2, (2, d))[y]
    return X * (scales(rng, d) if scaled else 1), y


@pytest.mark.formula("fit_gaussian")
def test_fit_gaussian(student, rng, reference):
    """Follows the formula on unequal classes with unequal spreads."""
    settings = [(9, 3), (5, 5, False), (45, 2), (7, 2, False)]
    student.fit_gaussian.matches(cases(reference.fit_gaussian, partial(two_clouds, rng), settings))


@pytest.mark.formula("fit_gaussian")
def test_fit_gaussian_of_one_feature(student, rng, reference):
    """Is right for one feature, and returns a matrix there too."""
    student.fit_gaussian.matches(cases(reference.fit_gaussian, partial(two_clouds, rng), [(7, 1)]))


def two_gaussians(rng, d, scaled=False):
    scale = np.maximum(scales(rng, d), 0.3) if scaled else np.ones(d)
    root = rng.normal(0, 0.7, (d, d))
    cov = (root @ root.T + np.eye(d)) * np.outer(scale, scale)
    return priors(rng, 2), signed(rng, 0.3, 2.5, (2, d)) * scale, cov


@pytest.mark.formula("gaussian_to_linear")
def test_gaussian_to_linear(student, rng, reference):
    """Follows the formula for any number of features."""
    settings = [(1,), (2,), (5,), (3, True)]
    student.gaussian_to_linear.matches(
        cases(reference.gaussian_to_linear, partial(two_gaussians, rng), settings)
    )


@pytest.mark.formula("gaussian_to_linear")
def test_line_is_the_log_odds(student, rng, reference):
    """Has the slope that SymPy derives from the two densities, and their log-odds at 0."""

    def line(priors, means, cov):
        at_zero = np.zeros(len(cov)), priors, means, np.linalg.inv(cov)
        return sympy_weights(*at_zero), float(gaussian_log_odds(*at_zero))

    problems = cases(reference.gaussian_to_linear, partial(two_gaussians, rng), [(2,), (2,)])
    student.gaussian_to_linear.matches(problems, line)


@pytest.mark.robust("fit_naive_bayes", "fit_gaussian", "gaussian_to_linear")
def test_integers(student, exercise, rng):
    """Takes integers."""
    whole_cases = {
        "fit_naive_bayes": [(bits(rng, 7, 3), labels(rng, 7, 3), alpha) for alpha in (0, 2)],
        "fit_gaussian": [(whole(rng, (9, 2), 6), labels(rng, 9, least=3))],
        "gaussian_to_linear": [(priors(rng, 2), whole(rng, (2, 2), 4), np.array([[5, 2], [2, 3]]))],
    }
    student[exercise].matches(whole_cases[exercise])
