"""Which submission belongs to which row of the gradebook. In any doubt, it belongs to none."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from autograder.lms.gradebook import Enrollment, Gradebook
from autograder.lms.handin import Handin
from autograder.lms.moodle import as_in_file_names

# Their downloads hold a name and an internal number, which only Moodle's own worksheet repeats.
NAME_ONLY = ("moodle", "brightspace")
MOST_COMPARED = 100_000  # pairs of spellings, when looking for likely matches
SIMILAR = 0.75


def name_key(name: str) -> str:
    """Equal for "Quill, Mira" and "Mira Quill", but not for names that merely look alike.

    Signs that no file's name can hold are left out, so a download's "OBerg" is "O'Berg".
    """
    last, _, first = name.partition(",")
    return as_in_file_names(f"{first} {last}")


def match_enrollments(gradebook: Gradebook, handins: Sequence[Handin]) -> list[list[Enrollment]]:
    """For each hand-in its enrollments: one, a group's several, or none."""
    index = Roster(gradebook)
    named = [handin for handin in handins if handin.lms in NAME_ONLY]
    namesakes = Counter((handin.lms, name_key(handin.name)) for handin in named)
    shared = {key for key, count in namesakes.items() if count > 1}
    return [
        index.find(each, has_namesake=bool(shared) and (each.lms, name_key(each.name)) in shared)
        for each in handins
    ]


class Roster:
    """A gradebook's rows, by everything that they are known by."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._lms, self._enrollments = gradebook.lms, gradebook.enrollments
        self._indexes: dict[str, dict[str, list[Enrollment]]] = {}

    def find(self, handin: Handin, *, has_namesake: bool = False) -> list[Enrollment]:
        ids = [unicodedata.normalize("NFC", each) for each in handin.ids]
        if handin.lms == self._lms == "moodle":
            return self._in_worksheet(handin, has_namesake)
        if handin.lms in NAME_ONLY:
            name = name_key(handin.name)
            # The download's own number is internal, so it may equal anyone's id by chance.
            sure = self._all("id", ids[1:])
            by_id = [row for row in self._all("id", ids) if name_key(row.name) == name]
            by_id = _sole(by_id or [row for row in sure if not row.name])
            return by_id or ([] if has_namesake else _sole(self._all("name", [name])))
        if handin.lms == self._lms:
            return _sole(self._all("first id", ids))
        return (
            _sole(self._all("first id", ids))
            or _sole(self._all("id", ids))
            or _sole(self._all("caseless id", map(str.casefold, ids)))
        )

    def called(self, text: str) -> list[Enrollment]:
        """The rows that staff may mean by an id or a full name."""
        by_id = self.find(Handin(student=text)) or self._all("id", [text])
        return by_id or self._all("name", [name_key(text)])

    def _in_worksheet(self, handin: Handin, has_namesake: bool) -> list[Enrollment]:
        """A group's number can equal any participant's, so a number alone proves nothing."""
        name = as_in_file_names(handin.name)
        if members := self._all("group", [name]):
            return members if len({each.group for each in members}) == 1 else []

        def is_named(row: Enrollment) -> bool:
            is_anonymous = as_in_file_names(row.cells[0].removesuffix(row.ids[0])) == name
            # Some sites put a group or a username before the name.
            own = _words(as_in_file_names(row.name))
            return is_anonymous or (own <= _words(name) if own else has_namesake)

        return list(filter(is_named, self._all("first id", [handin.student])))

    def _all(self, kind: str, values: Iterable[str]) -> list[Enrollment]:
        if kind not in self._indexes:
            index = self._indexes[kind] = defaultdict(list)
            for enrollment in self._enrollments:
                for key in filter(None, _keys(enrollment, kind)):
                    index[key].append(enrollment)
        rows = self._indexes[kind]
        return list({row.ids[0]: row for value in values for row in rows.get(value, ())}.values())


def _keys(enrollment: Enrollment, kind: str) -> list[str]:
    match kind:
        case "first id":
            return enrollment.ids[:1]
        case "id":
            return enrollment.ids
        case "caseless id":
            return enrollment.caseless_ids
        case "name":
            return [name_key(enrollment.name)]
    return [as_in_file_names(enrollment.group)]


def _sole(found: list[Enrollment]) -> list[Enrollment]:
    return found if len(found) == 1 else []


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name))


def likely_matches(handins: Sequence[Handin], rows: Sequence[Enrollment]) -> list[list[Enrollment]]:
    """For each hand-in, the rows to offer to staff. They are never used without being confirmed."""
    spellings: dict[str, dict[str, Enrollment]] = defaultdict(dict)
    for row in rows:
        for text in (*row.ids, row.name, *(each.partition("@")[0] for each in row.caseless_ids)):
            if key := _loosely(text):
                spellings[key][row.ids[0]] = row
    groups = defaultdict(list)  # the column of groups, in a language that we cannot read
    for row in rows if any(handin.lms == "moodle" for handin in handins) else ():
        for cell in set(map(as_in_file_names, filter(None, row.cells))):
            groups[cell].append(row)
    # Numbers that look alike belong to different people.
    words = [key for key in spellings if not key.isdecimal()]
    words = words if len(words) * len(handins) <= MOST_COMPARED else []

    def likely(handin: Handin) -> list[Enrollment]:
        if handin.lms == "moodle" and (members := groups.get(as_in_file_names(handin.name))):
            return members
        texts = [handin.name, *(handin.aliases if handin.lms in NAME_ONLY else handin.ids)]
        keys = [_loosely(form) for text in texts for form in (text, re.sub(r"[-_ ]\d+$", "", text))]
        found = [key for key in keys if key in spellings] or [
            close for key in keys for close in difflib.get_close_matches(key, words, 1, SIMILAR)
        ]
        return list({id_: row for key in found for id_, row in spellings[key].items()}.values())

    return list(map(likely, handins))


def _loosely(text: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(text))
    return "".join(filter(str.isalnum, letters)).lstrip("0")
