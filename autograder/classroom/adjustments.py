"""The staff's sheet of exceptions: extensions, excusals, overrides, comments and chosen files."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from autograder.errors import InputError
from autograder.lms.sheet import Row, plain, read_sheet
from autograder.lms.values import parse_number, parse_time
from autograder.text import format_number, listed, printable

MAX_EXTENSION_DAYS = 366
HEADINGS = {
    "student": ("student", "student id", "id", "sid", "username", "login", "email"),
    "due": ("due", "due date", "new due date", "deadline"),
    "extension": ("extension", "extension days", "extra days"),
    "excused": ("excused", "excuse"),
    "score": ("score", "override", "score override", "final"),
    "comment": ("comment", "comments"),
    "file": ("file", "file name", "filename"),
}
KNOWN = {heading for headings in HEADINGS.values() for heading in headings}
YES = ("yes", "y", "true", "1", "x", "ex", "excused")
NO = ("", "no", "n", "false", "0")


class Adjustment(Struct, kw_only=True, omit_defaults=True):
    student: str = ""  # as the sheet has it
    where: str = ""  # the file and row, for messages
    due: datetime | None = None
    extra_days: float = 0.0
    excused: bool = False
    score: float | None = None  # replaces the final score
    comment: str = ""
    file: str = ""

    @property
    def extends(self) -> bool:
        return bool(self.due or self.extra_days)


def read_adjustments(path: Path, max_score: float) -> tuple[list[Adjustment], list[str]]:
    """The sheet's rows, and warnings about it."""
    sheet = read_sheet(path, KNOWN.__contains__, f"the columns {listed(HEADINGS)}")
    columns = {field: sheet.columns(*headings) for field, headings in HEADINGS.items()}
    student, *actions = columns.values()
    if not student or not any(actions):
        raise InputError(
            f"{path} needs a student column and one of {', '.join(list(HEADINGS)[1:])}."
        )
    for found in actions:
        if len(found) > 1:
            same = listed(repr(sheet.header[at]) for at in found)
            raise InputError(f"{path}: the columns {same} mean the same. Keep one.")

    def adjustment(row: Row) -> Adjustment:
        cells = {field: row[next(iter(found), None)] for field, found in columns.items()}
        try:
            return _parse(cells, printable(f"{path.name}, row {row.number}"), max_score)
        except ValueError as error:
            raise sheet.error(row, error) from error

    ignored = [
        f"{path.name}: the column {heading!r} is not an adjustment, so it was ignored."
        for at, heading in enumerate(sheet.header)
        if plain(heading) not in (*KNOWN, "name") and any(row[at] for row in sheet.rows)
    ]
    return [adjustment(row) for row in sheet.rows], ignored


def _parse(cells: dict[str, str], where: str, max_score: float) -> Adjustment:
    if not cells["student"]:
        raise ValueError("it names no student.")
    if plain(cells["excused"]) not in (*YES, *NO):
        raise ValueError(f"excused is {cells['excused']!r}. Write yes, or leave it empty.")
    if cells["due"] and cells["extension"]:
        raise ValueError("it has both a due date and an extension. Keep one.")
    days = _days(cells["extension"])
    due = cells["due"] or (cells["extension"] if days is None else "")
    adjustment = Adjustment(
        student=cells["student"],
        where=where,
        due=parse_time(due, deadline=True) if due else None,
        extra_days=days or 0.0,
        excused=plain(cells["excused"]) in YES,
        score=_score(cells["score"]) if cells["score"] else None,
        comment=cells["comment"].replace("\r\n", "\n"),
        file=cells["file"],
    )
    if adjustment.score is not None and adjustment.excused:
        raise ValueError("it both excuses the student and sets a score. Keep one.")
    if not 0 <= (adjustment.score or 0) <= max_score:
        raise ValueError(f"the score {cells['score']} is outside 0 to {format_number(max_score)}.")
    return adjustment


def _score(cell: str) -> float:
    try:
        return parse_number(cell)
    except ValueError as error:
        raise ValueError(f"in the score, {error}") from error


def _days(extension: str) -> float | None:
    """None if the cell is no number of days. It may then be a date."""
    try:
        days = parse_number(plain(extension).removesuffix("days").removesuffix("day"))
    except ValueError:
        return None
    if not 0 <= days <= MAX_EXTENSION_DAYS:
        raise ValueError(
            f"an extension is a date or 0 to {MAX_EXTENSION_DAYS} days: {extension!r}."
        )
    return days
