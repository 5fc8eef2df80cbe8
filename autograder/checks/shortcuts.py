"""Quicker ways to run a test than pytest's protocol, and when they give the same verdict."""

import inspect
import itertools
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pytest

from autograder.checks import plugin
from autograder.checks.transcript import Ending
from autograder.checks.trial import Batch, Trial
from autograder.running.runner import Outcome, Session
from autograder.running.wire import Options

OUR_FIXTURES = ("student", "reference")  # the same objects for every submission
HARMLESS_MARKERS = {*plugin.MARKERS, "parametrize"}

Replies = tuple[bytes, ...]


@dataclass(frozen=True)
class Replay:
    """The test only calls `matches`, and catches nothing. So its cases are all that it is."""

    batches: list[Batch]

    def __call__(self, trial: Trial) -> None:
        for batch in self.batches:
            trial.judge(batch)

    def replies(self, ahead: dict[Batch, list[Outcome]]) -> Replies | None:
        """None unless every call gave a value and did nothing else."""
        frames = tuple([each.frame for batch in self.batches for each in ahead.get(batch, ())])
        return frames if len(frames) == self._size and all(frames) else None

    @cached_property
    def _size(self) -> int:
        return sum(len(batch.cases) for batch in self.batches)


def send_ahead(
    replays: Iterable[Replay], session: Session, room: int
) -> dict[Batch, list[Outcome]]:
    """The outcomes of many batches from one exchange, which costs less than one for each.

    After a hang or a crash, the later batches are missing.
    """
    batches = [batch for replay in replays for batch in replay.batches]
    payloads = [case.payload for batch in batches for case in batch.cases]
    outcomes = iter(session.call(payloads, Options(room)) if payloads else ())
    taken = {batch: list(itertools.islice(outcomes, len(batch.cases))) for batch in batches}
    return {batch: each for batch, each in taken.items() if each}


@dataclass(frozen=True)
class DirectCall:
    """The test's body, on fresh copies of what its fixtures gave."""

    body: Callable[..., object]
    shared: dict[str, Any]
    pickled: bytes

    @classmethod
    def of(cls, item: pytest.Function) -> "DirectCall | None":
        """To be made just before the body runs."""
        values = {name: item.funcargs[name] for name in item._fixtureinfo.argnames}
        shared = {name: values.pop(name) for name in OUR_FIXTURES if name in values}
        try:
            pickled = pickle.dumps(values)
            pickle.loads(pickled)
        except Exception:
            return None
        return cls(item.obj, shared, pickled)

    def __call__(self, trial: Trial) -> None:
        self.body(**self.shared, **pickle.loads(self.pickled))


Shortcut = Replay | DirectCall


def take(shortcut: Shortcut, trial: Trial) -> tuple[Ending, BaseException | None]:
    try:
        shortcut(trial)
    except (pytest.skip.Exception, pytest.xfail.Exception) as error:
        return Ending.SKIPPED, error
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Ending.FAILED, error
    return Ending.PASSED, None


def fixtures_of(item: pytest.Function) -> list[Any]:
    """The definitions of the fixtures that it uses, apart from ours and its parameters."""
    return [
        definition
        for definitions in item._fixtureinfo.name2fixturedefs.values()
        for definition in definitions
        if definition.func.__module__ not in (plugin.__name__, "_pytest.python")
        or definition.argname.startswith("_")
    ]


def shares_fixtures(item: pytest.Function) -> bool:
    return any(
        each.scope != "function" and not each.argname.endswith(("_factory", "pytestconfig"))
        for each in fixtures_of(item)
    )


def is_plain(item: pytest.Function) -> bool:
    """Whether pytest does nothing for it but call its fixtures, which return, and then its body."""
    return (
        item.cls is None
        and "request" not in item._fixtureinfo.argnames
        and all(mark.name in HARMLESS_MARKERS for mark in item.iter_markers())
        and not any(
            each.scope != "function"
            or each.func.__module__.startswith("_pytest")
            or inspect.isgeneratorfunction(each.func)
            or {"request", "student"}.intersection(each.argnames)
            for each in fixtures_of(item)
        )
    )
