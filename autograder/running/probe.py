"""Proves the sandbox before any student's code goes in."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Sequence
from typing import Any

from autograder.errors import SandboxUnavailable
from autograder.running.children import ChildRunner, ChildSession
from autograder.running.confine import Confinement
from autograder.running.launch import SandboxError
from autograder.running.runner import pack_call
from autograder.running.wire import Options
from autograder.work import Work

WAYS_ON = (
    "Grade on a Linux machine or in WSL, or give --no-sandbox, which keeps the separate process "
    "and its limits but lets student code read your files."
)


def native_confinement() -> Confinement:
    known = {"linux": Confinement.SECCOMP, "darwin": Confinement.SEATBELT}
    if sys.platform not in known:
        raise SandboxUnavailable(f"There is no sandbox for this system. {WAYS_ON}")
    return known[sys.platform]


def faults(a_file: str) -> Sequence[str]:
    """Runs inside the child, and lists what is not as it should be."""
    import os
    import socket

    import numpy as np

    attempts: dict[str, Callable[[], object]] = {
        "files can be read": lambda: os.open(a_file, os.O_RDONLY),
        "folders can be listed": lambda: os.listdir(os.path.dirname(a_file)),  # noqa: PTH120, PTH208
        "sockets can be opened": lambda: socket.socket().bind(("127.0.0.1", 0)),
        "processes can be started": lambda: os.fork() or os._exit(0),
        "signals can be sent": lambda: os.kill(os.getppid(), 0),
    }
    found = []
    for fault, attempt in attempts.items():
        try:
            attempt()
            found.append(fault)
        except PermissionError:
            pass
    if (np.ones((400, 400)) @ np.ones((400, 400))).min() != 400:
        found.append("a large matrix product goes wrong")
    return found


def prove(runner: ChildRunner) -> None:
    """Raises unless a child is shown to be confined, and still able to compute."""
    work = Work("probe", inspect.getsource(faults))
    try:
        with ChildRunner.load(runner, work, ["faults"], with_rules=False) as session:
            session.begin("faults")
            (outcome,) = session.call([pack_call([__file__])], Options())
        if failure := outcome.failure:
            problem = f"the probe failed ({failure.cause}) {failure.error} {failure.text}"
        else:
            problem = ", ".join(outcome.value)
    except SandboxError as error:
        problem = str(error)
    if problem:
        raise SandboxUnavailable(f"The sandbox does not hold here: {problem}. {WAYS_ON}")


class ProvenRunner(ChildRunner):
    """Proves the sandbox at its first use. Until then, the fork server starts in the background."""

    _is_proven = False

    def load(self, *arguments: Any, **options: Any) -> contextlib.closing[ChildSession]:
        if not self._is_proven:
            prove(self)
            self._is_proven = True
        return super().load(*arguments, **options)
