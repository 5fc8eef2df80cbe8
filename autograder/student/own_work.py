"""Finds the student's own code: in the saved file, or in the cells that a kernel has run."""

import difflib
from pathlib import Path

from msgspec.structs import replace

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


def files_with_work(assignment: Assignment) -> list[Path]:
    """Of the stub and the notebook, those that are begun, the one saved last first."""
    files = [
        path for path in (assignment.stub, assignment.notebook) if _holds_work(assignment, path)
    ]
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def work_file(assignment: Assignment) -> Path:
    return next(iter(files_with_work(assignment)), assignment.stub)


def _holds_work(assignment: Assignment, path: Path) -> bool:
    try:
        return not is_untouched(read(assignment, path).source, assignment.exercises)
    except InputError:
        return False


def owner_of(course: Course, name: str) -> Assignment:
    """The assignment that has an exercise of this name."""
    owners = {each: owner for owner in course.assignments for each in owner.exercises}
    if name not in owners:
        near = difflib.get_close_matches(name, owners, n=1)
        guess = f"Did you mean {near[0]}?" if near else "`logitlab check` lists them."
        raise InputError(f"No exercise is called {name!r}. {guess}")
    return owners[name]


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
    path = file or work_file(assignment)
    work = read(assignment, path)
    return _with_imports(assignment, work) if path.resolve().parent == assignment.public else work


def cells_run() -> list[str]:
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None or shell.history_manager is None:
        raise InputError("This works only in a notebook. In a terminal, use `logitlab check`.")
    return list(shell.history_manager.input_hist_raw)


def live_work(assignment: Assignment) -> Work:
    """Every cell run so far, in order, so that the last definition of each name counts."""
    found = join_cells(cells_run())
    work = Work("the cells run so far", found.code, found.written, found.cells)
    return _with_imports(assignment, work)


def _with_imports(assignment: Assignment, work: Work) -> Work:
    """Add the modules that lie beside the work, and the student's other assignments."""
    siblings, course = dict(work.siblings), Course(assignment.root)
    for name in sorted(scan.imports(work.source) - siblings.keys()):
        if name in course.names and name != assignment.name:
            owner = course.assignment(name)
            found = read(owner, work_file(owner))
        elif (beside := assignment.public / f"{name}.py").is_file():
            found = read(assignment, beside)
        else:
            continue
        siblings = found.siblings | siblings | {name: found.source}
    return replace(work, siblings=siblings)
