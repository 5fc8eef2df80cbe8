"""Meters children from outside, and kills those that pass a limit.

Time that a child spends queuing for a processor counts for nothing, and on a slow processor a
second counts for less. So a busy or slow machine gives the same verdicts as an idle, fast one.
"""

import functools
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

TICK_SECONDS = 0.025
# The limits are meant for a processor that needs this long for `_sample_work`.
SAMPLE_SECONDS = 0.005


@dataclass
class Account:
    cpu: float = 0.0
    idle: float = 0.0


@dataclass
class Clock:
    """The seconds that one submission has used, computing or asleep, in all of its children."""

    calls: float = 0.0
    loading: float = 0.0


@functools.cache
def slowness() -> float:
    """How many times slower this processor is than the limits assume, and at least 1."""
    times = []
    for _ in range(3):
        start = time.thread_time()
        _sample_work()
        times.append(time.thread_time() - start)
    return max(1.0, min(times) / SAMPLE_SECONDS)


def _sample_work() -> float:
    return sum(number * 0.5 for number in range(60_000))


@dataclass
class Gauge:
    """One child's last reading."""

    pid: int
    ticks: int = 0
    handle: "psutil.Process | None" = None
    cpu: float = 0.0
    first_memory: int = 0

    def read(self) -> tuple[Account, int]:
        """The time used since the last reading, and the growth in bytes since the first."""
        self.ticks += 1
        if self.ticks < 3:  # most children are gone by then, and cost no reading at all
            return Account(), 0
        import psutil

        try:
            is_first = self.handle is None
            self.handle = self.handle or psutil.Process(self.pid)
            with self.handle.oneshot():
                cpu, memory = sum(self.handle.cpu_times()[:2]), self.handle.memory_info().rss
                # Elsewhere a sleeping process is reported as running too.
                wants_to_run = sys.platform == "linux" and self.handle.status() == "running"
        except psutil.Error:
            return Account(idle=TICK_SECONDS), 0
        if is_first:
            self.cpu, self.first_memory = cpu, memory
        spent, self.cpu = cpu - self.cpu, cpu
        idle = 0 if wants_to_run or spent > 0 else TICK_SECONDS
        return Account(spent / slowness(), idle), memory - self.first_memory


class Watchdog:
    """Calls each function that it is given once a tick, from a thread of its own."""

    def __init__(self) -> None:
        self._rounds: list[Callable[[], None]] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def start(self, inspect: Callable[[], None]) -> None:
        self._rounds.append(inspect)

    def stop(self) -> None:
        """End the last one that was started. Once this returns, it is not called again."""
        with self._lock:
            self._rounds.pop()

    def close(self) -> None:
        self._closed.set()

    def _patrol(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._lock:
                for inspect in self._rounds:
                    inspect()
