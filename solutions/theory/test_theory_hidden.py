import numpy as np
import pytest
import sympy
from problems import signed, symbolic_sigmoid

from autograder.kit.derivations import check_derivation

w, x, b, y, z, z0, z1, m0, m1, v, q = sympy.symbols("w x b y z z0 z1 m0 m1 v q")
f = symbolic_sigmoid(z)
loss = -sympy.log(f**y * (1 - f) ** (1 - y))
class_one = sympy.exp(z1) / (sympy.exp(z0) + sympy.exp(z1))


def density(mean):
    return sympy.exp(-((x - mean) ** 2) / (2 * v)) / sympy.sqrt(2 * sympy.pi * v)


log_odds = sympy.log(q * density(m1) / ((1 - q) * density(m0)))
POINTS = 24


def one_unit(rng):
    points = {name: signed(rng, 0.2, 1.8, POINTS) for name in "wxb"}
    points["y"] = np.concatenate([[0, 1, 0, 1], rng.uniform(0, 1, POINTS - 4)])
    points["z"] = points["w"] * points["x"] + points["b"]
    return points | {"f": 1 / (1 + np.exp(-points["z"]))}


def two_classes(rng):
    return {name: signed(rng, 0.2, 3, POINTS) for name in ("z0", "z1")}


def gaussians(rng):
    points = {name: signed(rng, 0.2, 2, POINTS) for name in ("m0", "m1", "x")}
    return points | {"v": rng.uniform(0.5, 3, POINTS), "q": rng.uniform(0.1, 0.9, POINTS)}


# What SymPy derives, where to compare, and the symbols of the last line.
DERIVATIONS = {
    "sigmoid_derivative": (f.diff(z), one_unit, "f"),
    "negative_log_likelihood": (loss, one_unit, "f y"),
    "cross_entropy_slope": (loss.diff(z), one_unit, "f y"),
    "cross_entropy_weight_slope": (loss.subs(z, w * x + b).diff(w), one_unit, "f y x"),
    "squared_error_slope": (((f - y) ** 2).diff(z), one_unit, "f y"),
    "two_class_logit": (sympy.log(class_one / (1 - class_one)), two_classes, "z0 z1"),
    "gaussian_weight": (log_odds.diff(x), gaussians, "m0 m1 v q"),
    "gaussian_bias": (log_odds.subs(x, 0), gaussians, "m0 m1 v q"),
}
TOPICS = [
    *("task", "output", "depth", "squared_error", "derivative", "many_classes"),
    *("likelihood", "two_routes", "regularising", "noise", "ring", "softmax_bias"),
]


@pytest.fixture
def sampled(exercise, rng):
    """Fixed points judge the small errors, so that the seed never decides a verdict."""
    target, draw, _ = DERIVATIONS[exercise]
    fixed, fresh = draw(np.random.default_rng(0)), draw(rng)
    points = {name: np.concatenate([fixed[name], fresh[name]]) for name in fixed}
    evaluate = np.vectorize(sympy.lambdify(list(points), target, "math"))
    return points, evaluate(*points.values()), np.repeat([1e-5, 1e-3], POINTS)


@pytest.mark.formula(*DERIVATIONS)
def test_derivation(student, exercise, sampled):
    """Every line equals what SymPy derives, at random points."""
    points, target, tolerance = sampled
    check_derivation(
        student[exercise],
        points,
        target=target,
        last_line_in=DERIVATIONS[exercise][2].split(),
        plain_exponents=exercise == "negative_log_likelihood",
        tolerance=tolerance,
    )


@pytest.mark.formula(*(f"question_{topic}" for topic in TOPICS))
def test_question(student, exercise, reference):
    """Is the right answer.

    Reread the lesson's part on this idea, and try each option on a small example.
    """
    letter, key = (
        student[exercise](shapes=["text"]).strip(" .()").upper(),
        getattr(reference, exercise)(),
    )
    student[exercise].note(actual=letter, expected=key, passed=letter == key)
    assert letter == key, f"The answer is {key}."
