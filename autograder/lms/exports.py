"""Reading each LMS's gradebook export, and a plain roster."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from autograder.errors import InputError
from autograder.lms import moodle
from autograder.lms.gradebook import (
    ROSTER,
    Column,
    Enrollment,
    Gradebook,
    Wanted,
    checked_enrollments,
    find_columns,
    read_maximum,
    upload_cells,
    whole,
)
from autograder.lms.sheet import Row, Sheet, passed_on, plain, read_sheet
from autograder.text import format_number

EMAILS = ("email", "email address", "e-mail")
CASELESS_IDS = ("github username", *EMAILS)
IDS = (
    *("student", "student id", "id", "sid", "student number", "id number"),
    *("username", "user", "user id", "login", "netid", "github username", "identifier", *EMAILS),
)
NAMES = ("name", "full name", "student name")
FIRST_NAMES = ("first name", "firstname", "given name")
LAST_NAMES = ("last name", "lastname", "surname", "family name")
SECTIONS = ("section", "sections", "section name", "child course id")

CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
CANVAS_IDENTITY = ("Student", "LastName", "FirstName", *CANVAS_IDS, "Root Account", "Section")
CANVAS_COLUMN = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)")
CANVAS_NOT_STUDENTS = ("", "points possible", "student, test", "test student")
BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.+?) ?\[[^:\]]+: (?:up to )?(?P<maximum>\d[\d.,]*)[^\]]*\] ?\|(?P<id>\w+)", re.I
)
BRIGHTSPACE_IDS = ("OrgDefinedId", "Username")
BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.+) Points Grade(?: ?<.*?(?:MaxPoints:(?P<maximum>[\d.,]+).*)?>)?", re.I
)
BRIGHTSPACE_END = "End-of-Line Indicator"

HEADINGS = {
    plain(heading)
    for heading in (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES, *CANVAS_IDENTITY, *BRIGHTSPACE_IDS)
}


def read_gradebook(path: Path, wanted: Wanted) -> Gradebook:
    sheet = read_sheet(
        path,
        lambda heading: heading in HEADINGS or moodle.is_heading(heading),
        "a column such as student, ID, username or email",
    )
    if moodle.is_worksheet(sheet):
        return moodle.read_worksheet(sheet, wanted.choice)
    if sheet.columns(BRIGHTSPACE_END) or find_columns(sheet, BRIGHTSPACE_COLUMN):
        return _brightspace(sheet, wanted)
    if find_columns(sheet, BLACKBOARD_COLUMN):
        return _blackboard(sheet, wanted)
    if sheet.columns("ID") and (
        sheet.columns("SIS Login ID")
        or (sheet.columns("Section") and find_columns(sheet, CANVAS_COLUMN))
    ):
        return _canvas(sheet, wanted)
    return _roster(sheet, wanted)


def _canvas(sheet: Sheet, wanted: Wanted) -> Gradebook:
    column = wanted.among(sheet, find_columns(sheet, CANVAS_COLUMN))
    identity = [heading for heading in CANVAS_IDENTITY if sheet.columns(heading)]
    if identity[0] == "ID" or identity[-1] != "Section":
        raise InputError(f"{sheet.path}: Canvas needs the Student and Section columns back.")
    kept, ids = sheet.columns(*identity), sheet.columns(*CANVAS_IDS)
    points = next((row for row in sheet.rows if plain(row[kept[0]]) == "points possible"), None)
    if points is None:
        raise InputError(f"{sheet.path} has lost its Points Possible row. Export it again.")
    maximum = read_maximum(sheet, column.title, points[column.at])
    name_of = _names(sheet, "Student")

    def enrollment(row: Row) -> Enrollment:
        cells = upload_cells(row, [*kept, column.at], [*ids, column.at])
        cells[kept.index(ids[0])] = whole(row[ids[0]])
        return Enrollment(ids=[row[at] for at in ids], name=name_of(row), cells=cells)

    students = [
        row
        for row in sheet.rows
        if plain(name_of(row)) not in CANVAS_NOT_STUDENTS or (row[ids[0]] and not name_of(row))
    ]
    return Gradebook(
        lms="canvas",
        column=column.title,
        column_id=column.id,
        maximum=maximum,
        heading=[
            [*identity, sheet.header[column.at]],
            ["    Points Possible", *[""] * (len(kept) - 1), format_number(maximum)],
        ],
        grade_at=len(kept),
        enrollments=_enrollments(sheet, students, enrollment),
    )


def _blackboard(sheet: Sheet, wanted: Wanted) -> Gradebook:
    column = wanted.among(sheet, find_columns(sheet, BLACKBOARD_COLUMN))
    if not sheet.columns("Username"):
        raise InputError(f"{sheet.path} has no Username column, which Blackboard needs.")
    identity = [
        h for h in ("Last Name", "First Name", "Username", "Student ID") if sheet.columns(h)
    ]
    kept, ids = [*sheet.columns(*identity), column.at], sheet.columns("Username", "Student ID")
    name_of = _names(sheet)

    def enrollment(row: Row) -> Enrollment:
        cells = upload_cells(row, kept, [*ids, column.at])
        return Enrollment(ids=[row[at] for at in ids], name=name_of(row), cells=cells)

    return Gradebook(
        lms="blackboard",
        column=column.title,
        column_id=column.id,
        maximum=read_maximum(sheet, column.title, column.maximum),
        heading=[[*identity, sheet.header[column.at]]],
        grade_at=len(kept) - 1,
        enrollments=_enrollments(sheet, sheet.rows, enrollment),
    )


def _brightspace(sheet: Sheet, wanted: Wanted) -> Gradebook:
    column = wanted.among(sheet, find_columns(sheet, BRIGHTSPACE_COLUMN))
    identity = [heading for heading in BRIGHTSPACE_IDS if sheet.columns(heading)]
    if not identity:
        raise InputError(f"{sheet.path} needs an OrgDefinedId or a Username column.")
    if not column.maximum:
        raise InputError(f"{sheet.path}: the heading of {column.title!r} has lost its MaxPoints.")
    ids, emails, name_of = sheet.columns(*identity), sheet.columns(*EMAILS), _names(sheet)

    def enrollment(row: Row) -> Enrollment:
        return Enrollment(
            ids=[row[at].removeprefix("#") for at in ids],
            caseless_ids=[row[at] for at in emails],
            name=name_of(row),
            cells=[*(row[at] for at in ids), row[column.at], "#"],
        )

    return Gradebook(
        lms="brightspace",
        column=column.title,
        maximum=read_maximum(sheet, column.title, column.maximum),
        heading=[[*identity, sheet.header[column.at], BRIGHTSPACE_END]],
        grade_at=len(ids),
        enrollments=_enrollments(sheet, sheet.rows, enrollment),
    )


def _roster(sheet: Sheet, wanted: Wanted) -> Gradebook:
    """Every column is kept. The assignment's is added if the roster has none."""
    ids = sheet.columns(*IDS) or sheet.columns(*NAMES)
    if not ids:
        raise InputError(f"{sheet.path} needs a column such as student, ID, username or email.")
    # Beside other ids, a "student" column may well hold names.
    names: tuple[str, ...] = NAMES
    if ids[1:] and ids[0] == sheet.column("student") and any(" " in r[ids[0]] for r in sheet.rows):
        ids, names = [*ids[1:], ids[0]], (*NAMES, "student")
    caseless, name_of = sheet.columns(*CASELESS_IDS), _names(sheet, *names)
    titles = [wanted.choice] if wanted.choice else [*wanted.names, "grade", "score"]
    width = len(sheet.header)
    at = sheet.column(*titles)
    column = Column(width, titles[0]) if at is None else Column(at, sheet.header[at])
    added = [column.title] if at is None else []

    def enrollment(row: Row) -> Enrollment:
        return Enrollment(
            ids=[row[at] for at in ids],
            caseless_ids=[row[at] for at in caseless],
            name=name_of(row),
            cells=upload_cells(row, range(width), ()) + [""] * len(added),
        )

    return Gradebook(
        lms=ROSTER,
        column=column.title,
        maximum=None,
        heading=[[passed_on(heading) for heading in (*sheet.header, *added)]],
        grade_at=column.at,
        enrollments=_enrollments(sheet, sheet.rows, enrollment),
    )


def _enrollments(
    sheet: Sheet, rows: list[Row], read: Callable[[Row], Enrollment]
) -> list[Enrollment]:
    section = sheet.column(*SECTIONS)
    found = ((row, replace(read(row), section=row[section])) for row in rows)
    return checked_enrollments(sheet, found)


def _names(sheet: Sheet, *headings: str) -> Callable[[Row], str]:
    """What reads a row's name: from one of `headings`, else from its first and last name."""
    full = sheet.column(*headings)
    first, last = sheet.column(*FIRST_NAMES), sheet.column(*LAST_NAMES)

    def name_of(row: Row) -> str:
        name = row[full] or f"{row[first]} {row[last]}".strip()
        return re.sub(r'^="(.*)"$', r"\1", name)  # how Canvas writes a name that starts with =

    return name_of
