"""The process that runs student code: it answers the judge's calls until it is killed."""

import builtins
import io
import random
import sys
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np

from autograder.sandbox import rules, wire
from autograder.sandbox.loader import Program, Scope
from autograder.sandbox.plain import TooLarge, pack, unpack
from autograder.sandbox.wire import Ask, Calls, Cause, Failed, Load, Relayed, Returned

MEMORY_RESERVE = 1 << 21


class HelperError(Exception):
    pass


class Output(io.StringIO):
    """Keeps the first `room` characters that are printed, and drops the rest cheaply."""

    room = 0
    was_cut = False

    def write(self, text: str) -> int:
        if len(text) > self.room:
            self.was_cut = True
        if self.room:
            self.room -= super().write(text[: self.room])
        return len(text)

    def print(self, *values: Any, **options: Any) -> None:
        if self.room or sys.stdout is not self or (options and options.get("file", self) != self):
            builtins.print(*values, **options)
        else:
            self.was_cut = True  # and the values are not even turned into text

    def take(self) -> wire.Printed:
        printed = wire.Printed(self.getvalue().encode(errors="replace").decode(), self.was_cut)
        self.seek(0)
        self.truncate()
        self.was_cut = False
        return printed


class Child:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._output = Output()
        self._scopes: dict[str, Scope] = {}
        self._reserve = bytes(MEMORY_RESERVE)  # room to report that memory has run out

    def serve(self) -> None:
        sys.stdout = sys.stderr = self._output
        sys.stdin = io.StringIO()
        # So that even `default_rng()` with no seed gives the same grade every time.
        vars(np.random.bit_generator)["randbits"] = random.getrandbits
        while True:
            match self._receive():
                case Load() as load:
                    self._load(load)
                case Calls() as calls:
                    self._run(calls)
                case Relayed(ask):
                    keywords = {key: unpack(value) for key, value in ask.keywords.items()}
                    self._answer(self._scope(ask.name, []), ask.arguments, keywords)

    def _receive(self) -> wire.Request:
        return wire.decode_request(wire.read_frame(self._incoming))

    def _load(self, load: Load) -> None:
        self._program = program = Program(load.work, load.names, load.imports)
        sources = [load.work.source, *load.work.siblings.values()]
        self._is_random = any("rand" in source for source in sources)  # seeding is not cheap
        outlines = {name: program.outline(name) for name in load.names}
        wire.send(self._outgoing, wire.Loaded(outlines, program.main.likeness(load.names)))
        if load.imports is not None:
            rules.enforce()

    def _scope(self, name: str, helpers: list[str]) -> Scope:
        if name not in self._scopes:
            asks: dict[str, Callable[..., Any]] = {
                each: partial(self._ask, each) for each in helpers
            }
            self._scopes[name] = Scope(self._program, name, asks, self._output.print)
        return self._scopes[name]

    def _run(self, calls: Calls) -> None:
        if self._is_random:
            random.seed(0)
            np.random.seed(0)
        self._output.room = calls.output_characters
        scope = self._scope(calls.name, calls.helpers)
        for case in calls.cases:
            self._answer(scope, wire.decode_arguments(case), {})

    def _answer(self, scope: Scope, packed: list[Any], keywords: dict[str, Any]) -> None:
        arguments = [unpack(each) for each in packed]
        try:
            value = pack(scope.function()(*arguments, **keywords))
            edited = [i for i, each in enumerate(arguments) if differs(each, packed[i])]
            body = wire.encode(Returned(value, edited))
            if len(body) > wire.MAX_REPLY_BYTES:
                raise TooLarge(f"{len(body):,} bytes")
        except TooLarge as error:
            body = wire.encode(Failed(Cause.TOO_LARGE, text=str(error)[: wire.MAX_TEXT]))
        except BaseException as error:
            self._reserve = b""
            body = wire.encode(scope.explain(error))
        if self._output.tell() or self._output.was_cut:
            wire.send(self._outgoing, self._output.take())
        wire.send_frame(self._outgoing, body)

    def _ask(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        packed = {key: pack(value) for key, value in keywords.items()}
        wire.send(self._outgoing, Ask(name, [pack(each) for each in arguments], packed))
        answer = self._receive()
        if not isinstance(answer, Returned):
            raise HelperError(f"a correct {name} cannot take the arguments that it was given")
        return unpack(answer.value)


def differs(argument: Any, before: Any) -> bool:
    if type(argument) is np.ndarray:
        return argument.shape != before.shape or argument.tobytes() != before.data
    if type(argument) is not list:
        return False
    try:
        return wire.encode(pack(argument)) != wire.encode(before)  # as bytes, NaN equals NaN
    except TooLarge:
        return True
