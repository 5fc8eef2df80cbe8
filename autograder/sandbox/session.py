"""The judge's end of the line to one student's code. It trusts nothing that comes back."""

import contextlib
import signal
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from autograder.sandbox import wire
from autograder.sandbox.confine import Confinement
from autograder.sandbox.launch import SandboxError
from autograder.sandbox.plain import unpack
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.watchdog import Account, Gauge, Watch
from autograder.sandbox.wire import Cause, Failed
from autograder.work import Work

PARSING_SECONDS = 10  # reading a long file is our work, not the student's


@dataclass(slots=True)
class Value:
    value: Any
    edited: Sequence[int] = ()


Outcome = Value | Failed


class Stopped(Exception):
    """The child is gone, and this is why."""

    def __init__(self, failure: Failed) -> None:
        self.failure = failure


class Session:
    """One work in one child at a time. After a hang or a crash, a fresh child takes over.

    With `tutor`, a session that holds the reference, each exercise's calls to its `helpers`
    are answered there. No other function of the tutor can be reached.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        work: Work,
        names: Sequence[str],
        *,
        tutor: "Session | None" = None,
        helpers: Mapping[str, list[str]] | None = None,
        polite: bool = True,
    ) -> None:
        self._sandbox = sandbox
        self._load = wire.Load(work, list(names), sandbox.imports if polite else None)
        self._tutor = tutor
        self._helpers = helpers or {}
        self._gauge: Gauge | None = None
        self._accounts: dict[str, Account] = defaultdict(Account)
        self._unloadable: Failed | None = None
        self.loaded = wire.Loaded({}, "")
        self.output: dict[str, str] = defaultdict(str)
        self.noisy: set[str] = set()  # exercises whose output was cut

    def __enter__(self) -> Self:
        try:
            self._child()
        except Stopped as stopped:
            self._unloadable = stopped.failure
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def call(self, name: str, cases: list[bytes], *, listen: bool = False) -> list[Outcome]:
        """One outcome a case. A hang or crash is the last, and cuts the list short.

        Printed text is kept only with `listen`.
        """
        if self._unloadable:
            return [self._unloadable]
        outcomes: list[Outcome] = []
        helpers = self._helpers.get(name, [])
        room = self._sandbox.limits.output_characters - len(self.output[name]) if listen else 0
        seconds = self._sandbox.cpu_seconds.get(name, self._sandbox.limits.cpu_seconds)
        try:
            gauges = [self._child(), *([self._tutor._child()] if self._tutor else [])]
            requests, replies = gauges[0].process.requests, gauges[0].process.replies
            with self._watched(gauges, self._accounts[name], seconds) as watch:
                wire.send(requests, wire.Calls(name, cases, helpers, room))
                while len(outcomes) < len(cases):
                    reply = wire.read_reply(replies)
                    if type(reply) is wire.Returned:
                        outcomes.append(Value(unpack(reply.value), reply.edited))
                    elif type(reply) is Failed:
                        if reply.cause in wire.FATAL:
                            raise Stopped(reply)
                        outcomes.append(reply)
                    elif type(reply) is wire.Printed:
                        kept = reply.text[:room]
                        self.output[name] += kept
                        room -= len(kept)
                        if listen and reply.was_cut:
                            self.noisy.add(name)
                        continue
                    elif type(reply) is wire.Ask and self._tutor and reply.name in helpers:
                        wire.send(requests, self._tutor._answer(reply))
                        continue
                    else:
                        raise ValueError("a message out of turn")
                    watch.call = Account()
        except Stopped as stopped:
            return [*outcomes[: len(cases) - 1], stopped.failure]
        return outcomes

    def _answer(self, ask: wire.Ask) -> wire.Returned | Failed:
        assert self._gauge
        wire.send(self._gauge.process.requests, wire.Relayed(ask))
        while isinstance(reply := wire.read_reply(self._gauge.process.replies), wire.Printed):
            pass
        # An error's text or line would tell of the reference's code.
        return reply if isinstance(reply, wire.Returned) else Failed(Cause.RAISED)

    def _child(self) -> Gauge:
        if self._gauge is None:
            self._gauge = gauge = Gauge(self._sandbox.launcher.start())
            with self._watched([gauge], Account(), PARSING_SECONDS):
                wire.send(gauge.process.requests, self._load)
                loaded = wire.read_reply(gauge.process.replies)
            assert isinstance(loaded, wire.Loaded)
            self.loaded = loaded
        return self._gauge

    @contextlib.contextmanager
    def _watched(self, gauges: list[Gauge], account: Account, seconds: float) -> Iterator[Watch]:
        """Meter the block, and turn every way in which it can break into `Stopped`."""
        watch, failure, hung_up = Watch(gauges, account, seconds), None, False
        self._sandbox.watchdog.watch(watch)
        try:
            yield watch
        except Stopped as stopped:
            failure = stopped.failure
        except ValueError:
            failure = Failed(Cause.DIED, text="It wrote into the grader's own channel.")
        except (EOFError, OSError):
            hung_up = True
        finally:
            self._sandbox.watchdog.watch(None)
        if failure := watch.verdict or failure or (Failed(Cause.DIED) if hung_up else None):
            status = self._end()
            if self._tutor:
                self._tutor._end()
            raise Stopped(self._death(status) if hung_up and not watch.verdict else failure)

    def _death(self, status: int) -> Failed:
        if status >= 0:
            return Failed(Cause.DIED, text=f"It ended the process, with exit status {status}.")
        name = signal.Signals(-status).name
        # Confined code can send no signal, so this came from outside: the machine, or a person.
        from_outside = name in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")
        if from_outside and self._sandbox.confinement is not Confinement.NONE:
            raise SandboxError(f"a child process was ended from outside, by {name}")
        return Failed(Cause.DIED, text=f"It crashed the process ({name}).")

    def _end(self) -> int:
        gauge, self._gauge = self._gauge, None
        return gauge.process.end() if gauge else 0
