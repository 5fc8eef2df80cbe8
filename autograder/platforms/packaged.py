"""Grades one submission with the course that a package carries."""

from pathlib import Path

import msgspec

from autograder.course import Course
from autograder.course.seed import course_seed
from autograder.grading.job import Job
from autograder.intake.choose import Refusal, read_work
from autograder.results import Result

COURSE_FOLDER = "course"
SETTINGS_FILE = "logitlab.json"
REPLAY_FILE = "logitlab-results.json"


class Packaged(msgspec.Struct):
    assignment: str
    visibility: str  # Gradescope's word for when students see their scores
    format: int = 1


def read_settings(source: Path) -> Packaged:
    return msgspec.json.decode((source / SETTINGS_FILE).read_bytes(), type=Packaged)


def grade_packaged(source: Path, submission: Path) -> Result:
    from autograder.grading.worker import Worker

    course = Course(source.resolve() / COURSE_FOLDER)
    assignment = course.assignment(read_settings(source).assignment)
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
        )
    job = Job(str(course.root), assignment.name, assignment.max_score, course_seed(course), True)
    worker = Worker()
    try:
        result = worker.grade(job, "", work)
    finally:
        worker.close()
    result.notes += notes
    return result
