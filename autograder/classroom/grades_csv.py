"""The sheet grades.csv."""

from collections import defaultdict
from collections.abc import Iterable

from autograder.classroom.outcomes import Outcome
from autograder.classroom.state import FolderState
from autograder.lms.sheet import csv_bytes, inert
from autograder.report.class_view import Question
from autograder.text import format_number, printable

AFTER_THE_EXERCISES = (
    *("total", "max", "status", "final", "name", "late", "excused", "submitted", "file", "notes"),
    "days_late",
)


def grades_csv(state: FolderState, outcomes: Iterable[Outcome], questions: list[Question]) -> bytes:
    problems = defaultdict(list)
    for question in questions:
        problems[question.student].append(question.problem)
    rows = (_row(state, outcome, problems[outcome.student.id]) for outcome in outcomes)
    return csv_bytes([["student", *state.points, *AFTER_THE_EXERCISES], *rows])


def _row(state: FolderState, outcome: Outcome, problems: list[str]) -> list[str]:
    summary, standing = outcome.summary, outcome.standing
    scores, submitted = summary.scores | standing.exercises, standing.submitted_at
    notes = [summary.message, *standing.reasons, *outcome.notes]
    notes += [problem for problem in problems if not any(n and n in problem for n in notes)]
    return [
        _text(outcome.student.id),
        *(format_number(scores.get(name)) for name in state.points),
        format_number(standing.total),
        format_number(state.max_score),
        summary.status.value,
        format_number(standing.final),
        _text(outcome.student.name),
        "yes" if standing.late else "",
        "yes" if standing.excused else "",
        submitted.isoformat(" ", "seconds") if submitted else "",
        _text(outcome.file),
        _text(" ".join(filter(None, notes))),
        format_number(standing.days_late),
    ]


def _text(cell: str) -> str:
    return cell and inert(printable(cell))
