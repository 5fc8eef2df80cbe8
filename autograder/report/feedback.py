"""One student's feedback, as a web page and as plain text."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from autograder.report.rendering import displayable, render
from autograder.report.student_view import ExerciseView, StudentView, exercise_view, student_view
from autograder.results import Result, Verdict

LABEL_WIDTH = 13
CELL_GAP = 2  # blank lines between a notebook's cells in the stored text


def feedback_page(result: Result, title: str, *, shows_repairs: bool = False) -> str:
    view = student_view(result, shows_repairs=shows_repairs)
    return render("feedback", title=title, view=view, listing=_listing(view))


def feedback_text(result: Result, title: str, *, shows_repairs: bool = False) -> str:
    """What the page says, without the listing of the student's file."""
    view = student_view(result, shows_repairs=shows_repairs)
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
    paragraphs = [_paragraph(summary), *map(_exercise_text, view.exercises)]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def exercise_text(name: str, result: Result) -> str:
    return _exercise_text(exercise_view(name, result))


def _exercise_text(exercise: ExerciseView) -> str:
    heading = f"{exercise.name}: {exercise.verdict}, {exercise.score}"
    return _paragraph([heading, *(indent(part, "  ") for part in _details(exercise))])


def _details(exercise: ExerciseView) -> Iterator[str]:
    yield exercise.why
    yield exercise.question
    yield exercise.message
    yield exercise.problem
    for label, code in exercise.failure:
        yield _hanging(f"  {label}: ".ljust(LABEL_WIDTH), code)
    if exercise.output:
        yield f"{exercise.output_label}:\n{indent(exercise.output, '  ')}"
    yield from (place.text for place in exercise.places)
    if exercise.repair:
        yield f"With this change it passes:\n{indent(exercise.repair.rstrip(), '  ')}"
    if exercise.next_step:
        yield _hanging("Next step: ", exercise.next_step)
    for group in exercise.groups:
        yield f"{group.kind.capitalize()} checks: {group.tally}"
        if exercise.verdict != Verdict.PASSED:
            yield from (f"  {outcome:8} {title}" for outcome, title in group.checks)


def _hanging(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))


def _paragraph(lines: Iterable[str]) -> str:
    return displayable("\n".join(filter(None, lines)))


class Run(NamedTuple):
    """Lines of the student's file. A marked line is a run of its own."""

    code: str
    marked: int | None = None
    cell: int | None = None  # that starts here, so that the lines are counted from 1 again


def _listing(view: StudentView) -> Iterator[Run]:
    breaks = {1, len(view.lines) + 1, *view.cells, *view.marks, *(line + 1 for line in view.marks)}
    for start, end in pairwise(sorted(breaks)):
        cell, first = view.cells.get(start, (None, 1))
        if first > 1:  # the blank lines that the cell starts with
            yield Run("\n" * (first - 2), cell=cell)
        if lines := view.lines[start - 1 : end - 1 - (CELL_GAP if end in view.cells else 0)]:
            yield Run(
                "\n".join(lines),
                start if start in view.marks else None,
                cell if first == 1 else None,
            )
