"""One stored result, in full, for staff. It shows hidden inputs, so it is not for students."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import msgspec

from autograder.classroom import file_names
from autograder.classroom.folder import open_records
from autograder.classroom.outcomes import StudentRecord
from autograder.classroom.places import RESULTS
from autograder.errors import InputError
from autograder.lms.roster import name_key
from autograder.messages import words
from autograder.report.excerpts import excerpts
from autograder.results import FORMAT, CheckResult, ExerciseResult, Standing
from autograder.text import format_number, listed

Line = tuple[str, str]  # text and style


def find_record(root: Path, who: str) -> StudentRecord:
    paths = sorted(path for path in (root / RESULTS).glob("*.json") if path.is_file())
    if not paths:
        raise InputError(f"{root} has no {RESULTS}. Give the folder that `logitlab grade` wrote.")
    for path in paths:
        if path.stem in (who, file_names.escaped(who)):
            if record := _read(path):
                return record
            raise InputError(f"{path} is damaged, or from a newer logitlab. Run `grade` again.")
    found = [
        record
        for record in map(_read, paths)
        if record and (who in record.handin.ids or name_key(who) == name_key(record.name))
    ]
    if len(found) > 1:
        raise InputError(f"{who!r} may be {' or '.join(each.student for each in found)}.")
    if not found:
        raise InputError(f"No student in {root} is {who!r}. Use an id from grades.csv.")
    return found[0]


def _read(path: Path) -> StudentRecord | None:
    try:
        record = msgspec.json.decode(path.read_bytes(), type=StudentRecord)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return record if record.format <= FORMAT else None


def attempt_listing(root: Path, record: StudentRecord, number: int) -> Iterator[Line]:
    """The code of any of the student's attempts."""
    if number not in (each.number for each in record.attempts):
        raise InputError(f"{record.student} has no attempt {number}.")
    with open_records(root, record.assignment) as records:
        if not (attempt := records.attempts.get(number)):
            raise InputError(f"The records in {root} do not hold attempt {number}.")
        yield f"{record.student}, attempt {number}: {attempt.summary}", "bold"
        yield from ((note, "") for note in [attempt.reading.message] if note)
        for work in map(records.work, attempt.reading.candidates):
            yield from _listing(work.file, work.source, set())
            for module, source in work.siblings.items():
                yield from _listing(f"Module {module}", source, set())


def explanation(record: StudentRecord) -> Iterator[Line]:
    yield from _overview(record)
    marked = {exercise.line for exercise in record.exercises.values()}
    if record.file:
        yield from _listing(record.file, record.source, marked)
    for module, source in record.siblings.items():
        yield from _listing(f"Module {module}", source, set())
    for name, exercise in record.exercises.items():
        yield from _exercise(name, exercise, record)


def _overview(record: StudentRecord) -> Iterator[Line]:
    standing = record.standing or Standing()
    who = f"{record.student} ({record.name})" if record.name else record.student
    score = "no score" if record.score is None else _out_of(record.score, record.max_score)
    yield f"{who}, {record.assignment}: {record.status}, {score}", "bold"
    facts = [
        record.message,
        f"Submitted {standing.submitted_at:%Y-%m-%d %H:%M %Z}" if standing.submitted_at else "",
        f"Due {standing.due:%Y-%m-%d %H:%M %Z}" if standing.due else "",
        "Late." if standing.late else "",
        *standing.reasons,
        *map(words, record.syntax_errors),
        f"Final: {format_number(standing.final)}"
        if standing.final not in (None, record.score)
        else "",
        standing.comment and f"Comment: {standing.comment}",
        *(f"Note: {note}" for note in record.notes),
        *(f"Decision: {decision}" for decision in record.decisions),
        *(f"Attempt {a.number}{' (counts)' * a.counts}: {a.summary}" for a in record.attempts),
    ]
    yield from ((fact, "") for fact in facts if fact)


def _listing(title: str, source: str, marked: set[int | None]) -> Iterator[Line]:
    yield f"\n{title}", "bold"
    for number, line in enumerate(re.split(r"\r\n?|\n", source.rstrip()), start=1):
        mark, style = (">", "yellow") if number in marked else (" ", "")
        yield f"{mark}{number:4}  {line}", style


def _exercise(name: str, exercise: ExerciseResult, record: StudentRecord) -> Iterator[Line]:
    lost = round(exercise.max_score - exercise.score, 2)
    heading = f"\n{name}: {exercise.status}, {_out_of(exercise.score, exercise.max_score)}"
    yield (f"{heading}, lost {format_number(lost)}", "bold red") if lost else (heading, "green")
    if exercise.message:
        named = f" [{exercise.mistake}]" if exercise.mistake else ""
        yield indent(exercise.message + named, "  "), ""
    yield from ((indent(each.text, "  "), "") for each in excerpts(exercise, record))
    if exercise.repair:
        yield f"  With this change it passes:\n{indent(exercise.repair.rstrip(), '    ')}", "cyan"
    yield from _failures(exercise.checks)
    if exercise.unaided:
        helpers = listed(exercise.follow_through or ["its helpers"])
        yield f"  Scored with the reference's {helpers}. With the student's own:", ""
        yield from _failures(exercise.unaided)


def _failures(checks: list[CheckResult]) -> Iterator[Line]:
    for check in checks:
        if check.passed:
            continue
        outcome = "Skipped" if check.skipped else "Not run" if check.passed is None else "Failed"
        yield f"  {outcome} ({'public' if check.public else 'hidden'}): {check.title}", "bold"
        if evidence := check.evidence:
            parts = {
                "Problem": evidence.problem,
                "Call": evidence.call,
                "Got": evidence.got,
                "Expected": evidence.expected,
                "Line": str(evidence.line or ""),
            }
            for label, text in parts.items():
                if text:
                    yield f"    {label + ':':10}{indent(text, ' ' * 14).lstrip()}", ""


def _out_of(score: float, maximum: float) -> str:
    return f"{format_number(score)} / {format_number(maximum)}"
