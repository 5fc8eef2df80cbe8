"""Inputs that a student may be shown, with their right results: the public ones, and fresh ones."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from autograder.checks.check import KINDS
from autograder.checks.expected import ReferenceValues
from autograder.checks.suite import Suite
from autograder.checks.transcript import Case, Transcript
from autograder.course import Assignment
from autograder.files import fingerprint
from autograder.running.in_process import InProcessRunner
from autograder.running.wire import pack, unpack_call
from autograder.work import Work

FRESH_SEED = int(fingerprint(b"fresh"), 16)  # what students see must not depend on the secret seed
SHORTEST_TELLING = 40  # bytes of an argument; fewer are a size or a rate that anyone could guess


def cases_of(suite: Suite, name: str, *, public: bool) -> list[Case]:
    """Those that have arguments and one right result. Formula checks come first."""
    cases = []
    for kind in KINDS:
        with InProcessRunner({name: lambda *_, **__: None}).load(Work("", ""), [name]) as session:
            transcript = suite.transcribe(
                session,
                [name],
                keep=lambda check, kind=kind: (check.public, check.kind) == (public, kind),  # type: ignore[misc]
            )[name]
        cases += [each.case for each in transcript.observations]
    return [case for case in cases if case.arguments and case.has_one_answer]


class FreshCases:
    """The hidden checks' kinds of input, drawn from another seed."""

    def __init__(self, assignment: Assignment, proof: dict[str, Transcript]) -> None:
        self._assignment, self._proof = assignment, proof
        self._cases: dict[str, list[Case]] = {}

    @cached_property
    def _suite(self) -> Suite:
        return Suite(ReferenceValues(self._assignment), FRESH_SEED)

    @cached_property
    def _scored(self) -> set[bytes]:
        cases = (each.case for proof in self._proof.values() for each in proof.observations)
        return set(_telling_parts(case for case in cases if not case.check.public))

    def of(self, name: str) -> list[Case]:
        if name not in self._cases:
            states = random.getstate(), np.random.get_state()  # the scored checks may use these
            drawn = cases_of(self._suite, name, public=False)
            random.setstate(states[0])
            np.random.set_state(states[1])
            # A check may also have fixed inputs, which every seed repeats.
            unscored = [case for case in drawn if self._scored.isdisjoint(_telling_parts([case]))]
            self._cases[name] = sorted(unscored, key=lambda case: len(case.payload))
        return self._cases[name]

    def close(self) -> None:
        if "_suite" in vars(self):
            self._suite.close()


def _telling_parts(cases: Iterable[Case]) -> Iterator[bytes]:
    for case in cases:
        if case.payload:
            yield case.payload
            arguments = map(pack, unpack_call(case.payload).arguments)
            yield from (each for each in arguments if len(each) > SHORTEST_TELLING)
