"""The student's own lines with the trouble underlined, as a compiler shows them."""

import re
import unicodedata

from msgspec import Struct

from autograder.results import ExerciseResult, Location, Result, Verdict
from autograder.text import printable


class MarkedLine(Struct, frozen=True):
    number: int  # as the student's editor counts
    before: str
    marked: str
    after: str


class Excerpt(Struct, frozen=True):
    where: str
    lines: tuple[MarkedLine, ...]
    message: str  # empty if the exercise's own message says it
    source_line: int | None  # of its start, if it is in the graded file itself

    @property
    def code(self) -> list[tuple[str, str]]:
        """Each line with its number, and the carets that go under it."""
        width = len(str(self.lines[-1].number))
        return [
            (
                f"{line.number:>{width}} | {line.before}{line.marked}{line.after}",
                f"{'':>{width}} | {' ' * _width(line.before)}{'^' * max(1, _width(line.marked))}",
            )
            for line in self.lines
        ]

    @property
    def text(self) -> str:
        rows = [f"  {row}" for pair in self.code for row in pair]
        return "\n".join(filter(None, [f"{self.where}:", *rows, self.message]))


def source_lines(source: str) -> list[str]:
    """Lines as Python numbers them; `splitlines` would also break at a form feed."""
    text = source.rstrip("\r\n")
    return re.split(r"\r\n?|\n", text) if text else []


def excerpts(
    exercise: ExerciseResult, result: Result, *, is_history: bool = False
) -> list[Excerpt]:
    """`is_history`: the cells are numbered by when they ran, which the notebook does not show."""
    found = []
    for place in exercise.places if exercise.status is not Verdict.PASSED else ():
        source = result.siblings.get(place.module, "") if place.module else result.source
        first = place.source_line - 1
        texts = source_lines(source)[first : first + 1 + place.end_line - place.line]
        if texts and first >= 0:
            lines = tuple(_marked(place, at, text) for at, text in enumerate(texts))
            message = "" if place.message in exercise.message else place.message
            own = None if place.module else place.source_line
            found.append(Excerpt(_where(place, is_history), lines, message, own))
    return found


def _where(place: Location, is_history: bool) -> str:
    if place.cell is None:
        return printable(f"{place.file}, line {place.line}".removeprefix(", "))
    if is_history:
        return f"In its cell, line {place.line}"
    return printable(f"{place.file}, cell {place.cell}, line {place.line}")


def _marked(place: Location, at: int, text: str) -> MarkedLine:
    start = len(text) - len(text.lstrip()) if at else place.column
    end = max(start, place.end_column if at == place.end_line - place.line else len(text))
    parts = (text[:start], text[start:end], text[end:])
    return MarkedLine(place.line + at, *(printable(each).replace("\t", "    ") for each in parts))


def _width(text: str) -> int:
    """In a terminal's columns."""
    visible = (each for each in text if not unicodedata.combining(each))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in visible)
