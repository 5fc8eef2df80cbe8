"""Seeded property tests for the tree of values: comparing, sending and storing."""

import contextlib
import io
import json

import numpy as np
import pytest
from harness import quick
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.messages import words
from autograder.running import wire
from autograder.running.runner import Outcome
from autograder.values.compare import Expected
from autograder.values.shapes import split
from autograder.values.show import show
from autograder.values.store import from_json, to_json
from autograder.values.tree import MAX_ITEMS, Array, Items, Spelled, TooLarge, decode, encode

shapes = arrays.array_shapes(min_dims=0, max_dims=3, max_side=4)
finite = arrays.arrays(float, shapes, elements=st.floats(-1e6, 1e6))
leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**200), 2**200),
    st.binary(max_size=3),
    st.fractions(),
    st.decimals(-1e6, 1e6, places=3),
    st.complex_numbers(allow_nan=False),
    st.frozensets(st.integers(), max_size=3),
    st.builds(range, st.integers(-5, 5)),
    st.builds(np.float32, st.integers(-5, 5)),
    st.floats(),
    st.text(max_size=5),
    arrays.arrays(
        st.sampled_from([float, np.int64, bool, np.float32, np.uint8, complex, "<U2"]), shapes
    ),
)
values = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=6,
)


def accepts(expected, value):
    wanted = Expected(expected)
    return wanted.accepts(split(value, wanted.shapes))


@quick
@given(finite)
def test_every_honest_form_of_a_value_passes(value):
    for form in (value, value.tolist(), value.astype(np.float32), value + 3e-5):
        assert accepts(value, decode(encode(form)))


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
    parts = split(decode(encode(value)), wanted.shapes)
    with np.errstate(all="ignore"):
        assert wanted.accepts(parts) or (words(wanted.problem(parts)) and show(value))


@quick
@given(values)
def test_values_cross_the_wire_unchanged(value):
    stream = io.BytesIO()
    wire.send(stream, wire.Reply(encode(value)))
    stream.seek(0)
    assert repr(decode(wire.read_reply(stream).value)) == repr(value) or "frozenset" in repr(value)
    np.testing.assert_equal(decode(encode(value)), value)


@quick
@given(values)
def test_values_are_stored_unchanged(value):
    np.testing.assert_equal(from_json(json.loads(json.dumps(to_json(value)))), value)


@pytest.mark.parametrize(
    "expected, right, wrong",
    [
        (20000, 20000.0, 20001),
        (np.array([3, 50000]), [3.00001, 50000], [3, 50001]),
        (10**30, 10**30, 10**30 + 1),
        (np.array([2**60]), [2**60], np.array([2**60 + 1])),
        ((0.5, 90000), [0.50001, 90000], (0.5, 90001)),
        ({"n": 20000, "p": 0.5}, {"p": 0.50001, "n": 20000}, {"n": 20001, "p": 0.5}),
        (20000.0, 20001, 20003),
    ],
)
def test_whole_numbers_are_exact(expected, right, wrong):
    assert accepts(expected, right) and not accepts(expected, wrong)


@quick
@given(values, st.data())
def test_a_damaged_reply_is_refused_or_is_plain_data(value, data):
    body = bytearray(wire.pack(wire.Reply(encode(value))))
    body[data.draw(st.integers(0, len(body) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(ValueError):
        reply = wire.read_reply(io.BytesIO(wire.HEADER.pack(len(body)) + body))
        assert not isinstance(reply, wire.Reply) or show(Outcome.of(reply).value)


@pytest.mark.parametrize(
    "plain",
    [
        Array("<f8", (0, 10**9, 10**9), b""),
        Array("<f8", (-1, -1), bytes(8)),
        Items("range", [10**15]),
        Items("set", list(range(20_000))),
        Spelled("decimal", "1e999999999"),
        Items("list", [None] * (MAX_ITEMS + 1)),
        Items("list", [Items("list", [0] * 1000)] * 101),
    ],
)
def test_oversized_data_is_refused(plain):
    with pytest.raises(TooLarge):
        decode(plain)


def test_deep_and_long_frames_are_refused():
    deep = b"\x92\xa5Reply" + b"\x93\x01\xa4list\x91" * 100_000
    for frame in (wire.HEADER.pack(len(deep)) + deep, wire.HEADER.pack(1 << 31)):
        with pytest.raises(ValueError):
            wire.read_reply(io.BytesIO(frame))
