"""Finds the student's own code: in the saved file, or in the cells that a kernel has run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.course import Assignment, Course
from autograder.errors import InputError
from autograder.intake import scan
from autograder.intake.choose import Refusal, is_untouched, read_work
from autograder.intake.sources import join_cells
from autograder.work import Work


def read(assignment: Assignment, path: Path) -> Work:
    try:
        return read_work(path, assignment.name, assignment.exercises)[0]
    except Refusal as refusal:
        raise InputError(f"{path}: {refusal}") from refusal


def work_file(assignment: Assignment) -> Path:
    """The stub or the notebook, whichever holds work. If both do, the one saved last."""
    files = [path for path in (assignment.stub, assignment.notebook) if path.exists()]
    if len(files) == 2:
        files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        files = [path for path in files if _holds_work(assignment, path)]
    return files[0] if files else assignment.stub


def _holds_work(assignment: Assignment, path: Path) -> bool:
    try:
        return not is_untouched(read(assignment, path).source, assignment.exercises)
    except InputError:
        return False


def assignment_of(course: Course, path: Path) -> Assignment:
    """The assignment of which the file defines the most functions."""

    def defined(assignment: Assignment) -> int:
        try:
            work = read(assignment, path)
        except InputError:
            return 0
        return len(scan.defined(work.source, assignment.exercises))

    best = max(course.assignments, key=defined)
    if not defined(best):
        read(best, path)  # if the file cannot be read, this says why
        raise InputError(
            f"{path} defines no exercise. Name the assignment: {', '.join(course.names)}."
        )
    return best


def saved_work(assignment: Assignment, file: Path | None = None) -> Work:
    return read(assignment, file or work_file(assignment))


def live_work(assignment: Assignment) -> Work:
    """Every cell run so far, in order, so that the last definition of each name counts."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()  # type: ignore[no-untyped-call]
    if shell is None:
        raise InputError("This works only in a notebook. In a terminal, use `logitlab check`.")
    source, siblings = join_cells(shell.history_manager.input_hist_raw)
    beside = {
        path.stem: path.read_text(encoding="utf-8-sig", errors="replace")
        for path in Path.cwd().glob("*.py")
        if f"import {path.stem}" in source or f"from {path.stem} " in source
    }
    return Work("the cells run so far", source, beside | siblings)


def load_function(assignment: Assignment, work: Work, name: str) -> Callable[..., Any]:
    """Build one function in this very process, leaving the file's experiments alone."""
    from autograder.sandbox.loader import Program, Scope

    scope = Scope(Program(work, assignment.exercises, None), name)
    try:
        return scope.function()
    except Exception as error:
        raise InputError(
            f"`{name}` cannot be loaded. {scope.explain(error).summary()} "
            f"Run `logitlab check {assignment.name}`."
        ) from error
