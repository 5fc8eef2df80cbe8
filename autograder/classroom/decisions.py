"""What staff have said about a student, and what that comes to."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal

from msgspec import Struct

from autograder.text import counted, format_number

Subject = Literal[
    "due",
    "extension",
    "excused",
    "score",
    "bonus",
    "comment",
    "file",
    "match",
    "ignore",
    "accept",
    "replace",
]


class Decision(Struct, kw_only=True, omit_defaults=True):
    student: str  # as staff wrote it
    subject: Subject
    exercise: str = ""  # of a score; empty for the final one
    value: str
    where: str = ""  # the sheet and row
    is_from_a_sheet: bool = True  # so the next sheets replace it
    by: str = ""
    at: datetime | None = None
    out_of: float = 0.0  # for a score, the maximum at that time
    after_attempt: int = 0  # the last attempt that had arrived by then
    enrollment: str = ""  # who was meant, if the student was known from the gradebook alone
    withdrawn_at: datetime | None = None

    @property
    def content(self) -> tuple[str, str, str, str]:
        return self.student, self.subject, self.exercise, self.value

    @property
    def origin(self) -> str:
        when = f"{self.at:%Y-%m-%d %H:%M %Z}" if self.at else ""
        return ", ".join(filter(None, [self.where, self.by and f"by {self.by}", when]))

    def maximum(self, points: Mapping[str, float]) -> float | None:
        """What a score is out of now. None if its exercise is gone."""
        return points.get(self.exercise) if self.exercise else round(sum(points.values()), 2)

    def score(self, maximum: float) -> float:
        """A score keeps its share when the points change."""
        given = float(self.value)
        return round(given * maximum / self.out_of if self.out_of else given, 2)

    def in_words(self, points: Mapping[str, float]) -> str:
        match self.subject:
            case "score":
                given = f"{self.value} of {format_number(self.out_of)}"
                if (maximum := self.maximum(points)) not in (None, self.out_of):
                    given += f", now {format_number(self.score(maximum or 0))}"
                    given += f" of {format_number(maximum)}"
                return f"{f'Score for {self.exercise}' if self.exercise else 'Score'}: {given}"
            case "due":
                return f"Due date: {datetime.fromisoformat(self.value):%Y-%m-%d %H:%M %Z}".strip()
            case "extension":
                return f"Extension: {counted(float(self.value), 'day')}"
            case "excused":
                return "Excused"
        return f"{LABELS.get(self.subject, self.subject.capitalize())}: {self.value}"


LABELS = {
    "file": "File to grade",
    "match": "Gradebook row",
    "ignore": "Ignored attempt",
    "accept": "Accepted question",
    "replace": "Gradebook mark that may be replaced",
}


class Adjustment(Struct, kw_only=True):
    """One student's decisions together, on today's points."""

    due: datetime | None = None
    extra_days: float = 0.0
    excused: bool = False
    score: float | None = None  # replaces the total, and no penalty applies to it
    exercises: dict[str, float] = {}
    bonus: float = 0.0
    comment: str = ""
    file: str = ""
    ignored: set[int] = set()
    replaceable: list[str] = []
    # A subject, or the topic of an accepted question -> the last attempt before that decision.
    given_after: dict[str, int] = {}

    @property
    def extends(self) -> bool:
        return bool(self.due or self.extra_days)

    @property
    def settles_the_score(self) -> bool:
        return self.excused or self.score is not None


NO_ADJUSTMENT = Adjustment()


def adjustment_of(decisions: Iterable[Decision], points: Mapping[str, float]) -> Adjustment:
    """Of two decisions on one subject, the later in `decisions` holds."""
    found, comments = Adjustment(), []
    for decision in decisions:
        value, key = decision.value, str(decision.subject)
        match decision.subject:
            case "due":
                found.due, found.extra_days = datetime.fromisoformat(value), 0.0
            case "extension":
                found.due, found.extra_days = None, float(value)
            case "excused":
                found.excused, found.score = True, None
            case "score" if (maximum := decision.maximum(points)) is not None:
                if decision.exercise:
                    found.exercises[decision.exercise] = decision.score(maximum)
                else:
                    found.excused, found.score = False, decision.score(maximum)
            case "bonus":
                found.bonus = float(value)
            case "comment":
                comments.append(value)
            case "file":
                found.file = value
            case "ignore":
                found.ignored.add(int(value))
            case "replace":
                found.replaceable.append(value)
            case "accept":
                key = f"accept {value.partition('-')[0]}"
        found.given_after[key] = max(decision.after_attempt, found.given_after.get(key, 0))
    found.comment = "\n".join(dict.fromkeys(comments))
    return found
