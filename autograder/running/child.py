"""The process that runs student code: it answers the judge's calls until it is killed."""

import random
from typing import IO

import numpy as np

from autograder.running import rules, wire
from autograder.running.executor import Executor
from autograder.running.wire import Ask, Calls, Cause, Failed, Load, Reply


class Child:
    _executor: Executor

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._has_announced = self._has_loaded = False

    def serve(self) -> None:
        # So that even `default_rng()` with no seed gives the same grade every time.
        vars(np.random.bit_generator)["randbits"] = random.getrandbits
        while True:
            match self._receive():
                case Load() as load:
                    self._load(load)
                case Calls() as calls:
                    self._run(calls)

    def _receive(self) -> wire.FromJudge:
        return wire.unpack_request(wire.read_frame(self._incoming))

    def _load(self, load: Load) -> None:
        if self._has_loaded:
            self._executor.reset()
        self._executor = Executor(load, self._ask, self._announce)
        self._most_bytes = wire.most_bytes(load.most_items)
        wire.send(self._outgoing, self._executor.outline())
        if load.imports is not None and not self._has_loaded:
            rules.enforce()
        self._has_loaded = True

    def _run(self, calls: Calls) -> None:
        if calls.begin:
            self._has_announced = False
            if (skipped := self._executor.begin(calls.begin)) or self._has_announced:
                wire.send(self._outgoing, wire.Loaded(skipped))
        self._executor.listen(calls.options.room)
        for case in calls.cases:
            body = wire.pack(self._executor.call(case, calls.options))
            if len(body) > self._most_bytes:
                body = wire.pack(
                    Reply(failure=Failed(Cause.TOO_LARGE, text=f"{len(body):,} bytes"))
                )
            wire.send_frame(self._outgoing, body)

    def _announce(self, number: int) -> None:
        self._has_announced = True
        wire.send(self._outgoing, wire.Running(number))

    def _ask(self, ask: Ask) -> Reply:
        if len(body := wire.pack(ask)) > self._most_bytes:
            return Reply(failure=Failed(Cause.RAISED))
        wire.send_frame(self._outgoing, body)
        answer = self._receive()
        assert isinstance(answer, Reply)
        return answer
