"""New sheets take the place of the earlier sheets' decisions."""

import getpass
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from autograder.classroom.adjustments import clash, read_adjustments
from autograder.classroom.decisions import Decision
from autograder.classroom.options import remember_sheets
from autograder.classroom.records import Records
from autograder.classroom.students import Roll
from autograder.errors import InputError
from autograder.text import format_number, printable


def take_sheets(paths: Sequence[Path], records: Records) -> Roll:
    """The class with these sheets applied. Raises InputError if any new row cannot be."""
    state, now = records.state, datetime.now(UTC).replace(microsecond=0)
    sheets = {path: read_adjustments(path, state.points) for path in paths}
    remember_sheets(state, "--adjustments", {path: sheet[1] for path, sheet in sheets.items()})
    given: dict[object, Decision] = {}
    for decision in (each for decisions, _ in sheets.values() for each in decisions):
        given.setdefault(decision.content, decision)
    # A decision that is given again keeps its author, its time and the maximum it was out of.
    for old in records.decisions:
        if old.is_from_a_sheet and (again := given.pop(old.content, None)):
            old.where, old.by = again.where, again.by or old.by
        elif old.is_from_a_sheet:
            old.withdrawn_at = now
    for new in given.values():
        new.by, new.at, new.after_attempt = new.by or _user(), now, records.last_attempt
        if new.subject == "score":
            new.out_of = _checked_maximum(new, records)
    records.history.extend(given.values())
    roll = Roll(state, records.attempts.values(), records.decisions)
    for decision, why in roll.misfits:
        if decision.content in given:
            raise InputError(f"{decision.where}: {why}")
    for student in roll.students.values():
        if problem := clash(student.decisions):
            raise InputError(problem)
        for decision in student.decisions:
            if decision.content in given and student.handin.absent:
                decision.enrollment = student.enrollments[0].label
    records.save_decisions()
    return roll


def _checked_maximum(decision: Decision, records: Records) -> float:
    maximum = decision.maximum(records.state.points) or 0.0
    if float(decision.value) > maximum:
        raise InputError(
            f"{decision.where}: the score {decision.value} is outside 0 to "
            f"{format_number(maximum)}. Only the bonus column can pass the maximum."
        )
    return maximum


def _user() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return printable(getpass.getuser())
    return ""
