"""The page about a whole class, gathered one result at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean, median
from urllib.parse import quote

from msgspec import Struct, field

from autograder.report.rendering import render
from autograder.report.student_view import failing_call
from autograder.results import ExerciseResult, Result, Standing, Status
from autograder.text import format_number, printable

BANDS = 10  # columns in the score distribution
NEED_A_PERSON = (Status.FAULT, Status.NEEDS_REVIEW, Status.UNREADABLE)

ExerciseMark = tuple[float | None, str]  # an exercise's score and verdict


class StudentLine(Struct):
    """All that is kept of one student."""

    student: str
    name: str
    href: str
    status: Status
    score: float | None
    final: float | None
    flags: str
    marks: tuple[ExerciseMark, ...]
    likeness: str | None


class Group(Struct):
    """Students who went wrong in the same way."""

    rows: list[StudentLine] = []
    messages: Counter[str] = field(default_factory=Counter)
    lost: float = 0
    failure: list[tuple[str, str]] = []

    def add(self, row: StudentLine, exercise: ExerciseResult) -> None:
        self.rows.append(row)
        self.messages[exercise.message] += 1
        self.lost += exercise.max_score - exercise.score
        if exercise.evidence and not self.failure:
            self.failure = failing_call(exercise.evidence)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def advice(self) -> str:
        """The commonest wording, as a few students' messages carry a sentence of their own."""
        return min(self.messages, key=lambda text: (-self.messages[text], len(text), text))


class ClassReport:
    """Keeps a short row for each student, never the result, so that any class fits in memory."""

    def __init__(self, title: str, points: dict[str, float]) -> None:
        self._title = title
        self._points = points
        self._rows: list[StudentLine] = []
        self._marks: dict[
            ExerciseMark, ExerciseMark
        ] = {}  # few marks occur, so rows share one copy of each
        self._mistakes: dict[tuple[str, str], Group] = defaultdict(Group)
        self._unnamed: dict[tuple[str, str], Group] = defaultdict(Group)
        self._concerns: dict[tuple[str, str], list[StudentLine]] = defaultdict(list)

    def add(self, result: Result, feedback_href: str) -> None:
        """Count a student. `feedback_href` is the relative path of their page, not URL-quoted."""
        standing = result.standing or Standing(final=result.score)
        row = StudentLine(
            student=printable(result.student),
            name=printable(result.name),
            href=quote(feedback_href, errors="surrogateescape"),
            status=result.status,
            score=result.score,
            final=standing.final,
            flags="excused" if standing.excused else "late" if standing.late else "",
            marks=tuple(self._mark(result, name) for name in self._points),
            likeness=result.likeness,
        )
        self._rows.append(row)
        if result.status in NEED_A_PERSON:
            self._concerns[result.status, result.message].append(row)
        for note in set(result.notes):
            self._concerns["note", note].append(row)
        for name, exercise in result.exercises.items():
            if exercise.mistake:
                self._mistakes[name, exercise.mistake].add(row, exercise)
            elif exercise.signature:
                self._unnamed[name, exercise.signature].add(row, exercise)

    def render(self, attention: list[str], moved: list[str]) -> str:
        """The page. `attention` and `moved` are sentences that belong to no single result."""
        rows = sorted(self._rows, key=lambda row: row.student)
        attempted = [row for row in rows if row.status is Status.GRADED]
        scores = [row.score for row in attempted if row.score is not None]
        maximum = sum(self._points.values())
        absent = [row for row in rows if row.status is Status.NOT_SUBMITTED]
        return render(
            "report",
            title=self._title,
            points=self._points,
            maximum=maximum,
            rows=rows,
            statuses=Counter(row.status for row in rows),
            scores=scores,
            mean=fmean(scores or [0]),
            median=median(scores or [0]),
            bands=_bands(scores, maximum),
            rates=self._rates(attempted),
            mistakes=_largest_first(self._mistakes),
            unnamed=[pair for pair in _largest_first(self._unnamed) if len(pair[1]) > 1],
            alike=_alike(attempted),
            concerns=sorted(self._concerns.items(), key=lambda pair: _urgency(*pair[0])),
            absent=[row for row in absent if row.flags != "excused"],
            attention=attention,
            moved=moved,
            table=self._table(rows),
        )

    def _mark(self, result: Result, name: str) -> ExerciseMark:
        exercise = result.exercises.get(name)
        mark: ExerciseMark = (None, "")
        if exercise and result.score is not None:
            mark = (round(exercise.score, 2), exercise.status.value)
        return self._marks.setdefault(mark, mark)

    def _rates(self, rows: list[StudentLine]) -> dict[str, tuple[float, Counter[str]]]:
        """Each exercise's mean score, and how often each verdict was given."""
        columns = zip(*(row.marks for row in rows), strict=True)
        return {
            name: (fmean(score or 0 for score, _ in marks), Counter(word for _, word in marks))
            for name, marks in zip(self._points, columns, strict=False)
        }

    def _table(self, rows: list[StudentLine]) -> dict[str, object]:
        """What report.js draws the table from."""
        marks = sorted(self._marks, key=repr)
        index = {mark: position for position, mark in enumerate(marks)}
        return {
            "marks": marks,
            "rows": [
                [
                    *(row.student, row.name, row.href),
                    f"{row.status}, {row.flags}" if row.flags else row.status,
                    *(row.score, row.final),
                    [index[mark] for mark in row.marks],
                ]
                for row in rows
            ],
        }


def _bands(scores: list[float], maximum: float) -> list[tuple[str, int]]:
    """Each band's lowest score and its number of students. Full marks are a band of their own."""
    counts = Counter(int(round(BANDS * score / (maximum or 1), 6)) for score in scores)
    return [(format_number(maximum * band / BANDS), counts[band]) for band in range(BANDS + 1)]


def _largest_first(groups: Mapping[tuple[str, str], Group]) -> list[tuple[tuple[str, str], Group]]:
    return sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))


def _alike(rows: Iterable[StudentLine]) -> list[list[StudentLine]]:
    """Groups of matching files. Low scores come first, as right answers often match by chance."""
    groups = defaultdict(list)
    for row in rows:
        if row.likeness:
            groups[row.likeness].append(row)
    shared = [group for group in groups.values() if len(group) > 1]
    return sorted(shared, key=lambda group: group[0].score or 0)


def _urgency(kind: str, sentence: str) -> tuple[int, str]:
    return [*NEED_A_PERSON, "note"].index(kind), sentence
