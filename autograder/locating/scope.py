"""What is at hand in one piece: its variables, what they held, and the functions to call."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from autograder.locating.pieces import Piece

NUMBERS = ("int", "float")
ARRAYS = ("vector", "matrix")
COLLECTIONS = (*ARRAYS, "list", "text")


def sort_of(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return "vector" if value.ndim == 1 else "matrix"
    if isinstance(value, int | np.integer):
        return "int"
    if isinstance(value, float | np.floating | np.ndarray):
        return "float"
    if isinstance(value, list | tuple | set | dict):
        return "list"
    return "text" if isinstance(value, str) else "function" if callable(value) else "other"


@dataclass
class Scope:
    piece: Piece
    sorts: Mapping[str, str]  # of the values that its variables held in a failing call
    functions: Mapping[str, tuple[str, ...]]  # the student's own, with their parameters
    constants: Mapping[str, str]  # module-level values, with their sorts
    numpy: str  # the name under which the module has NumPy, if it has

    def variables(self, node: ast.AST) -> list[str]:
        """Those that have a value where `node` runs."""
        loops = [
            each for each in self.piece.ancestors(node) if isinstance(each, ast.For | ast.While)
        ]
        statement = self.piece.statement_of(node)
        line = (loops[-1].end_lineno or 0) + 1 if loops else statement.lineno
        inner = self.counters(node)
        earlier = [name for name, first in self.piece.assigned.items() if first < line]
        own = dict.fromkeys([*inner, *reversed(earlier), *self.piece.parameters])
        return [name for name in own if self.sorts.get(name) != "function" and name != "_"]

    def counters(self, node: ast.AST) -> list[str]:
        """The variables of the loops around `node`, innermost first."""
        targets = []
        for each in self.piece.ancestors(node):
            targets += [each.target] if isinstance(each, ast.For) else []
            targets += [each.test] if isinstance(each, ast.While) else []
            targets += [generator.target for generator in getattr(each, "generators", ())]
        names = (n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name))
        return [name for name in dict.fromkeys(names) if name in self.piece.assigned]

    def sort(self, node: ast.AST | str) -> str | None:
        name = node if isinstance(node, str) else getattr(node, "id", "")
        return self.sorts.get(name) or self.constants.get(name)

    @property
    def unused(self) -> list[str]:
        """One of these is often what should have been used."""
        return self.piece.unused

    @cached_property
    def sizes(self) -> list[str]:
        found = []
        for name in self.piece.parameters:
            found += [f"len({name})"] if self.sorts.get(name) in COLLECTIONS else []
            found += [f"{name}.shape[1]"] if self.sorts.get(name) == "matrix" else []
        return found
