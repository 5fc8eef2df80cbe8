"""Checks a derivation: a list of expressions, each of which must equal one target."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from autograder.grading.stand_in import Function
from autograder.kit import fail
from autograder.kit.expressions import Expression, Unreadable
from autograder.text import listed, shorten

MAX_LINES = 40
SPARE_OPERATIONS = 3
# Both sides are float64 at tame points; a rounded constant such as 2.718 is not equal.
TOLERANCE = 1e-7


def check_derivation(
    function: Function,
    points: Mapping[str, np.ndarray],
    *,
    last_line_in: Collection[str],
    target: np.ndarray | None = None,
    plain_exponents: bool = False,
) -> None:
    """Every line equals `target` at the `points`, and the last line is in its final form.

    The reference's last line is the textbook form, and gives the target if none is passed.
    """

    def textbook(reference: Any) -> tuple[np.ndarray, int]:
        line = Expression(reference()[-1], points)
        return line.values, line.operations

    sampled, operations = function.from_reference(textbook)
    wanted = sampled if target is None else target
    lines = function(shapes=["texts"])
    if len(lines) > MAX_LINES:
        fail(f"A derivation may have at most {MAX_LINES} lines.")
    for number, text in enumerate(lines, 1):
        where = f"Line {number}, `{shorten(text, 70)}`,"
        try:
            line = Expression(text, points)
        except Unreadable as error:
            fail(f"{where} {error}", mistake=error.mistake)
        values = np.broadcast_to(line.values, wanted.shape)
        if not (abs(values - wanted) <= TOLERANCE * np.maximum(1, abs(wanted))).all():
            function.note(actual=values, expected=wanted, passed=False)
            fail(f"{where} is the first that does not equal what is asked for.")
    if extra := sorted(line.symbols - set(last_line_in)):
        fail(
            f"Every line is right, but the last still uses {listed(extra)}. "
            f"Go on until it needs only {listed(last_line_in)}.",
            mistake="symbol-left",
        )
    if plain_exponents and line.has_symbolic_exponent:
        fail(
            "Every line is right, but the last has a symbol in an exponent.",
            mistake="exponent-left",
        )
    if line.operations > operations + SPARE_OPERATIONS:
        fail(
            f"Every line is right, but the last takes {line.operations} operations, and at most "
            f"{operations + SPARE_OPERATIONS} are allowed. What cancels, or factors out?",
            mistake="not-simplified",
        )
