from functools import partial

import numpy as np
import pytest
from problems import (
    REACH,
    SHAPES,
    THIN_SHAPES,
    believable,
    cases,
    confident,
    gradient_cases,
    labels,
    linear,
    logits,
    number,
    plateau,
    signed,
    sweep,
    symbolic_cross_entropy,
    symbolic_sigmoid,
    training,
    whole,
)

from autograder.kit import assert_close, redraw
from autograder.kit.symbolic import derive

LENGTHS = [(1,), (2,), (9,), (40,)]


def sample_loss(X, y, w, b):
    return symbolic_cross_entropy(X @ w + b, y)


def squared_error(z, y):
    return (symbolic_sigmoid(z) - y) ** 2


sympy_gradient = derive(sample_loss, wrt=["w", "b"], rows=["X", "y"], combine=np.mean)
SYMPY_SLOPES = {
    "cross_entropy_dz": derive(symbolic_cross_entropy, wrt=["z"], rows=["z", "y"], combine=None),
    "squared_error_dz": derive(squared_error, wrt=["z"], rows=["z", "y"], combine=None),
}


def labelled(rng, n, d):
    X, w, b = linear(rng, n, d)
    return X, labels(rng, n), w, b


@pytest.mark.formula("sigmoid")
def test_sigmoid_of_arrays(student, rng):
    """Follows the formula on random vectors and matrices."""
    shapes = [(24,), (1,), (3, 4), (3, 3), (4, 1)]
    student.sigmoid.matches(logits(rng, np.prod(shape)).reshape(shape) for shape in shapes)
    student.sigmoid.matches([sweep(rng)])


@pytest.mark.formula("sigmoid")
def test_sigmoid_of_numbers(student, rng):
    """Follows the formula on single numbers."""
    student.sigmoid.matches(logits(rng, 4).tolist())


@pytest.mark.formula("sigmoid")
def test_sigmoid_is_symmetric(student, rng):
    """Rises, and sigmoid(-z) is 1 - sigmoid(z)."""
    z = rng.uniform(0.5, 4, 6)
    above, below = student.sigmoid(z), student.sigmoid(-z)
    assert (above > below).all()
    assert_close(actual=below, expected=1 - above)


@pytest.mark.robust("sigmoid")
def test_sigmoid_far_out(student, rng):
    """Is right as far out as -1000 and 1000."""
    mixed = np.concatenate([signed(rng, 750, 1000, 4), signed(rng, 20, 200, 4), logits(rng, 3)])
    student.sigmoid.matches([mixed, *signed(rng, 750, 1000, 2).tolist()])


@pytest.mark.formula("predict_proba")
def test_predict_proba(student, rng, reference):
    """Follows the formula on random problems."""
    student.predict_proba.matches(cases(reference.predict_proba, partial(linear, rng), SHAPES))
    student.predict_proba.matches([(np.outer(sweep(rng), [1, 2]), np.array([-1.0, 1.0]), 0.0)])


@pytest.mark.formula("predict_proba")
def test_predict_proba_of_thin_problems(student, rng, reference):
    """Is right for one row and for one feature."""
    student.predict_proba.matches(cases(reference.predict_proba, partial(linear, rng), THIN_SHAPES))


@pytest.mark.formula("predict")
def test_predict(student, rng, reference):
    """Labels random problems at the default threshold."""

    def is_clear(case):
        p = reference.predict_proba(*case)
        return np.abs(p - 0.5).min() > 0.01 and (len(p) == 1 or p.min() < 0.5 < p.max())

    student.predict.matches(
        redraw(partial(linear, rng, n, d), until=is_clear) for n, d in SHAPES + THIN_SHAPES
    )


@pytest.mark.formula("predict")
def test_predict_near_the_threshold(student, rng):
    """Tells apart probabilities just above and just below the threshold."""

    def around(closest, threshold=0.5):
        near = rng.permutation([-closest, closest, -2 * closest, 2 * closest])
        p = threshold * (1 + np.concatenate([near, signed(rng, 0.01, 0.1, 4)]))
        w, b = number(rng), number(rng)
        return ((np.log(p / (1 - p)) - b) / w)[:, None], np.array([w]), b

    # The closest probabilities are fixed, so that the seed does not decide on a small error.
    fixed = [(3e-4,), (3e-4, 0.23), (3e-4, 0.77)]
    drawn = [(0.01, rng.uniform(0.15, 0.4)), (0.01, rng.uniform(0.6, 0.85))]
    student.predict.matches((*around(*each), *each[1:]) for each in fixed + drawn)


@pytest.mark.robust("predict")
def test_predict_on_a_tie(student, rng):
    """Gives 1 when the probability equals the threshold."""
    X, w = whole(rng, (6, 2), 2).astype(float), whole(rng, 2, 1).astype(float)
    student.predict.matches([(X, w, -float(X[0] @ w)), (X, w, -float(X[3] @ w), 0.5)])


def scored_logits(rng, n):
    z = logits(rng, n)
    return z, believable(rng, z)


@pytest.mark.formula("cross_entropy")
def test_cross_entropy(student, rng, reference):
    """Follows the formula on random predictions."""

    def draw(n):
        z, y = scored_logits(rng, n)
        return reference.sigmoid(z), y

    student.cross_entropy.matches(cases(reference.cross_entropy, draw, LENGTHS))
    student.cross_entropy.matches((reference.sigmoid(z), y) for z, y in confident(rng)[:4])


@pytest.mark.formula("cross_entropy")
def test_cross_entropy_of_one_class(student, rng):
    """Is right when all labels are the same, also for very good and very bad predictions."""
    chances = [
        rng.uniform(0.05, 0.7, 5),
        rng.uniform(0.0075, 0.009, 2),
        1 - rng.uniform(1e-5, 5e-5, 3),
    ]
    student.cross_entropy.matches(
        (p if label else 1 - p, np.full(len(p), label)) for p in chances for label in (0, 1)
    )


@pytest.mark.robust("cross_entropy")
def test_cross_entropy_sure_and_right(student, rng):
    """Charges nothing for a p of exactly 0 or 1 that is right."""
    y = labels(rng, 5)
    mixed = np.append(y, rng.uniform(0.2, 0.8)), np.append(y, 1)
    student.cross_entropy.matches([(y.astype(float), y), (y, y), mixed])


@pytest.mark.robust("cross_entropy")
def test_cross_entropy_sure_and_wrong(student, rng):
    """Charges more than 10 for a p of exactly 0 or 1 that is wrong."""
    y = labels(rng, 4)
    student.cross_entropy.satisfies(
        [(1.0 - y, y), (1 - y, y), (np.zeros(2), np.full(2, 1)), (np.ones(3), np.full(3, 0))],
        lambda loss, _: loss > 10,
        "more than 10",
    )


@pytest.mark.formula("cross_entropy_from_logits")
def test_loss_from_logits(student, rng, reference):
    """Follows the formula on random logits."""
    student.cross_entropy_from_logits.matches(
        cases(reference.cross_entropy_from_logits, partial(scored_logits, rng), LENGTHS)
    )
    student.cross_entropy_from_logits.matches(confident(rng))


@pytest.fixture
def positive_logits(rng):
    return rng.uniform(0.3, 3, 5), labels(rng, 5)


@pytest.mark.formula("cross_entropy_from_logits")
def test_loss_treats_the_classes_alike(student, positive_logits):
    """Is positive, and the same with logits and labels both flipped."""
    z, y = positive_logits
    loss = student.cross_entropy_from_logits(z, y)
    assert 0 < loss < student.cross_entropy_from_logits(z + 1.5 - 3 * y, y)
    assert_close(actual=student.cross_entropy_from_logits(-z, 1 - y), expected=loss)


@pytest.mark.robust("cross_entropy_from_logits")
def test_loss_far_out(student, rng):
    """Is exact as far out as -1000 and 1000."""
    z = signed(rng, 750, 1000, 4)
    is_positive = (z > 0).astype(np.int64)
    student.cross_entropy_from_logits.matches(
        [
            (z, is_positive),
            (z, 1 - is_positive),
            (z / 20, 1 - is_positive),
            (z / 160, 1 - is_positive),
        ]
    )


@pytest.fixture
def labelled_logits(rng):
    return [(z, labels(rng, len(z))) for z in [*(logits(rng, n) for n in (1, 2, 9)), sweep(rng)]]


@pytest.mark.formula(*SYMPY_SLOPES)
def test_slopes(student, exercise, labelled_logits):
    """Equals the slope that SymPy derives from the loss."""
    student[exercise].matches(labelled_logits, SYMPY_SLOPES[exercise])


@pytest.mark.formula(*SYMPY_SLOPES)
def test_saturation(student, exercise):
    """Saturation: has SymPy's slope at f = 0.02 and f = 0.98, for both labels."""
    z = np.log(0.02 / 0.98) * np.array([1, -1, 1, -1])
    student[exercise].matches(
        [(z, np.array([1, 1, 0, 0]))], SYMPY_SLOPES[exercise], tolerance=5e-4, relative=True
    )


@pytest.mark.formula("gradient")
def test_gradient(student, rng, reference):
    """Equals the gradient that SymPy derives from the loss."""
    problems = gradient_cases(reference.gradient, partial(labelled, rng), SHAPES)
    student.gradient.matches(problems, sympy_gradient)
    student.gradient.matches((z[:, None], y, np.ones(1), 0.0) for z, y in confident(rng)[2:])


@pytest.mark.formula("gradient")
def test_gradient_of_thin_problems(student, rng, reference):
    """Is right for one row and for one feature."""
    student.gradient.matches(
        gradient_cases(reference.gradient, partial(labelled, rng), THIN_SHAPES)
    )


@pytest.fixture
def with_ones(rng):
    X = np.column_stack([rng.uniform(-1, 1, 5), np.ones(5)])
    return X, signed(rng, 0.3, 1, 2), number(rng), number(rng)


@pytest.mark.formula("gradient")
def test_gradient_treats_the_bias_as_a_weight(student, with_ones):
    """Gives the weight of a column of ones the same slope as the bias."""
    X, w, b, other_b = with_ones
    dw, db = student.gradient(X, np.full(5, 1), w, b)
    assert db < 0 < student.gradient(X, np.full(5, 0), w, other_b)[1]
    assert_close(actual=dw[1], expected=db)


@pytest.mark.robust("gradient")
def test_gradient_far_out(student, rng):
    """Is right at logits as far out as -1000 and 1000."""
    X = np.column_stack([signed(rng, 0.8, 1, 8), rng.normal(size=8)])
    y = np.argsort(np.argsort(X[:, 0])) % 2  # right and wrong samples on both sides
    student.gradient.matches([(X, y, np.array([990.0, 1.0]), number(rng))])


@pytest.mark.formula("fit")
def test_one_step(student, rng, reference):
    """Takes a first step against SymPy's gradient."""

    def first_step(X, y, lr, steps):
        dw, db = sympy_gradient(X, y, np.zeros(X.shape[1]), 0.0)
        return -lr * dw, -lr * db

    def draw(n, d):
        X, _, _ = linear(rng, n, d)
        return X, labels(rng, n), rng.uniform(0.5, 2), 1

    student.fit.matches(cases(reference.fit, draw, [(7, 3), (1, 3), (6, 1)]), first_step)


@pytest.mark.formula("fit")
def test_many_steps(student, rng, reference):
    """Ends where gradient descent ends, after few steps and after many."""

    def stays_ordinary(case):
        w, b = reference.fit(*case)
        return np.abs(case[0] @ w + b).max() <= REACH

    def draw(n, d, steps):
        return redraw(
            lambda: (*training(rng, n, d), rng.uniform(0.4, 0.9), steps), until=stays_ordinary
        )

    student.fit.matches(cases(reference.fit, draw, [(7, 3, 2), (4, 4, 5), (1, 2, 3), (45, 2, 30)]))
    student.fit.matches([(*plateau(rng), 1.0, 12)])


@pytest.mark.formula("decision_boundary")
def test_decision_boundary(student, rng):
    """Follows the formula for random lines."""
    student.decision_boundary.matches(
        (signed(rng, 0.3, 4, 2) ** [1, 2] * [1, sign], number(rng), signed(rng, 0.2, 9, m))
        for m, sign in [(1, 1), (2, -1), (7, 1), (5, -1)]
    )


@pytest.mark.formula("decision_boundary")
def test_boundary_has_even_odds(student, rng):
    """Gives points whose logit is 0."""
    w, b, x1 = signed(rng, 0.3, 1, 2), number(rng), signed(rng, 0.2, 2, 4)
    assert_close(actual=w[1] * student.decision_boundary(w, b, x1), expected=-w[0] * x1 - b)


@pytest.fixture
def whole_cases(rng):
    X, w, z, y = whole(rng, (7, 2)), whole(rng, 2), whole(rng, 7, 4), labels(rng, 7)
    return {
        "sigmoid": [z, X, 3],
        "predict_proba": [(X, w, 1), (X, w, number(rng))],
        "predict": [(X, w, 1, 0.6), (X, w, 0.5)],
        "cross_entropy_from_logits": [(z, y)],
        "cross_entropy_dz": [(z, y)],
        "squared_error_dz": [(z, y)],
        "gradient": [(X, y, w, -1), (X, y, w, number(rng))],
        "fit": [(X, y, 0.4, 3), (X, y, 1, 1)],
        "decision_boundary": [(np.array([w[0], 7]), 3, z), (w, number(rng), z)],
    }


@pytest.mark.robust(
    *("sigmoid", "predict_proba", "predict", "cross_entropy_from_logits", *SYMPY_SLOPES),
    *("gradient", "fit", "decision_boundary"),
)
def test_integers(student, exercise, whole_cases):
    """Takes integer arrays."""
    student[exercise].matches(whole_cases[exercise])
