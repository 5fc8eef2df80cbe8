from functools import partial

import numpy as np
import pytest
import sympy
from problems import (
    LEAST_LIKELY,
    REACH,
    cases,
    gradient_cases,
    labels,
    linear,
    plateau,
    signed,
    training,
    whole,
)

from autograder.kit import assert_close, redraw
from autograder.kit.symbolic import derive

# (n, d, K)
SHAPES = [(7, 2, 3), (3, 3, 3), (4, 3, 2), (40, 2, 3)]
THIN_SHAPES = [(1, 2, 3), (5, 1, 4), (2, 5, 6), (1, 1, 2)]


def sample_loss(X, is_true_class, W, b):
    z = X @ W + b
    total = sum(map(sympy.exp, z))
    return -sum(
        y * sympy.log(sympy.exp(each) / total) for y, each in zip(is_true_class, z, strict=True)
    )


derived = derive(sample_loss, wrt=["W", "b"], rows=["X", "is_true_class"], combine=np.mean)


def sympy_gradient(X, labels, W, b):
    return derived(X, np.eye(len(b))[labels], W, b)


def batch(rng, n, k):
    """Close races, runaway winners and whole rows shifted, with each row's best above -3."""
    Z = rng.normal(0, 1.5, (n, k)) + rng.uniform(-2, 8, (n, 1))
    Z[n // 2, 0] -= 0 if k == 2 else 15
    return (Z + np.maximum(0, -3 - Z.max(axis=1, keepdims=True))).clip(-REACH, REACH)


def labelled(rng, n, d, k):
    X, W, b = redraw(
        partial(linear, rng, n, d, k),
        until=lambda case: (case[0] @ case[1] + case[2]).max(axis=1).min() > -3,
    )
    return X, labels(rng, n, k), W, b


@pytest.mark.formula("softmax")
def test_softmax_of_vectors(student, rng):
    """Follows the formula on random vectors."""
    student.softmax.matches([batch(rng, 2, k)[row] for k, row in [(2, 0), (3, 0), (7, 1)]])


@pytest.mark.formula("softmax")
def test_softmax_of_batches(student, rng):
    """Follows the formula on random batches."""
    student.softmax.matches([batch(rng, n, k) for n, k in [(6, 3), (4, 4), (1, 5), (40, 2)]])


@pytest.mark.formula("softmax")
def test_softmax_ignores_a_shift(student, rng):
    """Adds up to 1, keeps the order, and ignores a constant added to every logit."""
    z = rng.permutation(5) * rng.uniform(0.3, 1)
    p = student.softmax(z)
    assert (np.diff(p[np.argsort(z)]) > 0).all()
    assert_close(actual=p.sum(), expected=1.0)
    assert_close(actual=student.softmax(z + 3), expected=p)


@pytest.mark.robust("softmax")
def test_softmax_far_out(student, rng):
    """Is right as far out as -1000 and 1000, also with rows 2000 apart."""
    # Quarters are exact in float32 too, even beside 1000.
    Z = rng.integers(-8, 9, (4, 3)) / 4 + [[998], [-998], [0], [-998]]
    student.softmax.matches([Z[0], Z[1], Z[:2, 0], Z, Z.T])


@pytest.mark.formula("one_hot")
def test_one_hot(student, rng):
    """Encodes random labels."""
    student.one_hot.matches(
        [(labels(rng, n, k), k) for n, k in [(7, 3), (9, 2), (40, 12)]]
        + [(np.array([2, 0, 3, 1]), 4)]
    )


@pytest.mark.formula("one_hot")
def test_one_hot_with_absent_classes(student, rng):
    """Keeps the column of a class that is absent."""
    student.one_hot.matches(
        [(labels(rng, 6, 3), 5), (labels(rng, 5, 2) * 2 + 1, 4), (labels(rng, 1, 3), 3)]
    )


@pytest.mark.formula("softmax_cross_entropy")
def test_loss(student, rng, reference):
    """Follows the formula on random batches."""

    def draw(n, k):
        Z = batch(rng, n, k)
        allowed = reference.softmax(Z) > LEAST_LIKELY
        return Z, np.argmax(allowed * rng.uniform(size=Z.shape), axis=1)

    shapes = [(6, 3), (4, 4), (1, 5), (2, 6), (40, 2)]
    student.softmax_cross_entropy.matches(cases(reference.softmax_cross_entropy, draw, shapes))


@pytest.mark.formula("softmax_cross_entropy")
def test_loss_of_no_opinion(student, rng):
    """Is ln K when all logits are equal."""
    student.softmax_cross_entropy.matches(
        [(np.full((5, k), rng.uniform(-2, 2)), labels(rng, 5, k)) for k in (2, 7)],
        lambda Z, _: np.log(Z.shape[1]),
    )


@pytest.mark.robust("softmax_cross_entropy")
def test_loss_far_out(student, rng):
    """Is exact when the true class is as much as 1000 below the best."""
    Z, truth = rng.normal(size=(4, 3)), labels(rng, 4, 3)
    behind = np.eye(3)[truth] * rng.uniform(800, 1000)
    apart = np.array([[1000], [0], [1000], [0]])
    student.softmax_cross_entropy.matches(
        [(Z - behind, truth), (Z - behind + apart, truth), (Z - behind / 20, truth)]
    )


@pytest.mark.formula("softmax_gradient")
def test_gradient(student, rng, reference):
    """Equals the gradient that SymPy derives from the loss."""
    problems = gradient_cases(
        reference.softmax_gradient, partial(labelled, rng), SHAPES, at_least=0.12
    )
    student.softmax_gradient.matches(problems, sympy_gradient)


@pytest.mark.formula("softmax_gradient")
def test_gradient_of_thin_problems(student, rng, reference):
    """Is right for one row, one feature and absent classes."""
    student.softmax_gradient.matches(
        gradient_cases(reference.softmax_gradient, partial(labelled, rng), THIN_SHAPES)
    )


@pytest.mark.formula("softmax_gradient")
def test_gradient_adds_up_to_zero(student, rng):
    """Raises the true class's bias by as much as it lowers the others."""
    X, W, b = rng.normal(size=(5, 2)), rng.normal(0, 0.5, (2, 3)), rng.normal(0, 0.5, 3)
    dW, db = student.softmax_gradient(X, np.full(5, 2), W, b)
    assert db[2] < 0
    assert_close(actual=(dW.sum(axis=1), db.sum()), expected=(np.zeros(2), 0.0))


@pytest.mark.robust("softmax_gradient")
def test_gradient_far_out(student, rng):
    """Is right at logits as far out as -1000 and 1000."""
    X = np.column_stack([signed(rng, 1, 1, 6), whole(rng, 6)])
    close_race, runaway = (
        [[996.0, 995.0, 997.0], [0.5, -0.25, 0]],
        [[990.0, 0, -990.0], [0.5, 1, 0]],
    )
    student.softmax_gradient.matches(
        (X, labels(rng, 6, 3), np.array(W), whole(rng, 3) / 4) for W in (close_race, runaway)
    )


@pytest.mark.formula("fit_softmax")
def test_one_step(student, rng, reference):
    """Takes a first step against SymPy's gradient."""

    def first_step(X, labels, k, lr, steps):
        dW, db = sympy_gradient(X, labels, np.zeros((X.shape[1], k)), np.zeros(k))
        return -lr * dW, -lr * db

    def draw(n, d, k):
        return linear(rng, n, d)[0], labels(rng, n, k), k, rng.uniform(0.5, 2), 1

    student.fit_softmax.matches(
        cases(reference.fit_softmax, draw, [(7, 2, 3), (1, 3, 2)]), first_step
    )


@pytest.mark.formula("fit_softmax")
def test_many_steps(student, rng, reference):
    """Ends where gradient descent ends, also when the last class is absent."""

    def draw(n, d, present, k, steps):
        return *training(rng, n, d, present), k, rng.uniform(0.3, 0.7), steps

    settings = [(7, 2, 3, 3, 2), (4, 4, 3, 4, 5), (6, 1, 2, 2, 3), (40, 2, 3, 3, 20)]
    student.fit_softmax.matches(cases(reference.fit_softmax, draw, settings))
    student.fit_softmax.matches([(*plateau(rng), 2, 1.0, 12)])


@pytest.mark.formula("to_binary")
def test_to_binary(student, rng):
    """Follows the formula for any number of features."""
    student.to_binary.matches(
        [(rng.normal(0, 3, (d, 2)), signed(rng, 0.3, 2, 2)) for d in (1, 2, 5)]
    )


@pytest.mark.formula("to_binary")
def test_to_binary_keeps_the_probabilities(student, rng, reference):
    """Gives a sigmoid that agrees with the softmax."""
    X, W, b = rng.uniform(-1, 1, (6, 3)), signed(rng, 0.2, 1, (3, 2)), signed(rng, 0.2, 1, 2)
    w, bias = student.to_binary(W, b)
    assert_close(
        actual=1 / (1 + np.exp(-X @ w - bias)), expected=reference.softmax(X @ W + b)[:, 1]
    )


@pytest.mark.robust(
    "softmax", "softmax_cross_entropy", "softmax_gradient", "fit_softmax", "to_binary"
)
def test_integers(student, exercise, rng):
    """Takes integer arrays."""
    X, W, b, truth = whole(rng, (5, 2), 1), whole(rng, (2, 3), 1), whole(rng, 3), labels(rng, 5, 3)
    whole_cases = {
        "softmax": [whole(rng, 4), whole(rng, (2, 3))],
        "softmax_cross_entropy": [(whole(rng, (5, 3), 1), truth)],
        "softmax_gradient": [(X, truth, W, b), (X, truth, W, b / 4)],
        "fit_softmax": [(X, truth, 3, 0.4, 3), (X, truth, 3, 1, 1)],
        "to_binary": [(whole(rng, (3, 2), 5), b[:2])],
    }
    student[exercise].matches(whole_cases[exercise])
