"""Small automatic changes to the reference. Graders that miss one have a blind spot."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from autograder.locating.mutations import mutations


class Mutant(NamedTuple):
    function: str
    change: str
    source: str

    @property
    def label(self) -> str:
        return f"{self.function}: {self.change}"


def mutants(tree: ast.Module) -> Iterator[Mutant]:
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        seen = {ast.unparse(function)}
        for statement in function.body[bool(ast.get_docstring(function)) :]:
            for parent, old, new in list(_changes(statement)):
                # A constant means little without what surrounds it.
                is_bare = isinstance(old, ast.Constant) and not isinstance(old.value, str)
                before = ast.unparse(parent if is_bare else old).partition("\n")[0]
                _swap(parent, old, new)
                after = ast.unparse(parent if is_bare else new).partition("\n")[0]
                text, source = ast.unparse(function), ast.unparse(tree)
                _swap(parent, new, old)
                if text not in seen:
                    seen.add(text)
                    yield Mutant(function.name, f"{before} -> {after}", source)


def _changes(statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.AST, ast.AST]]:
    for parent in ast.walk(statement):
        for old in ast.iter_child_nodes(parent):
            if not isinstance(getattr(old, "ctx", None), ast.Store):
                yield from ((parent, old, new) for _, new in mutations(old))


def _swap(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for name, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, name, new)
        elif isinstance(value, list):
            value[:] = [new if each is old else each for each in value]
