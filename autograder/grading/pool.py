"""Spreads submissions over worker processes, on this machine or on a Dask cluster."""

import contextlib
import dataclasses
import itertools
import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from concurrent.futures.process import ProcessPoolExecutor

import msgspec

from autograder.course import Assignment
from autograder.course.archive import grading_archive
from autograder.errors import InputError
from autograder.grading.job import Job, begin, fault, run
from autograder.results import Result
from autograder.work import Work

Batch = list[tuple[str, Work]]
LOSSES_ALLOWED = 3
LOCAL_BATCH, CLUSTER_BATCH = 6, 16

decode_results = msgspec.msgpack.Decoder(list[Result]).decode


@dataclasses.dataclass
class Workers:
    executor: Executor
    batch_size: int
    capacity: int  # batches under way at once
    lost: type[BaseException]  # what a batch raises when its worker has died


def grade_all(
    assignment: Assignment,
    seed: int,
    works: Iterable[tuple[str, Work]],
    *,
    jobs: int,
    confined: bool = True,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """One result for each work, in any order. `works` is read only a little ahead."""
    waiting = iter(works)
    if (first := next(waiting, None)) is None:
        return
    job = Job(str(assignment.root), assignment.name, assignment.max_score, seed, confined)
    if scheduler:
        job = dataclasses.replace(job, archive=grading_archive(assignment))
    yield from _run(
        job,
        itertools.chain([first], waiting),
        lambda: _cluster(scheduler) if scheduler else _local(jobs),
    )


def _run(
    job: Job,
    waiting: Iterator[tuple[str, Work]],
    hire: Callable[[], contextlib.AbstractContextManager[Workers]],
) -> Iterator[Result]:
    """When a worker dies, start new ones, and retry what was under way one batch at a time."""
    retries: deque[tuple[Batch, int]] = deque()
    sent = itertools.count()
    while True:
        running: dict[Future[bytes], tuple[Batch, int]] = {}
        with hire() as workers:
            try:
                while True:
                    while len(running) < (1 if retries else workers.capacity):
                        if not retries:
                            # Single works at first, so that a small class is spread too.
                            size = min(1 + next(sent) // workers.capacity, workers.batch_size)
                            if not (batch := list(itertools.islice(waiting, size))):
                                break
                            retries.append((batch, 0))
                        running[workers.executor.submit(run, job, retries[0][0])] = retries[0]
                        retries.popleft()
                    if not running:
                        return
                    for done in wait(running, return_when=FIRST_COMPLETED).done:
                        results = decode_results(done.result())
                        del running[done]
                        yield from results
            except workers.lost:
                retries.extend((batch, losses + 1) for batch, losses in running.values())
        for batch, _ in [each for each in retries if each[1] > LOSSES_ALLOWED]:
            yield from (fault(job, *each, "its worker kept dying") for each in batch)
        retries = deque(each for each in retries if each[1] <= LOSSES_ALLOWED)


@contextlib.contextmanager
def _local(jobs: int) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")
    cores = None
    if sys.platform == "linux" and jobs == len(usable := os.sched_getaffinity(0)):
        cores = context.SimpleQueue()
        for core in usable:
            cores.put(core)
    executor = ProcessPoolExecutor(jobs, context, initializer=begin, initargs=(os.getpid(), cores))
    try:
        yield Workers(executor, LOCAL_BATCH, capacity=3 * jobs, lost=BrokenExecutor)
    finally:
        executor.shutdown(cancel_futures=True)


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
        yield Workers(executor, CLUSTER_BATCH, capacity=max(4, 3 * threads), lost=KilledWorker)
