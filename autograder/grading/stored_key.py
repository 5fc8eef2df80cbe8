"""`expected.json`: what the reference and each known mistake give on the public inputs."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from autograder.checks.check import Check
from autograder.checks.expected import Compute
from autograder.checks.suite import Suite
from autograder.checks.transcript import Case
from autograder.course import Assignment
from autograder.diagnosis.known import KnownMistake
from autograder.errors import CourseError
from autograder.grading.exact_helpers import HelperResult
from autograder.grading.reference_key import ReferenceKey
from autograder.grading.right_values import SECTION, RightValues, stored_right_values
from autograder.grading.unscored import cases_of
from autograder.results import Finding, Verdict
from autograder.running.wire import Cause, Failed, arguments_of
from autograder.values.compare import Expected, alike
from autograder.values.shapes import Part, as_part
from autograder.values.store import from_json, to_json
from autograder.values.tree import Opaque

FORMAT = 2
CALLS = "direct calls"
Document = dict[str, Any]


class StoredKey:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._cases: dict[str, list[Case]] = {}
        try:
            self._document = read_document(assignment.numbers.read_bytes())
        except (OSError, ValueError) as error:
            raise self._stale() from error

    @cached_property
    def suite(self) -> Suite:
        return Suite(self, None, shares_state=self._document["about"]["shares state"])

    def recall(self, slot: str, check: Check, compute: Compute, *, afresh: bool = False) -> Any:
        if slot.endswith("inputs") and slot not in self._document["reference"]:
            return None  # format 1 did not have them
        return from_json(self._look_up("reference", slot))

    def parameters(self, exercise: str) -> list[str]:
        return self._look_up("parameters", exercise)

    def known_mistakes(self, exercise: str) -> list[KnownMistake]:
        cases = self._look_up("cases", exercise)
        return [
            KnownMistake(
                msgspec.convert(entry["finding"], Finding),
                {
                    case: _read_output(output)
                    for case, output in zip(cases, entry["outputs"], strict=True)
                    if output is not None
                },
                {cases[index] for index in entry["fails"]},
                entry["listed"],
            )
            for entry in self._look_up("mistakes", exercise)
        ]

    def helper_results(self, exercise: str) -> Sequence[HelperResult]:
        return self._document["helper results"].get(exercise, [])

    def public_cases(self, exercise: str) -> list[Case]:
        if exercise not in self._cases:
            self._cases[exercise] = cases_of(self.suite, exercise, public=True)
            checks = {check.key: check for check in self.suite.checks}
            for key, payload, right in self._document.get(CALLS, {}).get(exercise, ()):
                call = bytes.fromhex(payload)
                arguments = arguments_of(call)
                if key in checks:
                    case = Case("", checks[key], arguments, Expected(from_json(right)), call)
                    self._cases[exercise].append(case)
        return self._cases[exercise]

    def fresh_cases(self, exercise: str) -> list[Case]:
        return []

    def agreed_result(self, exercise: str, arguments: Sequence[Any]) -> Any:
        return None

    def question(self, exercise: str) -> str:
        return ""

    def right_values(self, exercise: str) -> dict[str, bytes]:
        return stored_right_values(self._document, exercise)

    @property
    def hidden_checks(self) -> dict[str, int]:
        return self._document["hidden checks"]

    def _look_up(self, section: str, name: str) -> Any:
        if name not in self._document[section]:
            raise self._stale()
        return self._document[section][name]

    def _stale(self) -> CourseError:
        return CourseError(
            f"{self.assignment.numbers} does not fit the public checks. Students: take a fresh "
            "copy of the handout. Authors: run `logitlab build`."
        )


def render(key: ReferenceKey) -> str:
    """Nothing that stems from a hidden check may be written here."""
    exercises = key.assignment.exercises
    public = {check.key for check in key.suite.checks if check.public}
    cases = {
        name: list(
            dict.fromkeys(
                case
                for mistake in key.known_mistakes(name)
                for case in mistake.outputs
                if case.rpartition(" ")[0] in public
            )
        )
        for name in exercises
    }
    right = RightValues(key.assignment, [v for v in key.variants if v.verdict != Verdict.WRONG])
    sections: dict[str, Document] = {
        "about": {"format": FORMAT, "shares state": key.suite.shares_state},
        "parameters": {name: key.parameters(name) for name in exercises},
        "hidden checks": key.hidden_checks,
        "reference": {slot: to_json(value) for slot, value in key.proved_values.items()},
        "helper results": {name: each for name in exercises if (each := key.helper_results(name))},
        SECTION: {
            name: found for name in exercises if (found := right.of(name, key.public_cases(name)))
        },
        CALLS: {
            name: [
                (each.check.key, each.payload.hex(), to_json(each.expected.value)) for each in calls
            ]
            for name in exercises
            if (calls := key.direct_calls(name))
        },
        "cases": cases,
        "mistakes": {
            name: [
                {
                    "finding": msgspec.to_builtins(mistake.finding),
                    "listed": mistake.listed,
                    "fails": [i for i, case in enumerate(cases[name]) if case in mistake.fails],
                    "outputs": [_write_output(mistake.outputs.get(case)) for case in cases[name]],
                }
                for mistake in key.known_mistakes(name)
                if mistake.fails.intersection(cases[name])
            ]
            for name in exercises
        },
    }
    # One entry a line keeps the file short, and shows which entries a change touched.
    blocks = [
        f"{json.dumps(title)}: {{\n"
        + ",\n".join(
            f"{json.dumps(name)}: {json.dumps(value, separators=(',', ':'))}"
            for name, value in section.items()
        )
        + "\n}"
        for title, section in sections.items()
    ]
    return ("{" + ",\n".join(blocks) + "}\n").replace('{"finding":', '\n {"finding":')


def _write_output(output: list[Part] | Failed | None) -> Any:
    if isinstance(output, Failed):
        return {"raises": output.error}
    return output and [to_json(_as_float(part)) for part in output]


def _as_float(part: Part) -> Any:
    return part.item() if isinstance(part, np.ndarray) and not part.ndim else part


def _read_output(output: Any) -> list[Part] | Failed:
    if isinstance(output, dict):
        return Failed(Cause.RAISED, output["raises"])
    return [as_part(from_json(part)) for part in output]


def is_current(stored: str, fresh: str) -> bool:
    """Equal but for the last digits, which differ from one machine to the next.

    A file of an older format is current if the right answers in it are.
    """
    try:
        old, new = read_document(stored), read_document(fresh)
    except ValueError:
        return False
    if old["about"]["format"] < FORMAT:
        slots = new["reference"].keys() & old["reference"].keys()
        old, new = (
            {"reference": {slot: each["reference"][slot] for slot in slots}} for each in (old, new)
        )
    with np.errstate(all="ignore"):
        return alike(_decoded(old), _decoded(new), 1e-7)


def is_old_format(stored: str) -> bool:
    return f'\n"{SECTION}": ' not in stored


def _decoded(document: Document) -> Document:
    """The numbers of helpers, and the right values, are left out:

    which of two close ones are kept depends on rounding."""
    values = {slot: from_json(value) for slot, value in document["reference"].items()}
    mistakes = {
        name: [
            each | {"outputs": [x and _read_output(x) for x in each["outputs"]]} for each in entries
        ]
        for name, entries in document.get("mistakes", {}).items()
    }
    helpers = list(document.get("helper results", ()))
    compared = {"reference": values, "mistakes": mistakes, "helper results": helpers, SECTION: 0}
    return document | compared | {CALLS: 0}


def read_document(text: str | bytes) -> Document:
    document = json.loads(text)
    try:
        if "about" not in document:
            return _from_format_1(document)
        if document["about"]["format"] > FORMAT:
            raise ValueError("a newer format")
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(str(error)) from error
    return document


def _from_format_1(document: Document) -> Document:
    def value(old: Any) -> Any:
        match old:
            case {"array": list(items)} if len(old) == 1:
                return np.array(items)
            case {"tuple": list(items)} if len(old) == 1:
                return tuple(map(value, items))
            case {"object": str(name)}:
                return Opaque(name)
        return list(map(value, old)) if isinstance(old, list) else old

    for entry in (entry for entries in document["mistakes"].values() for entry in entries):
        entry["finding"] = {
            "id": "text",
            "parameters": {"text": entry["advice"]},
            "mistake": entry["id"],
        }
        entry["outputs"] = [
            [to_json(value(part)) for part in output] if isinstance(output, list) else output
            for output in entry["outputs"]
        ]
    return document | {
        "about": {"format": 1, "shares state": False},
        "reference": {slot: to_json(value(old)) for slot, old in document["reference"].items()},
        "helper results": {},
    }
