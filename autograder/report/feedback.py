"""One student's feedback, as a web page and as plain text."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from autograder.report.rendering import displayable, render
from autograder.report.student_view import ExerciseView, StudentView, exercise_view, student_view
from autograder.results import ExerciseResult, Result, Verdict
from autograder.text import listed

LABEL_WIDTH = 13


def feedback_page(result: Result, title: str) -> str:
    view = student_view(result)
    return render("feedback", title=title, view=view, listing=_listing(view))


def feedback_text(result: Result, title: str) -> str:
    """What the page says, with the marked lines of the student's file in place of all of it."""
    view = student_view(result)
    summary = [
        f"{title}: feedback for {view.who}",
        f"Score: {view.headline} {view.out_of}" if view.out_of else view.headline,
        view.message,
        *(f"{label}: {fact}" for label, fact in view.facts),
        *view.reasons,
        *view.syntax_errors,
        view.comment and f"Comment from staff: {view.comment}",
        f"Start with: {view.first.name}" if view.first else "",
    ]
    marked = [
        f"Line {line} ({listed(names)}): {view.lines[line - 1].strip()}"
        for line, names in view.marks.items()
    ]
    paragraphs = [_paragraph(summary), *map(_exercise_text, view.exercises), _paragraph(marked)]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def exercise_text(name: str, exercise: ExerciseResult) -> str:
    return _exercise_text(exercise_view(name, exercise))


def _exercise_text(exercise: ExerciseView) -> str:
    heading = f"{exercise.name}: {exercise.verdict}, {exercise.score}"
    return _paragraph([heading, *(indent(part, "  ") for part in _details(exercise))])


def _details(exercise: ExerciseView) -> Iterator[str]:
    yield exercise.message
    yield exercise.problem
    for label, code in exercise.failure:
        yield _hanging(f"  {label}:".ljust(LABEL_WIDTH), code)
    if exercise.output:
        yield _hanging("  Printed:".ljust(LABEL_WIDTH), exercise.output)
    if exercise.line:
        yield f"Look at line {exercise.line}."
    if exercise.next_step:
        yield _hanging("Next step: ", exercise.next_step)
    for group in exercise.groups:
        yield f"{group.kind.capitalize()} checks: {group.tally} passed"
        if exercise.verdict != Verdict.PASSED:
            yield from (f"  {outcome:8} {title}" for outcome, title in group.checks)


def _hanging(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))


def _paragraph(lines: Iterable[str]) -> str:
    return displayable("\n".join(filter(None, lines)))


def _listing(view: StudentView) -> Iterator[tuple[str, int | None]]:
    """The file in runs of lines. A marked line is a run of its own, and comes with its number."""
    done = 0
    for line in view.marks:
        if before := view.lines[done : line - 1]:
            yield "\n".join(before), None
        yield view.lines[line - 1], line
        done = line
    if rest := view.lines[done:]:
        yield "\n".join(rest), None
