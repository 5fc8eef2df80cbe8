"""Meters children from outside, and kills those that pass a limit.

Time that a child spends queuing for a processor counts for nothing, so a busy machine gives
the same verdicts as an idle one.
"""

import sys
import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from autograder.course import Limits
from autograder.sandbox.launch import Process
from autograder.sandbox.wire import Cause, Failed

if TYPE_CHECKING:
    import psutil

TICK_SECONDS = 0.025
CALLS_PER_EXERCISE = 10  # an exercise's calls may together take this many times one call's limit


@dataclass
class Account:
    cpu: float = 0.0
    idle: float = 0.0


@dataclass
class Gauge:
    """One child's last reading."""

    process: Process
    ticks: int = 0
    handle: "psutil.Process | None" = None
    cpu: float = 0.0
    first_memory: int = 0

    def read(self) -> tuple[float, int, bool]:
        """CPU seconds since the last reading, growth in bytes, and whether it wants to run."""
        self.ticks += 1
        if self.ticks < 3:  # most children are gone by then, and cost no reading at all
            return 0, 0, True
        import psutil

        try:
            is_first = self.handle is None
            self.handle = self.handle or psutil.Process(self.process.pid)
            with self.handle.oneshot():
                cpu, memory = sum(self.handle.cpu_times()[:2]), self.handle.memory_info().rss
                # Elsewhere a sleeping process is reported as running too.
                wants_to_run = sys.platform == "linux" and self.handle.status() == "running"
        except psutil.Error:
            return 0, 0, False
        if is_first:
            self.cpu, self.first_memory = cpu, memory
        spent, self.cpu = cpu - self.cpu, cpu
        return spent, memory - self.first_memory, wants_to_run or spent > 0


@dataclass
class Watch:
    """One batch of calls. With follow-through, two children share its accounts."""

    gauges: list[Gauge]
    exercise: Account
    cpu_seconds: float
    call: Account = field(default_factory=Account)
    verdict: Failed | None = None


class Watchdog:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._watch: Watch | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def watch(self, watch: Watch | None) -> None:
        """Once this returns, the watch before it can get no verdict."""
        with self._lock:
            self._watch = watch

    def close(self) -> None:
        self._closed.set()

    def _patrol(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._lock:
                if (watch := self._watch) and not watch.verdict:
                    watch.verdict = self._judge(watch)
                    if watch.verdict:
                        for gauge in watch.gauges:
                            gauge.process.kill()

    def _judge(self, watch: Watch) -> Failed | None:
        spent, growth, busy = zip(*(gauge.read() for gauge in watch.gauges), strict=True)
        # Linux has a hard limit, and there this figure also counts pages shared with the server.
        if sys.platform != "linux" and max(growth) > self._limits.memory_mb << 20:
            return Failed(Cause.MEMORY)
        for account, scale, what in (
            (watch.call, 1, "One call"),
            (watch.exercise, CALLS_PER_EXERCISE, "Its calls together"),
        ):
            account.cpu += sum(spent)
            account.idle += 0 if any(busy) else TICK_SECONDS
            if account.cpu > (limit := scale * watch.cpu_seconds):
                return Failed(Cause.TIMEOUT, text=f"{what} computed for more than {limit:g} s")
            if account.idle > (limit := scale * self._limits.wall_seconds):
                return Failed(Cause.TIMEOUT, text=f"{what} slept for more than {limit:g} s")
        return None
