"""Runs code in this very process, with no limits. It is for the course's own code only."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from autograder.running import wire
from autograder.running.executor import Executor
from autograder.running.runner import Helpers, Outcome
from autograder.running.state import ProcessState
from autograder.running.watchdog import Clock
from autograder.work import Work


class InProcessRunner:
    """Each work starts with the names in `given`."""

    def __init__(self, given: Mapping[str, Any] | None = None) -> None:
        self._given = given

    @contextlib.contextmanager
    def load(
        self,
        work: Work,
        names: Sequence[str],
        carried: Sequence[str] = (),
        clock: Clock | None = None,
    ) -> Iterator["InProcessSession"]:
        yield InProcessSession(wire.Load(work, list(names), list(carried), None), self._given)


class InProcessSession:
    def __init__(self, load: wire.Load, given: Mapping[str, Any] | None) -> None:
        self._given = given
        self._start(load)

    def _start(self, load: wire.Load) -> None:
        self._load, self._helpers = load, Helpers()
        self._executor = Executor(load, lambda ask: self._helpers.reply(ask), given=self._given)
        self._state: ProcessState | None = None
        self.skipped: list[wire.Skipped] = []

    def turn_to(self, work: Work) -> None:
        if work is not self._load.work:
            vars(self).pop("outline", None)
            self._start(replace(self._load, work=work))

    @cached_property
    def outline(self) -> wire.Outline:
        return self._executor.outline()

    def begin(self, name: str, helpers: Helpers | None = None) -> None:
        self._helpers = helpers or Helpers()
        with self._swapped():
            self.skipped = self._executor.begin(wire.Begin(name, list(self._helpers.names)))

    def charge_to(self, clock: Clock) -> None:
        """There are no limits in here."""

    def share_limits(self, other: Self) -> None:
        """There are no limits in here."""

    def call(self, cases: Sequence[bytes], options: wire.Options) -> list[Outcome]:
        with self._swapped():
            self._executor.listen(options.room)
            return [Outcome.of(self._executor.call(case, options)) for case in cases]

    @contextlib.contextmanager
    def _swapped(self) -> Iterator[None]:
        """The work and its host each keep their own streams, warnings and random numbers."""
        host = ProcessState(with_random=self._executor.is_random)
        if self._state:
            self._state.restore()
        try:
            yield
        finally:
            self._state = ProcessState(with_random=self._executor.is_random)
            host.restore()
