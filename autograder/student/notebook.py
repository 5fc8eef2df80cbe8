"""What the cells of a handed-out notebook call, directly or through Otter's tests."""

import atexit
import contextlib
import functools
import html
import io
import sys
from pathlib import Path

from rich.console import Console

from autograder.course import Assignment, find_course
from autograder.errors import InputError
from autograder.grading.judge import Judge
from autograder.intake import scan
from autograder.intake.sources import join_cells
from autograder.messages import in_words
from autograder.report.screen import show_details
from autograder.results import Verdict
from autograder.student.own_work import cells_run, live_work, saved_work
from autograder.student.self_check import self_check
from autograder.text import listed

SCREEN_WIDTH = 90


def start(name: str) -> None:
    """Let the cells import the student's other assignments, as graded code can."""
    course = find_course()
    sys.path += [str(each.public) for each in course.assignments if each.name != name]


@functools.cache
def _judge(assignment: Assignment) -> Judge:
    stack = contextlib.ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(self_check(assignment))


def check(name: str, exercise: str) -> None:
    """Raises AssertionError, which Otter shows as HTML, with our diagnosis."""
    try:
        assignment = find_course().assignment(name)
        wanted = [*assignment.exercises_before(exercise), exercise]
        result = in_words(_judge(assignment).grade("", live_work(assignment), wanted))
    except InputError as error:
        raise AssertionError(html.escape(str(error), quote=False)) from None
    outcome = result.exercises[exercise]
    if outcome.status is Verdict.MISSING:
        raise AssertionError(f"Run the cell that defines {exercise}, then this one.")
    if outcome.status is Verdict.PASSED and not outcome.is_marked:
        print("Answered, not marked: only grading shows whether the answer is right.")
    if outcome.status is not Verdict.PASSED:
        text = io.StringIO()
        screen = Console(
            file=text,
            width=SCREEN_WIDTH,
            markup=False,
            emoji=False,
            force_jupyter=False,
            color_system=None,
        )
        show_details(screen, outcome, result, is_history=True)
        raise AssertionError(html.escape(f"{outcome.status}\n\n{text.getvalue()}", quote=False))


def ready_to_export(name: str) -> bool:
    """Whether the saved notebook holds what was run. If not, or on Colab, says what to do."""
    assignment = find_course().assignment(name)
    if "google.colab" in sys.modules:
        print("On Colab: choose File > Download > Download .ipynb, and hand in that file.")
        if needed := live_work(assignment).siblings:
            print(f"Hand in {listed(f'{each}.py' for each in needed)} with it, in one zip.")
        return False
    saved = saved_work(assignment, assignment.notebook).source
    last_cells = {
        exercise: code
        for code in (join_cells([cell]).code for cell in cells_run())
        for exercise in scan.defined(code, assignment.exercises)
    }
    if unsaved := [exercise for exercise, code in last_cells.items() if code.strip() not in saved]:
        print(
            f"Nothing was exported: in {assignment.notebook.name} as saved, {listed(unsaved)} "
            "is not what you last ran.\nSave this notebook under that name, run its cells, and "
            "then run this one again."
        )
        return False
    if stubs := scan.unstarted(saved, assignment.exercises):
        print(f"Not started: {listed(stubs)}.")
    print(f"Upload the zip to {find_course().settings.upload_to}.")
    return True


def needed_files(name: str) -> list[str]:
    """Copy the modules that the notebook imports to a folder that Otter can pack."""
    assignment = find_course().assignment(name)
    paths = []
    for module, source in saved_work(assignment, assignment.notebook).siblings.items():
        path = Path("imported", f"{module.replace('.', '/')}.py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")
        paths.append(str(path))
    return paths
