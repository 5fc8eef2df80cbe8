"""The staff's key: the reference, proved on every check, and the known mistakes."""

import ast
import inspect
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np

from autograder.checks.check import KINDS
from autograder.checks.expected import ReferenceValues
from autograder.checks.suite import Suite
from autograder.checks.surveillance import files_read
from autograder.checks.transcript import Case, Ending, Transcript
from autograder.course import Assignment
from autograder.course.archive import grading_paths
from autograder.course.reference import (
    Variant,
    load_reference,
    read_source,
    read_variants,
    reference_work,
)
from autograder.diagnosis.feedback import diagnose
from autograder.diagnosis.known import KnownMistake, learn
from autograder.errors import CourseError
from autograder.grading.exact_helpers import HelperResult, checksum, floats_in
from autograder.grading.right_values import stored_right_values
from autograder.grading.unscored import FreshCases
from autograder.messages import words
from autograder.results import Verdict
from autograder.running.runner import Runner
from autograder.values.compare import Expected
from autograder.values.shapes import split

MOST_HELPER_NUMBERS = 4000  # for one exercise
MOST_CALLS = 20


class ReferenceKey(ReferenceValues):
    """Making one runs every check on the reference, through `runner` and under its rules."""

    def __init__(self, assignment: Assignment, seed: int, runner: Runner) -> None:
        super().__init__(assignment)
        with files_read(assignment) as opened:
            self.suite = Suite(self, seed)
            with runner.load(reference_work(assignment), list(assignment.exercises)) as session:
                self.proof = self.suite.prove(session)
        self.proved_values = dict(self.public_values)
        self._unknown_files = sorted(opened - set(grading_paths(assignment)))
        self.fresh = FreshCases(assignment, dict(self.proof))
        self._right_answers: dict[str, list[Callable[..., Any]]] = {}
        self._known: dict[str, list[KnownMistake]] = {}

    @cached_property
    def variants(self) -> list[Variant]:
        return read_variants(self.assignment)

    @property
    def problems(self) -> list[str]:
        """Why no one can be graded."""
        name = self.assignment.name
        found = [problem for each in self.proof.values() for problem in self._problems_of(each)]
        return found + [
            f"A check reads {path}, which is neither packaged nor watched for changes. "
            f"Move it into solutions/{name} or, for a public check, assignments/{name}/data."
            for path in self._unknown_files
        ]

    @property
    def remarks(self) -> list[str]:
        """What an author should know, though grading works."""
        skipped = [run for each in self.proof.values() for run in each.ended(Ending.SKIPPED)]
        return [
            f"{run.check.id} is skipped or expected to fail on the reference. It counts for no one "
            "who gets the same."
            for run in skipped
        ]

    def _problems_of(self, proof: Transcript) -> Iterator[str]:
        name, skipped = proof.exercise, {run.check for run in proof.ended(Ending.SKIPPED)}
        kinds = {(check.public, check.kind) for check in proof.checks if check not in skipped}
        for public, folder in ((True, "assignments"), (False, "solutions")):
            if (public, "formula") not in kinds:
                yield f"{name} has no formula check that runs in {folder}/{self.assignment.name}."
        for run in proof.ended(Ending.FAILED):
            assert run.evidence and run.evidence.finding
            yield f"The reference fails {run.check.id}: {words(run.evidence.finding)}"
        yield from (run.fault for run in proof.ended(Ending.FAULT))
        if proof.edits:
            yield f"The reference's {name} changes its arguments."
        elif proof.was_refused and not proof.ended(Ending.FAILED):
            yield f"The reference's {name} fails: {words(diagnose(proof, None).findings[0])}"

    def require_proof(self) -> None:
        if problems := self.problems:
            listing = "".join(f"\n  {problem}" for problem in problems)
            raise CourseError(f"{self.assignment.name} cannot be graded:{listing}")

    @property
    def hidden_checks(self) -> dict[str, int]:
        hidden = [check.kind for check in self.suite.checks if not check.public]
        return {kind: hidden.count(kind) for kind in KINDS}

    def known_mistakes(self, exercise: str) -> list[KnownMistake]:
        if exercise not in self._known:
            proof = self.proof[exercise]
            self._known[exercise] = learn(self.suite, self.reference, self.variants, proof)
        return self._known[exercise]

    def public_cases(self, exercise: str) -> list[Case]:
        cases = (each.case for each in self.proof[exercise].observations if each.case.check.public)
        usable = [case for case in cases if case.arguments and case.has_one_answer]
        return usable or self.direct_calls(exercise)

    def direct_calls(self, exercise: str) -> list[Case]:
        """What plain pytest checks call in public, with the reference's results."""
        runs = [run for run in self.proof[exercise].runs if run.check.public]
        if any(each.case.arguments for run in runs for each in run.observations):
            return []
        return [case for run in runs for case in run.calls][:MOST_CALLS]

    def fresh_cases(self, exercise: str) -> list[Case]:
        return self.fresh.of(exercise)

    def agreed_result(self, exercise: str, arguments: Sequence[Any]) -> Any:
        if exercise not in self._right_answers:
            own = (
                v for v in self.variants if (v.exercise, v.verdict) == (exercise, Verdict.PASSED)
            )
            self._right_answers[exercise] = [each.function(self.reference) for each in own]
        with np.errstate(all="raise"), suppress(Exception), redirect_stdout(None):
            right = Expected(getattr(self.reference, exercise)(*deepcopy(arguments)))
            others = (function(*deepcopy(arguments)) for function in self._right_answers[exercise])
            if all(right.accepts(split(each, right.shapes)) for each in others):
                return right.value
        return None

    def question(self, exercise: str) -> str:
        source, tree = read_source(self.assignment.solution)
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name == exercise:
                # After a comment, which may be a marker, the docstring could be a secret.
                head = source.split("\n")[node.lineno - 1 : node.body[0].lineno - 1]
                return "" if "#" in "".join(head) else ast.get_docstring(node) or ""
        return ""

    @cached_property
    def _built(self) -> dict[str, Any]:
        """Reading the right values back is quicker than working them out in each worker."""
        with suppress(OSError, ValueError):
            return json.loads(self.assignment.numbers.read_bytes())
        return {}

    def right_values(self, exercise: str) -> dict[str, bytes]:
        return stored_right_values(self._built, exercise)

    def close(self) -> None:
        self.fresh.close()
        self.suite.close()

    def helper_results(self, exercise: str) -> list[HelperResult]:
        """Only from cases with arguments: elsewhere such a number may be the answer itself."""
        cases = [each.case for each in self.proof[exercise].observations]
        right = [v for v in self.variants if v.exercise == exercise and v.verdict != Verdict.WRONG]
        results: set[tuple[float, ...]] = set()

        def noting(helper: Callable[..., Any]) -> Callable[..., Any]:
            def noted(*arguments: Any, **keywords: Any) -> Any:
                key = checksum([*arguments, *keywords.values()])
                numbers = [key, *floats_in(value := helper(*arguments, **keywords))]
                if len(numbers) > 1 and np.isfinite(numbers).all():
                    # Different ways to one number differ in its last digits.
                    results.add(tuple(float(f"{each:.11g}") for each in numbers))
                return value

            return noted

        reference = load_reference(self.assignment)
        for name, each in vars(reference).items():
            if inspect.isfunction(each) and each.__module__ == "reference" and name != exercise:
                setattr(reference, name, noting(each))
        for function in [getattr(reference, exercise), *(v.function(reference) for v in right)]:
            for case in cases:
                if case.check.public and case.arguments:
                    with np.errstate(all="ignore"), suppress(Exception), redirect_stdout(None):
                        function(*deepcopy(case.arguments))
        return [*sorted(results)] if sum(map(len, results)) <= MOST_HELPER_NUMBERS else []
