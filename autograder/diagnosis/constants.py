"""Finds a guard that is too large, or a rounded constant, by trying a better one in its place."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from autograder.checks.transcript import Observation, Transcript
from autograder.intake.scan import PROSE
from autograder.results import Finding, Place

NEAR = 0.2  # results that are further off than this have another cause
LARGEST_GUARD, LARGEST_FAIR_GUARD = 0.02, 1e-6
MOST_TRIES = 4
NUMBER = re.compile(
    r"(?<![\w.])(?:10\s*\*\*\s*(?:-\d{1,2}|\(-\d{1,2}\))|(?:\d{1,9}\.?\d{0,20}|\.\d{1,20})"
    r"(?:[eE]-\d{1,2})?)(?![\w.])"
)


class Literal(NamedTuple):
    start: int
    end: int
    line: int
    text: str
    better: str
    mistake: str


def blame_a_constant(
    seen: Sequence[Observation],
    source: str,
    spans: Sequence[tuple[int, int]],
    rerun: Callable[[str], Transcript],
) -> Finding | None:
    """`rerun` runs the public formula checks on another source. `spans` are the lines to search."""
    public = [each for each in seen if each.case.check.public]
    if all(each.passed for each in public) or not all(each.is_within(NEAR) for each in public):
        return None
    groups: dict[tuple[str, float], list[Literal]] = {}
    for value, literal in _literals(source, spans):
        groups.setdefault((literal.mistake, float(f"{value:.6g}")), []).append(literal)
    guards = [
        x for (mistake, _), each in groups.items() if mistake == "guard-too-large" for x in each
    ]
    tries = list(groups.values())[: MOST_TRIES - 1]
    for literals in tries + ([sorted(guards)] if guards and guards not in tries else []):
        edited = source
        for each in reversed(literals):
            edited = edited[: each.start] + each.better + edited[each.end :]
        if rerun(edited).is_clean:
            numbers = list(dict.fromkeys(each.text for each in literals))
            places = tuple(dict.fromkeys(Place(each.line) for each in literals))
            return Finding(literals[0].mistake, {"numbers": numbers}, literals[0].mistake, places)
    return None


def _literals(source: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[float, Literal]]:
    """Each with the size of its error, which 0.001 and 0.999 have in common."""
    code = PROSE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)
    line, counted = 1, 0
    for match in NUMBER.finditer(code):
        line, counted = line + code.count("\n", counted, match.start()), match.start()
        if not any(first <= line <= last for first, last in spans):
            continue
        text = match[0]
        value = 10.0 ** -int(re.findall(r"\d+", text)[1]) if "**" in text else float(text)
        for aim, better, mistake, least in (
            (0, "1e-12", "guard-too-large", LARGEST_FAIR_GUARD),
            (1, "(1 - 1e-12)", "guard-too-large", LARGEST_FAIR_GUARD),
            (math.e, repr(math.e), "rounded-constant", 1e-9),
            (math.pi, repr(math.pi), "rounded-constant", 1e-9),
        ):
            if least < abs(value - aim) <= LARGEST_GUARD and not (aim == 1 < value):
                yield abs(value - aim), Literal(*match.span(), line, text, better, mistake)
