"""The files that grading one assignment needs, for a machine that has no copy of the course."""

from autograder.course.model import COURSE_FILE, Assignment
from autograder.files import zip_bytes


def grading_files(assignment: Assignment) -> dict[str, bytes]:
    root = assignment.root
    paths = [
        root / COURSE_FILE,
        *assignment.private.parent.glob("*.py"),
        *assignment.public.rglob("*"),
        *assignment.private.rglob("*"),
    ]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and "__pycache__" not in path.parts and path.suffix != ".png"
    }


def grading_archive(assignment: Assignment) -> bytes:
    return zip_bytes(grading_files(assignment))
