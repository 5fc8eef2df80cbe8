"""Who is in the class: the attempts, gradebook rows and decisions of each person."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from autograder.classroom.attempts import Attempt, Counted, Sender, counted, oldest_first
from autograder.classroom.decisions import NO_ADJUSTMENT, Adjustment, Decision, adjustment_of
from autograder.classroom.policy import Lateness, Policy
from autograder.classroom.state import FolderState
from autograder.lms.gradebook import Enrollment, Gradebook
from autograder.lms.handin import Handin
from autograder.lms.moodle import read_time
from autograder.lms.roster import Roster, match_enrollments, name_key
from autograder.text import listed


@dataclass(slots=True, eq=False)
class Student:
    """One row of grades.csv: a person, or a group that handed in one copy."""

    id: str
    handin: Handin  # the latest that an LMS said, if any did
    attempts: list[Attempt] = field(default_factory=list)  # oldest first
    enrollments: list[Enrollment] = field(default_factory=list)
    doubt: str = ""  # why it has no enrollment, though one seemed to fit
    group: "Student | None" = None  # whose attempts and decisions hold for this member too
    has_lost_members: bool = False  # of its group, to rows of their own
    decisions: list[Decision] = field(default_factory=list)
    adjustment: Adjustment = field(default_factory=lambda: NO_ADJUSTMENT)
    counted: Counted | None = None
    lateness: Lateness = field(default_factory=Lateness)

    @property
    def name(self) -> str:
        return (self.enrollments[0].name if len(self.enrollments) == 1 else "") or self.handin.name

    @property
    def is_a_group(self) -> bool:
        return len(self.enrollments) > 1 or self.has_lost_members

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(enrollment.ids[0] for enrollment in self.enrollments)

    @property
    def ids(self) -> list[str]:
        handins = (attempt.handin for attempt in self.attempts)
        return list(dict.fromkeys([self.id, *(each for one in handins for each in one.ids)]))

    @property
    def live_attempts(self) -> list[Attempt]:
        return [each for each in self.attempts if each.number not in self.adjustment.ignored]

    @property
    def last_attempt(self) -> int:
        return max((attempt.number for attempt in self.attempts), default=0)

    @property
    def all_decisions(self) -> list[Decision]:
        return [*self.group.decisions, *self.decisions] if self.group else self.decisions

    @property
    def may_be_misnamed(self) -> bool:
        """Then the work may be someone else's, so its score is held back until staff decide."""
        is_renamed = self.counted is not None and bool(self.counted.attempt.renamed_to)
        return is_renamed and not self.is_decided("renamed")

    def is_decided(self, topic: str) -> bool:
        """Whether staff have accepted this kind of question since the last attempt came."""
        if topic == "renamed" and self.adjustment.settles_the_score:
            return True
        return self.adjustment.given_after.get(f"accept {topic}", -1) >= self.last_attempt


class Roll:
    """The class as the records give it. It is worked out afresh for each run."""

    def __init__(
        self, state: FolderState, attempts: Iterable[Attempt], decisions: list[Decision]
    ) -> None:
        self._gradebook, self._points = state.gradebook, state.points
        self.students: dict[str, Student] = {}
        self.misfits: list[tuple[Decision, str]] = []  # those that cannot be applied, and why
        self._confirmed: set[Student] = set()  # matched by staff
        self._owners: dict[str, Student] = {}  # by an enrollment's first id
        senders = _senders(attempts)
        self._senders = {sender.id: sender for sender in senders}  # each becomes its student
        self._match(senders, [each for each in decisions if each.subject == "match"])
        self._merge(senders)
        if self._gradebook:
            self._join_gradebook(self._gradebook)
        strays = {each.name: each for found in state.strays.values() for each in found}
        accepted = [d for d in decisions if (d.subject, d.value) == ("accept", "stray")]
        self.open_strays = [
            strays[n] for n in sorted(strays.keys() - {d.student for d in accepted})
        ]
        settled = {id(each) for each in [*accepted, *(misfit for misfit, _ in self.misfits)]}
        for decision in decisions:
            if id(decision) not in settled:
                self._place(decision)
        self.students = dict(sorted(self.students.items()))
        for student in list(self.students.values()):
            if own := student.all_decisions:
                student.adjustment = adjustment_of(own, state.points)
            if live := student.live_attempts:
                student.counted = counted(live, student.adjustment)
            elif student.attempts and not student.enrollments:
                del self.students[student.id]  # nothing is left but a name that staff rejected
            student.lateness = _lateness(student, state.policy)

    @cached_property
    def _roster(self) -> Roster | None:
        return Roster(self._gradebook) if self._gradebook else None

    def _match(self, senders: list[Student], decisions: list[Decision]) -> None:
        if self._gradebook:
            found = match_enrollments(self._gradebook, [each.handin for each in senders])
            for sender, enrollments in zip(senders, found, strict=True):
                sender.enrollments = enrollments
        by_id = self._senders
        for decision in decisions:
            names = [each.strip() for each in decision.value.split(";") if each.strip()]
            found = [self._roster.called(name) if self._roster else [] for name in names]
            if decision.student not in by_id:
                problem = f"no work came as {decision.student!r}. Use its id from grades.csv."
                self.misfits.append((decision, problem))
            elif not found or any(len(rows) != 1 for rows in found):
                problem = f"{decision.value!r} is not one row of the gradebook. Use an id from it."
                self.misfits.append((decision, problem))
            else:
                rows = {row.ids[0]: row for [row] in found}
                by_id[decision.student].enrollments = list(rows.values())
                self._confirmed.add(by_id[decision.student])

    def _merge(self, senders: list[Student]) -> None:
        """One person may have handed in through an LMS, and under any of their ids by hand."""
        by_rows: dict[tuple[str, ...], Student] = {}
        by_id: dict[str, list[Student]] = defaultdict(list)
        people = []
        for sender in sorted(senders, key=lambda each: not each.handin.lms):
            owner = by_rows.get(sender.rows) if sender.rows else None
            if sender.handin.lms:
                # One LMS gives one person one id, so these are two who claim the same row.
                if owner and owner.handin.lms == sender.handin.lms:
                    owner = owner if {owner, sender} & self._confirmed else None
                for each in sender.ids:
                    by_id[each].append(owner or sender)
            elif called := list(dict.fromkeys(by_id.get(sender.handin.student, ()))):
                if len(called) == 1 and sender.rows in ((), called[0].rows):
                    owner = called[0]
                elif sender not in self._confirmed:
                    options = [each.name or each.id for each in (*called, sender) if each.name]
                    sender.doubt = f"its id may mean {' or '.join(options or ['several people'])}"
                    owner, sender.enrollments = None, []
            if owner:
                self._senders[sender.id] = owner
                owner.id = min(owner, sender, key=_arrival).id
                owner.attempts = oldest_first([*owner.attempts, *sender.attempts])
                owner.handin = _identity(owner.attempts)
            else:
                people.append(sender)
                by_rows.setdefault(sender.rows, sender)
        self.students = {student.id: student for student in people}

    def _join_gradebook(self, gradebook: Gradebook) -> None:
        claims: dict[str, list[Student]] = defaultdict(list)
        for student in self.students.values():
            for row in student.rows:
                claims[row].append(student)
        for enrollment in gradebook.enrollments:
            match claims.get(row := enrollment.ids[0], []):
                case [owner]:
                    self._owners[row] = owner
                case [one, other] if pair := _group_and_member(one, other):
                    self._leave_group(*pair, enrollment)
                case []:
                    self._owners[row] = self._add(enrollment)
                case rivals:
                    names = listed(each.id for each in rivals)
                    for rival in rivals:
                        rival.enrollments = [e for e in rival.enrollments if e is not enrollment]
                        rival.doubt = f"{names} all match {enrollment.label}"

    def _add(self, enrollment: Enrollment) -> Student:
        own_id = enrollment.ids[0] + (" (gradebook)" if enrollment.ids[0] in self.students else "")
        student = Student(own_id, Handin(student=own_id, absent=True), enrollments=[enrollment])
        self.students[own_id] = student
        return student

    def _leave_group(self, group: Student, member: Student, enrollment: Enrollment) -> Student:
        """A member with a file or a decision of their own gets a row of their own."""
        group.enrollments = [each for each in group.enrollments if each is not enrollment]
        group.has_lost_members = True
        member.group, member.attempts = group, oldest_first([*group.attempts, *member.attempts])
        self._owners[enrollment.ids[0]] = member
        return member

    def _place(self, decision: Decision) -> None:
        found = self._meant_by(decision)
        who = decision.student
        if not found:
            problem = (
                f"no student is {who!r}. Use an id from grades.csv; "
                "a student who handed in nothing is known only through --gradebook."
            )
        elif len(found) > 1:
            problem = f"{who!r} may be {' or '.join(each.id for each in found)}. Use one of these."
        elif decision.exercise and decision.exercise not in self._points:
            problem = f"the assignment has no exercise {decision.exercise}."
        elif decision.subject == "ignore" and not _has_attempt(found[0], int(decision.value)):
            problem = f"{who!r} has no attempt {decision.value}. `logitlab explain` lists them."
        else:
            found[0].decisions.append(decision)
            return
        self.misfits.append((decision, problem))

    def _meant_by(self, decision: Decision) -> list[Student]:
        who = decision.student
        called = self._roster.called(who) if self._roster else []
        if decision.subject == "match" and who in self._senders:
            return [self._senders[who]]
        if rows := [each for each in called if each.label == decision.enrollment]:
            return self._owning(rows)
        if who in self.students:
            return [self.students[who]]
        found = [*self._by_other_id.get(who, ()), *self._owning(called)]
        return list(dict.fromkeys(found)) or self._by_other_id.get(name_key(who), [])

    def _owning(self, rows: list[Enrollment]) -> list[Student]:
        owners = [self._owners[row.ids[0]] for row in rows if row.ids[0] in self._owners]
        if len(rows) == len(owners) == 1 and owners[0].is_a_group:
            return [self._leave_group(owners[0], self._add(rows[0]), rows[0])]
        return owners

    @cached_property
    def _by_other_id(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.students.values():
            if student.attempts and not student.group:
                for key in {*student.ids, name_key(student.handin.name)}:
                    found[key].append(student)
        return found


def _senders(attempts: Iterable[Attempt]) -> list[Student]:
    """One student for each id that work came under."""
    by_sender: dict[Sender, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        if not attempt.is_dropped:
            by_sender[attempt.sender].append(attempt)
    senders, taken = [], Counter[str]()
    for (system, id_), own in by_sender.items():
        own = oldest_first(own) if len(own) > 1 else own
        senders.append(
            Student(f"{id_} ({system or 'file'})" if taken[id_] else id_, _identity(own))
        )
        senders[-1].attempts = own
        taken[id_] += 1
    return senders


def _identity(attempts: list[Attempt]) -> Handin:
    """A bare file says nothing of who or when, so what an LMS said before it still stands."""
    return next((e.handin for e in reversed(attempts) if e.handin.lms), attempts[-1].handin)


def _arrival(student: Student) -> int:
    return min(attempt.number for attempt in student.attempts)


def _has_attempt(student: Student, number: int) -> bool:
    return any(attempt.number == number for attempt in student.attempts)


def _group_and_member(one: Student, other: Student) -> tuple[Student, Student] | None:
    group, member = (one, other) if one.handin.lms else (other, one)
    is_pair = group.handin.lms and not member.handin.lms and len(member.enrollments) == 1
    return (group, member) if is_pair else None


def _lateness(student: Student, policy: Policy) -> Lateness:
    handin = Handin(student=student.id)
    if student.counted:
        attempts = student.live_attempts
        handin = _identity(attempts[: attempts.index(student.counted.attempt) + 1])
    rows = student.enrollments if policy.due or student.adjustment.due else []
    submitted = handin.submitted_at
    if student.counted and not submitted:
        submitted = next((read_time(row.submitted) for row in rows if row.submitted), None)
    granted = (read_time(text, deadline=True) for row in rows for text in row.due)
    return policy.lateness(submitted, handin.late, student.adjustment, filter(None, granted))
