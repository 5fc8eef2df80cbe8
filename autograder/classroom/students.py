"""Who is in the class: one student for each person in the download, the folder or the gradebook."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from autograder.classroom.adjustments import Adjustment
from autograder.classroom.policy import Lateness, Policy
from autograder.errors import InputError
from autograder.intake.entries import Download, Entry, Lms
from autograder.lms.archives import TAKE_FEEDBACK
from autograder.lms.gradebook import Enrollment, Gradebook
from autograder.lms.handin import Handin
from autograder.lms.moodle import submission_time
from autograder.lms.roster import match_enrollments, name_key
from autograder.text import listed

NO_ADJUSTMENT = Adjustment()


@dataclass(slots=True)
class Student:
    handin: Handin
    entry: Entry | None = None  # None: not in this download
    enrollments: list[Enrollment] = field(default_factory=list)  # several for a group
    adjustment: Adjustment = field(default_factory=lambda: NO_ADJUSTMENT)
    lateness: Lateness = field(default_factory=Lateness)
    notes: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.handin.student

    @property
    def name(self) -> str:
        return (self.enrollments[0].name if len(self.enrollments) == 1 else "") or self.handin.name


def gather(
    download: Download, stored: list[Handin], gradebook: Gradebook | None
) -> dict[str, Student]:
    students = {handin.student: Student(handin) for handin in stored if not handin.absent}
    newcomers = []
    for entry in download.entries:
        student = Student(_handin(entry, download.lms), entry)
        if student.id in students:
            _hand_in_again(students[student.id], student)
        else:
            newcomers.append(student)
    earlier = [student for student in students.values() if not student.entry]
    students |= {student.id: student for student in newcomers}
    if gradebook:
        _enroll(students, gradebook)
    for old, new in _same_people(earlier, newcomers):
        _hand_in_again(old, students.pop(new.id))
    if gradebook:
        _join_gradebook(students, gradebook)
    return dict(sorted(students.items()))


def _handin(entry: Entry, lms: Lms) -> Handin:
    names = [member.download_name for member in entry.members]
    return Handin(
        student=entry.student,
        name=entry.name,
        aliases=[alias for alias in entry.aliases if alias != entry.student],
        lms="" if lms is Lms.FOLDER else lms.value,
        submitted_at=entry.submitted_at,
        late=entry.late,
        download_names=names if lms in TAKE_FEEDBACK else [],
        notes=list(entry.notes),
    )


def _hand_in_again(old: Student, new: Student) -> None:
    """The new submission takes the old one's row."""
    if _is_before(new.handin.submitted_at, old.handin.submitted_at):
        old.notes.append("This download holds an older attempt, so the later one still counts.")
        return
    # A bare file says nothing of who or when, so what the LMS said still stands.
    facts = new.handin if new.handin.lms or not old.handin.lms else old.handin
    aliases = dict.fromkeys([*facts.ids, *new.handin.ids])
    aliases.pop(old.id, None)
    old.handin = replace(facts, student=old.id, aliases=list(aliases), notes=new.handin.notes)
    old.entry = new.entry


def _is_before(one: datetime | None, other: datetime | None) -> bool:
    if one is None or other is None or (one.tzinfo is None) != (other.tzinfo is None):
        return False
    return one < other


def _enroll(students: dict[str, Student], gradebook: Gradebook) -> None:
    enrollments = match_enrollments(gradebook, [student.handin for student in students.values()])
    for student in students.values():
        student.enrollments = enrollments[student.id]


def _same_people(earlier: list[Student], newcomers: list[Student]) -> list[tuple[Student, Student]]:
    """Pairs of a stored row and a new submission that goes by another of the same person's ids."""

    def place(student: Student) -> object:
        return tuple(enrollment.ids[0] for enrollment in student.enrollments) or student.id

    owners: dict[object, list[Student]] = defaultdict(list)
    for student in earlier:
        for key in {place(student), *student.handin.ids}:
            owners[key].append(student)
    claims: dict[str, list[tuple[Student, Student]]] = defaultdict(list)
    for new in newcomers:
        if len(found := owners[place(new)]) == 1:
            claims[found[0].id].append((found[0], new))
    return [pairs[0] for pairs in claims.values() if len(pairs) == 1]


def _join_gradebook(students: dict[str, Student], gradebook: Gradebook) -> None:
    claims: dict[str, list[Student]] = defaultdict(list)
    for student in students.values():
        for enrollment in student.enrollments:
            claims[enrollment.ids[0]].append(student)
        if not student.enrollments:
            student.notes.append("Matches no single row of the gradebook, so is not uploaded.")
        if any(enrollment.draft for enrollment in student.enrollments):
            student.notes.append("Moodle lists this submission as a draft.")
    for enrollment in gradebook.enrollments:
        rivals = claims[enrollment.ids[0]]
        if len(rivals) > 1:
            names = listed(student.id for student in rivals)
            for student in rivals:
                student.enrollments = [
                    other for other in student.enrollments if other is not enrollment
                ]
                student.notes.append(f"{names} match one gradebook row, so none is uploaded.")
        elif not rivals:
            own_id = enrollment.ids[0] + (" (gradebook)" if enrollment.ids[0] in students else "")
            students[own_id] = Student(
                Handin(student=own_id, absent=True), enrollments=[enrollment]
            )


def adjust(students: dict[str, Student], adjustments: list[Adjustment], *, new: bool) -> list[str]:
    """Give each adjustment to its student. A remembered one that fits nobody is only a warning."""
    others: dict[str, dict[str, Student]] = defaultdict(dict)
    for student in students.values() if adjustments else ():
        known_as = [*student.handin.ids, name_key(student.name)]
        if len(student.enrollments) == 1:  # one member's adjustment is not the whole group's
            known_as += [*student.enrollments[0].ids, *student.enrollments[0].caseless_ids]
        for key in known_as:
            others[key][student.id] = student
    warnings = []
    for adjustment in adjustments:
        who = adjustment.student
        found = {who: students[who]} if who in students else others[who] or others[name_key(who)]
        if problem := _misfit(who, list(found.values())):
            if new:
                raise InputError(f"{adjustment.where}: {problem}")
            warnings.append(f"{adjustment.where} is not applied: {problem}")
        else:
            found[min(found)].adjustment = adjustment
    return warnings


def _misfit(who: str, found: list[Student]) -> str:
    if not found:
        return (
            f"no student is {who!r}. Use an id from grades.csv; "
            "a student who handed in nothing is known only through --gradebook."
        )
    if len(found) > 1:
        return f"{who!r} may be {' or '.join(student.id for student in found)}. Use one of these."
    if found[0].adjustment.where:
        return f"{who!r} is in {found[0].adjustment.where} too. Join the two rows."
    return ""


def apply_policy(student: Student, policy: Policy) -> None:
    if student.handin.absent:
        return
    has_due_date = policy.due_for(student.adjustment) is not None
    submitted = student.handin.submitted_at
    if has_due_date and not submitted and student.enrollments:
        submitted = submission_time(student.enrollments[0])
    student.lateness = policy.lateness(submitted, student.handin.late, student.adjustment)
    if policy.late_penalty and not submitted:
        if student.lateness.late and not student.lateness.days:
            student.notes.append(
                "Marked late, with no time, so nothing is deducted. See --late-mark-days."
            )
        elif has_due_date and student.handin.lms != "canvas":
            student.notes.append("The LMS gave no readable time, so no late penalty applies.")
