"""The staff's sheets of exceptions, read as decisions."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from autograder.classroom.decisions import Decision, Subject
from autograder.errors import InputError
from autograder.lms.sheet import Row, Sheet, plain, read_sheet
from autograder.lms.upload import comparable
from autograder.lms.values import parse_number, parse_time
from autograder.text import format_number, listed, printable

MAX_EXTENSION_DAYS = 366
STUDENT = ("student", "student id", "id", "sid", "username", "login", "email")
BY = ("by", "decided by")
HEADINGS: dict[Subject, tuple[str, ...]] = {
    "due": ("due", "due date", "new due date", "deadline"),
    "extension": ("extension", "extension days", "extra days"),
    "excused": ("excused", "excuse"),
    "score": ("score", "override", "score override", "final"),
    "bonus": ("bonus",),
    "comment": ("comment", "comments"),
    "file": ("file", "file name", "filename"),
    "match": ("match",),
    "ignore": ("ignore",),
    "accept": ("accept",),
    "replace": ("replace",),
}
RESERVED = {*STUDENT, *BY, "name", *(each for headings in HEADINGS.values() for each in headings)}
YES = ("yes", "y", "true", "1", "x", "ex", "excused")
NO = ("no", "n", "false", "0")
SEPARATORS = re.compile(r"[\s,;]+")
# A student can have only one of each pair.
EXCLUSIVE = {"due": "extension", "extension": "due", "excused": "score", "score": "excused"}
REPEATABLE = ("comment", "ignore", "accept", "replace")

Said = Iterator[tuple[Subject, str]]


def read_adjustments(path: Path, exercises: Collection[str]) -> tuple[list[Decision], list[str]]:
    """The sheet's decisions, and the headings of the columns that mean nothing to us."""
    known = RESERVED | set(map(plain, exercises))
    sheet = read_sheet(path, known.__contains__, f"the columns {listed(['student', *HEADINGS])}")
    columns: dict[tuple[Subject, str], list[int]] = {
        (subject, ""): sheet.columns(*headings) for subject, headings in HEADINGS.items()
    }
    columns |= {("score", n): sheet.columns(n) for n in exercises if plain(n) not in RESERVED}
    if not sheet.columns(*STUDENT) or not any(columns.values()):
        raise InputError(
            f"{path} needs a student column, and one that is named after an exercise "
            f"or is one of {', '.join(HEADINGS)}."
        )
    for found in columns.values():
        if len(found) > 1:
            same = listed(repr(sheet.header[at]) for at in found)
            raise InputError(f"{path}: the columns {same} mean the same. Keep one.")
    ignored = [
        heading
        for at, heading in enumerate(sheet.header)
        if plain(heading) not in known and any(row[at] for row in sheet.rows)
    ]
    used = {key: found[0] for key, found in columns.items() if found}
    return list(_decisions(sheet, used)), ignored


def _decisions(sheet: Sheet, columns: dict[tuple[Subject, str], int]) -> Iterator[Decision]:
    student, by = sheet.column(*STUDENT), sheet.column(*BY)

    def of(row: Row) -> Iterator[Decision]:
        if not row[student]:
            raise ValueError("it names no student.")
        where = printable(f"{sheet.path.name}, row {row.number}")
        for (heading, exercise), at in columns.items():
            for subject, value in READERS[heading](row[at]) if row[at] else ():
                yield Decision(
                    student=row[student],
                    subject=subject,
                    exercise=exercise,
                    value=value,
                    where=where,
                    by=row[by],
                )

    for row in sheet.rows:
        try:
            yield from of(row)
        except ValueError as error:
            raise sheet.error(row, error) from error


def _due(cell: str) -> Said:
    yield "due", parse_time(cell, deadline=True).isoformat()


def _extension(cell: str) -> Said:
    try:
        days = parse_number(plain(cell).removesuffix("days").removesuffix("day"))
    except ValueError:
        yield from _due(cell)
        return
    if not 0 <= days <= MAX_EXTENSION_DAYS:
        raise ValueError(f"an extension is a date or 0 to {MAX_EXTENSION_DAYS} days: {cell!r}.")
    if days:
        yield "extension", f"{days:g}"


def _excused(cell: str) -> Said:
    if plain(cell) in YES:
        yield "excused", "yes"
    elif plain(cell) not in NO:
        raise ValueError(f"excused is {cell!r}. Write yes, or leave it empty.")


def _score(cell: str) -> Said:
    if plain(cell).startswith(("+", "-", "\N{MINUS SIGN}")):
        raise ValueError(
            f"the score {cell} has a sign, but a score replaces the student's points. "
            "To add or take away points, use the bonus column."
        )
    yield "score", _number(cell, "score")


def _bonus(cell: str) -> Said:
    if float(bonus := _number(cell.replace("\N{MINUS SIGN}", "-"), "bonus")):
        yield "bonus", bonus


def _number(cell: str, subject: str) -> str:
    try:
        return format_number(parse_number(cell))
    except ValueError as error:
        raise ValueError(f"in the {subject}, {error}") from error


def _ignore(cell: str) -> Said:
    for word in filter(None, SEPARATORS.split(cell)):
        if not re.fullmatch(r"[0-9]{1,9}(\.0+)?", word):
            raise ValueError(f"ignore is {cell!r}. Write the numbers of attempts.")
        yield "ignore", str(int(float(word)))


def _accept(cell: str) -> Said:
    yield from (("accept", word) for word in SEPARATORS.split(cell.lower()) if word)


READERS: dict[Subject, Callable[[str], Iterable[tuple[Subject, str]]]] = {
    "due": _due,
    "extension": _extension,
    "excused": _excused,
    "score": _score,
    "bonus": _bonus,
    "comment": lambda cell: [("comment", cell.replace("\r\n", "\n"))],
    "file": lambda cell: [("file", cell)],
    "match": lambda cell: [("match", cell)],
    "ignore": _ignore,
    "accept": _accept,
    "replace": lambda cell: [("replace", comparable(cell))],
}


def clash(decisions: list[Decision]) -> str:
    """Why one student's decisions from sheets cannot all hold, or nothing."""
    said: dict[tuple[str, str], Decision] = {}
    for new in decisions:
        if not new.is_from_a_sheet or new.subject in REPEATABLE:
            continue
        if old := said.get((EXCLUSIVE.get(new.subject, ""), new.exercise)):
            both = f"has both {old.subject} and {new.subject}"
            return f"{new.where}: {new.student!r} {both} (see {old.where}). Keep one."
        old = said.setdefault((new.subject, new.exercise), new)
        if old.value != new.value:
            return (
                f"{new.where}: {new.student!r} is in {old.where} too, with another "
                f"{new.exercise or new.subject}: {old.value}, not {new.value}. Keep one."
            )
    return ""
