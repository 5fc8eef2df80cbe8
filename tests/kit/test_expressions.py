"""Lines of a derivation are read as data, and mean what they mean to SymPy."""

import contextlib

import numpy as np
import pytest
import sympy
from harness import quick
from hypothesis import example, given, settings
from hypothesis import strategies as st

from autograder.kit.expressions import Expression, Unreadable

POINTS = {"f": np.array([0.2, 0.7]), "y": np.array([0.4, 0.9])}
algebra = st.recursive(
    st.sampled_from(["f", "y", "2", "0.5", "pi"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{}({}^2 + 1)".format, st.sampled_from(["log", "sqrt", "-"]), inner)
    ),
    max_leaves=6,
)


@settings(quick, max_examples=40)
@given(algebra)
def test_a_line_means_what_sympy_takes_it_to_mean(text):
    exact = sympy.sympify(text).subs({name: points[0] for name, points in POINTS.items()})
    assert np.ravel(Expression(text, POINTS).values)[0] == pytest.approx(float(exact), abs=1e-9)


@quick
@given(st.text(max_size=30) | st.text("fye()*^-+/.,019 lnog_", max_size=30))
@example("f(*y)")
@example("0_1")
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(Unreadable):
        assert Expression(text, POINTS).symbols <= POINTS.keys()


@pytest.mark.parametrize(
    "text, mistake",
    [
        ("f(1-f)", "missing-times"),
        ("2f", "missing-times"),
        ("(1-f)(1-y)", "missing-times"),
        ("fy", "missing-times"),
        ("9**9**9**9", "too-large"),
        ("df = f", "equals-sign"),
        ("np.log(f)", "unknown-symbol"),
        ("f = y", "equals-sign"),
        ("__import__('os')", "unknown-symbol"),
        ("f.real", "unreadable-line"),
        ("-" * 300 + "f", "unreadable-line"),
        ("f+" * 5000 + "f", "unreadable-line"),
    ],
)
def test_bad_lines_are_named(text, mistake):
    with pytest.raises(Unreadable) as caught:
        Expression(text, POINTS)
    assert caught.value.finding.mistake == mistake
