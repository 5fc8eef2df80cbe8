"""The sheet that takes the scores back to the gradebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.lms.gradebook import ROSTER, Enrollment, Gradebook
from autograder.lms.sheet import csv_bytes, plain
from autograder.lms.values import parse_number
from autograder.results import Standing
from autograder.text import format_number

EXCUSED = "EX"
UNGRADED = ("", "-", "needs grading", "needs marking", "in progress")


@dataclass
class Upload:
    content: bytes = b""
    filled: int = 0
    attention: list[str] = field(default_factory=list)


def make_upload(
    gradebook: Gradebook,
    standings: Mapping[str, Standing],
    max_score: float,
    written: dict[str, list[str]],
) -> Upload:
    """`standings` is keyed by an enrollment's first id. Adds our values to `written`.

    A row with nothing to write is left out, since Canvas reads an empty cell as "clear the grade"
    and any LMS would take an old value over a newer one. A plain roster keeps all its rows.
    """
    upload = Upload()
    rows = list(gradebook.heading)
    for enrollment in gradebook.enrollments:
        standing = standings.get(enrollment.ids[0]) or Standing()
        new = _value(gradebook, standing, max_score)
        key = (
            f"{gradebook.lms}/{gradebook.column_id or plain(gradebook.column)}/{enrollment.ids[0]}"
        )
        held = _comparable(enrollment.cells[gradebook.grade_at])
        ours = not held or held in written.get(key, [])
        cells = list(enrollment.cells)
        if fill := bool(new) and not enrollment.locked and (ours or held == new):
            cells[gradebook.grade_at] = new
            upload.filled += 1
            # Someone else's grade stays theirs, even while it happens to equal ours.
            if ours and new not in written.setdefault(key, []):
                written[key].append(new)
        elif problem := _why_not(enrollment, standing, held, new, ours):
            upload.attention.append(f"{enrollment.label}: {problem}")
        if fill or gradebook.lms == ROSTER:
            rows.append(cells)
    upload.content = csv_bytes(rows, quote_all=gradebook.lms == "blackboard")
    return upload


def _value(gradebook: Gradebook, standing: Standing, max_score: float) -> str:
    if standing.excused:
        return EXCUSED if gradebook.lms in ("canvas", ROSTER) else ""
    if standing.final is None or gradebook.maximum is None:
        return format_number(standing.final)
    return format_number(standing.final * gradebook.maximum / (max_score or 1))


def _comparable(cell: str) -> str:
    """A cell as we would have written it."""
    if plain(cell) in UNGRADED:
        return ""
    try:
        return format_number(parse_number(cell))
    except ValueError:
        return EXCUSED if cell.upper() == EXCUSED else cell


def _why_not(enrollment: Enrollment, standing: Standing, held: str, new: str, ours: bool) -> str:
    if new and enrollment.locked:
        return "" if held == new else f"conflict. The grade is locked, so {new} is not uploaded."
    if new:
        return (
            f"conflict. The gradebook holds {held}, which logitlab did not write, "
            f"so {new} is not uploaded."
        )
    if standing.excused:
        return "excused, which this LMS cannot import. Mark it in the gradebook."
    if held and ours:
        return f"has no score now, but the gradebook still holds {held} from an earlier upload."
    return ""
