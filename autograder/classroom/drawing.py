"""Draws every page and sheet from the records. It grades nothing and needs no course."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import msgspec

from autograder import report
from autograder.classroom.class_lines import class_view
from autograder.classroom.feedback_archives import queue_archives
from autograder.classroom.grades_csv import grades_csv
from autograder.classroom.moves import note_moves
from autograder.classroom.outcomes import Outcome, full_record, outcome_of, staff_lines
from autograder.classroom.outputs import Outputs
from autograder.classroom.places import CHANGES, GRADES, REPORT, UPLOAD
from autograder.classroom.questions import open_questions
from autograder.classroom.records import Records
from autograder.classroom.students import Roll, Student
from autograder.classroom.uploads import Upload
from autograder.files import fingerprint
from autograder.lms.archives import TAKE_FEEDBACK, member_content
from autograder.report.class_view import ClassView
from autograder.report.pages import class_report, feedback_page, feedback_text
from autograder.results import Result, Status

SECONDS_BETWEEN_SAVES = 0.5  # at most this much grading is lost to a kill


@dataclass(frozen=True)
class Drawn:
    view: ClassView
    files: list[str]
    statuses: Counter[Status]
    has_moves: bool  # the moves in `view` are this run's
    has_new_upload: bool


class Drawing:
    """Only the files whose inputs have changed are drawn again."""

    def __init__(self, records: Records, outputs: Outputs, roll: Roll) -> None:
        self._records, self._outputs, self._roll = records, outputs, roll
        self._layout = _layout(f"{records.state.title} {records.state.shows_repairs}")
        self._pages: dict[str, tuple[Outcome, str]] = {}  # with a fingerprint of their inputs
        self._saved_at = 0.0
        outputs.name_files(list(roll.students))

    def student(self, student: Student, result: Result | None = None) -> None:
        """Draw one student's page and record. `result` is their grade in words, if at hand."""
        records, outputs, state = self._records, self._outputs, self._records.state
        outcome = outcome_of(student, records)
        facts = [
            *(self._layout, records.state.max_score, student.id, student.name, student.handin),
            *(outcome.grade or outcome.summary, outcome.file, outcome.standing, outcome.notes),
            staff_lines(student, records),
        ]
        inputs = fingerprint(msgspec.json.encode(facts))
        self._pages[student.id] = outcome, inputs
        page, record = outputs.page_name(student.id), outputs.record_name(student.id)
        if not (outputs.is_current(page, inputs) and outputs.is_current(record, inputs)):
            full = full_record(outcome, records, result)
            # The page goes first, so that a record on disk always has its page.
            html = feedback_page(full, state.title, shows_repairs=state.shows_repairs)
            outputs.queue(page, html.encode(), inputs)
            outputs.queue(record, msgspec.json.encode(full) + b"\n", inputs, student.id)
            if time.monotonic() > self._saved_at + SECONDS_BETWEEN_SAVES:
                self.save()

    def save(self) -> None:
        self._outputs.flush()
        self._saved_at = time.monotonic()

    def finish(self, *, has_export: bool = False) -> Drawn:
        """Draw the other students, and then the class's files."""
        records, outputs, roll = self._records, self._outputs, self._roll
        for student in roll.students.values():
            if student.id not in self._pages:
                self.student(student)
        self.save()
        outcomes = {student: self._pages[student][0] for student in roll.students}
        for name in (
            REPORT,
            GRADES,
            UPLOAD,
            CHANGES,
            *(f"feedback-{x}.zip" for x in TAKE_FEEDBACK),
        ):
            outputs.set_aside_if_edited(name)
        upload = Upload(records, outcomes.values(), has_export=has_export)
        questions = open_questions(records, roll, outcomes, upload, outputs.kept())
        moved, has_moves = note_moves(records, outcomes.values())
        view = class_view(records.state, outcomes, upload, questions, moved, outputs.page_name)
        outputs.queue(GRADES, grades_csv(records.state, outcomes.values(), questions))
        sheets = upload.queue_files(outputs)
        zips = queue_archives(outputs, map(self._pages.__getitem__, outcomes), self._feedback)
        outputs.queue(REPORT, class_report(view).encode())
        self.save()
        records.commit()
        statuses = Counter(outcome.summary.status for outcome in outcomes.values())
        return Drawn(view, [REPORT, GRADES, *sheets, *zips], statuses, has_moves, upload.is_new)

    def _feedback(self, member: str, outcome: Outcome) -> bytes:
        def text() -> str:
            record, state = full_record(outcome, self._records), self._records.state
            return feedback_text(record, state.title, shows_repairs=state.shows_repairs)

        page = self._outputs.root / self._outputs.page_name(outcome.student.id)
        return member_content(member, page.read_bytes, text)


def _layout(settings: str) -> str:
    """If this and a student's facts are unchanged, so is their page."""
    folder = Path(report.__file__).parent
    sources = sorted(
        [*folder.glob("*.py"), *folder.glob("templates/*.*"), *folder.glob("../messages/*.*")]
    )
    return fingerprint(settings.encode(), *(path.read_bytes() for path in sources))
