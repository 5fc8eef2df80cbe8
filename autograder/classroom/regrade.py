"""What must be graded again, and whose score moved as a result."""

from collections.abc import Iterator

import msgspec

from autograder.classroom.records import LastScore, StoredResult
from autograder.classroom.students import Student
from autograder.course import Assignment
from autograder.files import fingerprint
from autograder.intake.choose import Refusal, choose_work
from autograder.results import Result, Status
from autograder.text import format_number, listed
from autograder.work import Work

CAUSES = {
    "submission": "the submission",
    "graders": "the graders",
    "settings": "the settings",
    "seed": "the seed",
    "sandbox": "the use of the sandbox",
}


def plan(
    student: Student, stored: StoredResult | None, assignment: Assignment, terms: dict[str, str]
) -> tuple[Result, Work | None]:
    """The student's result; or work to grade, with the notes and fingerprints for its result.

    `terms` are the fingerprints of everything but the submission.
    """
    result = Result(
        student=student.id,
        score=None,
        max_score=assignment.max_score,
        status=Status.NOT_SUBMITTED,
        assignment=assignment.name,
    )
    work = _find_work(student, stored, assignment, result)
    if work is None:
        return result, None
    result.fingerprints = {"submission": fingerprint(msgspec.json.encode(work)), **terms}
    if stored and stored.fingerprints == result.fingerprints and stored.status is not Status.FAULT:
        return msgspec.structs.replace(stored, file_notes=result.notes), None
    return result, work


def _find_work(
    student: Student, stored: StoredResult | None, assignment: Assignment, result: Result
) -> Work | None:
    """Puts in `result` the notes on the choice of file, or the reason why there is no work."""
    chosen = student.adjustment.file
    if student.entry:
        try:
            work, result.notes = choose_work(
                student.entry, assignment.name, list(assignment.exercises), chosen or None
            )
        except Refusal as refusal:
            result.status, result.message = refusal.status, str(refusal)
            return None
        return work
    if stored is None or student.handin.absent:
        return None
    if chosen and not stored.file.endswith(chosen):
        student.notes.append(f"To grade {chosen}, give the download that holds it again.")
    result.notes = stored.file_notes
    if stored.fingerprints:
        return Work(stored.file, stored.source, stored.siblings)
    result.status, result.message = stored.status, stored.message
    return None


def moves(before: dict[str, LastScore], after: dict[str, LastScore]) -> Iterator[str]:
    """A sentence for each student whose raw or final score is not what it was."""
    for student, new in sorted(after.items()):
        old = before.get(student)
        if old and _shown(old) != _shown(new):
            yield f"{student}: from {_shown(old)} to {_shown(new)}, as {_cause(old, new)}."


def _shown(mark: LastScore) -> str:
    raw = mark.status.value if mark.score is None else format_number(mark.score)
    if mark.excused:
        return f"excused (raw: {raw})"
    return raw if mark.final == mark.score else f"{format_number(mark.final)} (raw: {raw})"


def _cause(old: LastScore, new: LastScore) -> str:
    if Status.FAULT in (old.status, new.status):
        return "the grader failed" if new.status is Status.FAULT else "the grader worked this time"
    if (old.status, old.score) == (new.status, new.score):
        return "the policy, the adjustments or the time of submission changed"
    if not (old.fingerprints and new.fingerprints):
        return "the submission changed"
    changed = [
        cause
        for part, cause in CAUSES.items()
        if old.fingerprints.get(part) != new.fingerprints.get(part)
    ]
    return f"{listed(changed)} changed" if changed else "it was graded afresh"
