"""`expected.json`: what the reference and each mistake give on the public inputs."""

import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.course import Assignment
from autograder.grading.checks import Check
from autograder.grading.compare import as_part
from autograder.grading.key import Key, Suspect
from autograder.sandbox.wire import Cause, Failed, Opaque

if TYPE_CHECKING:
    from autograder.grading.reference_key import ReferenceKey


class NumbersKey(Key):
    def __init__(self, assignment: Assignment) -> None:
        super().__init__(assignment)
        try:
            self._numbers = json.loads(assignment.numbers.read_bytes(), object_hook=_revive)
        except (OSError, ValueError) as error:
            raise self.stale() from error

    def _look_up(self, section: str, name: str) -> Any:
        if name not in self._numbers[section]:
            raise self.stale()
        return self._numbers[section][name]

    def recall(self, slot: str, check: Check, compute: Callable[[Any], Any]) -> Any:
        return self._look_up("reference", slot)

    def parameters(self, exercise: str) -> list[str]:
        return self._look_up("parameters", exercise)

    def suspects(self, exercise: str) -> list[Suspect]:
        entries = self._look_up("mistakes", exercise)
        case_ids = self._look_up("cases", exercise)
        return [
            Suspect(
                entry["id"],
                entry["advice"],
                {
                    case: output if isinstance(output, Failed) else list(map(as_part, output))
                    for case, output in zip(case_ids, entry["outputs"], strict=True)
                    if output is not None
                },
                {case_ids[index] for index in entry["fails"]},
                entry["listed"],
            )
            for entry in entries
        ]

    @property
    def hidden_checks(self) -> dict[str, int]:
        return self._numbers["hidden checks"]


def render(key: "ReferenceKey") -> str:
    """Nothing that stems from a hidden check may be written here."""
    exercises = key.assignment.exercises
    public = {check.id for check in key.checks if check.public}
    cases = {
        name: list(
            dict.fromkeys(
                case
                for suspect in key.suspects(name)
                for case in suspect.outputs
                if case.rpartition(" ")[0] in public
            )
        )
        for name in exercises
    }
    sections: dict[str, dict[str, Any]] = {
        "parameters": {name: key.parameters(name) for name in exercises},
        "hidden checks": key.hidden_checks,
        "reference": key.public_values,
        "cases": cases,
        "mistakes": {
            name: [
                {
                    "id": suspect.id,
                    "advice": suspect.advice,
                    "listed": suspect.listed,
                    "fails": [i for i, case in enumerate(cases[name]) if case in suspect.fails],
                    "outputs": [suspect.outputs.get(case) for case in cases[name]],
                }
                for suspect in key.suspects(name)
                if suspect.fails.intersection(cases[name])
            ]
            for name in exercises
        },
    }
    # One entry a line keeps the file short, and its changes readable.
    blocks = [
        f"{json.dumps(title)}: {{\n"
        + ",\n".join(
            f"{json.dumps(name)}: {json.dumps(_flatten(value), separators=(',', ':'))}"
            for name, value in section.items()
        )
        + "\n}"
        for title, section in sections.items()
    ]
    return ("{" + ",\n".join(blocks) + "}\n").replace('{"id":', '\n {"id":')


def same_numbers(first: str, second: str) -> bool:
    """Equal but for the last digits, which differ from one machine to the next."""
    try:
        return _close(json.loads(first), json.loads(second))
    except ValueError:
        return False


def _close(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return _close(list(first.items()), list(second.items()))
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_close, first, second))
    if isinstance(first, float) and isinstance(second, float):
        both_nan = math.isnan(first) and math.isnan(second)
        return both_nan or math.isclose(first, second, rel_tol=1e-7, abs_tol=1e-9)
    return bool(first == second)


def _flatten(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim:
        return {"array": _flatten(value.tolist())}
    if isinstance(value, np.ndarray | np.generic):
        return _flatten(value.item())
    if isinstance(value, float):
        return float(f"{value:.10g}")
    if isinstance(value, tuple):
        return {"tuple": _flatten(list(value))}
    if isinstance(value, list):
        return [_flatten(each) for each in value]
    if isinstance(value, dict):
        return {name: _flatten(each) for name, each in value.items()}
    if isinstance(value, Failed):
        return {"raises": value.error}
    return {"object": value.name} if isinstance(value, Opaque) else value


def _revive(entry: dict[str, Any]) -> Any:
    match entry:
        case {"array": list(items)} if len(entry) == 1:
            return np.array(items)
        case {"tuple": list(items)} if len(entry) == 1:
            return tuple(items)
        case {"raises": str(error)}:
            return Failed(Cause.RAISED, error)
        case {"object": str(name)}:
            return Opaque(name)
    return entry
