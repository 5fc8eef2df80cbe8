"""Spreads submissions over worker processes, on this machine or on a Dask cluster."""

import atexit
import contextlib
import dataclasses
import gc
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from concurrent.futures.process import ProcessPoolExecutor
from multiprocessing.queues import SimpleQueue
from socket import socket

import msgspec

from autograder.course import Assignment
from autograder.course.archive import grading_archive
from autograder.errors import InputError
from autograder.grading.job import Job, fault
from autograder.results import Result
from autograder.running.confine import Confinement, die_with_parent
from autograder.running.launch import ForkLauncher, plan_for
from autograder.work import Work

Batch = list[tuple[str, Work]]
Try = tuple[Batch, int]  # and how often its worker has died
LOSSES_ALLOWED = 3
LOCAL_BATCH, CLUSTER_BATCH = 6, 16

decode_results = msgspec.msgpack.Decoder(list[Result]).decode
_thread = threading.local()


@dataclasses.dataclass
class Workers:
    executor: Executor
    batch_size: int
    capacity: int  # batches under way at once
    task: Callable[[Job, Batch], bytes]
    lost: tuple[type[BaseException], ...]  # what a batch raises when its worker has died


def _begin(parent: int, cores: "SimpleQueue[int] | None", original: socket | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    die_with_parent(parent)
    gc.set_threshold(100_000)  # pytest and SymPy make many objects, and nearly all of them stay
    atexit.register(gc.freeze)  # or the exit would walk through them once more
    if cores and sys.platform == "linux":
        # A judge and its child take turns, which costs least on one core and with no preemption.
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {cores.get()})
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    if original:
        from autograder.grading.worker import WORKER

        WORKER.original = original


def process_pool(
    size: int | None, *, pinned: bool = False, original: socket | None = None
) -> ProcessPoolExecutor:
    """If `pinned`, and there is one worker for each core, each stays on its own."""
    context = multiprocessing.get_context("spawn")
    cores = None
    if pinned and sys.platform == "linux" and size == len(usable := os.sched_getaffinity(0)):
        cores = context.SimpleQueue()
        for core in usable:
            cores.put(core)
    return ProcessPoolExecutor(size, context, _begin, (os.getpid(), cores, original))


def run(job: Job, works: list[tuple[str, Work]]) -> bytes:
    from autograder.grading.worker import WORKER  # slow to import, and only workers need it

    return WORKER.grade_batch(job, works)


def run_apart(job: Job, works: list[tuple[str, Work]]) -> bytes:
    """In a process of its own, as Dask's threads would draw from the checks' random numbers."""
    if not hasattr(_thread, "executor"):
        multiprocessing.current_process().daemon = False  # or it may not have children
        _thread.executor = process_pool(1)
    try:
        return bytes(_thread.executor.submit(run, job, works).result())
    except BrokenExecutor:
        del _thread.executor
        raise


def grade_all(
    assignment: Assignment,
    seed: int,
    works: Iterable[tuple[str, Work]],
    *,
    count: int,
    jobs: int,
    confined: bool = True,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """One result for each of the `count` works, in any order. `works` is read only a little ahead.

    When a worker dies, new ones are started, and what was under way is retried a batch at a time.
    """
    archive = grading_archive(assignment) if scheduler else b""
    job = Job(str(assignment.root), assignment.name, assignment.max_score, seed, confined, archive)
    backlog = Backlog(works, count)
    while True:
        running: dict[Future[bytes], Try] = {}
        with (
            _cluster(scheduler)
            if scheduler
            else _local(min(jobs, count), assignment, confined) as workers
        ):
            try:
                while backlog.top_up(running, workers, job):
                    for done in wait(running, return_when=FIRST_COMPLETED).done:
                        results = decode_results(done.result())
                        del running[done]
                        yield from results
                return
            except workers.lost:
                hopeless = backlog.take_back(running.values())
        yield from (fault(job, *each, "its worker kept dying") for each in hopeless)


class Backlog:
    """What is still to be sent: first the batches to retry, then new works."""

    def __init__(self, works: Iterable[tuple[str, Work]], count: int) -> None:
        self._waiting, self._left = iter(works), count
        self._retries: deque[Try] = deque()

    def top_up(self, running: dict[Future[bytes], Try], workers: Workers, job: Job) -> bool:
        """Returns whether anything is now under way."""
        while len(running) < (1 if self._retries else workers.capacity):
            if not self._retries:
                # Single works at the end, so that all workers finish together.
                size = min(1 + self._left // (2 * workers.capacity), workers.batch_size)
                if not (batch := list(itertools.islice(self._waiting, size))):
                    break
                self._retries.append((batch, 0))
                self._left -= len(batch)
            # It leaves the queue only once submitted, as a broken pool refuses it.
            future = workers.executor.submit(workers.task, job, self._retries[0][0])
            running[future] = self._retries.popleft()
        return bool(running)

    def take_back(self, lost: Iterable[Try]) -> Batch:
        """Queue the batches again. Returns the works of those that were lost too often."""
        hopeless: Batch = []
        for batch, losses in lost:
            if losses < LOSSES_ALLOWED:
                self._retries.append((batch, losses + 1))
            else:
                hopeless += batch
        return hopeless


@contextlib.contextmanager
def _local(jobs: int, assignment: Assignment, confined: bool) -> Iterator[Workers]:
    server = None
    if sys.platform == "linux":  # it starts once, and each worker gets a copy
        confinement = Confinement.SECCOMP if confined else Confinement.NONE
        server = ForkLauncher(plan_for(assignment.settings, confinement, forks=True))
    executor = process_pool(jobs, pinned=True, original=server.control if server else None)
    try:
        yield Workers(executor, LOCAL_BATCH, capacity=3 * jobs, task=run, lost=(BrokenExecutor,))
    except BaseException:
        _kill(list(executor._processes or ()))  # or Ctrl-C would wait for their batches to end
        raise
    finally:
        executor.shutdown(cancel_futures=True)
        if server:
            server.close()


def _kill(workers: Iterable[int]) -> None:
    import psutil

    for worker in workers:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(worker)
            for each in [process, *process.children(recursive=True)]:
                each.kill()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError('--scheduler needs Dask: pip install ".[cluster]".') from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        threads = sum(client.nthreads().values())
        executor = client.get_executor(pure=False)
        lost = (KilledWorker, BrokenExecutor)
        yield Workers(executor, CLUSTER_BATCH, max(4, 3 * threads), run_apart, lost)
