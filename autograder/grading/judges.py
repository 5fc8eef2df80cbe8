"""The two judges: the self-check, and the one that staff use."""

import contextlib
from collections.abc import Iterator
from socket import socket

from autograder.course import Assignment
from autograder.errors import SandboxUnavailable
from autograder.grading.judge import Judge
from autograder.grading.reference_key import ReferenceKey
from autograder.grading.stored_key import StoredKey
from autograder.running import probe
from autograder.running.children import ChildRunner
from autograder.running.confine import Confinement
from autograder.running.launch import start_launcher
from autograder.running.runner import Runner
from autograder.running.versions import PYTHON
from autograder.work import Target


def public_judge(assignment: Assignment, runner: Runner, python: str = PYTHON) -> Judge:
    """The public checks, against the handout's numbers."""
    return Judge(StoredKey(assignment), runner, has_reference=False, python=python)


@contextlib.contextmanager
def child_runner(
    assignment: Assignment,
    *,
    confined: bool,
    many: bool,
    target: Target | None = None,
    original: socket | None = None,
) -> Iterator[ChildRunner]:
    """If `confined`, it raises SandboxUnavailable before the first work would run unconfined."""
    confinement = probe.native_confinement() if confined else Confinement.NONE
    launcher = start_launcher(assignment.settings, confinement, many=many, original=original)
    runner = (probe.ProvenRunner if confined else ChildRunner)(
        launcher, assignment.settings, target
    )
    with contextlib.closing(runner):
        yield runner


@contextlib.contextmanager
def staff_judge(
    assignment: Assignment,
    seed: int,
    *,
    confined: bool,
    strict: bool = True,
    original: socket | None = None,
) -> Iterator[Judge]:
    """All checks, against the reference. If `strict`, a reference that fails one is refused.

    `original` is a fork server to copy, which is quicker than starting one.
    """
    with child_runner(assignment, confined=confined, many=True, original=original) as runner:
        key = ReferenceKey(assignment, seed, runner)
        with contextlib.closing(key):
            if strict:
                key.require_proof()
            with contextlib.closing(Judge(key, runner, has_reference=True)) as judge:
                yield judge


@contextlib.contextmanager
def proved_key(assignment: Assignment, seed: int) -> Iterator[ReferenceKey]:
    """Proved in the real sandbox or, on a system that has none, under the same rules."""

    def prove(*, confined: bool) -> ReferenceKey:
        with child_runner(assignment, confined=confined, many=confined) as runner:
            return ReferenceKey(assignment, seed, runner)

    try:
        key = prove(confined=True)
    except SandboxUnavailable:
        key = prove(confined=False)
    with contextlib.closing(key):
        yield key
