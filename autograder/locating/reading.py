"""Slips that can be seen without running the code."""

import ast
from collections.abc import Iterator

from autograder.locating.pieces import Piece

# Methods of strings and arrays that make a new value, and leave their object as it is.
PURE = {"lower", "upper", "strip", "split", "replace", "reshape", "astype", "clip", "transpose"}


def slips(piece: Piece) -> Iterator[tuple[str, ast.stmt]]:
    for statement in piece.statements:
        if trouble := slip_in(piece, statement):
            yield trouble, statement


def slip_in(piece: Piece, statement: ast.stmt) -> str:
    parent = piece.parents.get(statement)
    in_a_loop = isinstance(parent, ast.For | ast.While) and statement in parent.body
    match statement:
        case ast.Return() if parent and in_a_loop:
            goes_on = any(isinstance(each, ast.Continue) for each in ast.walk(parent))
            return "" if goes_on else "early-return"
        case ast.Assign() if in_a_loop and " =+ " in piece.of(statement):
            return "overwrites"
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            return "compares"
        case ast.Expr(value=ast.BinOp() | ast.UnaryOp()):
            return "discarded"
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name))) if name in PURE:
            return "discarded"
    return ""
