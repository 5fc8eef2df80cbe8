"""Made-up submissions, put together from the course's own right answers and mistakes."""

import ast
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.authoring.stubs import BEGIN, END, make_stub
from autograder.course import Assignment
from autograder.course.reference import Variant, read_source, read_variants
from autograder.errors import InputError
from autograder.files import zip_bytes
from autograder.results import Verdict
from autograder.running.parsing import lines_of

MISTAKEN_SHARE = 1 / 3
UNFINISHED_SHARE = 0.04


class Composer:
    """Writes the reference's file with some of its functions replaced."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.variants = [
            each for each in read_variants(assignment) if each.exercise in assignment.exercises
        ]
        source, tree = read_source(assignment.solution)
        lines = source.split("\n")
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        starts = [lines_of(node).start - 1 for node in functions]

        def text(first: int, end: int | None) -> str:
            return "\n".join(x for x in lines[first:end] if x.strip() not in (BEGIN, END)).strip()

        self._head = text(0, starts[0])
        # Each function, and whatever stands between it and the next.
        self._pieces = [
            (node.name, text(start, node.end_lineno), text(node.end_lineno or 0, end))
            for node, start, end in zip(functions, starts, [*starts[1:], None], strict=True)
        ]

    def compose(self, variants: Iterable[Variant], bodies: dict[str, str] | None = None) -> str:
        """`bodies` replaces whole functions by a few lines, such as a `raise`."""
        chosen = {each.exercise: each for each in variants}
        definitions = {name: each.definition for name, each in chosen.items()} | {
            name: f"def {name}(*arguments):\n    {body}" for name, body in (bodies or {}).items()
        }
        head = self._head.split("\n")
        preambles = dict.fromkeys(each.preamble for each in chosen.values())
        extra = [x for text in preambles for x in text.split("\n") if x not in head or x[:1] == " "]
        blocks = ["\n".join(head + extra)]
        for name, definition, between in self._pieces:
            blocks += [definitions.get(name, definition), between]
        return "\n\n\n".join(filter(None, blocks)) + "\n"

    def mixed_class(self, size: int, seed: int = 0, endless: float = 0.0) -> Iterator[str]:
        """Distinct files: about a third have mistakes, and a share `endless` loop for ever."""
        rng = random.Random(seed)
        names = list(self.assignment.exercises)
        right = [each for each in self.variants if each.verdict is Verdict.PASSED]
        mistakes = [each for each in self.variants if each.verdict is not Verdict.PASSED]
        # As in a real class, a few mistakes are common and most are rare.
        rng.shuffle(mistakes)
        weights = [1 / (rank + 3) for rank in range(len(mistakes))]
        for number in range(1, size + 1):
            chosen = [
                rng.choice(options)
                for name in names
                if (options := [each for each in right if each.exercise == name])
            ]
            bodies = {}
            if mistakes and rng.random() < MISTAKEN_SHARE:
                chosen += rng.choices(mistakes, weights, k=rng.choice([1, 1, 2, 3]))
            if rng.random() < UNFINISHED_SHARE:
                unfinished = names[rng.randrange(len(names)) :]
                bodies = dict.fromkeys(unfinished, "raise NotImplementedError")
            if int(number * endless) > int((number - 1) * endless):
                bodies[rng.choice(names)] = "while True:\n        pass"
            yield f"# Made-up submission {number}, of model-written parts.\n" + self.compose(
                chosen, bodies
            )


def as_notebook(source: str) -> str:
    cells: list[dict[str, object]] = [
        {
            "cell_type": "code",
            "metadata": {},
            "source": text,
            "outputs": [],
            "execution_count": None,
        }
        for text in source.split("\n\n\n")
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def write_class(assignment: Assignment, folder: Path, size: int) -> None:
    """A class as it really arrives: scripts, notebooks and zips, and a few accidents."""
    marker = folder.with_name(".made-up")
    if folder.exists() and not marker.exists():
        raise InputError(f"{folder} exists, and is not an earlier demo's. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in marker.read_text(encoding="utf-8").split() if marker.exists() else []:
        (folder / Path(name).name).unlink(missing_ok=True)
    files = {}
    sources = Composer(assignment).mixed_class(size, endless=1 / 150)
    for number, source in enumerate(sources, 1):
        student = f"student-{number:03}"
        if number % 90 == 0:
            files[f"{student}.py"] = make_stub(assignment).encode()
        elif number % 130 == 0:
            files[f"{student}.ipynb"] = as_notebook(source)[:500].encode()
        elif number % 77 == 0:
            original = files.get(f"student-{number - 1:03}.py", source.encode())
            files[f"{student}.py"] = b"# Copied, with other comments.\n" + original
        elif number % 5 == 0:
            files[f"{student}.ipynb"] = as_notebook(source).encode()
        elif number % 7 == 0:
            files[f"{student}.zip"] = zip_bytes({f"work/{assignment.stub.name}": source.encode()})
        else:
            files[f"{student}.py"] = source.encode()
    marker.write_text("\n".join(files), encoding="utf-8")
    for name, content in files.items():
        (folder / name).write_bytes(content)
