"""What the terminal shows during and after a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.drawing import Drawn
from autograder.classroom.places import FEEDBACK, REPORT
from autograder.report.class_view import HOW_TO_SETTLE, ClassView, grouped
from autograder.report.terminal import console
from autograder.results import Status
from autograder.text import counted, listed_at_most, printable, shorten

MAX_ITEMS = 20  # of each list; the report has them all
MAX_NAMES = 12
MAX_PROBLEM_LENGTH = 400
PURPOSES = {REPORT: "  (read this first)", FEEDBACK: "  (a page for each student)"}

Line = tuple[str, str]  # text and style


@dataclass(frozen=True)
class Summary:
    out: Path
    drawn: Drawn
    graded: int  # in this run
    remarks: list[str]  # about this run alone

    @property
    def exit_code(self) -> int:
        return 1 if self.drawn.statuses[Status.FAULT] else 0


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    screen = console()
    if not screen.is_terminal:
        yield lambda: None
        return
    from rich.progress import Progress

    with Progress(console=screen, transient=True) as bar:
        task = bar.add_task("Grading", total=total)
        yield lambda: bar.advance(task)


def print_summary(summary: Summary) -> None:
    screen = console()
    for line, style in _lines(summary):
        screen.print(printable(line), style=style, soft_wrap=True)


def _lines(summary: Summary) -> Iterator[Line]:
    drawn, view = summary.drawn, summary.drawn.view
    counts = [f"{drawn.statuses[each]} {each}" for each in Status if drawn.statuses[each]]
    yield f"{view.title}: {counted(len(view.students), 'student')} ({', '.join(counts)}).", "bold"
    yield f"Ran the graders on {counted(summary.graded, 'submission')}.", ""
    yield from ((remark, "") for remark in summary.remarks)
    yield from _questions(view)
    if drawn.has_moves and view.moved:
        yield "\nGrades that moved", "bold yellow"
        for move in view.moved[:MAX_ITEMS]:
            yield f"  {_one_line(view.students[move.student].label)}: {move.sentence}", ""
        yield from _more(len(view.moved))
    if summary.exit_code:
        yield "\nA grader fault is not a zero. Run again to retry those submissions.", "bold red"
    if view.upload:
        yield "\nUpload", "bold"
        if not drawn.has_new_upload:
            yield "  No grade to upload has changed since the last run.", ""
        yield from ((f"  {sentence}", "") for sentence in view.upload)
    yield "", ""
    for name in [*drawn.files, FEEDBACK]:
        yield f"{summary.out / name}{PURPOSES.get(name, '')}", "bold" if name == REPORT else ""


def _questions(view: ClassView) -> Iterator[Line]:
    if not (groups := grouped(view.questions)):
        return
    yield f"\nOpen questions ({len(view.questions)})", "bold yellow"
    for question, students in groups[:MAX_ITEMS]:
        labels = [view.students[student].label for student in students]
        who = f"{listed_at_most(labels, MAX_NAMES)}: " if labels else ""
        yield f"  {_one_line(who + shorten(question.problem, MAX_PROBLEM_LENGTH))}", ""
        yield f"      If nobody acts: {question.default}", ""
        yield f"      To settle it: {_one_line(question.remedy)}", ""
    yield from _more(len(groups))
    yield f"  {HOW_TO_SETTLE}", "dim"


def _more(count: int) -> Iterator[Line]:
    if count > MAX_ITEMS:
        yield f"  ...and {count - MAX_ITEMS} more in the report.", ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
