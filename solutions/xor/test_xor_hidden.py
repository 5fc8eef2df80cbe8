from functools import partial

import numpy as np
import pytest
from problems import (
    cases,
    gradient_cases,
    labels,
    linear,
    number,
    signed,
    symbolic_cross_entropy,
    symbolic_sigmoid,
    whole,
)

from autograder.kit import redraw
from autograder.kit.symbolic import derive

POINTS, SIDES = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
# (n, d, h)
SHAPES = [(7, 2, 3), (2, 2, 2), (40, 2, 3)]
OTHER_SHAPES = [(1, 3, 2), (5, 1, 4), (6, 3, 1), (4, 4, 4), (1, 1, 1)]


def sample_loss(X, y, W1, b1, w2, b2):
    hidden = np.array([symbolic_sigmoid(z) for z in X @ W1 + b1])
    return symbolic_cross_entropy(hidden @ w2 + b2, y)


sympy_gradient = derive(sample_loss, wrt=["W1", "b1", "w2", "b2"], rows=["X", "y"], combine=np.mean)


def network(rng, n, d, h):
    return *linear(rng, n, d, h), signed(rng, 1, 4, h), number(rng)


def first_layer_slopes(X, y, W1, b1, w2, b2, guard):
    def unit(z):
        return guard + (1 - 2 * guard) / (1 + np.exp(-z))

    hidden = unit(X @ W1 + b1)
    return X.T @ (np.outer(unit(hidden @ w2 + b2) - y, w2) * hidden * (1 - hidden)) / len(y)


def labelled(rng, n, d, h):
    """A case on which a guard shows less than half as much as on the public edge cases."""

    def draw():
        X, *weights = network(rng, n, d, h)
        return X, labels(rng, n), *weights

    def hides_a_guard(case):
        exact, guarded = (first_layer_slopes(*case, guard) for guard in (0, 1e-6))
        return (abs(guarded - exact) <= 2e-5 * np.maximum(1, abs(exact))).all()

    return redraw(draw, until=hides_a_guard)


@pytest.mark.formula("distance_features")
def test_distances(student, rng):
    """Follows the formula on random points."""
    student.distance_features.matches(
        [rng.normal(0.5, scale, (n, 2)) for n, scale in [(7, 1), (40, 100), (3, 0.1)]]
    )


@pytest.mark.formula("distance_features")
def test_distances_of_few_points(student, rng):
    """Is right for one point and for two."""
    student.distance_features.matches([signed(rng, 1.5, 4, (n, 2)) for n in (1, 2)])


@pytest.mark.formula("separate_xor")
def test_separate_xor(student, reference):
    """Separates the four points after the reference's own transformation."""
    w, b = student.separate_xor()
    assert (SIDES * (reference.distance_features(POINTS) @ w + b) > 0).all()


@pytest.mark.formula("cascade")
def test_cascade(student, rng, reference):
    """Follows the formula on random networks."""
    student.cascade.matches(cases(reference.cascade, partial(network, rng), SHAPES))


@pytest.mark.formula("cascade")
def test_cascade_of_other_shapes(student, rng, reference):
    """Is right for one row, one feature, one hidden unit, and equal sizes."""
    student.cascade.matches(cases(reference.cascade, partial(network, rng), OTHER_SHAPES))


@pytest.mark.formula("cascade_gradient")
def test_gradient(student, rng, reference):
    """Equals the gradient that SymPy derives from the loss."""
    problems = gradient_cases(
        reference.cascade_gradient, partial(labelled, rng), SHAPES, at_least=0.12
    )
    student.cascade_gradient.matches(problems, sympy_gradient)


@pytest.mark.formula("cascade_gradient")
def test_gradient_of_other_shapes(student, rng, reference):
    """Is right for one row, one feature, one hidden unit, and equal sizes."""
    student.cascade_gradient.matches(
        gradient_cases(reference.cascade_gradient, partial(labelled, rng), OTHER_SHAPES)
    )


@pytest.mark.formula("xor_network")
def test_xor_network(student, reference):
    """Classifies the four points in the reference's own cascade."""
    weights = student.xor_network(shapes=[(2, "h"), ("h",), ("h",), ()])
    assert (SIDES * (reference.cascade(POINTS, *weights) - 0.5) > 0).all()


@pytest.mark.robust("distance_features", "cascade", "cascade_gradient")
def test_integers(student, exercise, rng):
    """Takes integer arrays."""
    X, y, W1, b1, w2 = (
        whole(rng, (5, 2)),
        labels(rng, 5),
        whole(rng, (2, 3)),
        whole(rng, 3),
        whole(rng, 3),
    )
    networks = [(W1, b1, w2, 1), (W1, b1 / 4, w2, number(rng))]
    whole_cases = {
        "distance_features": [X],
        "cascade": [(X, *weights) for weights in networks],
        "cascade_gradient": [(X, y, *weights) for weights in networks],
    }
    student[exercise].matches(whole_cases[exercise])
