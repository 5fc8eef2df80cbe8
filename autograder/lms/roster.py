"""Which submission belongs to which row of the gradebook."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from autograder.lms.gradebook import Enrollment, Gradebook
from autograder.lms.handin import Handin
from autograder.lms.sheet import plain

# Their downloads hold a name and an internal number, which only Moodle's own worksheet repeats.
NAME_ONLY = ("moodle", "brightspace")


def name_key(name: str) -> str:
    """Equal for "Quill, Mira" and "Mira Quill", but not for names that merely look alike."""
    last, _, first = name.partition(",")
    return plain(f"{first} {last}")


def match_enrollments(
    gradebook: Gradebook, handins: Collection[Handin]
) -> dict[str, list[Enrollment]]:
    """Each student's enrollments: one, a group's several, or none if there is any doubt."""
    index = _Index(gradebook)
    namesakes = Counter(name_key(handin.name) for handin in handins if handin.lms in NAME_ONLY)
    return {
        handin.student: index.find(handin, name_is_unique=namesakes[name_key(handin.name)] == 1)
        for handin in handins
    }


class _Index:
    def __init__(self, gradebook: Gradebook) -> None:
        self._lms = gradebook.lms
        self._enrollments: dict[tuple[str, str], list[Enrollment]] = defaultdict(list)
        for enrollment in gradebook.enrollments:
            keys = {
                ("first id", enrollment.ids[0]),
                ("name", name_key(enrollment.name)),
                ("group", plain(enrollment.group)),
                *(("id", each) for each in enrollment.ids),
                *(("caseless id", each) for each in enrollment.caseless_ids),
            }
            for key in keys:
                if key[1]:
                    self._enrollments[key].append(enrollment)

    def find(self, handin: Handin, *, name_is_unique: bool) -> list[Enrollment]:
        ids = [unicodedata.normalize("NFC", each) for each in handin.ids]
        name = name_key(handin.name)
        if handin.lms == self._lms == "moodle":
            # A group's number can equal some participant's, so its name comes first.
            return self._enrollments["group", plain(handin.name)] or self._sole("first id", ids)
        if handin.lms in NAME_ONLY:
            by_id = [
                enrollment
                for enrollment in self._sole("id", ids)
                if name_key(enrollment.name) in (name, "")
            ]
            return by_id or (self._sole("name", [name]) if name_is_unique else [])
        if handin.lms == self._lms:
            return self._sole("first id", ids)
        return (
            self._sole("first id", ids)
            or self._sole("id", ids)
            or self._sole("caseless id", map(str.casefold, ids))
        )

    def _sole(self, kind: str, values: Iterable[str]) -> list[Enrollment]:
        found = {
            enrollment.ids[0]: enrollment
            for value in values
            for enrollment in self._enrollments[kind, value]
        }
        return list(found.values()) if len(found) == 1 else []
