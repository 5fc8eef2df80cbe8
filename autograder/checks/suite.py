"""Runs an assignment's checks on one work after another, each time as a fresh pytest would."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pytest

from autograder.checks import shortcuts
from autograder.checks.check import Check
from autograder.checks.expected import Expectations
from autograder.checks.pytest_session import PytestSession
from autograder.checks.shortcuts import DirectCall, Replay, Replies, Shortcut
from autograder.checks.stand_in import attach
from autograder.checks.surveillance import forbid_patches
from autograder.checks.transcript import CheckRun, Ending, Transcript
from autograder.checks.trial import REMEMBERED_PER_CASE, Trial
from autograder.errors import CourseError
from autograder.running.runner import Helpers, Session
from autograder.running.state import digest

Transcripts = Mapping[str, Transcript]
ChooseHelpers = Callable[[str, Transcripts], Helpers]


class Suite:
    """Every check, or without a seed only the public ones.

    Checks that share state, through a module or a wide fixture, all run in the files' order.
    Otherwise they are grouped by exercise, and those that cannot matter any more are left out.
    """

    def __init__(
        self, expectations: Expectations, seed: int | None, *, shares_state: bool = False
    ) -> None:
        self.expectations, self.assignment = expectations, expectations.assignment
        self._seed = seed
        self._collect()
        self.collected = list(self._items)
        listed = [each for each in self.collected if each.exercise in self.assignment.exercises]
        # Public checks come first, also if a fixture or a hook made pytest change the order.
        self.checks = sorted(listed, key=lambda check: not check.public)
        self._of = {
            name: tuple(check for check in self.checks if check.exercise == name)
            for name in self.assignment.exercises
        }
        place = {name: index for index, name in enumerate(self.assignment.exercises)}
        self._grouped = sorted(self.checks, key=lambda c: (not c.public, place[c.exercise], c.kind))
        self.shares_state = shares_state or any(
            map(shortcuts.shares_fixtures, self._items.values())
        )
        self._shortcuts: dict[Check, Shortcut] = {}
        self._own_digests: dict[Check, bytes | None] = {}
        self._known_runs: dict[tuple[Check, Replies | None], CheckRun] = {}

    def _collect(self) -> None:
        random.seed(self._seed or 0)  # for checks that draw from these with no seed of their own
        np.random.seed(random.getrandbits(32))
        self._pytest = PytestSession(self.assignment, self._seed)
        self._items: dict[Check, Any] = dict(self._pytest.items)
        with self._pytest.active():
            self._digest = self._state()
        self._is_spent = self._may_be_spent = False

    def _collect_again(self) -> None:
        self._pytest.close()
        self._collect()
        self._shortcuts = {c: s for c, s in self._shortcuts.items() if isinstance(s, Replay)}
        by_key = {check.key: item for check, item in self._items.items()}
        if by_key.keys() != {check.key for check in self.collected}:
            raise CourseError(f"The checks of {self.assignment.name} differ from run to run.")
        self._items = {check: by_key[check.key] for check in self.collected}

    def _state(self, checks: Iterable[Check] | None = None) -> bytes | None:
        """A digest of all that the checks could carry over from one run to the next."""
        items = [self._items[check] for check in (self._items if checks is None else checks)]
        roots: list[object] = [
            (
                item.cls or item.function,
                getattr(getattr(item, "callspec", None), "params", None),
                [each.func for each in shortcuts.fixtures_of(item)],
            )
            for item in items
        ]
        if checks is None:
            roots += [random.getstate(), np.random.get_state()]
        return digest(roots, self.assignment.is_graders_file)

    def close(self) -> None:
        self._pytest.close()

    def prove(self, session: Session) -> Transcripts:
        """Run every check on the reference by pytest's protocol, and find the safe short cuts."""
        found: dict[Check, Shortcut] = {}
        direct: dict[pytest.Item, DirectCall | None] = {}
        has_hooks = self._pytest.has_hooks

        def run(trial: Trial, following: Check | None) -> CheckRun:
            item = self._items[trial.check]
            trial.is_on_reference = True
            forbid_patches(trial)
            self._pytest.on_call = lambda item: direct.update({item: DirectCall.of(item)})
            result = self._run_by_protocol(trial, following)
            self._pytest.on_call = lambda item: None
            if result.ending is Ending.PASSED and shortcuts.is_plain(item) and not has_hooks:
                shortcut = direct.get(item) if trial.batches is None else Replay(trial.batches)
                found.update({trial.check: shortcut} if shortcut else {})
            return result

        transcripts = self._transcribe({True: session, False: session}, list(self._of), run)
        if self._is_spent and not self.shares_state:
            self.shares_state = True
            return self.prove(session)
        if not self.shares_state:
            self._shortcuts = found
            with self._pytest.active():
                bodies = [check for check in found if isinstance(found[check], DirectCall)]
                self._own_digests = {check: self._state([check]) for check in bodies}
        return transcripts

    def transcribe(
        self,
        session: Session,
        names: Sequence[str],
        choose_helpers: ChooseHelpers | None = None,
        keep: Callable[[Check], bool] | None = None,
        for_hidden: Session | None = None,
    ) -> Transcripts:
        """Run the checks of the exercises in `names`, or of those, the ones that `keep` selects.

        Every public check runs before any hidden one. So whatever text or value a student is
        shown came from a child that had not yet received a scored input. With `for_hidden`, the
        hidden checks go to that session, and so `session` never receives one.
        """
        sessions = {True: session, False: for_hidden or session}
        sessions[False].share_limits(session)
        return self._transcribe(sessions, names, self._run, choose_helpers, keep)

    def _transcribe(
        self,
        sessions: Mapping[bool, Session],
        names: Sequence[str],
        run: Callable[[Trial, Check | None], CheckRun],
        choose_helpers: ChooseHelpers | None = None,
        keep: Callable[[Check], bool] | None = None,
    ) -> Transcripts:
        if self._is_spent:
            self._collect_again()
        exercises, room = (
            self.assignment.exercises,
            self.assignment.settings.limits.output_characters,
        )
        written = {n: Transcript(n, self._of[n], exercises[n].edits_arguments) for n in exercises}
        counted = {c for name in names for c in self._of[name] if keep is None or keep(c)}
        in_order = self.shares_state
        checks = self.checks if in_order else [c for c in self._grouped if c in counted]
        self._may_be_spent = False
        following = dict(itertools.pairwise(checks)) if in_order else {}
        with self._pytest.active():
            for (name, public), group in itertools.groupby(
                checks, lambda c: (c.exercise, c.public)
            ):
                turn = [check for check in group if in_order or written[name].wants(check)]
                if not turn:
                    continue
                helpers = (
                    choose_helpers(name, written) if choose_helpers and name in names else None
                )
                (session := sessions[public]).begin(name, helpers)
                left = room - sum(len(each.printed) for each in written[name].runs) if public else 0
                ahead = shortcuts.send_ahead(self._leading_replays(turn), session, left)
                has_more_than_replies = bool(session.skipped or (helpers and helpers.names))
                for check in turn:
                    so_far = written[name]
                    if not ((is_wanted := so_far.wants(check)) or in_order):
                        continue
                    replay = None if has_more_than_replies else self._shortcuts.get(check)
                    replies = replay.replies(ahead) if isinstance(replay, Replay) else None
                    if not (result := self._known_runs.get((check, replies))):
                        stopped = None if is_wanted else so_far.stopped
                        trial = Trial(check, session, self.expectations, helpers, left, stopped)
                        trial.sent_ahead = ahead
                        result = run(trial, following.get(check))
                        self._remember(result, replies)
                    left -= len(result.printed)
                    if is_wanted and (check in counted or name not in names):
                        written[name] = so_far.then(result)
            if self._may_be_spent:
                self._is_spent = self._digest is None or self._digest != self._state()
        return {name: written[name] for name in names}

    def _leading_replays(self, checks: list[Check]) -> Iterator[Replay]:
        """No later one, so that code which keeps state meets the calls in their order."""
        for check in checks:
            if not isinstance(shortcut := self._shortcuts.get(check), Replay):
                return
            yield shortcut

    def _remember(self, run: CheckRun, replies: Replies | None) -> None:
        """The same replies to the same cases end a check in the same way."""
        if replies and run.ending is Ending.PASSED:
            if len(self._known_runs) > REMEMBERED_PER_CASE * len(self.checks):
                self._known_runs.clear()
            self._known_runs[run.check, replies] = run

    def _run(self, trial: Trial, following: Check | None) -> CheckRun:
        check, shortcut = trial.check, self._shortcuts.get(trial.check)
        if shortcut is None:
            return self._run_by_protocol(trial, following)
        attach(self._pytest.student, trial)
        result = trial.conclude(*shortcuts.take(shortcut, trial))
        # A body that leaves the reference's path may change state that the reference's did not.
        is_off_the_path = isinstance(shortcut, DirectCall) and result.ending is not Ending.PASSED
        if is_off_the_path and self._state([check]) != self._own_digests[check]:
            self._may_be_spent = True
        return result

    def _run_by_protocol(self, trial: Trial, following: Check | None) -> CheckRun:
        self._may_be_spent = True
        attach(self._pytest.student, trial)
        item = self._items[trial.check]
        return trial.conclude(
            *self._pytest.run(item, self._items[following] if following else None)
        )
