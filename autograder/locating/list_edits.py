"""Edits to expressions for the slips that are made with lists and their methods."""

import ast
from collections.abc import Iterator

from autograder.locating.mutations import changed
from autograder.locating.scope import Scope

Idea = tuple[float, str, str | ast.expr]  # its cost, the kind of trouble, and the new expression

MEMBERS = (0, 1, -1)
# What gives the value that was wanted from a method which gives None.
WITH_A_RESULT = {
    "sort": "sorted({owner}, {arguments})",
    "reverse": "{owner}[::-1]",
    "append": "{owner} + [{arguments}]",
    "extend": "{owner} + list({arguments})",
    "remove": "{owner}.pop({owner}.index({arguments}))",
}


def list_ideas(scope: Scope, node: ast.expr) -> Iterator[Idea]:
    piece = scope.piece
    match node:
        case ast.Call(ast.Attribute(value, name)) if scope.sort(value) == "list":
            owner = piece.operand(value)
            arguments = ", ".join(map(ast.unparse, [*node.args, *node.keywords]))
            if name in WITH_A_RESULT and not isinstance(piece.parents[node], ast.Expr):
                yield 0.8, "none", WITH_A_RESULT[name].format(owner=owner, arguments=arguments)
            if name == "pop" and arguments:
                yield 1.2, "function", f"{owner}.pop({owner}.index({arguments}))"
            if name == "sort":
                yield from _by_a_member(node)
        case ast.Call(ast.Name("set"), [items]):
            yield 1.2, "unordered", f"list(dict.fromkeys({piece.of(items)}))"
        case ast.Call(ast.Name("list" | "tuple" as kind), [item]):
            text = piece.operand(item)
            yield 1.5, "function", f"[{text}]" if kind == "list" else f"({text},)"
        case ast.Call(ast.Name("sorted" | "max" | "min"), [items]) if scope.sort(items) == "list":
            yield from _by_a_member(node)
        case ast.Compare(left, [_], [right]):
            yield from _on_both_sides(scope, node, left, right)


def _by_a_member(node: ast.Call) -> Iterator[Idea]:
    """Items that are tuples are compared by their first member, unless a key picks another."""
    if not any(each.arg == "key" for each in node.keywords):
        start = ast.unparse(node)[:-1] + ", " * bool(node.args or node.keywords)
        yield from ((1.7, "arguments", f"{start}key=lambda item: item[{at}])") for at in MEMBERS)


def _on_both_sides(
    scope: Scope, node: ast.Compare, left: ast.expr, right: ast.expr
) -> Iterator[Idea]:
    """A comparison picks the same member of both of its sides."""
    piece, sides = scope.piece, [left, right]
    match sides:
        case [ast.Subscript(one, ast.Constant(a)), ast.Subscript(other, ast.Constant(b))] if a == b:
            sides = [one, other]
            yield 1.2, "index", changed(node, left=one, comparators=[other])
    if all(scope.sort(each) == "list" for each in sides):
        for at in MEMBERS:
            first, second = (ast.parse(f"{piece.operand(e)}[{at}]", mode="eval") for e in sides)
            yield 1.4, "index", changed(node, left=first.body, comparators=[second.body])
