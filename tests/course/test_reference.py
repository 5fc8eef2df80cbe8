"""The references, held to the curriculum's numbers and to high-precision arithmetic."""

import mpmath
import numpy as np
import pytest
import sympy
from harness import ROOT

from autograder.course import Course
from autograder.course.reference import load_reference
from autograder.kit.symbolic import derive

logistic, softmax, generative, xor, practice = (
    load_reference(Course(ROOT).assignment(name))
    for name in ("logistic", "softmax", "generative", "xor", "practice")
)
LOGITS = [-700.0, -40.0, -12.0, -1.0, -1e-9, 0.0, 0.3, 12.0, 40.0, 700.0]


@pytest.fixture(autouse=True)
def high_precision():
    with mpmath.workdps(400):  # e^-700 must still show beside 1
        yield


def exact_sigmoid(z):
    return 1 / (1 + mpmath.exp(-mpmath.mpf(z)))


def exact_loss(z, y):
    return -mpmath.log(exact_sigmoid(z) if y else 1 - exact_sigmoid(z))


def close(exact):
    return pytest.approx(np.array(exact, dtype=float), rel=1e-12, abs=1e-14)


@pytest.mark.parametrize("z", LOGITS)
@pytest.mark.parametrize("y", [0, 1])
def test_one_sample_at_high_precision(z, y):
    zs, ys = np.array([z]), np.array([y])
    assert logistic.sigmoid(z) == pytest.approx(float(exact_sigmoid(z)), rel=1e-14, abs=0)
    assert logistic.cross_entropy_from_logits(zs, ys) == close(exact_loss(z, y))
    assert logistic.cross_entropy_dz(zs, ys) == close([mpmath.diff(lambda t: exact_loss(t, y), z)])
    slope = mpmath.diff(lambda t: (exact_sigmoid(t) - y) ** 2, z)
    assert logistic.squared_error_dz(zs, ys) == close([slope])
    assert practice.l2_loss(zs[None], ys, np.ones(1), 0.0, 3.0) == close(exact_loss(z, y) + 1.5)


def test_softmax_at_high_precision():
    z = np.array(LOGITS)
    exact = [mpmath.exp(each) / mpmath.fsum(map(mpmath.exp, z)) for each in z]
    assert softmax.softmax(z) == close(exact)
    assert softmax.softmax_cross_entropy(z[None], np.array([0])) == close(-mpmath.log(exact[0]))


def test_naive_bayes_at_high_precision():
    rng = np.random.default_rng(0)
    x, theta = (
        rng.integers(0, 2, 3000),
        rng.uniform(0.3, 0.7, 3000) + rng.normal(0, 0.004, (2, 3000)),
    )
    joint = [
        mpmath.fprod(t if on else 1 - t for t, on in zip(row, x, strict=True)) for row in theta
    ]
    got = generative.naive_bayes_posterior(x[None], np.array([0.5, 0.5]), theta)
    assert got[0] == pytest.approx([float(each / sum(joint)) for each in joint], rel=1e-9)


@pytest.mark.parametrize(
    "f, entropy, squared", [(0.02, -0.98, -0.038416), (0.98, -0.02, -0.000784)]
)
def test_the_saturation_figures(f, entropy, squared):
    z, y = np.array([np.log(f / (1 - f))]), np.array([1])
    by_sympy = [
        derive(lambda z: -sympy.log(1 / (1 + sympy.exp(-z))), wrt=["z"]),
        derive(lambda z: (1 / (1 + sympy.exp(-z)) - 1) ** 2, wrt=["z"]),
    ]
    assert [slope(z[0]) for slope in by_sympy] == close([entropy, squared])
    assert logistic.cross_entropy_dz(z, y) == close([entropy])
    assert logistic.squared_error_dz(z, y) == close([squared])


def test_the_worked_examples():
    assert softmax.softmax(np.array([3.0, 1, -3])).round(3).tolist() == [0.879, 0.119, 0.002]
    X, y = np.array([[1, 1]] + 4 * [[1, 0], [0, 1], [0, 0]]), np.array([1] + 12 * [0])
    posterior = generative.naive_bayes_posterior(X[:1], *generative.fit_naive_bayes(X, y))
    assert posterior[0, 1] == close(3 / 7)
    assert logistic.predict(X, *logistic.fit(X, y, 1.0, 2000)).tolist() == y.tolist()
    points = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert xor.distance_features(points) == close([[0, 2**0.5], [1, 1], [1, 1], [2**0.5, 0]])
