"""What a run is asked to do, and how that joins what the folder remembers."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from autograder.classroom.adjustments import read_adjustments
from autograder.classroom.records import FolderState
from autograder.course import Assignment, Course
from autograder.course.seed import course_seed, seed_fingerprint
from autograder.errors import InputError
from autograder.files import fingerprint
from autograder.lms.exports import read_gradebook
from autograder.lms.gradebook import Wanted
from autograder.text import printable


@dataclass(frozen=True)
class Options:
    """The seed, column, sheets and policy stay as the last run had them, unless given."""

    assignment: Assignment
    submissions: Path
    out: Path
    jobs: int | None = None  # None: every usable core
    confined: bool = True
    scheduler: str | None = None
    seed: int | None = None
    new_seed: bool = False
    gradebook: Path | None = None
    column: str | None = None
    adjustments: Path | None = None
    policy: dict[str, Any] = field(default_factory=dict)  # the fields of Policy to change


def choose_seed(options: Options, state: FolderState, *, has_results: bool) -> int:
    if options.seed is not None:
        state.seed = str(options.seed)
    elif options.new_seed:
        state.seed = None
    course = Course(options.assignment.root)
    seed = course_seed(course) if state.seed is None else int(state.seed)
    found = seed_fingerprint(seed)
    if has_results and found != state.seed_fingerprint and not options.new_seed:
        raise InputError(
            f"{options.out} was graded with a different seed, so the hidden inputs would change. "
            "Use that seed, or add --new-seed to grade everyone again with this one."
        )
    state.seed_fingerprint = found
    return seed


def take_up(options: Options, state: FolderState) -> list[str]:
    """Put the given policy and sheets into `state`. Returns warnings about them."""
    assignment = options.assignment
    warnings: list[str] = []
    state.policy = replace(state.policy, **options.policy)
    if options.column and not options.gradebook and options.column != state.column:
        raise InputError("--column needs --gradebook FILE beside it.")
    if options.gradebook:
        state.column = options.column or state.column
        wanted = Wanted(state.column, [assignment.name, assignment.settings.title])
        state.gradebook = read_gradebook(options.gradebook, wanted)
    if options.adjustments:
        state.adjustments, warnings = read_adjustments(options.adjustments, assignment.max_score)
    given = {"--gradebook": options.gradebook, "--adjustments": options.adjustments}
    for option, path in given.items():
        if path:
            state.sheets[option] = (printable(str(path.resolve())), _fingerprint(path))
        elif option in state.sheets:
            name, as_given = state.sheets[option]
            if _fingerprint(Path(name)) not in ("", as_given):
                warnings.append(f"{name} has changed. Give {option} again to use the new version.")
    return warnings


def _fingerprint(path: Path) -> str:
    return fingerprint(path.read_bytes()) if path.is_file() else ""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
