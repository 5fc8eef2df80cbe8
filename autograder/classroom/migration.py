"""Takes a folder of format 1 into the records. That format kept one attempt for each student."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from autograder.classroom import file_names
from autograder.classroom.attempts import Attempt, Reading
from autograder.classroom.decisions import Decision, Subject
from autograder.classroom.moves import Mark, Marks, stored_marks
from autograder.classroom.options import export_fingerprint
from autograder.classroom.outputs import Outputs
from autograder.classroom.places import FEEDBACK, MARKER, RESULTS, UPLOAD
from autograder.classroom.policy import Policy
from autograder.classroom.records import Records
from autograder.classroom.state import GivenSheet
from autograder.classroom.uploads import UploadLog, offered_sheets, upload_log
from autograder.errors import InputError
from autograder.files import fingerprint
from autograder.intake import layouts
from autograder.intake.entries import Member
from autograder.intake.names import without_extension
from autograder.lms.gradebook import Gradebook
from autograder.lms.handin import Handin
from autograder.lms.upload import on_scale
from autograder.results import Result, Standing, Status
from autograder.text import format_number
from autograder.work import Work

NOW_DERIVED = re.compile(r"The latest of \d+ attempts counts\.")


class OldAdjustment(Struct):
    student: str = ""
    where: str = ""
    due: datetime | None = None
    extra_days: float = 0.0
    excused: bool = False
    score: float | None = None
    comment: str = ""
    file: str = ""


class OldState(Struct, kw_only=True):
    seed: str | None = None
    seed_fingerprint: str = ""
    policy: Policy = field(default_factory=Policy)
    gradebook: Gradebook | None = None
    column: str | None = None
    adjustments: list[OldAdjustment] = []
    sheets: dict[str, tuple[str, str]] = {}
    uploaded: dict[str, list[str]] = {}
    files: dict[str, list[str]] = {}


class OldRecord(Result, kw_only=True):
    handin: Handin
    file_notes: list[str] = []
    page: str = ""


def migrate(root: Path, records: Records, outputs: Outputs) -> None:
    try:
        old = msgspec.json.decode((root / MARKER).read_bytes(), type=OldState)
    except msgspec.DecodeError as error:
        raise InputError(f"{root / MARKER} is damaged ({error}). Restore it.") from error
    state = records.state
    state.seed, state.seed_fingerprint, state.policy = old.seed, old.seed_fingerprint, old.policy
    state.gradebook, state.column = old.gradebook, old.column
    state.sheets = [GivenSheet(option, *given) for option, given in old.sheets.items()]
    for name, versions in old.files.items():
        outputs.adopt(name, versions)
    marks, max_score = Marks(scale=Marks.scale_of(old.gradebook)), 0.0
    for record in _records(root, outputs):
        max_score = record.max_score
        marks.terms = record.fingerprints or marks.terms
        marks.by_student[record.student] = _mark(record, _keep(record, records), old.gradebook)
    stored_marks(records).put("", marks)
    for adjustment in old.adjustments:
        records.history.extend(_decisions(adjustment, max_score, records.last_attempt))
    records.save_decisions()
    if old.gradebook:
        _keep_upload(root / UPLOAD, old, old.gradebook, records)


def _records(root: Path, outputs: Outputs) -> Iterator[OldRecord]:
    """A damaged file is left where it is, and is moved to `kept/` if its name is needed."""
    students = set()
    for path in sorted((root / RESULTS).glob("*.json")):
        try:
            record = msgspec.json.decode(content := path.read_bytes(), type=OldRecord)
        except (msgspec.DecodeError, UnicodeDecodeError, IsADirectoryError):
            continue
        names = map(file_names.folded, (record.student, file_names.escaped(record.student)))
        if record.student not in students and file_names.folded(path.stem) in names:
            students.add(record.student)
            outputs.adopt(f"{RESULTS}/{path.name}", [fingerprint(content)], record.student)
            outputs.adopt(f"{FEEDBACK}/{path.stem}.html", [record.page])
            yield record


def _keep(record: OldRecord, records: Records) -> str:
    """Store its attempt and grade. Returns the fingerprint of its code."""
    if record.handin.absent:
        return ""
    notes = [note for note in record.handin.notes if not NOW_DERIVED.fullmatch(note)]
    handin = replace(record.handin, notes=notes, serial=_serial(record.handin))
    reading = Reading(notes=record.file_notes, names=list(filter(None, [record.file])))
    if record.fingerprints:
        work = Work(record.file, record.source, record.siblings)
        reading.candidates = [records.keep(record.student, work, record.exercises)]
        terms = {part: each for part, each in record.fingerprints.items() if part != "submission"}
        result = Result(**{name: getattr(record, name) for name in Result.__struct_fields__})
        result = replace(result, notes=[], standing=None, fingerprints={})
        records.save_grade(reading.candidates[0].key, result, terms)
    else:
        reading.refusal, reading.message = record.status, record.message
    attempts = [(handin, reading)]
    if handin.lms and without_extension(record.file.partition("/")[0]) in handin.ids:
        # A file sent by hand took the place of the LMS's, which must not now displace it.
        gone = Reading(refusal=Status.NOT_SUBMITTED, names=["a file that was not kept"])
        attempts = [(handin, gone), (Handin(student=handin.student), reading)]
    for each, its_reading in attempts:
        number = records.last_attempt + 1
        attempt = Attempt(number=number, arrived_with=number, handin=each, reading=its_reading)
        records.save_attempt(attempt)
    return reading.candidates[0].code if reading.candidates else ""


def _serial(handin: Handin) -> int | None:
    names = [name.rpartition("/")[2] for name in handin.download_names if handin.lms == "canvas"]
    claims = layouts.canvas({name: [Member(name, name)] for name in names}, {handin.student: ""})
    return max((entry.serial for [entry] in claims.values() if entry.serial), default=None)


def _mark(record: OldRecord, code: str, gradebook: Gradebook | None) -> Mark:
    standing, maximum = record.standing or Standing(), record.max_score or 1
    return Mark(
        "",
        record.status,
        on_scale(gradebook, standing, maximum),
        None if standing.final is None else round(standing.final / maximum, 4),
        code,
        round((record.score or 0) / maximum, 4),
    )


def _decisions(old: OldAdjustment, max_score: float, last_attempt: int) -> Iterator[Decision]:
    values: dict[Subject, str] = {
        "due": old.due.isoformat() if old.due else "",
        "extension": f"{old.extra_days:g}" if old.extra_days else "",
        "excused": "yes" if old.excused else "",
        "score": format_number(old.score),
        "comment": old.comment,
        "file": old.file,
    }
    for subject, value in values.items():
        if value:
            yield Decision(
                student=old.student,
                subject=subject,
                value=value,
                where=old.where,
                out_of=max_score if subject == "score" else 0,
                after_attempt=last_attempt,
            )


def _keep_upload(path: Path, old: OldState, gradebook: Gradebook, records: Records) -> None:
    records.state.exports = [export_fingerprint(gradebook)]
    log = UploadLog(ours=old.uploaded)
    if path.exists() and fingerprint(content := path.read_bytes()) in old.files.get(UPLOAD, []):
        at = gradebook.grade_at
        rows = csv.reader(io.StringIO(content.decode(), newline=""))
        values = {(*row[:at], *row[at + 1 :]): row[at] for row in rows}
        for each in gradebook.enrollments:
            value = values.get((*each.cells[:at], *each.cells[at + 1 :]))
            if value in old.uploaded.get(f"{gradebook.target}/{each.ids[0]}", ()):
                log.values[each.ids[0]] = value or ""
        log.export, log.sheets = records.state.exports[0], 1
        offered_sheets(records).put("1", content)
    upload_log(records).put("", log)
