"""What a run is asked to do, and how that joins what the folder remembers."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from autograder.classroom.state import FolderState, GivenSheet
from autograder.course import Assignment, Course
from autograder.course.seed import course_seed, fingerprints, seed_fingerprint
from autograder.errors import InputError
from autograder.files import fingerprint
from autograder.lms.exports import read_gradebook
from autograder.lms.gradebook import Gradebook, Wanted
from autograder.text import printable


@dataclass(frozen=True)
class Options:
    """The seed, column, sheets and policy stay as the last run had them, unless given."""

    assignment: Assignment
    submissions: Path | None  # None: only what the folder holds already
    out: Path
    layout: str | None = None
    jobs: int | None = None  # None: every usable core
    confined: bool = True
    scheduler: str | None = None
    seed: int | None = None
    new_seed: bool = False
    gradebook: Path | None = None
    column: str | None = None
    adjustments: Sequence[Path] = ()
    shows_repairs: bool | None = None
    policy: dict[str, Any] = field(default_factory=dict)  # the fields of Policy to change


def take_up(options: Options, state: FolderState, *, has_grades: bool) -> tuple[int, list[str]]:
    """Put the course and the options into `state`. Returns the seed, and remarks for the user."""
    assignment = options.assignment
    seed = _choose_seed(options, state, has_grades)
    state.title = assignment.settings.title
    state.points = {name: exercise.points for name, exercise in assignment.exercises.items()}
    state.terms = fingerprints(assignment, seed) | ({} if options.confined else {"sandbox": "no"})
    state.policy = replace(state.policy, **options.policy)
    if options.shows_repairs is not None:
        state.shows_repairs = options.shows_repairs
    if options.column and not options.gradebook and options.column != state.column:
        raise InputError("--column needs --gradebook FILE beside it.")
    if not options.gradebook:
        return seed, []
    state.column = options.column or state.column
    wanted = Wanted(state.column, [assignment.name, assignment.settings.title])
    return seed, _take_export(options.gradebook, read_gradebook(options.gradebook, wanted), state)


def _choose_seed(options: Options, state: FolderState, has_grades: bool) -> int:
    if options.seed is not None:
        state.seed = str(options.seed)
    elif options.new_seed:
        state.seed = None
    course = Course(options.assignment.root)
    seed = course_seed(course) if state.seed is None else int(state.seed)
    found = seed_fingerprint(seed)
    if has_grades and found != state.seed_fingerprint and not options.new_seed:
        raise InputError(
            f"{options.out} was graded with a different seed, so the hidden inputs would change. "
            "Use that seed, or add --new-seed to grade everyone again with this one."
        )
    state.seed_fingerprint = found
    return seed


def _take_export(path: Path, gradebook: Gradebook, state: FolderState) -> list[str]:
    export, saved_at = export_fingerprint(gradebook), path.stat().st_mtime
    in_use = state.gradebook
    if in_use and export in state.exports[:-1] and saved_at <= state.exported_at:
        # It knows nothing of the marks that the later one showed.
        rows = {each.ids[0] for each in in_use.enrollments}
        is_shared = not rows.isdisjoint(each.ids[0] for each in gradebook.enrollments)
        if is_shared and in_use.target == gradebook.target:
            return [f"{path} is an earlier export, so the later one that you gave is still used."]
    if state.exports[-1:] != [export]:
        state.exports = [*(each for each in state.exports if each != export), export]
        state.exported_at = saved_at
    state.gradebook = gradebook
    remember_sheets(state, "--gradebook", {path: []})
    return []


def export_fingerprint(gradebook: Gradebook) -> str:
    """Equal for exports that show the same students with the same marks."""
    marks = [(each.ids[0], each.cells[gradebook.grade_at]) for each in gradebook.enrollments]
    return fingerprint(msgspec.json.encode((gradebook.target, gradebook.maximum, marks)))


def remember_sheets(state: FolderState, option: str, ignored: dict[Path, list[str]]) -> None:
    """`ignored` has each sheet that was given, with the columns that were not understood."""
    given = [
        GivenSheet(option, printable(str(path.resolve())), file_fingerprint(path), columns)
        for path, columns in ignored.items()
    ]
    others = [each for each in state.sheets if each.option != option]
    state.sheets = sorted([*others, *given], key=lambda sheet: sheet.option)


def file_fingerprint(path: Path) -> str:
    return fingerprint(path.read_bytes()) if path.is_file() else ""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
