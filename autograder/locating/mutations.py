"""The plainest changes to one expression, for the audit's mutants and for the search."""

import ast
from collections.abc import Iterator
from typing import Any

OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
}
NAMES = {
    **{"mean": "sum", "sum": "mean", "max": "min", "min": "max", "zeros": "ones", "ones": "zeros"},
    **{"log": "log2", "exp": "exp2", "std": "var", "lower": "upper", "maximum": "minimum"},
}


def changed(node: ast.expr, **fields: Any) -> ast.expr:
    other = ast.AST.__new__(type(node))
    vars(other).update(vars(node), **fields)
    return other


def mutations(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each with the kind of trouble that it would repair."""
    match node:
        case ast.BinOp(left, operator, right):
            for other in OPERATORS.get(type(operator), []):
                yield "operator", changed(node, op=other())
            yield from (("extra", left), ("extra", right))
            if isinstance(operator, ast.Sub | ast.Div):
                yield "order", changed(node, left=right, right=left)
        case ast.Compare(ops=[operator]):
            for other in OPERATORS.get(type(operator), []):
                yield "comparison", changed(node, ops=[other()])
        case ast.UnaryOp(ast.USub(), operand):
            yield "sign", operand
        case ast.UnaryOp(ast.Not(), operand):
            yield "comparison", operand
        case ast.Attribute(operand, "T"):
            yield "axis", operand
        case ast.Attribute(attr=name) if name in NAMES:
            yield "function", changed(node, attr=NAMES[name])
        case ast.Constant(bool(value)):
            yield "constant", changed(node, value=not value)
        case ast.Constant(int(value) | float(value)):
            yield from (("constant", changed(node, value=value + step)) for step in (1, -1))
        case ast.Constant(str(text)) if text:
            yield "constant", changed(node, value=text[:-1] + chr(min(ord(text[-1]) + 1, 0xD7FF)))
            if " - " in text:
                yield "constant", changed(node, value=text.replace(" - ", " + ", 1))
        case ast.Call(function, arguments, keywords):
            for dropped in keywords:
                kept = [each for each in keywords if each is not dropped]
                yield "axis" if dropped.arg == "axis" else "arguments", changed(node, keywords=kept)
            is_conversion = isinstance(function, ast.Name) and function.id in ("float", "int")
            if len(arguments) == 1 and not is_conversion:
                yield "extra", arguments[0]
        case ast.Tuple([first, second, *rest]):
            yield "order", changed(node, elts=[second, first, *rest])
