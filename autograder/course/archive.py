"""The files that grading one assignment may read."""

from collections.abc import Iterator
from pathlib import Path

from autograder.course.model import Assignment, Course
from autograder.files import zip_bytes

NOT_FOR_CHECKS = (".md", ".png", ".jpg", ".jpeg", ".svg", ".ipynb")


def grading_paths(assignment: Assignment) -> list[Path]:
    """Its own folders, what belongs to no assignment, and what carried-over functions need."""
    root = assignment.root
    others = set(Course(root).names) - {assignment.name}
    tops = [path for folder in ("assignments", "solutions") for path in (root / folder).glob("*")]
    paths = [root / "conftest.py", *(f for top in tops if top.name not in others for f in _in(top))]
    for earlier in dict.fromkeys(assignment.carried.values()):
        public = [path for path in _in(earlier.public) if path.suffix not in NOT_FOR_CHECKS]
        paths += [earlier.solution, *public]
    return sorted(path for path in paths if path.is_file())


def _in(path: Path) -> Iterator[Path]:
    if path.name != "__pycache__" and not path.name.startswith((".seed", ".git", ".DS_Store")):
        yield path
        for inner in path.glob("*"):
            yield from _in(inner)


def grading_files(assignment: Assignment) -> dict[str, bytes]:
    """For a machine that has no copy of the course."""
    paths = grading_paths(assignment)
    return {path.relative_to(assignment.root).as_posix(): path.read_bytes() for path in paths}


def grading_archive(assignment: Assignment) -> bytes:
    return zip_bytes(grading_files(assignment))
