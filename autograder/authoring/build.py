"""Generates an assignment's public files, and finds what no longer fits its solution."""

import doctest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.authoring.stubs import make_stub, unlisted_exercises
from autograder.course import Assignment
from autograder.grading import stored_key
from autograder.grading.judges import proved_key
from autograder.grading.reference_key import ReferenceKey
from autograder.text import listed


@dataclass
class Build:
    outdated: dict[Path, str]  # generated files, with the text that they should have
    stale: list[Path]  # those of them that are wrong, and not only of an older format
    problems: list[str]  # these would mislead students or misgrade them
    notes: list[str]


def plan_build(assignment: Assignment) -> Build:
    stub = make_stub(assignment)
    with proved_key(assignment, seed=0) as key:
        problems = [*key.problems, *_wrong_examples(key)]
        fresh, stored = stored_key.render(key), _text(assignment.numbers)
    outdated = {} if _text(assignment.stub) == stub else {assignment.stub: stub}
    if not stored_key.is_current(stored, fresh):
        outdated[assignment.numbers] = fresh
    stale = list(outdated)
    if stored_key.is_old_format(stored):
        outdated[assignment.numbers] = fresh
    mentions = {
        "its solution": unlisted_exercises(assignment),
        "checks": [check.exercise for check in key.suite.collected],
        "hints": list(assignment.hints),
        "mistakes or right answers": [each.exercise for each in key.variants],
    }
    strays = {name for names in mentions.values() for name in names} - set(assignment.exercises)
    leftovers = [
        f"{name} is not in assignment.toml, so it is neither handed out nor graded. It still "
        f"stands in {listed(place for place, names in mentions.items() if name in names)}."
        for name in sorted(strays)
    ]
    return Build(outdated, stale, problems, key.remarks + leftovers)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _wrong_examples(key: ReferenceKey) -> Iterator[str]:
    for name in key.assignment.exercises:
        docstring = getattr(key.reference, name).__doc__ or ""
        test = doctest.DocTestParser().get_doctest(docstring, vars(key.reference), name, None, 0)
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
        if runner.run(test, out=len).failed:
            yield f"The example in the docstring of {name} is not what the reference gives."
