"""The rows of grades.csv."""

from collections.abc import Iterable

from autograder.lms.sheet import inert
from autograder.results import Result, Standing
from autograder.text import format_number, printable


def grades_header(exercises: Iterable[str]) -> list[str]:
    more = ["final", "name", "late", "excused", "submitted", "file", "notes"]
    return ["student", *exercises, "total", "max", "status", *more]


def grades_row(result: Result, standing: Standing, exercises: Iterable[str]) -> list[str]:
    scores = {} if result.score is None else result.exercises
    submitted = standing.submitted_at
    return [
        _text(result.student),
        *(format_number(scores[name].score) if name in scores else "" for name in exercises),
        format_number(result.score),
        format_number(result.max_score),
        result.status.value,
        format_number(standing.final),
        _text(result.name),
        "yes" if standing.late else "",
        "yes" if standing.excused else "",
        submitted.isoformat(" ", "seconds") if submitted else "",
        _text(result.file),
        _text(" ".join(filter(None, [result.message, *standing.reasons, *result.notes]))),
    ]


def _text(cell: str) -> str:
    return inert(printable(cell))
