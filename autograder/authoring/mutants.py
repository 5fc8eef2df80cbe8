"""Small automatic changes to the reference. Graders that miss one have a blind spot."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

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
                yield from ((parent, old, new) for new in _replacements(old))


def _swap(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for name, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, name, new)
        elif isinstance(value, list):
            value[:] = [new if each is old else each for each in value]


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, operator, right):
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(operator), []))
            yield from (left, right)
            if isinstance(operator, ast.Sub | ast.Div):
                yield _with(node, left=right, right=left)
        case ast.Compare(ops=[operator]):
            yield from (_with(node, ops=[other()]) for other in OPERATORS.get(type(operator), []))
        case ast.UnaryOp(ast.USub() | ast.Not(), operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Attribute(attr=name) if name in NAMES:
            yield _with(node, attr=NAMES[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(text)) if text:
            yield ast.Constant(text[:-1] + chr(ord(text[-1]) + 1))
            if " - " in text:
                yield ast.Constant(text.replace(" - ", " + ", 1))
        case ast.Call(function, arguments, keywords):
            for dropped in keywords:
                yield _with(node, keywords=[each for each in keywords if each is not dropped])
            is_conversion = isinstance(function, ast.Name) and function.id in ("float", "int")
            if len(arguments) == 1 and not is_conversion:
                yield arguments[0]
        case ast.Tuple([first, second, *rest]):
            yield _with(node, elts=[second, first, *rest])
