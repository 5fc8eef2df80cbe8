"""Adds what is new in a download to the attempts. Nothing is ever removed or replaced."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from autograder import intake
from autograder.classroom.attempts import Attempt, Reading, Sender, oldest_first, sender_of
from autograder.classroom.records import Records
from autograder.course import Assignment
from autograder.files import fingerprint
from autograder.intake.choose import read_entry
from autograder.intake.entries import Download, Entry, Lms
from autograder.lms.archives import TAKE_FEEDBACK
from autograder.lms.handin import Handin

MOST_STAMPS = 4
NAMED_BY_HAND = (Lms.FOLDER, Lms.REPOSITORIES)


class Receiver:
    def __init__(self, records: Records, assignment: Assignment, source: str) -> None:
        self._records, self._assignment, self._source = records, assignment, source
        self._functions = list(assignment.exercises)
        code = (path.read_bytes() for path in sorted(Path(intake.__file__).parent.glob("*.py")))
        self._reader = fingerprint(" ".join(self._functions).encode(), *code)
        self._first = records.last_attempt + 1
        self._now = datetime.now(UTC).replace(microsecond=0)
        self._by_sender: dict[Sender, list[Attempt]] = defaultdict(list)
        for attempt in records.attempts.values():
            self._by_sender[attempt.sender].append(attempt)

    def receive(self, download: Download) -> list[Attempt]:
        """Returns every attempt in the download, new or not."""
        seen = [self._receive(entry, download.lms) for entry in download.entries]
        latest = {attempt.sender: attempt for attempt in seen}
        for sender, attempt in latest.items():
            own = self._by_sender[sender]
            came_back = len(own) > 1 and self._took_a_later_place(attempt, own)
            for each in own:
                is_back = came_back and each is attempt
                self._update(each, came_back=is_back, is_dropped=False)
            self._update(attempt, renamed_to="")
        if download.lms in NAMED_BY_HAND:
            self._notice_renames(latest)
        return seen

    def drop_another_reading(self, seen: list[Attempt]) -> None:
        """Drop the students who came of reading this download with the wrong layout."""
        senders = [own for own in self._by_sender.values() if own and own[0].number < self._first]
        earlier = [own for own in senders if all(each.source == self._source for each in own)]
        if not {own[0].sender for own in earlier}.isdisjoint(each.sender for each in seen):
            return
        # The same path may also hold other students' work now, so the code has to be here too.
        codes = {each.code for attempt in seen for each in attempt.reading.candidates}
        for own in earlier:
            if all(any(each.code in codes for each in one.reading.candidates) for one in own):
                for attempt in own:
                    self._update(attempt, is_dropped=True)

    def _receive(self, entry: Entry, lms: Lms) -> Attempt:
        handin = _handin(entry, lms)
        files = [(file.download_name, file.size, file.checksum()) for file in entry.members]
        stamp = fingerprint(msgspec.json.encode((handin, files)))
        own = self._by_sender[sender_of(handin)]
        attempt = next((each for each in own if stamp in each.stamps), None)
        if attempt and attempt.reader == self._reader:
            return attempt
        reading = self._read(entry)
        if attempt := attempt or next((e for e in own if _is_same(e, handin, reading)), None):
            is_known = stamp in attempt.stamps
            self._update(
                attempt,
                handin=attempt.handin if is_known else handin,
                reading=reading,
                reader=self._reader,
                stamps=attempt.stamps if is_known else [*attempt.stamps, stamp][-MOST_STAMPS:],
            )
            return attempt
        attempt = Attempt(
            number=self._records.last_attempt + 1,
            arrived_with=self._first,
            arrived_at=self._now,
            source=self._source,
            handin=handin,
            reading=reading,
            stamps=[stamp],
            reader=self._reader,
        )
        self._records.save_attempt(attempt)
        own.append(attempt)
        return attempt

    def _read(self, entry: Entry) -> Reading:
        found = read_entry(entry, self._assignment.name, self._functions)
        works = [found.work] if found.work else []
        works += [each for each in found.others if not works or each.file != works[0].file]
        return Reading(
            candidates=[self._records.keep(entry.student, w, self._functions) for w in works],
            refusal=found.refusal.status if found.refusal else None,
            message=str(found.refusal or ""),
            notes=found.notes,
            names=found.names,
            has_unread_code=found.has_unread_code,
        )

    def _update(self, attempt: Attempt, **facts: object) -> None:
        if any(getattr(attempt, name) != value for name, value in facts.items()):
            for name, value in facts.items():
                setattr(attempt, name, value)
            self._records.save_attempt(attempt)

    def _took_a_later_place(self, attempt: Attempt, own: list[Attempt]) -> bool:
        """Then either the download is an old one, or the student went back to earlier work."""
        ordered = oldest_first(own)
        return any(
            later.handin.lms == attempt.handin.lms
            and (later.source == self._source or later.handin.lms)
            and not attempt.handin.is_known_to_precede(later.handin)
            for later in ordered[ordered.index(attempt) + 1 :]
        )

    def _notice_renames(self, latest: dict[Sender, Attempt]) -> None:
        newcomers = {
            attempt.reading.candidates[0].code: attempt.handin.student
            for attempt in latest.values()
            if attempt.number >= self._first and attempt.reading.written
        }
        # If classmates from the same earlier run are here again, this is that download once more.
        runs = {attempt.arrived_with for attempt in latest.values()}
        for sender, own in self._by_sender.items() if newcomers else ():
            if sender in latest or not (last := own[-1]).reading.written:
                continue
            if student := newcomers.get(last.reading.candidates[0].code):
                place, here = Path(last.source), Path(self._source)
                is_gone = place.parent == here.parent and not place.exists()
                is_same_download = place == here or (len(latest) > 1 and last.arrived_with in runs)
                if last.handin.lms in ("", Lms.REPOSITORIES) and (is_gone or is_same_download):
                    self._update(last, renamed_to=student)


def _handin(entry: Entry, lms: Lms) -> Handin:
    handin = Handin(
        student=entry.student,
        name=entry.name,
        aliases=[alias for alias in entry.aliases if alias != entry.student],
        lms="" if lms is Lms.FOLDER else lms.value,
        submitted_at=entry.submitted_at,
        late=entry.late,
        serial=entry.serial,
        notes=list(entry.notes),
    )
    if lms in TAKE_FEEDBACK:
        return replace(handin, download_names=[member.download_name for member in entry.members])
    return handin


def _is_same(attempt: Attempt, handin: Handin, reading: Reading) -> bool:
    """The same code, of which the LMS does not say that it was handed in at another time."""
    old = attempt.handin
    if old.lms != handin.lms or old.is_known_to_precede(handin) or handin.is_known_to_precede(old):
        return False
    before, now = ({each.code for each in r.candidates} for r in (attempt.reading, reading))
    if not attempt.reader:  # format 1 kept only the file that was graded
        return before <= now
    return before == now and (bool(now) or attempt.reading.message == reading.message)
