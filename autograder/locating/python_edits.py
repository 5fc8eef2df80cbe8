"""Edits for statements that do something else in Python than they seem to."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations

from autograder.locating.edits import Edit
from autograder.locating.pieces import Change, Piece, changed_by, names_in
from autograder.locating.reading import is_shared_rows, is_stepped
from autograder.locating.scope import Scope
from autograder.locating.statement_edits import LOOPS, SEEN, beside, removal

Idea = tuple[float, str, list[Change]]


def python_edits(scope: Scope, statement: ast.stmt, extra: float) -> Iterator[Edit]:
    for cost, trouble, changes in [*_alone(scope, statement), *_in_a_pair(scope, statement)]:
        yield Edit(cost + extra, trouble, scope.piece, statement, sorted(changes))
    yield from _computed_before_the_loop(scope, statement, extra)


def for_the_whole(scope: Scope, pieces: Sequence[Piece]) -> Iterator[Edit]:
    """For the exercise's own function."""
    piece = scope.piece
    for name in (each for each in piece.parameters if each in scope.unused):
        for other in pieces[1:]:
            for node in other.parents:
                outer = getattr(node, "id", "") if isinstance(node, ast.Name) else ""
                if scope.constants.get(outer, "") == scope.sort(name) and other.is_definition:
                    assert isinstance(node, ast.Name)
                    text = f"global {outer}; {outer} = {name}"
                    change = beside(piece, piece.statements[0], text, before=True)
                    mark = other, other.span(node)
                    yield Edit(1.2, "global", piece, piece.statements[0], [change], (mark,))


def for_a_training_run(scope: Scope) -> Iterator[Edit]:
    """Units that start alike stay alike."""
    piece = scope.piece
    zeros = [
        node
        for node in piece.parents
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "zeros" and node.args
    ]
    if any(isinstance(node.args[0], ast.Tuple) for node in zeros):
        draw = f"{scope.numpy}.random.default_rng({{}}).normal(size={{}})"
        changes = [
            (*piece.span(n), draw.format(at, piece.of(n.args[0]))) for at, n in enumerate(zeros)
        ]
        yield Edit(0.0, "all-zeros", piece, zeros[0], changes)


def _alone(scope: Scope, statement: ast.stmt) -> Iterator[Idea]:
    piece, span = scope.piece, scope.piece.span(statement)
    match statement:
        case ast.Expr(ast.UnaryOp(sign, ast.UnaryOp(_, name))) if is_stepped(statement):
            step = "+=" if isinstance(sign, ast.UAdd) else "-="
            yield SEEN, "discarded", [(*span, f"{piece.of(name)} {step} 1")]
        case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in scope.functions:
            names = [each.id for each in arguments if isinstance(each, ast.Name)][:5]
            for pair in combinations(names, 2):
                yield 1.1, "discarded", [(span[0], span[0], f"{', '.join(pair)} = ")]
        case ast.Assign([_, _, *_] as targets, ast.Call() | ast.List() | ast.BinOp() as value):
            each_its_own = "; ".join(f"{piece.of(each)} = {piece.of(value)}" for each in targets)
            yield 0.6, "one-object", [(*span, each_its_own)]
        case ast.Assign(value=ast.BinOp(ast.List([row]), ast.Mult(), count) as value) | ast.Return(
            ast.BinOp(ast.List([row]), ast.Mult(), count) as value
        ):
            rows = f"[{piece.of(row)} for _ in range({piece.of(count)})]"
            yield SEEN if is_shared_rows(value) else 1.8, "one-object", [(*piece.span(value), rows)]
        case ast.If() if piece.of(statement).startswith("elif"):
            yield 1.3, "branches", [(span[0], span[0] + len("el"), "")]


def _in_a_pair(scope: Scope, statement: ast.stmt) -> Iterator[Idea]:
    piece = scope.piece
    block, start = piece.block_of(statement), piece.span(statement)[0]
    at = block.index(statement)
    if at and isinstance(statement, ast.If) and isinstance(block[at - 1], ast.If):
        yield 0.9, "branches", [(start, start, "el")]
    match block[at : at + 2]:
        case [ast.Assign([first], second), ast.Assign([other], value) as following]:
            a, b = ast.unparse(first), ast.unparse(second)
            if (a, b) == (ast.unparse(value), ast.unparse(other)):
                swap = *piece.span(statement), f"{a}, {b} = {b}, {a}"
                yield SEEN, "no-swap", [swap, removal(piece, following)]


def _computed_before_the_loop(scope: Scope, statement: ast.stmt, extra: float) -> Iterator[Edit]:
    """A list's total or maximum is taken again and again, while the loop changes that list."""
    piece, loop = scope.piece, scope.piece.parents.get(statement)
    if not isinstance(loop, LOOPS):
        return
    own = {*scope.counters(statement)[:1]}
    for node in piece.expressions[statement]:
        is_whole = isinstance(node, ast.Call) and own.isdisjoint(names := names_in(node))
        if (
            is_whole
            and names & changed_by(statement)
            and node is not getattr(statement, "value", 0)
        ):
            start = beside(piece, loop, f"at_the_start = {piece.of(node)}", before=True)
            changes = [start, (*piece.span(node), "at_the_start")]
            yield Edit(1.0 + extra, "changing", piece, node, changes)
