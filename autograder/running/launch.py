"""Starts and ends children: by forking a warm server, or by spawning an interpreter each.

Importing this is cheap, so that the first child can start while the judge imports NumPy.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from msgspec import json

from autograder.course import Settings
from autograder.running.confine import COPY, FORK, NUMBER, Confinement, Plan

BOOT = "import sys; sys.path += sys.argv[2:]; from autograder.running.server import main; main()"
# What an interpreter and NumPy need in order to start. All else is dropped: it may be secret.
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_", "DYLD_", "WINE", "OPENBLAS_", "PYTHONHOME")
# OpenBLAS hangs on a large product if it may not start the threads that it counted on.
THREAD_COUNTS = ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM")


class SandboxError(Exception):
    """The machinery failed. This is never the student's fault."""


@dataclass
class Process:
    requests: IO[bytes]
    replies: IO[bytes]
    pid: int
    kill: Callable[[], None]
    reap: Callable[[], int]

    def wait_until_ready(self, complaint: Callable[[], str] = str) -> "Process":
        """A child's first line is its process id, or why it could not be confined."""
        greeting = self.replies.readline().decode(errors="replace").strip()
        if not greeting.isdecimal():
            self.end()
            raise SandboxError(greeting or complaint() or "a child process did not start")
        self.pid = int(greeting)  # on Windows, a virtual environment's python.exe only launches it
        return self

    def end(self) -> int:
        """Kill it if it still runs, and return its exit status."""
        try:
            return self.reap()
        finally:
            for stream in (self.requests, self.replies):
                with contextlib.suppress(OSError):
                    stream.close()


class Launcher:
    """Spawns an interpreter for each child. It works on every system."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.confinement = plan, plan.confinement
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._begin()

    def _begin(self) -> None:
        # Started now, it imports NumPy while the judge collects its checks.
        self._spare: Process | None = self._spawn()

    def start(self) -> Process:
        process, self._spare = self._spare or self._spawn(), None
        return process.wait_until_ready(self._complaint)

    def close(self) -> None:
        if self._spare:
            self._spare.end()
        self._errors.close()

    def _spawn(self) -> Process:
        child = self._interpreter(subprocess.PIPE)
        assert child.stdin and child.stdout

        def reap() -> int:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0.05 if sys.platform == "win32" else 0)  # let its own status arrive
            child.kill()
            return child.wait()

        return Process(child.stdin, child.stdout, child.pid, child.kill, reap)

    def _interpreter(self, channel: Any) -> subprocess.Popen[bytes]:
        variables = {
            **{key: value for key, value in os.environ.items() if key.startswith(KEPT_VARIABLES)},
            **{f"{prefix}_THREADS": "1" for prefix in THREAD_COUNTS},
            "PYTHONHASHSEED": "0",
        }
        paths = [*filter(None, sys.path), str(Path(__file__).parents[2])]
        command = [sys.executable, "-P", "-S", "-X", "utf8", "-c", BOOT]
        return subprocess.Popen(
            [*command, json.encode(self._plan).decode(), *paths],
            stdin=channel,
            stdout=channel,
            stderr=self._errors,
            env=variables,
            cwd=Path(sys.executable).parent,
            start_new_session=True,  # Ctrl-C is for the judge, which then ends its children
        )

    def _complaint(self) -> str:
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]


class ForkLauncher(Launcher):
    """Forks each child from one preloaded server, for Linux.

    `original` is the `control` of a launcher with the same plan, whose server is then copied.
    """

    def __init__(self, plan: Plan, original: socket.socket | None = None) -> None:
        self._original = original
        super().__init__(plan)

    def _begin(self) -> None:
        self.control, theirs = socket.socketpair()
        self._has_started = False
        with theirs:
            self._server = None if self._original else self._interpreter(theirs)
            if self._original:
                with contextlib.suppress(OSError):  # `_meet_the_server` sees that it is gone
                    socket.send_fds(self._original, [NUMBER.pack(COPY)], [theirs.fileno()])

    def _meet_the_server(self) -> None:
        try:
            server = self._exchange(None)
        except SandboxError:
            if not self._original:
                raise
            self.control.close()
            self._original = None
            self._begin()
            server = self._exchange(None)
        self._has_started = True
        if self._original and sys.platform == "linux":
            with contextlib.suppress(OSError):  # as a server of our own would have inherited them
                os.sched_setaffinity(server, os.sched_getaffinity(0))
                os.sched_setscheduler(server, os.sched_getscheduler(0), os.sched_getparam(0))

    def start(self) -> Process:
        if not self._has_started:
            self._meet_the_server()
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            pid = self._exchange(FORK, [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)

        def kill() -> None:
            # The number cannot have been reused: the server reaps a child only when asked.
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

        return Process(*streams, pid, kill, lambda: self._exchange(pid)).wait_until_ready()

    def close(self) -> None:
        self.control.close()  # which ends a copy
        if self._server:
            self._server.kill()
            self._server.wait()
        self._errors.close()

    def _exchange(self, number: int | None, pipes: list[int] | None = None) -> int:
        try:
            if number is not None:
                socket.send_fds(self.control, [NUMBER.pack(number)], pipes or [])
            answer = self.control.recv(NUMBER.size)
        except OSError:
            answer = b""
        if not answer:
            raise SandboxError(self._complaint() or "the fork server ended")
        return int(NUMBER.unpack(answer)[0])


def plan_for(settings: Settings, confinement: Confinement, *, forks: bool) -> Plan:
    return Plan(confinement, settings.imports, settings.limits.memory_mb, os.getpid(), forks)


def start_launcher(
    settings: Settings,
    confinement: Confinement = Confinement.NONE,
    *,
    many: bool,
    original: socket.socket | None = None,
) -> Launcher:
    """`many`: for more than a few children, which makes a fork server worth starting."""
    forks = many and sys.platform == "linux" and confinement is not Confinement.SEATBELT
    plan = plan_for(settings, confinement, forks=forks)
    return ForkLauncher(plan, original) if forks else Launcher(plan)
