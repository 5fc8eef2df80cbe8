"""The sheet that takes the scores back to the gradebook."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from autograder.lms.gradebook import ROSTER, Enrollment, Gradebook
from autograder.lms.sheet import csv_bytes, plain
from autograder.lms.values import parse_number
from autograder.results import Standing
from autograder.text import format_number

EXCUSED = "EX"
UNGRADED = ("", "-", "needs grading", "needs marking", "in progress")


class Obstacle(StrEnum):
    """Why the gradebook will not hold what the student has."""

    CONFLICT = "conflict"
    LOCKED = "locked"
    EXCUSAL = "excusal"  # which this LMS cannot import
    CAPPED = "capped"
    WITHDRAWN = "withdrawn"  # there is no score now, but one was uploaded before


class Cell(Struct):
    """One student's place in the grade column. All values are on the gradebook's scale."""

    earned: str
    held: str  # by the gradebook, when it was exported
    upload: str = ""  # empty: the row is left out
    is_ours: bool = True  # nobody else has graded it
    obstacle: Obstacle | None = None


def cell_for(
    gradebook: Gradebook,
    enrollment: Enrollment,
    standing: Standing,
    max_score: float,
    replaceable: Collection[str],
) -> Cell:
    """`replaceable` holds the values that we uploaded before, or that staff let us replace."""
    earned = on_scale(gradebook, standing, max_score)
    held = comparable(enrollment.cells[gradebook.grade_at])
    cell = Cell(earned, held, earned, is_ours=not held or held in replaceable)
    if standing.excused and gradebook.lms not in ("canvas", ROSTER):
        cell.upload, cell.obstacle = "", Obstacle.EXCUSAL
    elif not earned:
        cell.obstacle = Obstacle.WITHDRAWN if held and cell.is_ours else None
    elif gradebook.lms == "moodle" and float(earned) > (gradebook.maximum or 0):
        # Moodle would skip the row.
        cell.upload, cell.obstacle = format_number(gradebook.maximum), Obstacle.CAPPED
    if cell.upload and enrollment.locked:
        cell.upload, cell.obstacle = "", None if held == cell.upload else Obstacle.LOCKED
    elif cell.upload and not cell.is_ours and held != cell.upload:
        cell.upload, cell.obstacle = "", Obstacle.CONFLICT
    return cell


def on_scale(gradebook: Gradebook | None, standing: Standing, max_score: float) -> str:
    if standing.excused:
        return EXCUSED
    if standing.final is None or gradebook is None or gradebook.maximum is None:
        return format_number(standing.final)
    return format_number(standing.final * gradebook.maximum / (max_score or 1))


def upload_sheet(gradebook: Gradebook, values: Mapping[str, str], *, is_full: bool) -> bytes:
    """`values` is keyed by an enrollment's first id.

    A row with no value is left out, since Canvas reads an empty cell as "clear the grade" and any
    LMS would take an old value over a newer one. Only a plain roster's full sheet keeps them all.
    """
    rows, at = list(gradebook.heading), gradebook.grade_at
    for enrollment in gradebook.enrollments:
        cells = enrollment.cells
        if value := values.get(enrollment.ids[0]):
            rows.append([*cells[:at], value, *cells[at + 1 :]])
        elif is_full and gradebook.lms == ROSTER:
            rows.append(cells)
    return csv_bytes(rows, quote_all=gradebook.lms == "blackboard")


@lru_cache(maxsize=10_000)
def comparable(cell: str) -> str:
    """A cell as we would have written it."""
    if plain(cell) in UNGRADED:
        return ""
    try:
        return format_number(parse_number(cell))
    except ValueError:
        return EXCUSED if cell.upper() == EXCUSED else cell
