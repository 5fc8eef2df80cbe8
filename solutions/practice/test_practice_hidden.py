from functools import partial

import numpy as np
import pytest
from problems import (
    THIN_SHAPES,
    believable,
    cases,
    confident,
    gradient_cases,
    labels,
    linear,
    number,
    plateau,
    scales,
    signed,
    symbolic_cross_entropy,
    training,
    whole,
)

from autograder.kit import assert_close, redraw
from autograder.kit.symbolic import derive

# (n, d, whether the columns differ in scale). Unscaled, neither term of the loss swamps the other.
SHAPES = [(7, 3, False), (4, 4, False), (45, 2, False), (6, 3, True)]
THIN = [(n, d, False) for n, d in THIN_SHAPES]
WORDS = [
    "win",
    "winner",
    "free",
    "free!",
    "a",
    "call",
    "now",
    "txt",
    "£100",
    "café",
    "it's",
    "2day",
]


def sample_loss(X, y, w, b, lam):
    return symbolic_cross_entropy(X @ w + b, y) + lam / 2 * (w @ w)


sympy_gradient = derive(sample_loss, wrt=["w", "b"], rows=["X", "y"], combine=np.mean)


def penalised(rng, n, d, scaled):
    X, w, b = linear(rng, n, d, scaled=scaled)
    return X, believable(rng, X @ w + b), w, b, rng.uniform(0.2, 0.7)


def train_and_test(rng, n, m, d):
    train, scale, centre = rng.normal(size=(n, d)), scales(rng, d), signed(rng, 0.5, 3, d)
    train /= train.std(axis=0)  # so that no spread is small enough for an epsilon to matter
    return (train + centre) * scale, (rng.normal(0.5, 1.5, (m, d)) + centre) * scale


@pytest.mark.formula("standardize")
def test_standardize(student, rng, reference):
    """Follows the formula on columns of very different scales."""
    settings = [(7, 4, 3), (4, 4, 4), (45, 6, 2), (5, 1, 3), (6, 3, 1), (2, 3, 2)]
    student.standardize.matches(
        cases(reference.standardize, partial(train_and_test, rng), settings)
    )


@pytest.mark.formula("standardize")
def test_training_columns_are_standard(student, rng):
    """Gives each training column the mean 0 and the standard deviation 1."""
    train, _ = student.standardize(*train_and_test(rng, 6, 2, 3))
    assert_close(actual=(train.mean(axis=0), train.std(axis=0)), expected=(np.zeros(3), np.ones(3)))


@pytest.mark.robust("standardize")
def test_constant_column(student, rng):
    """Turns a constant training column into zeros, and keeps the test set finite."""
    train, test = train_and_test(rng, 4, 3, 3)
    train[:, 1] = test[0, 1] = rng.integers(2, 9)

    def is_right(got, right):
        others = np.allclose(got[1][:, ::2], right[1][:, ::2], rtol=1e-4, atol=1e-4)
        return (
            others
            and np.allclose(got[0], right[0], rtol=1e-4, atol=1e-4)
            and np.isfinite(got[1]).all()
        )

    student.standardize.satisfies(
        [(train, test)], is_right, "zeros in train and finite values in test"
    )


@pytest.mark.formula("l2_loss")
def test_loss(student, rng, reference):
    """Follows the formula on random problems."""
    student.l2_loss.matches(cases(reference.l2_loss, partial(penalised, rng), SHAPES + THIN))


@pytest.mark.formula("l2_gradient")
def test_gradient(student, rng, reference):
    """Equals the gradient that SymPy derives from the loss."""
    problems = gradient_cases(
        reference.l2_gradient, partial(penalised, rng), SHAPES + THIN, at_least=0.12
    )
    student.l2_gradient.matches(problems, sympy_gradient)


@pytest.mark.formula("l2_loss", "l2_gradient")
def test_without_a_penalty(student, exercise, rng, reference):
    """Is plain logistic regression when lam is 0."""

    def draw(n, d):
        return *penalised(rng, n, d, True)[:4], 0.0

    student[exercise].matches(cases(getattr(reference, exercise), draw, [(7, 3), (5, 2)]))
    student[exercise].matches((z[:, None], y, np.ones(1), 0.0, 0.0) for z, y in confident(rng))


@pytest.mark.formula("soft_threshold")
def test_soft_threshold(student, rng):
    """Follows the formula on weights of both signs, small and large."""

    def draw(t):
        return rng.permutation(
            [*signed(rng, 0.1, 0.95, 4), *signed(rng, 1.05, 1.9, 4), *signed(rng, 3, 50, 2), 0, 1]
        ) * t, t

    student.soft_threshold.matches([draw(rng.uniform(0.2, 0.8)), draw(rng.uniform(1.2, 3))])


@pytest.mark.formula("soft_threshold")
def test_soft_threshold_at_the_edges(student, rng):
    """Is right for one weight, and changes nothing when t is 0."""
    student.soft_threshold.matches([(-rng.uniform(1, 2, 1), 0.4), (signed(rng, 0.1, 3, 4), 0.0)])


@pytest.mark.formula("fit_l1")
def test_fit_l1(student, rng, reference):
    """Ends where thresholded descent ends, with some weights at 0 and some not."""

    def is_sparse(case):
        w, _ = reference.fit_l1(*case)
        return len(w) == 1 or 0 < np.count_nonzero(w) < len(w)

    def draw(n, d, steps):
        return redraw(
            lambda: (*training(rng, n, d), rng.uniform(0.05, 0.3), rng.uniform(0.4, 0.8), steps),
            until=is_sparse,
        )

    settings = [(7, 3, 2), (4, 4, 5), (1, 3, 3), (6, 1, 4), (21, 4, 20)]
    student.fit_l1.matches(cases(reference.fit_l1, draw, settings))


@pytest.mark.formula("fit_l1")
def test_fit_without_a_penalty(student, rng, reference):
    """Is plain gradient descent when lam is 0."""

    def draw(n, d, steps):
        return *training(rng, n, d), 0.0, rng.uniform(0.4, 0.9), steps

    student.fit_l1.matches(cases(reference.fit_l1, draw, [(7, 3, 4), (1, 2, 1)]))
    student.fit_l1.matches([(*plateau(rng), 0.0, 1.0, 12)])


@pytest.mark.formula("bag_of_words")
def test_plain_messages(student, rng):
    """Counts repeated words, in the vocabulary's order."""
    words = ["win", "call", "now", "txt", "prize", "you"]
    student.bag_of_words.matches(
        ([" ".join(rng.choice(words, 9)) for _ in range(n)], rng.permutation(words)[:d].tolist())
        for n, d in [(5, 4), (3, 3), (1, 5), (4, 1)]
    )


@pytest.mark.formula("bag_of_words")
def test_messy_messages(student, rng):
    """Copes with capitals, punctuation, odd white space and empty messages."""

    def message(case, gap):
        return gap + gap.join(map(case, rng.permutation(WORDS + WORDS[:3]).tolist()[:13]))

    messages = [message(str.upper, " "), "", message(str.title, "\t"), message(str, " \n"), "  "]
    student.bag_of_words.matches([(messages, rng.permutation(WORDS[:-1]).tolist())])


def ranking(rng, d, k):
    sizes = rng.permutation(np.geomspace(0.05, 30, d))
    signs = np.where(np.argsort(np.argsort(-sizes)) % 2, 1, -1)  # the largest is negative
    return sizes * signs, rng.permutation(WORDS)[:d].tolist(), k


@pytest.mark.formula("top_features")
def test_top_features(student, rng):
    """Ranks weights of both signs by their size."""
    student.top_features.matches(
        [ranking(rng, d, k) for d, k in [(7, 3), (12, 11), (5, 2), (6, 6)]]
    )


@pytest.mark.formula("top_features")
def test_top_feature(student, rng):
    """Returns a list also when k is 1."""
    student.top_features.matches([ranking(rng, d, 1) for d in (1, 6)])


@pytest.mark.robust(
    "standardize", "l2_loss", "l2_gradient", "soft_threshold", "fit_l1", "top_features"
)
def test_integers(student, exercise, rng):
    """Takes integer arrays."""
    X, y, w = whole(rng, (7, 2), 1), labels(rng, 7), whole(rng, 2)
    X[:2] = [[1, 1], [-1, -1]]  # so that no column is constant
    penalised_cases = [(X, y, w, 0, 1), (X, y, w, number(rng, 0.3, 0.8), 0.3)]
    whole_cases = {
        "standardize": [(X, whole(rng, (3, 2), 5)), (X, signed(rng, 0.2, 3, (3, 2))), (X / 3, X)],
        "l2_loss": penalised_cases,
        "l2_gradient": penalised_cases,
        "soft_threshold": [(np.append(whole(rng, 5, 4), 3), t) for t in (1.5, 2)],
        "fit_l1": [(X * 2, y, 0.05, 0.4, 3), (X, y, 0, 1, 1)],
        "top_features": [(rng.permutation([4, -9, 1, -2, 7]), WORDS[:5], 3)],
    }
    student[exercise].matches(whole_cases[exercise])
