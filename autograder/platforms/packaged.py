"""Grades one submission with the course that a package carries."""

import contextlib
from pathlib import Path

import msgspec

from autograder.course import Assignment, Course
from autograder.course.seed import course_seed
from autograder.grading.job import Job
from autograder.intake.choose import Refusal, read_work
from autograder.messages import in_words
from autograder.results import Result

COURSE_FOLDER = "course"
SETTINGS_FILE = "logitlab.json"
REPLAY_FILE = "logitlab-results.json"


class Packaged(msgspec.Struct):
    assignment: str
    visibility: str  # Gradescope's word for when students see their scores
    format: int = 1
    python: str = ""  # the versions that it was made with, and that `setup.sh` installs
    numpy: str = ""


def read_settings(source: Path) -> Packaged:
    return msgspec.json.decode((source / SETTINGS_FILE).read_bytes(), type=Packaged)


def packaged_assignment(source: Path) -> Assignment:
    return Course(source.resolve() / COURSE_FOLDER).assignment(read_settings(source).assignment)


def grade_packaged(source: Path, submission: Path) -> tuple[Result, list[str]]:
    """The result, and notes on the choice of file."""
    from autograder.grading.worker import Worker

    assignment = packaged_assignment(source)
    try:
        work, notes = read_work(submission, assignment.name, assignment.exercises)
    except Refusal as refusal:
        return Result(
            student="",
            score=None,
            max_score=assignment.max_score,
            status=refusal.status,
            assignment=assignment.name,
            message=str(refusal),
        ), []
    seed = course_seed(Course(assignment.root))
    job = Job(str(assignment.root), assignment.name, assignment.max_score, seed, True)
    with contextlib.closing(Worker()) as worker:
        return in_words(worker.grade(job, "", work)), notes
