"""What the terminal shows during and after a run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.store import FEEDBACK, REPORT, UPLOAD
from autograder.lms.gradebook import Gradebook
from autograder.report.terminal import console
from autograder.results import Status
from autograder.text import counted, format_number, listed_at_most, printable, shorten

MAX_LINES = 10  # of each list; the report has them all
MAX_NAMES = 5
MAX_LINE_LENGTH = 300


@dataclass(frozen=True)
class Summary:
    title: str
    out: Path
    files: list[str]
    statuses: Counter[Status]
    graded: int  # in this run
    carried: int  # submissions known only from earlier runs
    concerns: list[tuple[str, str]]  # a sentence, and who it is about
    attention: list[str]
    moved: list[str]
    gradebook: Gradebook | None
    uploaded: int

    @property
    def exit_code(self) -> int:
        return 1 if self.statuses[Status.FAULT] else 0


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

    def say(line: str = "", style: str = "") -> None:
        screen.print(printable(line), style=style, soft_wrap=True)

    counts = [f"{summary.statuses[each]} {each}" for each in Status if summary.statuses[each]]
    students = counted(summary.statuses.total(), "student")
    say(f"{summary.title}: {students} ({', '.join(counts)}).", "bold")
    say(f"Ran the graders on {counted(summary.graded, 'submission')}.")
    if summary.carried:
        say(f"Kept {counted(summary.carried, 'earlier submission')} that this run was not given.")
    lists = {
        "Needs attention": [*_grouped(summary.concerns), *summary.attention],
        "Scores that moved": summary.moved,
    }
    for heading, lines in lists.items():
        if lines:
            say(f"\n{heading}", "bold yellow")
        for line in lines[:MAX_LINES]:
            say(f"  {shorten(' '.join(line.split()), MAX_LINE_LENGTH)}")
        if len(lines) > MAX_LINES:
            say(f"  ...and {len(lines) - MAX_LINES} more in the report.")
    if summary.exit_code:
        say("\nA grader fault is not a zero. Run again to retry those submissions.", "bold red")
    say()
    for name in [*summary.files, FEEDBACK]:
        say(f"{summary.out / name}{_purpose(summary, name)}", "bold" if name == REPORT else "")


def _grouped(concerns: list[tuple[str, str]]) -> Iterator[str]:
    """One line for all the students of whom the same is said. Grader faults come first."""
    students = defaultdict(list)
    for sentence, student in sorted(concerns):
        students[sentence].append(student)
    for sentence in sorted(students, key=lambda text: not text.lower().startswith(Status.FAULT)):
        yield f"{listed_at_most(students[sentence], MAX_NAMES)}: {sentence}"


def _purpose(summary: Summary, name: str) -> str:
    if name == UPLOAD and (book := summary.gradebook):
        scale = f", out of {format_number(book.maximum)}" if book.maximum else ""
        return f"  ({counted(summary.uploaded, 'grade')} for the column {book.column!r}{scale})"
    return {REPORT: "  (read this first)", FEEDBACK: "  (a page for each student)"}.get(name, "")
