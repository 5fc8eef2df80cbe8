"""Stores each result as it comes, and keeps just enough of it for the class's files."""

from pathlib import Path

from msgspec.structs import asdict, replace

from autograder import report
from autograder.classroom.grades_csv import grades_header, grades_row
from autograder.classroom.records import LastScore, StoredResult
from autograder.classroom.store import GRADES, REPORT, UPLOAD, Store
from autograder.classroom.students import Student
from autograder.course import Assignment
from autograder.files import fingerprint, zip_bytes
from autograder.lms import archives
from autograder.lms.sheet import csv_bytes
from autograder.lms.upload import Upload, make_upload
from autograder.messages import in_words
from autograder.report.pages import ClassReport, feedback_page, feedback_text
from autograder.results import Result, Standing, Status


class Ledger:
    def __init__(self, assignment: Assignment, store: Store) -> None:
        self._assignment = assignment
        self._title = assignment.settings.title
        self._store = store
        self._layout = _layout(self._title)
        points = {name: exercise.points for name, exercise in assignment.exercises.items()}
        self._report = ClassReport(self._title, points)
        self._rows: dict[str, list[str]] = {}
        self._standings: dict[str, Standing] = {}  # by enrollment
        self._members: dict[str, list[tuple[str, str, str]]] = {}  # LMS -> name, student, page
        self.marks: dict[str, LastScore] = {}
        self.concerns: list[tuple[str, str]] = []  # a sentence, and who it is about

    def enter(self, student: Student, result: Result, stored: StoredResult | None = None) -> None:
        """Apply the policy. Nothing is written if that gives the `stored` record again."""
        policy, result = self._store.state.policy, in_words(result)
        standing = policy.standing(
            result.score, result.max_score, student.lateness, student.adjustment
        )
        if isinstance(result, StoredResult):
            record = replace(result, handin=student.handin)
        else:
            record = StoredResult(**asdict(result), handin=student.handin, file_notes=result.notes)
        notes = [*student.handin.notes, *record.file_notes, *student.notes]
        record.notes = list(dict.fromkeys(notes))
        record.name, record.standing, record.layout = student.name, standing, self._layout
        record.page = stored.page if stored else ""
        if record != stored or not self._store.page_path(student.id).exists():
            self._store.save(record, feedback_page(record, self._title).encode())
        self._count(student, record, standing)

    def _count(self, student: Student, record: StoredResult, standing: Standing) -> None:
        self._report.add(record, self._store.page_href(student.id))
        self._rows[student.id] = grades_row(record, standing, self._assignment.exercises)
        self._standings.update({enrollment.ids[0]: standing for enrollment in student.enrollments})
        self.marks[student.id] = LastScore(
            record.status, record.score, standing.final, standing.excused, record.fingerprints
        )
        if record.score is None and standing.final is None and not standing.excused:
            why = f"{record.status.capitalize()}. {record.message}"
            self.concerns.append((why.strip(), student.id))
        self.concerns.extend((note, student.id) for note in record.notes)
        if student.handin.lms in archives.TAKE_FEEDBACK and record.status is not Status.FAULT:
            name = archives.member_name(student.handin, record.file)
            self._members.setdefault(student.handin.lms, []).append((name, student.id, record.page))

    def upload(self) -> Upload | None:
        state = self._store.state
        if state.gradebook is None:
            return None
        max_score = self._assignment.max_score
        return make_upload(state.gradebook, self._standings, max_score, state.uploaded)

    def publish(self, upload: Upload | None, attention: list[str], moved: list[str]) -> list[str]:
        """Write the class's files, and return their names. Adds its warnings to `attention`."""
        rows = [row for _, row in sorted(self._rows.items())]
        files = {GRADES: csv_bytes([grades_header(self._assignment.exercises), *rows])}
        if upload:
            files[UPLOAD] = upload.content
        zips = {f"feedback-{lms}.zip": sorted(members) for lms, members in self._members.items()}
        names = [REPORT, *files, *zips]
        for name in names:
            self._store.check(name)
        attention += self._store.attention
        inputs = {name: fingerprint(repr(members).encode()) for name, members in zips.items()}
        state = self._store.state
        for name, members in zips.items():
            if state.archives.get(name) != inputs[name] or not (self._store.root / name).exists():
                files[name] = zip_bytes(
                    (member, self._feedback(member, who)) for member, who, _ in members if member
                )
            attention += [
                f"{who}: not in {name}, as the LMS cannot attach feedback to what was handed in."
                for member, who, _ in members
                if not member
            ]
        files[REPORT] = self._report.render(attention, moved).encode()
        self._store.publish(files)
        state.archives, state.marks = inputs, dict(sorted(self.marks.items()))
        self._store.save_state()
        return names

    def _feedback(self, member: str, student: str) -> bytes:
        def text() -> str:
            record = self._store.load(student)
            assert record, "it was entered in this run"
            return feedback_text(record, self._title)

        return archives.member_content(member, self._store.page_path(student).read_bytes, text)


def _layout(title: str) -> str:
    """If this and a record are unchanged, so is its page."""
    folder = Path(report.__file__).parent
    sources = sorted(
        [*folder.glob("*.py"), *folder.glob("templates/*.*"), *folder.glob("../messages/*.*")]
    )
    return fingerprint(title.encode(), *(path.read_bytes() for path in sources))
