"""The numbers that right answers compute on the way, for a few public inputs."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from typing import Any

import numpy as np

from autograder.checks.transcript import Case
from autograder.course import Assignment
from autograder.course.reference import Variant, read_source
from autograder.locating.comparing import HOOK
from autograder.locating.known import as_numbers
from autograder.running.wire import pack
from autograder.values.tree import walk

SECTION = "right values"
CASES = 2  # for each exercise
FEWEST_INPUTS = 6  # numbers; with fewer, different formulas agree by chance
MOST_NUMBERS = 1500  # for one case
DIGITS = 9


class Hooked(ast.NodeTransformer):
    """Passes every computed value through the hook."""

    def __init__(self) -> None:
        self.count = 0

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.arguments | ast.pattern | ast.JoinedStr):
            return node
        node = super().generic_visit(node)
        is_computed = isinstance(node, ast.Call | ast.BinOp | ast.UnaryOp | ast.Compare)
        is_read = isinstance(node, ast.Name | ast.Subscript) and isinstance(node.ctx, ast.Load)
        if not (is_computed or is_read):
            return node
        self.count += 1
        hook = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(self.count), node], [])  # type: ignore[list-item]
        return ast.fix_missing_locations(ast.copy_location(hook, node))


class RightValues:
    def __init__(self, assignment: Assignment, variants: Sequence[Variant]) -> None:
        self._variants, self._hooked = variants, Hooked()
        self._made: dict[int, list[np.ndarray]] = defaultdict(list)
        self._reference = self._run(read_source(assignment.solution)[1], {HOOK: self._hook})

    def _hook(self, site: int, value: Any) -> Any:
        if (numbers := as_numbers(value)) is not None and 0 < numbers.size <= MOST_NUMBERS:
            self._made[site].append(numbers)
        return value

    def _run(self, tree: ast.Module, namespace: dict[str, Any]) -> dict[str, Any]:
        with redirect_stdout(None):
            exec(compile(self._hooked.visit(tree), "right answer", "exec"), namespace)
        return namespace

    def of(self, exercise: str, cases: Sequence[Case]) -> dict[str, list[list[float]]]:
        """By a case's fingerprint. The reference's values come first, if not all can be kept."""
        functions = [self._reference[exercise]]
        for each in (each for each in self._variants if each.exercise == exercise):
            tree = ast.parse(f"{each.preamble}\n{each.definition}")
            functions.append(self._run(tree, dict(self._reference))[exercise])
        usable = [c for c in cases if c.check.kind == "formula" and _inputs(c) >= FEWEST_INPUTS]
        sizes = {case.id: sum(map(len, self._values(functions[:1], case))) for case in usable}
        found = {}
        for case in sorted(usable, key=lambda case: sizes[case.id] > MOST_NUMBERS / 3)[:CASES]:
            values = list(dict.fromkeys(self._values(functions, case)))
            totals = np.cumsum([len(each) for each in values])
            kept = values[: np.searchsorted(totals, MOST_NUMBERS)]
            found[case.fingerprint] = [list(each) for each in kept]
        return found

    def _values(self, functions: list[Any], case: Case) -> Iterator[tuple[float, ...]]:
        for function in functions:
            self._made.clear()
            with np.errstate(all="ignore"), suppress(Exception), redirect_stdout(None):
                function(*deepcopy(case.arguments))
            for made in self._made.values():
                # A statement in a loop makes, one by one, what another answer makes at once.
                numbers = np.concatenate([each.ravel() for each in made])
                if np.isfinite(numbers).all():
                    yield tuple(float(f"{each:.{DIGITS}g}") + 0 for each in numbers)


def stored_right_values(document: dict[str, Any], exercise: str) -> dict[str, bytes]:
    """From `expected.json`. One that an earlier release built has none."""
    cases = document.get(SECTION, {}).get(exercise, {})
    return {case: pack(values) for case, values in cases.items()}


def _inputs(case: Case) -> int:
    return sum(np.size(each) for each in walk(case.arguments) if not isinstance(each, list | tuple))
