"""The call that a student is shown: on fresh inputs if need be, and as small as it can be made."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.transcript import Case
from autograder.checks.trial import Batch, CheckFailed, Trial
from autograder.grading.key import Key
from autograder.running.runner import Session, pack_call
from autograder.running.wire import FATAL, Options
from autograder.values.compare import Expected

MOST_TRIES = 60


class FailingCall(NamedTuple):
    case: Case
    failed: CheckFailed

    @property
    def kind(self) -> object:
        failure = self.failed.failure
        return failure and (failure.cause, failure.error, failure.line)


def first_failure(cases: Iterable[Case], session: Session, key: Key) -> FailingCall | None:
    for case in cases:
        trial = Trial(case.check, session, key.suite.expectations)
        try:
            trial.judge(Batch([case]), may_abort=False)
        except CheckFailed as failed:
            return FailingCall(case, failed)
    return None


def shrink(call: FailingCall, session: Session, key: Key) -> FailingCall:
    """Smaller arguments, on which the right answers agree and the function fails as before."""
    if call.failed.failure and call.failed.failure.cause in FATAL:
        return call  # each try would cost the whole time limit
    waiting = list(_smaller(call.case.arguments))
    for _ in range(MOST_TRIES):
        if not waiting:
            break
        arguments, old = waiting.pop(0), call.case
        if (right := key.agreed_result(old.check.exercise, arguments)) is None:
            continue
        expected = Expected(right, *old.expected.rule)
        case = dataclasses.replace(
            old, arguments=arguments, expected=expected, payload=pack_call(arguments)
        )
        if (smaller := first_failure([case], session, key)) and smaller.kind == call.kind:
            call, waiting = smaller, list(_smaller(arguments))
    return call


def _smaller(arguments: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """All axes of one length are cut together, since they may have to fit each other."""
    lengths = {length for each in arguments for length in _shape(each)}
    for length in sorted(lengths, reverse=True):
        for kept in _less_than(length):
            yield tuple(_cut(each, length, kept) for each in arguments)
    for at, each in enumerate(arguments):
        for less in _less_than(each) if type(each) is int else ():
            yield *arguments[:at], less, *arguments[at + 1 :]


def _less_than(number: int) -> list[int]:
    options = {1, number // 2, number * 3 // 4, number - 1}
    return sorted(each for each in options if 0 < each < number)


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value),) if isinstance(value, list | tuple) else getattr(value, "shape", ())


def _cut(value: Any, length: int, kept: int) -> Any:
    ends = tuple(slice(kept if size == length else size) for size in _shape(value))
    if not ends:
        return value
    return value[ends].copy() if isinstance(value, np.ndarray) else value[ends[0]]


def printed_by(payload: bytes, session: Session, room: int) -> str:
    [outcome] = session.call([payload], Options(room))
    if not (effects := outcome.effects):
        return ""
    return (effects.printed + effects.printed_errors)[:room] + "\n..." * effects.was_cut
