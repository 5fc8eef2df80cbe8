"""Seeded property tests for comparison, the wire format and the two parsers of untrusted text."""

import contextlib
import io

import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from kit import solution

from autograder.grading.compare import Expected, show, split
from autograder.kit.expressions import Expression, Unreadable
from autograder.sandbox import wire
from autograder.sandbox.loader import Program, Scope
from autograder.sandbox.plain import MAX_ITEMS, TooLarge, pack, unpack
from autograder.work import Work

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
quick = settings.get_profile("quick")

shapes = arrays.array_shapes(min_dims=0, max_dims=3, max_side=4)
finite = arrays.arrays(float, shapes, elements=st.floats(-1e6, 1e6))
leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**62), 2**62),
    st.floats(),
    st.text(max_size=5),
    arrays.arrays(st.sampled_from([float, np.int64, bool]), shapes),
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=6
)


def accepts(expected, value):
    wanted = Expected(expected)
    return wanted.accepts(split(value, wanted.shapes))


@quick
@given(finite)
def test_every_honest_form_of_a_value_passes(value):
    for form in (value, value.tolist(), value.astype(np.float32), value + 3e-5):
        assert accepts(value, unpack(pack(form)))


@quick
@given(finite, st.data(), st.sampled_from([2e-4, -1e-3, np.nan, np.inf]))
def test_one_wrong_entry_fails(value, data, error):
    wrong, index = value.copy(), data.draw(st.integers(0, value.size - 1))
    wrong.flat[index] += error * max(1, abs(wrong.flat[index]))
    assert not accepts(value, wrong)


@quick
@given(finite.filter(np.ndim))
def test_an_extra_axis_fails(value):
    assert not accepts(value, value[..., None])


@quick
@given(finite | st.tuples(finite, finite), values)
def test_whatever_comes_back_is_judged_and_explained(expected, value):
    wanted = Expected(expected)
    parts = split(unpack(pack(value)), wanted.shapes)
    with np.errstate(all="ignore"):
        assert wanted.accepts(parts) or (wanted.problem(parts, ()) and show(value))


@quick
@given(values)
def test_values_cross_the_wire_unchanged(value):
    stream = io.BytesIO()
    wire.send(stream, wire.Returned(pack(value)))
    stream.seek(0)
    np.testing.assert_equal(unpack(wire.read_reply(stream).value), value)


@quick
@given(values, st.data())
def test_a_damaged_reply_is_refused_or_is_plain_data(value, data):
    body = bytearray(wire.encode(wire.Returned(pack(value))))
    body[data.draw(st.integers(0, len(body) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(ValueError):
        reply = wire.read_reply(io.BytesIO(wire.HEADER.pack(len(body)) + body))
        assert isinstance(show(unpack(getattr(reply, "value", None))), str)


@pytest.mark.parametrize(
    "plain",
    [
        wire.Array("f", (0, 10**9, 10**9), b""),
        wire.Array("f", (-1, -1), bytes(8)),
        wire.Items(False, [None] * (MAX_ITEMS + 1)),
        wire.Items(False, [wire.Items(False, [0] * 1000)] * 101),
    ],
)
def test_oversized_data_is_refused(plain):
    with pytest.raises(TooLarge):
        unpack(plain)


def test_deep_and_long_frames_are_refused():
    deep = b"\x92\xa8Returned" + b"\x93\x01\xc2\x91" * 100_000
    for frame in (wire.HEADER.pack(len(deep)) + deep, wire.HEADER.pack(1 << 31)):
        with pytest.raises(ValueError):
            wire.read_reply(io.BytesIO(frame))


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
        ("df = f", "unknown-symbol"),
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
    assert caught.value.mistake == mistake


@settings(quick, max_examples=60)
@given(st.text("([{'\"\\:)=,# x\t", min_size=1, max_size=5), st.booleans())
def test_damage_in_one_function_leaves_the_others_loadable(junk, on_its_own_line):
    line = "    f = sigmoid(z)"
    source = solution().replace(line, f"{line}\n    {junk}" if on_its_own_line else line + junk)
    program = Program(Work("", source), ["sigmoid", "gradient", "fit"], None)
    assert all(statement.node for statement in program.main.needed(["fit"]))
    assert "sigmoid" in program.outline("fit").reaches


def test_text_and_data_in_column_0_survive_beside_a_syntax_error():
    rows = "".join(f"[{number}, 0],\n" for number in range(2000))
    prose = '"""Notes\ndef f():\nimport this\n"""'
    source = f"!pip install x\nTABLE = [\n{rows}]\n{prose}\noops(\ndef f():\n    return len(TABLE)"
    assert Scope(Program(Work("", source), ["f"], None), "f").function()() == 2000
