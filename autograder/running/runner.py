"""The one interface through which code is loaded and called, wherever it runs."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, Self

from autograder.running import wire
from autograder.running.watchdog import Clock
from autograder.running.wire import Effects, Failed, Options, Outline, Reply, Skipped
from autograder.values.store import UNLIMITED
from autograder.values.tree import MAX_ITEMS, Plain, decode, encode
from autograder.work import Work


@dataclass
class Outcome:
    """What one call did."""

    sent: Plain = None  # the value as it came
    failure: Failed | None = None
    effects: Effects | None = None
    frame: bytes = b""  # if set, another outcome with the same frame has the same value

    @classmethod
    def of(cls, reply: Reply, most_items: int = MAX_ITEMS, frame: bytes = b"") -> "Outcome":
        """Raises ValueError if the reply is malformed."""
        if effects := reply.effects:
            effects.edited = {at: decode(new, most_items) for at, new in effects.edited.items()}
        outcome = cls(reply.value, reply.failure, effects, frame)
        outcome.value = decode(reply.value, most_items)
        return outcome

    @cached_property
    def value(self) -> Any:
        return decode(self.sent, UNLIMITED)


@dataclass
class Helpers:
    """Functions that the judge answers in place of the student's own.

    `answer` takes a name and an encoded call. If it gives None, the caller cannot be judged yet.
    """

    names: Sequence[str] = ()
    answer: Callable[[str, bytes], Outcome | None] = lambda name, call: None
    asked: dict[str, None] = field(default_factory=dict)  # in the order of first use
    went_unanswered: bool = False

    def reply(self, ask: wire.Ask) -> Reply:
        if ask.name not in self.names:
            raise ValueError("a call to a function that is not on offer")
        outcome = self.answer(ask.name, ask.call)
        if outcome and outcome.failure:
            return Reply(failure=Failed(wire.Cause.RAISED))  # its text would tell of the reference
        self.asked[ask.name] = None
        if outcome is None:
            self.went_unanswered = True
            return Reply(failure=Failed(wire.Cause.NOT_STARTED))
        return Reply(encode(outcome.value, UNLIMITED))


class Session(Protocol):
    """One loaded work."""

    skipped: list[Skipped]  # statements that bear on the present exercise, once it was called

    @property
    def outline(self) -> Outline: ...

    def begin(self, name: str, helpers: Helpers | None = None) -> None:
        """Turn to a function. It finds the module and the process as loading left them."""

    def charge_to(self, clock: Clock) -> None:
        """Start the time limits afresh, for another submission."""

    def share_limits(self, other: Self) -> None:
        """From now on, the calls of both count against the same limits."""

    def turn_to(self, work: Work) -> None:
        """Load another version of the work. What the process has seen, it may still know."""

    def call(self, cases: Sequence[bytes], options: Options) -> list[Outcome]:
        """One outcome a case. A hang or a crash is the last, and cuts the list short."""


class Runner(Protocol):
    def load(
        self,
        work: Work,
        names: Sequence[str],
        carried: Sequence[str] = (),
        clock: Clock | None = None,
    ) -> AbstractContextManager[Session]:
        """Sessions that share a `clock` share the time limits of one submission."""


def pack_call(arguments: Sequence[Any], keywords: Mapping[str, Any] | None = None) -> bytes:
    return wire.pack(
        wire.Call(
            [encode(each, UNLIMITED) for each in arguments],
            {name: encode(each, UNLIMITED) for name, each in (keywords or {}).items()},
        )
    )
