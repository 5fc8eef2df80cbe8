"""Known mistakes, by what each makes of the cases."""

import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from autograder.checks.check import Check
from autograder.checks.suite import Suite
from autograder.checks.transcript import Transcript
from autograder.course.reference import Variant
from autograder.results import Finding, Verdict
from autograder.running.in_process import InProcessRunner
from autograder.running.wire import Failed
from autograder.values.shapes import Part
from autograder.work import Work

Function = Callable[..., Any]


@dataclass
class KnownMistake:
    finding: Finding
    outputs: dict[str, list[Part] | Failed]  # by the id of the case
    fails: set[str]
    listed: bool = True  # False: made by changing the reference's arguments


def only(mistakes: Iterable[KnownMistake]) -> KnownMistake | None:
    """The one mistake that fits, with a listed one taking precedence over a made-up one."""
    found = list(mistakes)
    found = [each for each in found if each.listed] or found
    return found[0] if len({each.finding.mistake for each in found}) == 1 else None


def learn(
    suite: Suite, reference: ModuleType, variants: Sequence[Variant], proof: Transcript
) -> list[KnownMistake]:
    """Run the checks on each listed mistake of one exercise, and on slips that fit any function."""
    name = proof.exercise

    with_cases = {each.case.check for each in proof.observations}

    def is_telling(check: Check, *, listed: bool) -> bool:
        return (listed or check.kind == "formula") and (check in with_cases or not with_cases)

    def run(finding: Finding, function: Function, *, listed: bool) -> KnownMistake:
        runner = InProcessRunner(vars(reference) | {name: function})
        with runner.load(Work("", ""), [name]) as session:
            keep = partial(is_telling, listed=listed)
            seen = list(suite.transcribe(session, [name], keep=keep)[name].observations)
        if not listed and any(isinstance(each.output, Failed) for each in seen):
            seen = []  # a crash resembles too many other crashes
        outputs = {each.case.id: each.output for each in seen}
        return KnownMistake(finding, outputs, {e.case.id for e in seen if not e.passed}, listed)

    found = [
        run(Finding("text", {"text": each.advice}, each.id), each.function(reference), listed=True)
        for each in variants
        if each.exercise == name and each.verdict is not Verdict.PASSED
    ]
    first = next(proof.observations, None)
    slips = _slips(getattr(reference, name), first.case.arguments if first else ())
    found += [run(*slip, listed=False) for slip in slips]
    return [each for each in found if each.fails]


def _slips(function: Function, arguments: Sequence[Any]) -> Iterator[tuple[Finding, Function]]:
    """An argument left out, or two mixed up."""
    signature = inspect.signature(function)

    def changed(change: Callable[[dict[str, Any]], dict[str, Any]]) -> Function:
        def slip(*arguments: Any, **keywords: Any) -> Any:
            bound = signature.bind(*arguments, **keywords)
            bound.apply_defaults()
            bound.arguments.update(change(bound.arguments))
            return function(*bound.args, **bound.kwargs)

        return slip

    def fixed(name: str, value: Any) -> Function:
        return changed(lambda given: {name: given[name] * 0 + value})

    def swapped(first: str, second: str) -> Function:
        return changed(lambda given: {first: given[second], second: given[first]})

    sample = dict(zip(signature.parameters, arguments, strict=False))
    for name, parameter in signature.parameters.items():
        given = sample.get(name, parameter.default)
        if len(sample) > 1 and (isinstance(given, float) or len(_shape(given)) == 1):
            default = [parameter.default] if isinstance(parameter.default, float) else []
            for value in dict.fromkeys([0.0, 1.0, *default]):
                parameters = {"name": name, "value": f"{value:g}"}
                yield Finding("ignores-argument", parameters, f"ignores-{name}"), fixed(name, value)
    for first, second in itertools.combinations(sample, 2):
        if _shape(sample[first]) == _shape(sample[second]):
            names = {"first": first, "second": second}
            yield Finding("arguments-swapped", names, "arguments-swapped"), swapped(first, second)


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value),) if isinstance(value, list | tuple) else np.shape(value)
