"""What one student's attempts, grades and decisions come to."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from autograder.classroom.records import Grade, Records
from autograder.classroom.students import Student
from autograder.errors import InputError
from autograder.lms.handin import Handin
from autograder.messages import in_words
from autograder.report.grade_summary import GradeSummary
from autograder.results import Result, Standing, Status
from autograder.text import counted


class AttemptLine(Struct, omit_defaults=True):
    number: int
    summary: str
    arrived_at: datetime | None = None
    counts: bool = False


class StudentRecord(Result, kw_only=True):
    """A file in `results/`."""

    handin: Handin
    attempts: list[AttemptLine] = []
    decisions: list[str] = []


@dataclass(slots=True)
class Outcome:
    student: Student
    grade: Grade | None  # None: there is nothing to grade
    summary: GradeSummary
    standing: Standing
    notes: list[str]  # for staff

    @property
    def file(self) -> str:
        found = self.student.counted
        return found.candidate.path if found and found.candidate else ""


def outcome_of(student: Student, records: Records) -> Outcome:
    state, found, grade = records.state, student.counted, None
    if found and found.candidate:
        grade = records.grades.get(found.candidate.key)
        if grade is None or grade.terms != state.terms:
            raise InputError("The last run of `logitlab grade` did not finish. Run it again.")
        summary = grade.summary
    elif found:
        summary = GradeSummary(found.status, message=found.message)
    else:
        summary = GradeSummary(Status.NOT_SUBMITTED)
    marks = summary.scores if student.adjustment.exercises else {}
    standing = state.policy.standing(
        summary.score, marks, state.points, student.lateness, student.adjustment
    )
    return Outcome(student, grade, summary, standing, [*_notes(student), *summary.notes])


def _notes(student: Student) -> list[str]:
    if not (found := student.counted):
        return []
    attempt, attempts = found.attempt, student.attempts
    notes = [*attempt.handin.notes, *([] if found.is_chosen else attempt.reading.notes)]
    if len(attempts) > 1 and not found.rivals:
        which = "The latest" if attempt is attempts[-1] else "An earlier one"
        notes.append(f"{which} of {counted(len(attempts), 'attempt')} counts.")
    return notes


def staff_lines(student: Student, records: Records) -> tuple[list[AttemptLine], list[str]]:
    """The student's attempts, and the decisions about them."""
    counting = student.counted.attempt if student.counted else None
    attempts = [
        AttemptLine(each.number, each.summary, each.arrived_at, each is counting)
        for each in student.attempts
    ]
    decisions = [
        f"{each.in_words(records.state.points)} ({each.origin})" for each in student.all_decisions
    ]
    return attempts, decisions


def full_record(outcome: Outcome, records: Records, result: Result | None = None) -> StudentRecord:
    """`result` saves reading the grade back, if it is at hand and in words."""
    student, state, summary = outcome.student, records.state, outcome.summary
    if result is None and student.counted and student.counted.candidate:
        result = in_words(records.result(student.counted.candidate))
    result = result or Result(
        student="",
        score=None,
        max_score=state.max_score,
        status=summary.status,
        assignment=state.assignment,
        message=summary.message,
    )
    attempts, decisions = staff_lines(student, records)
    record = StudentRecord(
        **asdict(result), handin=student.handin, attempts=attempts, decisions=decisions
    )
    record.student, record.name, record.file = student.id, student.name, outcome.file
    record.standing, record.notes = outcome.standing, outcome.notes
    if outcome.grade and student.counted and student.counted.candidate:
        record.fingerprints = {"submission": student.counted.candidate.code, **outcome.grade.terms}
    return record
