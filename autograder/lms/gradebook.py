"""One column of a gradebook, in a form that is the same for every LMS."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct, field

from autograder.errors import InputError
from autograder.lms.sheet import Row, Sheet, passed_on, plain
from autograder.lms.values import parse_number

ROSTER = "roster"  # in place of an LMS's name


class Enrollment(Struct, kw_only=True, omit_defaults=True):
    """One student's row."""

    ids: list[str]  # the first is the one that the LMS's downloads use
    caseless_ids: list[str] = []  # email addresses and GitHub names
    name: str = ""
    cells: list[str]  # the row for the upload, with the grade that the gradebook holds
    group: str = ""
    section: str = ""
    submitted: str = ""  # the time, in the LMS's words
    due: list[str] = []  # likewise: the student's own due date, and that of an extension
    draft: bool = False
    locked: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.ids[0]})" if self.name else self.ids[0]


class Gradebook(Struct, kw_only=True):
    lms: str
    column: str  # its title
    column_id: str = ""
    maximum: float | None  # None: the assignment's own
    heading: list[list[str]]  # the upload's rows above the students
    grade_at: int  # the grade's place in `Enrollment.cells`
    enrollments: list[Enrollment] = field(name="seats")  # its name in stored folders

    @property
    def target(self) -> str:
        """Equal for exports of the same column."""
        return f"{self.lms}/{self.column_id or plain(self.column)}"


@dataclass(frozen=True)
class Column:
    at: int
    title: str
    id: str = ""
    maximum: str = ""


@dataclass(frozen=True)
class Wanted:
    """How to tell the assignment's column: by the user's choice, else by exactly these names."""

    choice: str | None
    names: Sequence[str]

    def among(self, sheet: Sheet, columns: list[Column]) -> Column:
        found = self._chosen(sheet, columns) if self.choice else self._named(columns)
        if len(found) == 1:
            return found[0]
        if not columns:
            raise InputError(f"{sheet.path} has no column for points. Export it with one.")
        problem = f"no single column is {self.choice or self.names[-1]!r}."
        choices = "".join(f"\n  {sheet.header[column.at]}" for column in found or columns)
        raise InputError(f"{sheet.path}: {problem} Give --column with one of:{choices}")

    def _chosen(self, sheet: Sheet, columns: list[Column]) -> list[Column]:
        return [
            column
            for column in columns
            if plain(self.choice or "") in map(plain, (sheet.header[column.at], column.title))
            or self.choice == column.id
        ]

    def _named(self, columns: list[Column]) -> list[Column]:
        return [column for column in columns if plain(column.title) in map(plain, self.names)]


def find_columns(sheet: Sheet, pattern: re.Pattern[str]) -> list[Column]:
    """The columns whose headings match. The pattern's groups are named after Column's fields."""
    matches = enumerate(map(pattern.fullmatch, sheet.header))
    return [Column(at, **match.groupdict("")) for at, match in matches if match]


def read_maximum(sheet: Sheet, title: str, cell: str) -> float:
    try:
        maximum = parse_number(cell)
    except ValueError as error:
        raise InputError(f"{sheet.path}: the maximum of {title!r}: {error}") from error
    if maximum <= 0:
        raise InputError(f"{sheet.path}: {title!r} is worth {cell} points. Give it some first.")
    return maximum


def upload_cells(row: Row, columns: Iterable[int], verbatim: Collection[int | None]) -> list[str]:
    """No formula is passed on, except in cells that the LMS must get back exactly."""
    return [row[at] if at in verbatim else passed_on(row[at]) for at in columns]


def whole(id_: str) -> str:
    """A numeric id, less the ".0" that a trip through a data frame adds."""
    return id_[:-2] if id_.endswith(".0") and id_[:-2].isdecimal() else id_


def checked_enrollments(
    sheet: Sheet, enrollments: Iterable[tuple[Row, Enrollment]]
) -> list[Enrollment]:
    """The enrollments, once it is sure that each is a different student."""
    rows: dict[str, Row] = {}
    checked = []
    for row, enrollment in enrollments:
        enrollment.ids = list(dict.fromkeys(map(whole, filter(None, enrollment.ids))))
        enrollment.caseless_ids = [each.casefold() for each in enrollment.caseless_ids if each]
        if not enrollment.ids:
            raise sheet.error(row, "it has no student id. Add one, or remove the row.")
        if (first := rows.setdefault(enrollment.ids[0], row)) is not row:
            raise sheet.error(row, f"the id {enrollment.ids[0]!r} is in row {first.number} too.")
        checked.append(enrollment)
    if not checked:
        raise InputError(f"{sheet.path} lists no students.")
    return checked
