"""The limits on one child: of a call, an exercise, a top-level statement and the submission."""

import sys
from collections import defaultdict

from autograder.course import Settings
from autograder.running.watchdog import Account, Clock
from autograder.running.wire import Cause, Failed, Haste

CALLS_PER_EXERCISE = 10  # an exercise's calls may together take this many times one call's limit
PARSING_SECONDS = 10  # reading a long file is our work, not the student's
SEARCH_SECONDS = 5  # a search ends far sooner by its own count, unless an edit hangs inside NumPy
# When the submission's time is used up, each exercise still gets this, so quick ones keep marks.
OVERTIME_SECONDS = 0.5
RESTART_SECONDS = 0.25
# After how many times one statement's limit each degree of haste begins.
HASTE_AFTER = {Haste.SKIP_UNRELATED: 3, Haste.SKIP_LONG: 8, Haste.DEFINITIONS_ONLY: 10}


class Meter:
    """It is told what the child is doing, and says when that has gone on for too long."""

    def __init__(self, settings: Settings, clock: Clock, limits_calls: bool = True) -> None:
        self._settings, self._limits, self._clock = settings, settings.limits, clock
        self._limits_calls, self._loading_seconds = limits_calls, settings.loading_seconds
        self._exercises: dict[str, Account] = defaultdict(Account)
        self._overtime: dict[str, float] = defaultdict(float)
        self.name = ""  # the function that is being called; empty while the work is parsed
        self.is_searching = False
        self.statement: int | None = None  # the top-level statement that runs instead
        self.step = Account()  # of the present call or statement

    @property
    def haste(self) -> Haste:
        if not self._clock.loading:
            return Haste.NONE
        used = self._clock.loading / self._loading_seconds
        return max((h for h, after in HASTE_AFTER.items() if used >= after), default=Haste.NONE)

    def charge_restart(self) -> None:
        """A statement that ends its child at once is too quick to be metered, but is not free."""
        self._clock.loading += RESTART_SECONDS

    def charge(self, used: Account, growth: int) -> Failed | None:
        # Linux has a hard limit, and there this figure also counts pages shared with the server.
        if sys.platform != "linux" and growth > self._limits.memory_mb << 20:
            return Failed(Cause.MEMORY)
        step, seconds = self.step, used.cpu + used.idle
        step.cpu += used.cpu
        step.idle += used.idle
        if not self.name:
            return self._over(step, PARSING_SECONDS, PARSING_SECONDS)
        if self.statement is not None:
            self._clock.loading += seconds
            return self._over(step, self._loading_seconds, self._limits.wall_seconds)
        if self.is_searching:
            return self._over(step, SEARCH_SECONDS, self._limits.wall_seconds)
        if not self._limits_calls:
            return None
        exercise = self._exercises[self.name]
        exercise.cpu += used.cpu
        exercise.idle += used.idle
        self._clock.calls += seconds
        if self._clock.calls > (limit := self._settings.submission_seconds):
            self._overtime[self.name] += seconds
            if self._overtime[self.name] > OVERTIME_SECONDS:
                return Failed(Cause.OUT_OF_TIME, text=f"{limit:g}")
        cpu, idle = self._settings.cpu_seconds(self.name), self._limits.wall_seconds
        return self._over(step, cpu, idle) or self._over(
            exercise, CALLS_PER_EXERCISE * cpu, CALLS_PER_EXERCISE * idle, in_all=True
        )

    @staticmethod
    def _over(account: Account, cpu: float, idle: float, *, in_all: bool = False) -> Failed | None:
        if account.cpu > cpu:
            return Failed(Cause.COMPUTED_IN_ALL if in_all else Cause.COMPUTED, text=f"{cpu:g}")
        if account.idle > idle:
            return Failed(Cause.SLEPT_IN_ALL if in_all else Cause.SLEPT, text=f"{idle:g}")
        return None
