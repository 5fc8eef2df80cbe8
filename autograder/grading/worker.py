"""What a worker process does: keep one judge warm, and grade what it is sent."""

import atexit
import contextlib
import io
import tempfile
import zipfile
from pathlib import Path
from socket import socket

import msgspec

from autograder.course import Course
from autograder.errors import InputError
from autograder.grading.job import Job, fault
from autograder.grading.judge import Judge
from autograder.grading.judges import staff_judge
from autograder.results import Result
from autograder.running.launch import SandboxError
from autograder.work import Work

TRIES = 3


class Worker:
    def __init__(self) -> None:
        self._stack = contextlib.ExitStack()
        self._current: tuple[Job, Judge] | None = None
        self.original: socket | None = None  # a fork server to copy
        atexit.register(self.close)

    def grade_batch(self, job: Job, works: list[tuple[str, Work]]) -> bytes:
        return msgspec.msgpack.encode([self.grade(job, *each) for each in works])

    def grade(self, job: Job, student: str, work: Work) -> Result:
        for _ in range(TRIES):
            try:
                return self._judge(job).grade(student, work)
            except InputError:
                raise
            except Exception as error:
                problem = str(error) if isinstance(error, SandboxError) else repr(error)
                self.close()
        return fault(job, student, work, problem)

    def _judge(self, job: Job) -> Judge:
        if self._current is None or self._current[0] != job:
            self.close()
            root = Path(job.root)
            if job.archive:
                root = Path(self._stack.enter_context(tempfile.TemporaryDirectory())).resolve()
                zipfile.ZipFile(io.BytesIO(job.archive)).extractall(root)
            assignment = Course(root).assignment(job.assignment)
            judge = staff_judge(assignment, job.seed, confined=job.confined, original=self.original)
            self._current = job, self._stack.enter_context(judge)
        return self._current[1]

    def close(self) -> None:
        self._current = None
        with contextlib.suppress(SandboxError):  # a dead fork server took its children with it
            self._stack.close()


WORKER = Worker()
