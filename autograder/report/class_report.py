"""The page about a whole class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean, median

from msgspec import Struct, field

from autograder.report.class_view import (
    HOW_TO_SETTLE,
    ClassView,
    GradebookLine,
    StudentLine,
    grouped,
)
from autograder.report.grade_summary import Slip
from autograder.report.rendering import link, render
from autograder.results import Status
from autograder.text import format_number, printable

BANDS = 10  # columns in the score distribution
SET_BY_STAFF = "set by staff"


class Group(Struct):
    """Students who went wrong in the same way."""

    label: str
    students: dict[str, StudentLine] = {}
    exercises: set[str] = set()
    messages: Counter[str] = field(default_factory=Counter)
    lost: float = 0
    failure: list[tuple[str, str]] = []

    def add(self, line: StudentLine, slip: Slip) -> None:
        self.students[line.student] = line
        self.exercises.add(slip.exercise)
        self.messages[slip.message] += 1
        self.lost += slip.lost
        self.failure = self.failure or slip.failure

    def __len__(self) -> int:
        return len(self.students)

    @property
    def advice(self) -> str:
        """The commonest wording, as a few students' messages carry a sentence of their own."""
        return min(self.messages, key=lambda text: (-self.messages[text], len(text), text))


def class_report(view: ClassView) -> str:
    lines = sorted(view.students.values(), key=lambda line: line.student)
    attempted = [line for line in lines if line.summary.status is Status.GRADED]
    scores = [line.summary.score or 0 for line in attempted]
    maximum = sum(view.points.values())
    groups = _groups(lines)
    return render(
        "report",
        title=view.title,
        view=view,
        points=view.points,
        maximum=maximum,
        statuses=Counter(line.summary.status for line in lines),
        scores=scores,
        mean=fmean(scores or [0]),
        median=median(scores or [0]),
        bands=_bands(scores, maximum),
        rates=_rates(attempted, view.points),
        questions=grouped(view.questions),
        how_to_settle=HOW_TO_SETTLE,
        mistakes=[group for group in groups if group.label],
        unnamed=[group for group in groups if not group.label and len(group) > 1],
        alike=_alike(attempted),
        has_names=any(line.name or line.rows[1:] for line in lines),
        sections=sorted({row.section for line in lines for row in line.rows} - {""}),
        table=_table(lines, view),
    )


def _groups(lines: Iterable[StudentLine]) -> list[Group]:
    """The largest first."""
    groups: dict[str, Group] = {}
    for line in lines:
        for slip in line.summary.slips:
            if slip.group not in groups:
                groups[slip.group] = Group(slip.label)
            groups[slip.group].add(line, slip)
    return [groups[key] for key in sorted(groups, key=lambda key: (-len(groups[key]), key))]


def _rates(lines: list[StudentLine], names: Iterable[str]) -> dict[str, tuple[float, Counter[str]]]:
    """Each exercise's mean score, and how often each verdict was given."""
    scores = zip(*(line.summary.scores.values() for line in lines), strict=True)
    verdicts = zip(*(line.summary.verdicts for line in lines), strict=True)
    return {
        name: (fmean(own_scores), Counter(own_verdicts))
        for name, own_scores, own_verdicts in zip(names, scores, verdicts, strict=False)
    }


def _table(lines: list[StudentLine], view: ClassView) -> dict[str, object]:
    """What report.js draws the table from. Each member of a group has a row of their own."""
    marks: dict[tuple[float | None, str], int] = {}  # few occur, so each is sent once
    asked = {question.student for question in view.questions}
    rows = []
    for line in lines:
        standing = line.standing
        own = [marks.setdefault(mark, len(marks)) for mark in _marks(line, view.points)]
        flags = ["excused"] if standing.excused else ["late"] if standing.late else []
        status = ", ".join([line.summary.status, *flags])
        for row in line.rows or [GradebookLine(line.name, [])]:
            name = row.name if len(line.rows) > 1 else line.name
            words = " ".join([*line.other_ids, *row.ids, "" if name == line.name else line.name])
            rows.append(
                [
                    *(printable(line.student), printable(name), printable(row.section), status),
                    *(standing.total, standing.final, row.upload, row.is_in_file),
                    *(link(line.page), words, line.student in asked, own),
                ]
            )
    return {"marks": list(marks), "rows": rows}


def _marks(line: StudentLine, names: Iterable[str]) -> Iterator[tuple[float | None, str]]:
    graded = dict(zip(line.summary.scores, line.summary.verdicts, strict=True))
    for name in names:
        if name in line.standing.exercises:
            yield line.standing.exercises[name], SET_BY_STAFF
        else:
            yield line.summary.scores.get(name), graded.get(name, "")


def _bands(scores: list[float], maximum: float) -> list[tuple[str, int]]:
    """Each band's lowest score and its number of students. Full marks are a band of their own."""
    counts = Counter(int(round(BANDS * score / (maximum or 1), 6)) for score in scores)
    return [(format_number(maximum * band / BANDS), counts[band]) for band in range(BANDS + 1)]


def _alike(lines: Iterable[StudentLine]) -> list[list[StudentLine]]:
    """Groups of matching files. Low scores come first, as right answers often match by chance."""
    groups = defaultdict(list)
    for line in lines:
        if line.summary.likeness:
            groups[line.summary.likeness].append(line)
    shared = [group for group in groups.values() if len(group) > 1]
    return sorted(shared, key=lambda group: group[0].summary.score or 0)
