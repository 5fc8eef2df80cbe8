"""What is sent to a worker. The parent imports this, and so it must stay light."""

from dataclasses import dataclass

from autograder.results import Finding, Result, Status
from autograder.work import Work


@dataclass(frozen=True)
class Job:
    root: str
    assignment: str
    max_score: float
    seed: int
    confined: bool
    archive: bytes = b""  # the course's files, for a worker that cannot see `root`


def fault(job: Job, student: str, work: Work, problem: str) -> Result:
    return Result(
        student=student,
        score=None,
        max_score=job.max_score,
        status=Status.FAULT,
        assignment=job.assignment,
        reason=Finding("submission-fault"),
        notes=[f"Grader fault: {problem}"],
        file=work.file,
        source=work.source,
        siblings=work.siblings,
    )
