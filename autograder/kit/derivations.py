"""Checks a derivation: a list of expressions, each of which must equal one target."""

from collections.abc import Collection, Mapping
from typing import Any, NoReturn

import numpy as np

from autograder.checks.stand_in import StudentFunction
from autograder.checks.trial import CheckFailed
from autograder.kit.expressions import FUNCTIONS, Expression, Unreadable
from autograder.results import Evidence, Finding
from autograder.text import shorten

MAX_LINES = 40
SPARE_OPERATIONS = 3
# Both sides are float64 at tame points; a rounded constant such as 2.718 is not equal.
TOLERANCE = 1e-7


def check_derivation(
    function: StudentFunction,
    points: Mapping[str, np.ndarray],
    *,
    last_line_in: Collection[str],
    target: np.ndarray | None = None,
    plain_exponents: bool = False,
    tolerance: float | np.ndarray = TOLERANCE,
) -> None:
    """Every line equals `target` at the `points`, and the last line is in its final form.

    The reference's last line is the textbook form, and gives the target if none is passed.
    """

    def textbook(reference: Any) -> tuple[np.ndarray, int]:
        line = Expression(reference()[-1], points)
        return line.values, line.operations

    sampled, operations = function.from_reference(textbook)
    wanted = sampled if target is None else target
    lines = _lines_of(function, points)
    if len(lines) > MAX_LINES:
        _fail("too-many-lines", most=MAX_LINES)
    for number, text in enumerate(lines, 1):
        where = {"number": number, "line": shorten(text, 70)}
        try:
            line = Expression(text, points)
        except Unreadable as error:
            _fail(error.finding.id, error.finding.mistake, **error.finding.parameters, **where)
        values = np.broadcast_to(line.values, wanted.shape)
        if not (abs(values - wanted) <= tolerance * np.maximum(1, abs(wanted))).all():
            function.note(actual=values, expected=wanted, passed=False)
            _fail("line-differs", None, **where)
    if extra := sorted(line.symbols - set(last_line_in)):
        _fail("symbol-left", "symbol-left", extra=extra, allowed=list(last_line_in))
    if plain_exponents and line.has_symbolic_exponent:
        _fail("exponent-left", "exponent-left")
    if line.operations > (most := operations + SPARE_OPERATIONS):
        _fail("not-simplified", "not-simplified", operations=line.operations, most=most)


def _lines_of(function: StudentFunction, symbols: Collection[str]) -> list[str]:
    try:
        return list(function(shapes=["texts"]))
    except NameError as error:
        if (name := str(error).partition("'")[2].partition("'")[0]) in {*symbols, *FUNCTIONS}:
            _fail("no-quotes", "no-quotes", name=name)
        raise
    except CheckFailed:
        if isinstance(result := function.last_result(), str):
            return [result]
        if isinstance(result, list | tuple) and not result:
            _fail("no-lines", "no-lines")
        raise


def _fail(finding: str, mistake: str | None = None, **parameters: Any) -> NoReturn:
    raise CheckFailed(Evidence(finding=Finding(finding, parameters, mistake)))
