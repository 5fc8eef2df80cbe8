"""What is sent to a worker. The parent imports this, and so it must stay light."""

import contextlib
import os
import signal
import sys
from dataclasses import dataclass
from multiprocessing.queues import SimpleQueue

from autograder.results import Result, Status
from autograder.work import Work


@dataclass(frozen=True)
class Job:
    root: str
    assignment: str
    max_score: float
    seed: int
    confined: bool
    archive: bytes = b""  # the course's files, for a worker that cannot see `root`


def begin(parent: int, cores: "SimpleQueue[int] | None" = None) -> None:
    from autograder.sandbox.confine import die_with_parent

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    die_with_parent(parent)
    if cores and sys.platform == "linux":
        # A judge and its child take turns, which costs least on one core and with no preemption.
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {cores.get()})
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def run(job: Job, works: list[tuple[str, Work]]) -> bytes:
    from autograder.grading.worker import WORKER

    return WORKER.grade_batch(job, works)


def fault(job: Job, student: str, work: Work, problem: str) -> Result:
    return Result(
        student=student,
        score=None,
        max_score=job.max_score,
        status=Status.FAULT,
        assignment=job.assignment,
        message="The grader failed on this submission.",
        notes=[f"Grader fault: {problem}"],
        file=work.file,
        source=work.source,
        siblings=work.siblings,
    )
