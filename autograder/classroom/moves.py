"""Whose grade for the gradebook has moved, and why."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from autograder.classroom.outcomes import Outcome
from autograder.classroom.records import Records, Table
from autograder.files import fingerprint
from autograder.lms.gradebook import Gradebook
from autograder.lms.upload import EXCUSED, on_scale
from autograder.report.class_view import Move
from autograder.results import Status
from autograder.text import listed

TERMS = {
    "graders": "the graders",
    "settings": "the points or other settings",
    "seed": "the seed",
    "sandbox": "the use of the sandbox",
}


class Mark(Struct, array_like=True):
    """Enough of an outcome to say later whether it moved, and why."""

    row: str  # the first id of the student's only enrollment
    status: Status
    value: str  # on the gradebook's scale
    share: float | None  # of the maximum
    code: str
    raw_share: float
    lateness: str | None = None  # None: not known
    decisions: str | None = None


class Marks(Struct, kw_only=True):
    scale: str = ""  # equal while the values can be compared
    terms: dict[str, str] = {}
    by_student: dict[str, Mark] = {}
    moved: list[Move] = []  # by the run that last changed any of this

    @staticmethod
    def scale_of(gradebook: Gradebook | None) -> str:
        return f"{gradebook.target} {gradebook.maximum}" if gradebook else "none"


def stored_marks(records: Records) -> Table[Marks]:
    return Table(records.database, "marks", Marks)


def note_moves(records: Records, outcomes: Iterable[Outcome]) -> tuple[list[Move], bool]:
    """The moves of the last change, and whether that change is this run's."""
    state = records.state
    before = stored_marks(records).get("") or Marks()
    now = Marks(scale=Marks.scale_of(state.gradebook), terms=state.terms)
    by_row = {mark.row: mark for mark in before.by_student.values() if mark.row}
    for outcome in outcomes:
        student = outcome.student
        now.by_student[student.id] = new = _mark(outcome, records)
        is_same_column = before.scale == now.scale
        old = (is_same_column and by_row.get(new.row)) or before.by_student.get(student.id)
        old = old or (before.by_student.get(student.group.id) if student.group else None)
        if old and _has_moved(old, new, is_same_column):
            cause = _cause(old, new, before.terms, now.terms)
            # After a change of scale, only the shares can be compared.
            was, is_now = [_shown(each, is_same_column) for each in (old, new)]
            now.moved.append(Move(student.id, was, is_now, cause))
    if (before.scale, before.terms, before.by_student) == (now.scale, now.terms, now.by_student):
        return before.moved, False
    stored_marks(records).put("", now)
    return now.moved, True


def _mark(outcome: Outcome, records: Records) -> Mark:
    state, student, final = records.state, outcome.student, outcome.standing.final
    found = student.counted.candidate if student.counted else None
    said = [each.content for each in student.all_decisions if each.subject in ("score", "bonus")]
    is_decided = said or student.adjustment.excused
    days = student.lateness.days
    is_uploaded = not state.gradebook or (student.enrollments and not student.may_be_misnamed)
    return Mark(
        student.rows[0] if len(student.enrollments) == 1 else "",
        outcome.summary.status,
        on_scale(state.gradebook, outcome.standing, state.max_score) if is_uploaded else "",
        None if final is None else round(final / (state.max_score or 1), 4),
        found.code if found else "",
        outcome.summary.share,
        f"{days} {state.policy.late_penalty}" if days else "",
        fingerprint(msgspec.json.encode((said, outcome.standing.excused))) if is_decided else "",
    )


def _has_moved(old: Mark, new: Mark, is_same_column: bool) -> bool:
    if is_same_column:
        return old.value != new.value
    return old.share != new.share or (old.value == EXCUSED) != (new.value == EXCUSED)


def _shown(mark: Mark, is_same_column: bool) -> str:
    if mark.value == EXCUSED:
        return "excused"
    if mark.share is None:
        return mark.status.value
    return (mark.value or "not uploaded") if is_same_column else f"{100 * mark.share:g}%"


def _cause(old: Mark, new: Mark, old_terms: dict[str, str], terms: dict[str, str]) -> str:
    if (old.status is Status.FAULT) != (new.status is Status.FAULT):
        return "the grader failed" if new.status is Status.FAULT else "the grader worked this time"
    changed = ["the submission"] if old.code != new.code else []
    if old.code and new.code:
        is_regraded = (old.status, old.raw_share) != (new.status, new.raw_share)
        parts = TERMS if is_regraded else ["settings"]
        changed += [TERMS[part] for part in parts if old_terms.get(part) != terms.get(part)]
    if old.lateness not in (None, new.lateness):
        changed.append("the late penalty")
    if old.decisions not in (None, new.decisions):
        changed.append("the adjustments")
    if changed:
        return f"{listed(changed)} changed"
    if old.share == new.share:
        return "the match with the gradebook changed"
    return "the policy or the adjustments changed"
