"""Charges one mistake once: a failing exercise runs again with its faulty helpers replaced."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from autograder.checks.suite import Transcripts
from autograder.checks.transcript import Transcript
from autograder.course import Assignment
from autograder.results import Finding, Verdict
from autograder.running.runner import Helpers, Outcome
from autograder.running.wire import Outline
from autograder.scoring import points_for, verdict_of

WORTH_ANOTHER_RUN = {
    *(Verdict.WRONG, Verdict.CRASHED, Verdict.TIMED_OUT, Verdict.FRAGILE, Verdict.WAITING)
}
# Takes the calling exercise, the helper, whether the helper is faulty, and the encoded call.
Answer = Callable[[str, str, bool, bytes], Outcome | None]


@dataclass
class Ruling:
    """Which run of an exercise counts, and what to say about that."""

    transcript: Transcript
    unaided: Transcript | None = None  # if the run with replaced helpers counts
    helpers: list[str] = field(default_factory=list)  # that were replaced in it
    waiting_on: list[str] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    pays_for: str | None = None  # a carried-over helper that is charged to this exercise
    is_own_fault: bool = True  # so that a cause is worth seeking


def earlier_helpers(assignment: Assignment, outline: Outline, name: str) -> list[str]:
    """The earlier exercises that this one's code can reach."""
    return [each for each in assignment.exercises_before(name) if each in outline.uses(name)]


def without_hanging_helpers(
    assignment: Assignment, outline: Outline, name: str, so_far: Transcripts
) -> Helpers:
    """A call to a helper that hangs ends at once, so that the hang is waited for only once."""
    return Helpers([h for h in earlier_helpers(assignment, outline, name) if so_far[h].hangs])


class FollowThrough:
    """`first` is the run with the student's own helpers.

    `check_carried` runs a function from an earlier assignment through that one's public checks.
    """

    def __init__(
        self,
        assignment: Assignment,
        outline: Outline,
        first: Transcripts,
        check_carried: Callable[[str], Transcript | None],
        answer: Answer,
    ) -> None:
        self._assignment, self._outline, self._first = assignment, outline, first
        self._answer = answer
        failing = [name for name in first if verdict_of(first[name]) in WORTH_ANOTHER_RUN]
        reached = {each for name in failing for each in self._outline.uses(name)}
        self.carried = {
            name: transcript
            for name in assignment.carried
            if name in reached and (transcript := check_carried(name))
        }
        self.names = [name for name in failing if self._to_replace(name, {})]

    def choose_helpers(self, name: str, again: Transcripts) -> Helpers:
        states = self._to_replace(name, again)

        def answer(helper: str, call: bytes) -> Outcome | None:
            return self._answer(name, helper, not states[helper].is_clean, call)

        return Helpers(list(states), answer)

    def _to_replace(self, name: str, again: Transcripts) -> dict[str, Transcript]:
        """The helpers that may be the cause, each with its latest run."""
        earlier = earlier_helpers(self._assignment, self._outline, name)
        states = {each: self._latest(each, again) for each in earlier if each in self._first}
        states |= {
            each: self.carried[each] for each in self._outline.uses(name) if each in self.carried
        }
        # One that waits on another is left in place, so that the call reaches the real cause.
        states = {each: run for each, run in states.items() if not run.is_over}
        inexact = {each: run for each, run in states.items() if not run.is_exact}
        # An error too small to measure can still break a tie, and a right helper can be slow.
        suspects_all = verdict_of(self._first[name]) in (Verdict.FRAGILE, Verdict.TIMED_OUT)
        return inexact or (states if suspects_all else {})

    def _latest(self, name: str, again: Transcripts) -> Transcript:
        return again[name] if name in again and again[name].asked else self._first[name]

    def rulings(self, again: Transcripts) -> dict[str, Ruling]:
        rulings: dict[str, Ruling] = {}
        paid: dict[str, str] = {}  # a carried-over helper -> the exercise that it is charged to
        for name, own in self._first.items():
            if name not in again or not again[name].asked:
                rulings[name] = Ruling(own)
                continue
            states = self.carried | {each: ruling.transcript for each, ruling in rulings.items()}
            replaced = self._replaced(name, again, states)
            faulty = [each for each in replaced if not states[each].is_clean]
            unpaid = [each for each in faulty if each in self.carried and each not in paid]
            paid |= dict.fromkeys(unpaid, name)
            if verdict_of(again[name]) is Verdict.WAITING:
                rulings[name] = _wait(own, faulty, paid)
            else:
                rulings[name] = self._choose(own, again[name], faulty, unpaid, replaced)
        return rulings

    def _replaced(self, name: str, again: Transcripts, states: Transcripts) -> list[str]:
        """The helpers that were really called. One that passed stands for those that it calls."""
        asked = again[name].asked
        inner = {
            each
            for helper in asked
            if states[helper].is_clean
            for each in self._outline.uses(helper)
        }
        covered = {*asked, *inner.intersection(self._to_replace(name, again))}
        return [each for each in states if each in covered]

    def _choose(
        self,
        own: Transcript,
        aided: Transcript,
        faulty: list[str],
        unpaid: list[str],
        replaced: list[str],
    ) -> Ruling:
        points = partial(points_for, settings=self._assignment.settings)
        gain = 1.0 if own.is_over or aided.is_over else points(aided) - points(own)
        gain = gain or float(aided.is_clean)  # an exercise may be worth no points
        if unpaid and gain > 0 and not own.is_over:
            return Ruling(own, pays_for=unpaid[0], is_own_fault=False)
        if gain < 0 and faulty:
            remark = Finding("own-helpers-scored-more", {"helpers": faulty})
            return Ruling(own, remarks=[remark], is_own_fault=False)
        if gain <= 0 and not faulty:
            return Ruling(own)
        if faulty:
            return Ruling(
                aided, own, faulty, remarks=[Finding("follow-through", {"helpers": faulty})]
            )
        innermost = [
            each for each in replaced if set(self._outline.uses(each)).isdisjoint(replaced)
        ] or replaced
        remark = Finding("follow-through/exact", {"helpers": innermost})
        return Ruling(aided, own, innermost, remarks=[remark])


def _wait(own: Transcript, faulty: list[str], paid: Mapping[str, str]) -> Ruling:
    """For the self-check, which has no reference to put in a faulty helper's place."""
    name = own.exercise
    if exercises := [each for each in faulty if each not in paid]:
        remark = Finding("waiting", {"helpers": exercises})
    elif unpaid := [each for each in faulty if paid[each] == name]:
        return Ruling(own, pays_for=unpaid[0], is_own_fault=False)
    else:
        exercises = [paid[faulty[0]]]
        remark = Finding("waiting/shared", {"helper": faulty[0], "helpers": exercises})
    return Ruling(own, waiting_on=exercises, remarks=[remark], is_own_fault=False)
