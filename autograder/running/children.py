"""Runs work in child processes, confined or local. It trusts nothing that comes back."""

import contextlib
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from autograder.course import Settings
from autograder.running import wire
from autograder.running.confine import Confinement
from autograder.running.launch import Launcher, Process, SandboxError
from autograder.running.meter import Meter
from autograder.running.runner import Helpers, Outcome
from autograder.running.versions import syntax_beyond
from autograder.running.watchdog import Account, Clock, Gauge, Watchdog
from autograder.running.wire import Cause, Failed
from autograder.values.tree import MAX_ITEMS, Plain
from autograder.work import Target, Work

LARGEST_KNOWN_REPLY = 8 << 10
MOST_KNOWN_BYTES = 8 << 20


class KnownReplies:
    """Most of a class's replies agree to the last bit, and need to be checked only once."""

    def __init__(self) -> None:
        self.values: dict[bytes, Plain] = {}
        self._bytes = 0

    def outcome(self, frame: bytes, reply: wire.Reply, most_items: int) -> Outcome:
        if reply.failure or reply.effects or len(frame) > LARGEST_KNOWN_REPLY:
            return Outcome.of(reply, most_items)
        outcome = Outcome.of(reply, most_items, frame)
        self._bytes += len(frame) + sys.getsizeof(reply.value)
        if self._bytes > MOST_KNOWN_BYTES:
            self.values.clear()
            self._bytes = 0
        self.values[frame] = reply.value
        return outcome


class ChildRunner:
    """With `target`, children fail what a grader with those versions would fail."""

    def __init__(
        self,
        launcher: Launcher,
        settings: Settings,
        target: Target | None = None,
        *,
        most_items: int = MAX_ITEMS,
        limits_calls: bool = True,
    ) -> None:
        self.launcher, self.settings = launcher, settings
        self._target, self._most_items = target, most_items
        self.limits_calls = limits_calls
        self.watchdog, self.known_replies = Watchdog(), KnownReplies()

    def load(
        self,
        work: Work,
        names: Sequence[str],
        carried: Sequence[str] = (),
        clock: Clock | None = None,
        *,
        with_rules: bool = True,
    ) -> contextlib.closing["ChildSession"]:
        imports = list(self.settings.imports) if with_rules else None
        too_new = self.too_new(work)
        load = wire.Load(
            work, list(names), list(carried), imports, self._most_items, self._target, too_new
        )
        return contextlib.closing(ChildSession(self, load, clock or Clock()))

    def too_new(self, work: Work) -> dict[str, dict[int, str]]:
        return syntax_beyond(self._target, work) if self._target else {}

    def close(self) -> None:
        self.watchdog.close()
        self.launcher.close()


class Stopped(Exception):
    """The child is gone, and this is why."""

    def __init__(self, failure: Failed) -> None:
        self.failure = failure


class ChildSession:
    """One work in one child at a time. After a hang or a crash, a fresh child takes over."""

    def __init__(self, runner: ChildRunner, load: wire.Load, clock: Clock) -> None:
        self._runner = runner
        self.charge_to(clock)
        self._process: Process | None = None
        self._verdict: Failed | None = None
        self._is_waiting_for_us = False
        self._start(load)

    def _start(self, load: wire.Load) -> None:
        self._load, self._is_loaded = load, False
        self._abandoned: dict[int, Failed] = {}
        self._name, self._helpers, self._has_begun = "", Helpers(), False
        self._haste = wire.Haste.NONE
        self._unloadable: Failed | None = None
        self.outline = wire.Outline()
        self.skipped: list[wire.Skipped] = []
        try:
            self._child()
        except Stopped as stopped:
            self._unloadable = stopped.failure

    def begin(self, name: str, helpers: Helpers | None = None) -> None:
        self._name, self._helpers, self._has_begun = name, helpers or Helpers(), False
        self.skipped = []

    def charge_to(self, clock: Clock) -> None:
        self._meter = Meter(self._runner.settings, clock, self._runner.limits_calls)

    def share_limits(self, other: Self) -> None:
        self._meter = other._meter

    def turn_to(self, work: Work) -> None:
        if work is not self._load.work:
            too_new = self._runner.too_new(work)
            self._start(replace(self._load, work=work, too_new=too_new))

    def call(self, cases: Sequence[bytes], options: wire.Options) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while not self._unloadable:
            try:
                self._exchange(list(cases), options, outcomes)
                return outcomes
            except Stopped as stopped:
                statement = self._meter.statement
                if statement is None or self._haste is wire.Haste.DEFINITIONS_ONLY:
                    return [*outcomes[: len(cases) - 1], Outcome(failure=stopped.failure)]
                # A new child loads the file without it, so no half of its effects remains.
                if stopped.failure.cause is not Cause.OUT_OF_TIME:
                    self._abandoned[statement] = stopped.failure
                    self._meter.charge_restart()
        return [Outcome(failure=self._unloadable)]

    def close(self) -> int:
        process, self._process, self._has_begun = self._process, None, False
        return process.end() if process else 0

    def _exchange(self, cases: list[bytes], options: wire.Options, outcomes: list[Outcome]) -> None:
        process, meter, begin = self._child(), self._meter, None
        if not self._has_begun:
            self._haste, self._has_begun = meter.haste, True
            begin = wire.Begin(self._name, list(self._helpers.names), self._abandoned, self._haste)
        may_load, known, most = begin is not None, self._runner.known_replies, self._load.most_items
        most_bytes, meter.is_searching = wire.most_bytes(most), options.is_search
        with self._watched(self._name):
            wire.send(process.requests, wire.Calls(cases, options, begin))
            while len(outcomes) < len(cases):
                frame = wire.read_frame(process.replies, most_bytes)
                if meter.statement is None and (value := known.values.get(frame)) is not None:
                    outcomes.append(Outcome(value, frame=frame))
                    may_load, meter.step = False, Account()
                    continue
                if type(message := wire.as_reply(frame)) is wire.Ask:
                    self._is_waiting_for_us = True
                    wire.send(process.requests, self._helpers.reply(message))
                    self._is_waiting_for_us = False
                    continue
                if type(message) is wire.Reply and meter.statement is None:
                    if message.failure and message.failure.cause in wire.FATAL:
                        raise Stopped(message.failure)
                    outcomes.append(known.outcome(frame, message, most))
                    may_load = False
                elif type(message) is wire.Running and may_load:
                    meter.statement = message.number
                elif type(message) is wire.Loaded and may_load:
                    meter.statement, self.skipped, may_load = None, message.skipped, False
                else:
                    raise ValueError("a message out of turn")
                meter.step = Account()

    def _child(self) -> Process:
        if self._process is None:
            self._process, self._is_loaded = self._runner.launcher.start(), False
            self._gauge = Gauge(self._process.pid)
        if not self._is_loaded:
            process, self._is_loaded = self._process, True
            with self._watched(""):
                wire.send(process.requests, self._load)
                outline = wire.read_reply(process.replies, self._load.most_items)
            assert isinstance(outline, wire.Outline)
            self.outline = outline
        return self._process

    def _inspect(self) -> None:
        if self._verdict or not self._process:
            return
        used, growth = self._gauge.read()
        if self._is_waiting_for_us:
            used.idle = 0
        self._verdict = self._meter.charge(used, growth)
        if not self._verdict and self._meter.statement is not None:
            self._verdict = Failed(Cause.OUT_OF_TIME) if self._meter.haste > self._haste else None
        if self._verdict:
            self._process.kill()

    @contextlib.contextmanager
    def _watched(self, name: str) -> Iterator[None]:
        """Meter the block, and turn every way in which it can break into `Stopped`."""
        meter, failure, hung_up = self._meter, None, False
        meter.name, meter.statement, meter.step = name, None, Account()
        self._verdict, self._is_waiting_for_us = None, False
        self._runner.watchdog.start(self._inspect)
        try:
            yield
        except Stopped as stopped:
            failure = stopped.failure
        except ValueError:
            failure = Failed(Cause.BROKE_CHANNEL)
        except (EOFError, OSError):
            hung_up = True
        finally:
            self._runner.watchdog.stop()
        if (failure := self._verdict or failure) or hung_up:
            status = self.close()
            raise Stopped(failure or self._death(status))

    def _death(self, status: int) -> Failed:
        if status >= 0:
            return Failed(Cause.EXITED, text=str(status))
        name = signal.Signals(-status).name
        # Confined code can send no signal, so this came from outside: the machine, or a person.
        from_outside = name in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")
        if from_outside and self._runner.launcher.confinement is not Confinement.NONE:
            raise SandboxError(f"a child process was ended from outside, by {name}")
        return Failed(Cause.CRASHED, text=name)
