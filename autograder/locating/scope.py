"""What is at hand in one piece: its variables, what they held, and the functions to call."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from autograder.locating.pieces import Piece

NUMBERS = ("int", "float")
ARRAYS = ("vector", "matrix")
COLLECTIONS = (*ARRAYS, "list", "text")
MOST_ENTRIES = 4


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
    methods: Sequence[str]  # of the student's classes
    constants: Mapping[str, str]  # module-level values, with their sorts
    starts: Mapping[str, Piece]  # the assignments of those
    numpy: str  # the name under which the module has NumPy, if it has
    seen: Mapping[object, str]  # the sorts of expressions, where they were noted
    _variables: dict[object, list[str]] = field(default_factory=dict)
    _counters: dict[ast.AST, list[str]] = field(default_factory=dict)

    def variables(self, node: ast.AST) -> list[str]:
        """Those that have a value where `node` runs."""
        key = self.piece.statement_of(node), *self.counters(node)
        if key not in self._variables:
            self._variables[key] = self._find_variables(node)
        return self._variables[key]

    def _find_variables(self, node: ast.AST) -> list[str]:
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
        if node not in self._counters:
            parent = self.piece.parents.get(node)
            targets = [generator.target for generator in getattr(parent, "generators", ())]
            targets += [parent.target] if isinstance(parent, ast.For) else []
            targets += [parent.test] if isinstance(parent, ast.While) else []
            nodes = (each for target in targets for each in ast.walk(target))
            names = (each.id for each in nodes if isinstance(each, ast.Name))
            own = [name for name in names if name in self.piece.assigned]
            outer = self.counters(parent) if parent else []
            self._counters[node] = list(dict.fromkeys(own + outer)) if own else outer
        return self._counters[node]

    def sort(self, node: ast.AST | str) -> str | None:
        name = node if isinstance(node, str) else getattr(node, "id", "")
        return self.seen.get(node) or self.sorts.get(name) or self.constants.get(name)

    def is_library(self, node: ast.AST) -> bool:
        """Such as `np` or `np.r_`. Some of these would be iterated for ever."""
        owner = node.value if isinstance(node, ast.Attribute) else node
        return isinstance(owner, ast.Name) and owner.id == self.numpy

    @property
    def unused(self) -> list[str]:
        """One of these is often what should have been used."""
        return self.piece.forgotten

    @cached_property
    def entries(self) -> list[str]:
        """Such as `w[1]`, where the code has them."""
        nodes = (node for node in self.piece.parents if isinstance(node, ast.Subscript))
        fixed = (n for n in nodes if isinstance(n.slice, ast.Constant) and self.sort(n) == "float")
        return list(dict.fromkeys(map(self.piece.of, fixed)))[:MOST_ENTRIES]

    @cached_property
    def sizes(self) -> list[str]:
        found = []
        for name in self.piece.parameters:
            found += [f"len({name})"] if self.sorts.get(name) in COLLECTIONS else []
            found += [f"{name}.shape[1]"] if self.sorts.get(name) == "matrix" else []
        return found
