"""Everything that a student ever handed in, and which of it counts."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from autograder.classroom.decisions import Adjustment
from autograder.lms.handin import Handin
from autograder.results import Status
from autograder.text import listed, listed_at_most

# Their ids are numbers of their own, which say nothing about the same number from elsewhere.
OWN_NUMBERS = ("canvas", "moodle", "brightspace")
MOST_NAMED = 5

Sender = tuple[str, str]  # whose numbering it is, if anyone's, and the id


class Candidate(Struct, frozen=True, array_like=True):
    """A file that can be graded."""

    path: str
    key: str  # of its code among the stored works, and of its grade
    code: str  # a fingerprint, equal for the same code from any student
    written: int  # how many exercises are more than a stub


class Reading(Struct, kw_only=True, omit_defaults=True):
    """What was found in an attempt's files."""

    candidates: list[Candidate] = []  # the first is graded, unless there is a `refusal`
    refusal: Status | None = None
    message: str = ""  # the reason for the refusal
    notes: list[str] = []
    names: list[str] = []
    has_unread_code: bool = False

    @property
    def written(self) -> int:
        options = self.candidates if self.refusal else self.candidates[:1]
        return max((each.written for each in options), default=0)

    @property
    def holds_work(self) -> bool:
        return self.refusal is Status.NEEDS_REVIEW or self.written > 0

    def called(self, name: str) -> list[Candidate]:
        """`name` may leave out folders, or be the file's long name in the download."""
        name = name.replace("\\", "/")
        return (
            [each for each in self.candidates if each.path == name]
            or [each for each in self.candidates if each.path.endswith(f"/{name}")]
            or [e for e in self.candidates if name.endswith(tuple(s + e.path for s in "/_ "))]
        )


class Attempt(Struct, kw_only=True, omit_defaults=True):
    number: int  # counts through the whole folder, in the order of arrival
    arrived_with: int  # the number of the first attempt that the same run brought
    arrived_at: datetime | None = None
    source: str = ""  # the path of the download
    handin: Handin
    reading: Reading
    stamps: list[str] = []  # of its files, wherever they were seen; they save reading them again
    reader: str = ""  # a fingerprint of all else that the reading depends on
    came_back: bool = False  # it took a later attempt's place in a download
    renamed_to: str = ""  # its file is gone, and the same code came under this id
    is_dropped: bool = False

    @property
    def sender(self) -> Sender:
        return sender_of(self.handin)

    @property
    def summary(self) -> str:
        handin = self.handin
        files = listed_at_most(self.reading.names or ["no files"], MOST_NAMED)
        origin = f" from {handin.lms.title()}" if handin.lms else ""
        when = f", submitted {handin.submitted_at:%Y-%m-%d %H:%M}" if handin.submitted_at else ""
        return f"{files}{origin}{when}"


def sender_of(handin: Handin) -> Sender:
    return handin.lms if handin.lms in OWN_NUMBERS else "", handin.student


def oldest_first(attempts: Iterable[Attempt]) -> list[Attempt]:
    """In the order of arrival, except where the LMS says otherwise."""
    ordered: list[Attempt] = []
    for attempt in sorted(attempts, key=lambda each: each.number):
        precedes = attempt.handin.is_known_to_precede
        later = (at for at, other in enumerate(ordered) if precedes(other.handin))
        ordered.insert(next(later, len(ordered)), attempt)
    return ordered


class Counted(Struct):
    """The attempt that counts, with its file or the reason why there is none."""

    attempt: Attempt
    candidate: Candidate | None = None
    status: Status = Status.NEEDS_REVIEW
    message: str = ""
    rivals: list[Attempt] = []  # attempts that came at once, of which none is known to be later
    is_chosen: bool = False  # staff named the file


def counted(attempts: list[Attempt], adjustment: Adjustment) -> Counted:
    """The latest attempt that holds work. `attempts` is oldest first."""
    with_work = [each for each in attempts if each.reading.holds_work]
    with_files = [each for each in attempts if each.reading.refusal is not Status.NOT_SUBMITTED]
    latest = (with_work or with_files or attempts)[-1]
    if adjustment.file and (chosen := _chosen(attempts, latest, adjustment)):
        return chosen
    if rivals := [each for each in with_work[:-1] if _are_rivals(each, latest)]:
        rivals.append(latest)
        names = listed(each.handin.student for each in rivals)
        message = f"{names} hold different work from one student; one must be chosen."
        return Counted(latest, message=message, rivals=rivals)
    reading = latest.reading
    if reading.refusal:
        return Counted(latest, None, reading.refusal, reading.message)
    return Counted(latest, reading.candidates[0])


def _chosen(attempts: list[Attempt], latest: Attempt, adjustment: Adjustment) -> Counted | None:
    """None if work without that file came after staff chose it."""
    for attempt in reversed(attempts):
        if len(found := attempt.reading.called(adjustment.file)) == 1:
            return Counted(attempt, found[0], is_chosen=True)
        if found:
            break
        if attempt.reading.holds_work and attempt.number > adjustment.given_after["file"]:
            return None
    options = [each.path for each in latest.reading.candidates] or ["no files"]
    message = (
        f"The chosen file {adjustment.file} is not exactly one of "
        f"{listed_at_most(options, MOST_NAMED)}."
    )
    if not latest.reader:
        message += " Give the download that holds it again."
    return Counted(latest, message=message)


def _are_rivals(one: Attempt, latest: Attempt) -> bool:
    return (
        one.arrived_with == latest.arrived_with
        and one.sender != latest.sender
        and [each.code for each in one.reading.candidates]
        != [each.code for each in latest.reading.candidates]
    )
