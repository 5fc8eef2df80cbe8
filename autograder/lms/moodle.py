"""Moodle's offline grading worksheet, whose headings are in the teacher's language."""

import re
import string
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from autograder.errors import InputError
from autograder.lms.gradebook import (
    Enrollment,
    Gradebook,
    checked_enrollments,
    read_maximum,
)
from autograder.lms.sheet import Row, Sheet, passed_on, plain
from autograder.lms.values import YEARS, parse_time

# English and German are known by name. In other languages the columns' order gives them away.
IDENTIFIER = ("Identifier", "ID", "Kennung")
NAME = ("Full name", "Vollständiger Name")
GRADE = ("Grade", "Bewertung")
MAXIMUM = ("Maximum grade", "Bestwertung")
SUBMITTED = ("Last modified (submission)", "Zuletzt geändert (Abgabe)")
GRADED = ("Last modified (grade)", "Zuletzt geändert (Bewertung)")
COMMENTS = ("Feedback comments", "Feedback als Kommentar")
OTHER_IDS = ("Username", "ID number", "Anmeldename", "ID-Nummer", "Matrikelnummer")
GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Groep", "Skupina", "Nhóm", "Группы", "群組")
DUE = ("Due date", "Fälligkeitsdatum")
MARKER = re.compile(r"marker \d+( comment)?")
CHANGEABLE = ("Grade can be changed", "Bewertung kann geändert werden")
SCALE = ("Scale", "Skala")
MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"

GERMAN_TIME = re.compile(rf"\w+, (\d+)\. ({MONTHS.replace(' ', '|')}) (\d+),? ([\d:]+)")
QUALIFIED = re.compile(r"(.+?) ?\((\D+)\)")
# In every language, the only part of the status that holds a date and a time.
EXTENSION = re.compile(r"[:：] ?([^:：]*\d{4}[^:：]*\d[:h.]\d\d[^-]*)")
# What Moodle leaves out of a file's name. It has first written a group's "&" as "&amp;".
# A curly apostrophe goes too, as spreadsheets and phones put it in place of a straight one.
NOT_IN_FILE_NAMES = re.compile(r"""amp;|[\x00-\x1f&<>"`|'‘’:\\/]""")
PARTICIPANT = re.compile(r"\D+(\d+)")
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
HEADINGS = {plain(heading) for heading in (*IDENTIFIER, *NAME, *GRADE, *MAXIMUM)}


def is_heading(heading: str) -> bool:
    return heading in HEADINGS or bool(QUALIFIED.fullmatch(heading))


def is_worksheet(sheet: Sheet) -> bool:
    if sheet.columns(*GRADED) or (sheet.columns(*IDENTIFIER) and sheet.columns(*MAXIMUM)):
        return True
    prefixes = {row[0].rstrip(string.digits) for row in sheet.rows}
    return bool(_times(sheet)) and len(prefixes) == 1 and "" not in prefixes


def _times(sheet: Sheet) -> tuple[int, int, str] | None:
    """The columns "Last modified (submission)" and "... (grade)", and the word for "grade"."""
    seen: dict[str, int] = {}
    for at, heading in enumerate(sheet.header):
        if match := QUALIFIED.fullmatch(plain(heading)):
            if match[1] in seen:
                return seen[match[1]], at, match[2]
            seen[match[1]] = at
    return None


def read_worksheet(sheet: Sheet, choice: str | None) -> Gradebook:
    """The upload keeps every column, since Moodle wants its own headings and times back."""
    if not (times := _times(sheet)) and not sheet.columns(*GRADED):
        raise InputError(f"{sheet.path} has lost the column {GRADED[0]!r}, which Moodle needs.")
    submitted, graded, grade_word = times or (None, None, GRADE[0])
    grade = sheet.column(choice) if choice else sheet.column(*GRADE, grade_word)
    if grade is None:
        raise InputError(f"{sheet.path}: which column holds the grade? Give --column with it.")
    if sheet.columns(*SCALE):
        raise InputError(f"{sheet.path} grades on a scale. Set the assignment's grade to points.")
    width = len(sheet.header)
    if sheet.columns(*GRADED):
        identifier, name = sheet.column(*IDENTIFIER), sheet.column(*NAME)
        maximum, submitted = sheet.column(*MAXIMUM), sheet.column(*SUBMITTED)
        graded = sheet.column(*GRADED)
    else:
        identifier, name, maximum = 0, 1, min(grade + 1, width - 1)
    # Moodle imports these too, so any change to one would change a marker's words.
    markers = [at for at, heading in enumerate(sheet.header) if MARKER.fullmatch(plain(heading))]
    imported = {*sheet.columns(*COMMENTS), *markers, *range((graded or width) + 1, width)}
    other_ids, status, due = sheet.columns(*OTHER_IDS), sheet.column("Status"), sheet.column(*DUE)
    group, changeable = sheet.column(*GROUP), sheet.column(*CHANGEABLE)

    def enrollment(row: Row) -> Enrollment:
        if not (participant := PARTICIPANT.fullmatch(row[identifier])):
            raise sheet.error(row, f"{row[identifier]!r} is not an identifier from Moodle.")
        cells = [row.raw[at] if at in imported else passed_on(row.raw[at]) for at in range(width)]
        cells[grade], cells[identifier or 0] = row[grade], row[identifier or 0]
        return Enrollment(
            ids=[participant[1], *(row[at] for at in other_ids)],
            caseless_ids=[cell for cell in row.cells[:grade] if EMAIL.fullmatch(cell)],
            name=row[name],
            cells=cells,
            group=row[group],
            section=row[group],
            due=[text for text in (row[due], *EXTENSION.findall(row[status])) if text.strip("-")],
            submitted=row[submitted].strip("-"),
            draft=plain(row[status]).startswith(("draft", "entwurf")),
            locked=plain(row[changeable]) in ("no", "nein"),
        )

    enrollments = checked_enrollments(sheet, ((row, enrollment(row)) for row in sheet.rows))
    maxima = {read_maximum(sheet, sheet.header[grade], row[maximum]) for row in sheet.rows}
    if len(maxima) > 1:
        raise InputError(f"{sheet.path}: the rows disagree about the maximum grade.")
    return Gradebook(
        lms="moodle",
        column=sheet.header[grade],
        maximum=maxima.pop(),
        heading=[sheet.header],
        grade_at=grade,
        enrollments=enrollments,
    )


def as_in_file_names(name: str) -> str:
    """Equal for a name in the worksheet and the same name in a download."""
    return plain(NOT_IN_FILE_NAMES.sub("", name))


@lru_cache(maxsize=1000)
def read_time(text: str, *, deadline: bool = False) -> datetime | None:
    """None if there is no time, or one in a language that we cannot read."""
    text = text.strip()
    with suppress(ValueError):  # the usual form, read many times more quickly
        time = datetime.strptime(text, "%A, %d %B %Y, %I:%M %p")
        if time.year in YEARS:
            return time.replace(second=59) if deadline else time
    if german := GERMAN_TIME.fullmatch(text):
        day, month, year, clock = german.groups()
        text = f"{year}-{MONTHS.split().index(month) + 1}-{day} {clock}"
    try:
        return parse_time(text, deadline=deadline)
    except ValueError:
        return None
