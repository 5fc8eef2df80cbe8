"""What staff are told about a class, in the report and in the terminal alike."""

from collections.abc import Iterable

from msgspec import Struct

from autograder.report.grade_summary import GradeSummary
from autograder.results import Standing

HOW_TO_SETTLE = (
    "To settle one, add a row to an adjustments sheet, and give all your sheets with "
    "`--adjustments`. The sheet's columns are `student` and words such as `score`."
)
# A wrong or missing grade comes before a doubt.
MOST_URGENT = ("fault", "unmatched", "renamed", "conflict", "review", "unreadable", "stray", "zero")
LEAST_URGENT = "missing"


class Question(Struct, frozen=True):
    topic: str
    problem: str
    default: str  # what is uploaded if nobody acts
    remedy: str
    student: str | None = None


class Move(Struct, array_like=True):
    student: str
    before: str
    after: str
    cause: str

    @property
    def sentence(self) -> str:
        return f"from {self.before} to {self.after}, as {self.cause}."


class AppliedDecision(Struct):
    student: str
    text: str
    origin: str


class GradebookLine(Struct):
    name: str
    ids: list[str]
    section: str = ""
    upload: str = ""  # on the gradebook's scale
    is_in_file: bool = False  # or else an earlier upload.csv held it


class StudentLine(Struct):
    student: str
    name: str
    page: str  # its relative path
    summary: GradeSummary
    standing: Standing
    other_ids: list[str] = []
    rows: list[GradebookLine] = []  # several for a group

    @property
    def label(self) -> str:
        is_named = self.name and self.name != self.student
        return f"{self.name} ({self.student})" if is_named else self.student


class ClassView(Struct):
    title: str
    points: dict[str, float]
    students: dict[str, StudentLine]
    questions: list[Question] = []
    moved: list[Move] = []
    decisions: list[AppliedDecision] = []
    upload: list[str] = []  # sentences; none without a gradebook


def grouped(questions: Iterable[Question]) -> list[tuple[Question, list[str]]]:
    """Each different question with the students whom it is about, the most urgent first."""
    groups: dict[Question, list[str]] = {}
    for each in questions:
        students = groups.setdefault(
            Question(each.topic, each.problem, each.default, each.remedy), []
        )
        students += [] if each.student is None else [each.student]
    ranks = {topic: at for at, topic in enumerate([*MOST_URGENT, "", LEAST_URGENT])}
    return sorted(groups.items(), key=lambda pair: ranks.get(pair[0].topic, ranks[""]))
