"""Slips that can be seen without running the code."""

import ast
from collections.abc import Iterator, Mapping

from autograder.locating.edits import Edit
from autograder.locating.pieces import Piece
from autograder.locating.scope import NUMBERS

# Methods of strings and arrays that make a new value, and leave their object as it is.
PURE = {"lower", "upper", "strip", "split", "replace", "reshape", "astype", "clip", "transpose"}


def slips(piece: Piece, sorts: Mapping[str, str]) -> Iterator[tuple[str, ast.stmt]]:
    for statement in piece.statements:
        if trouble := slip_in(piece, statement):
            yield trouble, statement
        match statement:
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                is_lost = _is_lost(piece, statement, name, sorts.get(name))
                yield from [("lost", statement)] * is_lost


def is_seen(edit: Edit) -> bool:
    """It repairs a slip that is sure to be one."""
    return isinstance(edit.node, ast.stmt) and slip_in(edit.piece, edit.node) == edit.trouble


def is_joined(piece: Piece, node: ast.Constant) -> bool:
    """Whether it is two items of a list, each on its own line, with no comma between them."""
    lines = [each.strip() for each in piece.of(node).split("\n")]
    is_item = isinstance(piece.parents[node], ast.List | ast.Tuple)
    return is_item and len(lines) > 1 and all(each[:1] in ("'", '"') for each in lines)


def is_stepped(statement: ast.stmt) -> bool:
    """`++i` is two signs, and changes nothing."""
    match statement:
        case ast.Expr(ast.UnaryOp(sign, ast.UnaryOp(again, ast.Name()))):
            return type(sign) is type(again)
    return False


def is_shared_rows(node: ast.expr) -> bool:
    """`[[0] * k] * n` holds one list n times."""
    match node:
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List())]), ast.Mult()):
            return True
    return False


def _is_lost(piece: Piece, statement: ast.stmt, name: str, sort: str | None) -> bool:
    """To set a loop's variable or a parameter changes nothing, unless it is read later."""
    if isinstance(statement, ast.AugAssign) and sort not in NUMBERS:
        return False
    loops = [each for each in piece.ancestors(statement) if isinstance(each, ast.For | ast.While)]
    is_counter = bool(loops) and getattr(getattr(loops[0], "target", None), "id", "") == name
    if not (is_counter or (name in piece.parameters and not loops)):
        return False
    reads = (each for each in piece.parents if getattr(each, "id", "") == name)
    end = piece.span(statement)[1]
    return not any(isinstance(each, ast.Name) and piece.span(each)[0] > end for each in reads)


def slip_in(piece: Piece, statement: ast.stmt) -> str:
    parent = piece.parents.get(statement)
    in_a_loop = isinstance(parent, ast.For | ast.While) and statement in parent.body
    if isinstance(parent, ast.For | ast.While) and parent.orelse[:1] == [statement]:
        can_stop = any(isinstance(each, ast.Break | ast.Return) for each in ast.walk(parent))
        return "" if can_stop else "loop-else"
    match statement:
        case ast.Return() if parent and in_a_loop:
            goes_on = any(isinstance(each, ast.Continue) for each in ast.walk(parent))
            return "" if goes_on else "early-return"
        case ast.Assign() if in_a_loop and " =+ " in piece.of(statement):
            return "overwrites"
        case ast.Assign(value=value) | ast.Return(ast.expr() as value) if is_shared_rows(value):
            return "one-object"
        case ast.Expr(value=ast.Compare()):
            return "compares"
        case ast.Expr(value=ast.BinOp() | ast.UnaryOp()):
            return "discarded"
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name))) if name in PURE:
            return "discarded"
    return ""
