"""Answers calls to a student's helper: from the reference, or from the student's own work."""

import contextlib
from collections.abc import Sequence
from functools import partial

from autograder.running.program import Program
from autograder.running.runner import Outcome, Runner, Session, pack_call
from autograder.running.watchdog import Clock
from autograder.running.wire import Options
from autograder.work import Work

MOST_REMEMBERED_BYTES = 2 << 20


class Answerer:
    """Calls the functions of one work, in a session that opens on first use."""

    def __init__(self, runner: Runner, work: Work, names: Sequence[str]) -> None:
        self._opening = partial(runner.load, work, names)
        self._stack = contextlib.ExitStack()
        self._session: Session | None = None
        self._name = ""

    def serve(self, clock: Clock) -> None:
        """Turn to another submission. It meets the work as it was loaded, with full limits."""
        self._clock, self._name = clock, ""
        if self._session:
            self._session.charge_to(clock)

    def call(self, name: str, call: bytes) -> Outcome:
        if self._session is None:
            self._session = self._stack.enter_context(self._opening(clock=self._clock))
        if self._name != name:
            self._name = name
            self._session.begin(name)
        return self._session.call([call], Options())[0]

    def close(self) -> None:
        self._stack.close()


class ReferenceAnswerer(Answerer):
    """Many students pass a helper the same arguments, so a pure function is called only once."""

    def __init__(self, runner: Runner, work: Work, names: Sequence[str]) -> None:
        super().__init__(runner, work, names)
        program = Program(work, {})
        has_state = program.keeps_state or program.mentions("rand")
        self._pure = {name for name in names if not (has_state or program.needs_whole_file(name))}
        self._answers: dict[tuple[str, bytes], Outcome] = {}
        self._bytes = 0

    def call(self, name: str, call: bytes) -> Outcome:
        if known := self._answers.get((name, call)):
            return known
        outcome = super().call(name, call)
        if name in self._pure and not outcome.failure:
            self._bytes += len(call) + len(pack_call([outcome.value]))
            if self._bytes > MOST_REMEMBERED_BYTES:
                self._answers, self._bytes = {}, 0
            else:
                self._answers[name, call] = outcome
        return outcome
