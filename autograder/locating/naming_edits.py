"""Edits for a name that has no value, or that stands for two things."""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher

from autograder.locating.edits import Edit
from autograder.locating.pieces import Piece, Span
from autograder.locating.scope import Scope
from autograder.locating.statement_edits import beside

STARTS = ("0", "[]", "()", "False")


def for_a_missing_name(scope: Scope, span: Span) -> Iterator[Edit]:
    """`span` is where a NameError was raised."""
    piece = scope.piece
    uses = _uses(piece, piece.root, piece.text[slice(*span)])
    if not (node := next((each for each in uses if piece.span(each) == span), None)):
        return
    for name in scope.variables(node) if node.id not in scope.sorts else ():
        likeness = SequenceMatcher(None, name.lower(), node.id.lower()).ratio()
        cost = 1.0 - 0.5 * likeness - 0.3 * (name in scope.unused)
        yield from [_renamed(cost, "name", piece, node, uses, name)] * (name != node.id)
    for start in STARTS if isinstance(piece.root, ast.FunctionDef) else ():
        change = beside(piece, piece.statements[0], f"{node.id} = {start}", before=True)
        yield Edit(0.9, "unset", piece, node, [change])


def for_hidden_names(piece: Piece) -> Iterator[Edit]:
    """A variable hides a function that is called, or a loop's variable hides a parameter."""
    callees = {node.func for node in piece.parents if isinstance(node, ast.Call)}
    for name in sorted({getattr(each, "id", "") for each in callees} & {*piece.assigned}):
        uses = [each for each in _uses(piece, piece.root, name) if each not in callees]
        first = next(each for each in uses if isinstance(each.ctx, ast.Store))
        yield _renamed(0.6, "hides", piece, first, uses, f"own_{name}")
    for loop in piece.statements:
        match loop:
            case ast.For(ast.Name(name) as target) if name in piece.parameters:
                uses = [e for e in _uses(piece, loop, name) if e not in ast.walk(loop.iter)]
                yield _renamed(0.8, "hides", piece, target, uses, f"own_{name}")


def _uses(piece: Piece, within: ast.AST, name: str) -> list[ast.Name]:
    nodes = (each for each in ast.walk(within) if isinstance(each, ast.Name) and each.id == name)
    return sorted(nodes, key=piece.span)


def _renamed(
    cost: float, trouble: str, piece: Piece, node: ast.Name, uses: list[ast.Name], name: str
) -> Edit:
    return Edit(cost, trouble, piece, node, [(*piece.span(each), name) for each in uses])
