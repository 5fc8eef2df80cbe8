"""The staff's key: the reference and the known mistakes, run in the trusted process."""

import contextlib
import inspect
import io
import itertools
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.grading.attempt import Attempt, attempt_all
from autograder.grading.checks import KINDS, Check
from autograder.grading.key import Key, Suspect
from autograder.grading.variants import load_reference, read_variants
from autograder.results import Verdict
from autograder.sandbox import wire
from autograder.sandbox.child import differs
from autograder.sandbox.plain import pack, unpack
from autograder.sandbox.session import Outcome, Value
from autograder.sandbox.wire import Cause, Failed

Function = Callable[..., Any]


class TrustedRunner:
    """Calls functions in this very process, so it is for the course's own code only."""

    def __init__(self, functions: dict[str, Any]) -> None:
        self._functions = functions

    def call(self, name: str, cases: list[bytes], *, listen: bool = False) -> list[Outcome]:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            return [self._call(self._functions[name], case) for case in cases]

    def _call(self, function: Function, case: bytes) -> Outcome:
        packed = wire.decode_arguments(case)
        arguments = [unpack(each) for each in packed]
        try:
            value = unpack(pack(function(*arguments)))
        except Exception as error:
            return Failed(Cause.RAISED, type(error).__name__, str(error))
        return Value(value, [i for i, each in enumerate(arguments) if differs(each, packed[i])])


class ReferenceKey(Key):
    def __init__(self, assignment: Assignment, checks: list[Check]) -> None:
        super().__init__(assignment)
        self.checks = [check for check in checks if check.exercise in assignment.exercises]
        self.reference = load_reference(assignment)
        self.public_values: dict[str, Any] = {}
        self.proof: dict[str, Attempt] = {}
        self._values: dict[str, Any] = {}
        self._suspects: dict[str, list[Suspect]] = {}
        self.variants = read_variants(assignment)
        self._signatures = {
            name: inspect.signature(getattr(self.reference, name)) for name in assignment.exercises
        }

    def prove(self) -> list[str]:
        """Run every check on the reference, which also fixes the cases. Lists what fails."""
        names = list(self.assignment.exercises)
        self.proof = attempt_all(self.checks, self, TrustedRunner(vars(self.reference)), names)
        problems = []
        for name, attempt in self.proof.items():
            kinds = {(check.public, check.kind) for check in self.checks if check.exercise == name}
            for public, folder in ((True, "assignments"), (False, "solutions")):
                if (public, "formula") not in kinds:
                    problems.append(
                        f"{name} has no formula check in {folder}/{self.assignment.name}."
                    )
            problems += [
                f"The reference fails {check.id}: {failed.evidence.problem}"
                for check, failed in attempt.failed
            ]
            if attempt.fault:
                problems.append(attempt.fault)
            if attempt.edit:
                problems.append(f"The reference's {name} changes its arguments.")
        return problems

    def require_proof(self) -> None:
        if problems := self.prove():
            listing = "".join(f"\n  {problem}" for problem in problems)
            raise CourseError(f"{self.assignment.name} cannot be graded:{listing}")

    @property
    def hidden_checks(self) -> dict[str, int]:
        hidden = [check.kind for check in self.checks if not check.public]
        return {kind: hidden.count(kind) for kind in KINDS}

    def recall(self, slot: str, check: Check, compute: Callable[[Any], Any]) -> Any:
        if slot not in self._values:
            function = getattr(self.reference, check.exercise)
            self._values[slot] = compute(lambda *arguments: function(*deepcopy(arguments)))
            if check.public:
                self.public_values[slot] = self._values[slot]
        return self._values[slot]

    def parameters(self, exercise: str) -> list[str]:
        return list(self._signatures[exercise].parameters)

    def suspects(self, exercise: str) -> list[Suspect]:
        if exercise not in self._suspects:
            listed = [
                self._suspect(exercise, each.id, each.advice, each.function(self.reference), True)
                for each in self.variants
                if each.exercise == exercise and each.verdict is not Verdict.PASSED
            ]
            made = [self._suspect(exercise, *slip, False) for slip in self._slips(exercise)]
            self._suspects[exercise] = [each for each in listed + made if each.fails]
        return self._suspects[exercise]

    def _suspect(
        self, exercise: str, name: str, advice: str, function: Function, listed: bool
    ) -> Suspect:
        checks = [check for check in self.checks if listed or check.kind == "formula"]
        attempts = attempt_all(checks, self, TrustedRunner({exercise: function}), [exercise])
        rows = attempts[exercise].record.rows
        if not listed and any(isinstance(row.output, Failed) for row in rows):
            rows = []  # a crash resembles too many other crashes
        outputs = {row.case.id: row.output for row in rows}
        return Suspect(name, advice, outputs, {r.case.id for r in rows if not r.passed}, listed)

    def _slips(self, exercise: str) -> Iterator[tuple[str, str, Function]]:
        """Mistakes that fit any function: an argument left out, or two mixed up."""
        signature, function = self._signatures[exercise], getattr(self.reference, exercise)

        def changed(change: Callable[[dict[str, Any]], dict[str, Any]]) -> Function:
            def slip(*arguments: Any) -> Any:
                bound = signature.bind(*arguments)
                bound.apply_defaults()
                return function(*{**bound.arguments, **change(bound.arguments)}.values())

            return slip

        def fixed(name: str, value: Any) -> Function:
            return changed(lambda given: {name: given[name] * 0 + value})

        def swapped(first: str, second: str) -> Function:
            return changed(lambda given: {first: given[second], second: given[first]})

        rows = self.proof[exercise].record.rows
        sample = (
            dict(zip(signature.parameters, rows[0].case.arguments, strict=False)) if rows else {}
        )
        for name, parameter in signature.parameters.items():
            given = sample.get(name, parameter.default)
            if len(sample) > 1 and (isinstance(given, float) or np.ndim(given) == 1):
                default = [parameter.default] if isinstance(parameter.default, float) else []
                for value in dict.fromkeys([0.0, 1.0, *default]):
                    advice = (
                        f"Your results are what a right answer gives when `{name}` is {value:g}, "
                        f"whatever is passed. Where should `{name}` enter?"
                    )
                    yield f"ignores-{name}", advice, fixed(name, value)
        for first, second in itertools.combinations(sample, 2):
            if np.shape(sample[first]) == np.shape(sample[second]):
                advice = f"Your results are right with `{first}` and `{second}` exchanged."
                yield "arguments-swapped", advice, swapped(first, second)
