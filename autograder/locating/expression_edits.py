"""Edits that replace a part of an expression."""

import ast
import itertools
from collections.abc import Iterator

from autograder.locating.edits import Edit
from autograder.locating.list_edits import Idea, list_ideas
from autograder.locating.mutations import changed, mutations
from autograder.locating.pieces import Piece, is_read
from autograder.locating.scope import ARRAYS, COLLECTIONS, NUMBERS, Scope

MORE_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Mult],
    ast.Sub: [ast.Div],
    ast.Mult: [ast.MatMult, ast.Pow, ast.Sub],
    ast.Div: [ast.Sub],
    ast.FloorDiv: [ast.Div],
    ast.BitXor: [ast.Pow],
    ast.Mod: [ast.Div, ast.FloorDiv],
    ast.Eq: [ast.LtE, ast.GtE, ast.In],
    ast.Lt: [ast.GtE],
    ast.Gt: [ast.LtE],
    ast.LtE: [ast.Gt],
    ast.GtE: [ast.Lt, ast.Eq],
    ast.NotEq: [ast.Lt, ast.NotIn],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.Eq],
    ast.IsNot: [ast.NotEq],
}
CONFUSED = [
    *("log log2 log10 log1p exp", "exp exp2 expm1", "max min sum", "maximum minimum max"),
    *("std var", "dot outer multiply", "argmax argmin", "argsort sort", "any all", "len sum"),
    *("append extend", "pop remove", "zeros empty ones", "zeros_like ones_like empty_like"),
    *("sum prod", "sqrt square abs", "float int", "list tuple set", "count index", "inv pinv"),
    *("vstack hstack column_stack", "floor ceil round", "sorted reversed"),
]
ALTERNATIVES = {
    name: [other for group in CONFUSED if name in group.split() for other in group.split()]
    for name in " ".join(CONFUSED).split()
}
PRODUCTS = (ast.Mult, ast.MatMult)
REDUCTIONS = {"sum", "mean", "max", "min", "std", "var", "prod", "norm", "argmax", "amax", "reduce"}
# What a careful student could have meant, were it not a slip that gets far less likely.
COSTS = {"extra": 1.4, "order": 1.1, "constant": 1.2, "function": 1.0, "arguments": 1.3}


def replacements(scope: Scope, node: ast.expr, extra: float) -> list[Edit]:
    plain = [(COSTS.get(trouble, 1.0), trouble, new) for trouble, new in mutations(node)]
    context = context_of(scope.piece, node)
    # No one writes a statement only to give a variable a second name.
    is_stored = isinstance(scope.piece.parents[node], ast.Assign)
    return [
        Edit(
            cost + extra + 0.6 * (is_stored and isinstance(new, ast.Name)),
            context or trouble,
            scope.piece,
            node,
            new,
        )
        for cost, trouble, new in [*plain, *_others(scope, node), *list_ideas(scope, node)]
    ]


def context_of(piece: Piece, node: ast.AST) -> str:
    """A wrong number or name inside brackets is better known as a wrong index, axis or range."""
    for parent in piece.ancestors(node):
        match parent:
            case ast.keyword(arg="axis"):
                return "axis"
            case ast.Subscript(value=ast.Attribute(attr="shape")) if parent.slice is node:
                return "size"
            case ast.Subscript() if parent.slice is node:
                return "index"
            case ast.Call(func=ast.Name(id="range")):
                return "range"
            case ast.stmt():
                break
        node = parent
    return ""


def _others(scope: Scope, node: ast.expr) -> Iterator[Idea]:
    piece = scope.piece
    if isinstance(node, ast.Call | ast.BinOp) and (own := scope.sort(node)):
        unused = (name for name in scope.unused if name in piece.parameters)
        yield from ((1.1, "ignores", name) for name in unused if scope.sort(name) == own)
    match node:
        case ast.Name() if getattr(piece.parents[node], "func", None) is node:
            yield from ((1.1, "function", name) for name in _like(node.id))
            yield from ((1.6, "function", name) for name in scope.functions if name != node.id)
            if scope.numpy and node.id not in scope.functions:
                names = [
                    node.id,
                    *(["maximum", "minimum", "mean"] * (node.id in ("max", "min", "sum"))),
                ]
                yield from ((1.3, "function", f"{scope.numpy}.{name}") for name in names)
        case ast.Name():
            yield from _other_names(scope, node)
        case ast.Attribute():
            yield from ((1.1, "function", changed(node, attr=name)) for name in _like(node.attr))
            if node.attr in scope.methods:
                methods = (name for name in scope.methods if name != node.attr)
                yield from ((1.1, "function", changed(node, attr=name)) for name in methods)
            if getattr(node.value, "id", "") == "math" and scope.numpy:
                yield 1.2, "function", f"{scope.numpy}.{node.attr}"
            if scope.is_library(node) and node in getattr(piece.parents[node], "args", ()):
                yield from ((1.1, "function", name) for name in scope.functions)
            if node.attr in ("size", "shape"):
                yield 1.1, "size", f"len({piece.of(node.value)})"
            elif getattr(piece.parents[node], "func", None) is not node:
                yield 1.8, "function", f"{piece.of(node)}()"
        case ast.Constant(value=int() | float() as value):
            yield from _other_numbers(scope, node, value)
        case ast.BinOp():
            yield from _other_operations(piece, node)
            if scope.numpy and scope.sort(node.left) == "vector" and type(node.op) in PRODUCTS:
                yield (
                    1.3,
                    "axis",
                    f"{scope.numpy}.outer({piece.of(node.left)}, {piece.of(node.right)})",
                )
        case ast.UnaryOp(op=ast.USub(), operand=ast.BinOp() as inner):
            yield 1.5, "brackets", changed(inner, left=changed(node, operand=inner.left))
        case ast.BoolOp():
            yield (
                1.1,
                "comparison",
                changed(node, op=ast.And() if type(node.op) is ast.Or else ast.Or()),
            )
            yield from ((1.4, "comparison", each) for each in node.values)
        case ast.Compare(ops=[operator]):
            others = MORE_OPERATORS.get(type(operator), [])
            yield from ((1.3, "comparison", changed(node, ops=[other()])) for other in others)
        case ast.IfExp():
            yield 1.2, "order", changed(node, body=node.orelse, orelse=node.body)
        case ast.Call():
            yield from _other_calls(scope, node)
        case ast.Subscript() if not scope.is_library(node.value):
            yield from _other_subscripts(scope, node)
            if (sort := scope.sort(node)) and is_read(node):
                alike = (name for name in scope.variables(node) if scope.sort(name) == sort)
                yield from ((1.2 if name in scope.unused else 1.8, "name", name) for name in alike)
        case ast.Slice():
            for part in ("lower", "upper", "step"):
                yield from [(1.3, "index", changed(node, **{part: None}))] * bool(
                    getattr(node, part)
                )
            yield 1.4, "index", changed(node, lower=node.upper, upper=node.lower)
            whole = [f"{scope.numpy}.arange({size})" for size in scope.sizes if scope.numpy]
            yield from ((1.9, "index", each) for each in [*scope.counters(node), *whole])
        case ast.Tuple(elts=[_, _, _, *_]) | ast.List(elts=[_, _, *_]):
            cost = 1.3 if node.elts[2:] else 0.95
            yield from ((cost, "order", changed(node, elts=each)) for each in _swaps(node.elts))
        case ast.Tuple(elts=[]) | ast.List(elts=[]):
            yield 1.3, "constant", "[]" if isinstance(node, ast.Tuple) else "()"


def _like(name: str) -> list[str]:
    return [other for other in dict.fromkeys(ALTERNATIVES.get(name, ())) if other != name]


def _other_names(scope: Scope, node: ast.Name) -> Iterator[Idea]:
    sort, counters = scope.sort(node), scope.counters(node)
    variables = scope.variables(node)
    is_own = node.id in variables
    if not sort and not is_own and isinstance(scope.piece.parents[node], ast.Attribute):
        yield from [(1.0, "name", scope.numpy)] * (scope.numpy not in ("", node.id))
        return
    trouble = "global" if node.id in scope.constants and not is_own else "name"
    for name in [*variables, *scope.constants]:
        other = scope.sort(name)
        if name != node.id:
            is_alike = None in (sort, other) or sort == other or {sort, other} <= {*COLLECTIONS}
            cost = 1.3 if is_alike else 2.6
            cost -= 0.5 * (name in scope.unused) + 0.3 * (not is_own) + 0.1 * (name in counters)
            yield cost + 0.8 * (name not in variables), trouble, name
    if trouble == "global" and sort in NUMBERS:
        yield from ((1.0, "constant", str(other)) for other in (0, 1))
    if sort == "float" and isinstance(scope.piece.parents[node], ast.Call) and counters:
        vectors = (name for name in scope.piece.parameters if scope.sort(name) == "vector")
        yield from ((1.6, "name", f"{name}[{counters[0]}]") for name in vectors)
    if sort == "int" and node.id in counters:
        collections = (name for name in variables if scope.sort(name) in COLLECTIONS)
        yield from ((1.8, "index", f"{name}[{node.id}]") for name in collections)
    if sort == "int":
        yield from ((2.0, "size", size) for size in [*scope.sizes, "2", "1"])


def _other_numbers(scope: Scope, node: ast.expr, value: float) -> Iterator[Idea]:
    if 0 < abs(value) < 0.002:
        yield 1.0, "constant", "1e-12"
    if abs(value) > 2 or (value and not scope.piece.parameters):
        yield 1.3, "sign", repr(-value)
    for other in (0, 1, 2, 0.5, -1):
        yield from [(1.7, "constant", str(other))] * (abs(other - value) not in (0, 1))
    if not scope.piece.parameters:  # it states its result, and a number may be only a little off
        yield from ((1.8, "constant", repr(value * factor)) for factor in (0.85, 1.2, 0.5, 2))
    if type(value) is int and isinstance(scope.piece.parents[node], ast.Assign):
        yield 1.8, "constant", f"{value}.0"
    for name in scope.variables(node):
        if scope.sort(name) in (*NUMBERS, None):
            yield 0.9 if name in scope.unused else 1.9, "fixed", name
    yield from ((1.6 if value > 1 else 2.4, "fixed", size) for size in scope.sizes)


def _other_operations(piece: Piece, node: ast.BinOp) -> Iterator[Idea]:
    for other in MORE_OPERATORS.get(type(node.op), []):
        is_usual = isinstance(node.op, ast.FloorDiv | ast.BitXor) or other is ast.MatMult
        yield 1.0 if is_usual else 1.6, "operator", changed(node, op=other())
    if isinstance(node.op, ast.MatMult | ast.Pow) or isinstance(node.right, ast.List):
        yield 1.3, "order", changed(node, left=node.right, right=node.left)
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp):
        yield 1.2, "brackets", changed(left, right=changed(node, left=left.right))
        yield 1.9, "brackets", changed(left, left=changed(node, left=left.left))
    if isinstance(right, ast.BinOp):
        yield 1.2, "brackets", changed(right, left=changed(node, right=right.left))
    if isinstance(left, ast.UnaryOp):
        yield 1.2, "brackets", changed(left, operand=changed(node, left=left.operand))
    if isinstance(left, ast.Call) and left.args:
        inside = changed(node, left=left.args[0])
        yield 1.4, "brackets", changed(left, args=[inside, *left.args[1:]])
    if isinstance(right, ast.Call) and right.args:
        inside = changed(node, right=right.args[0])
        yield 1.4, "brackets", changed(right, args=[inside, *right.args[1:]])


def _other_calls(scope: Scope, node: ast.Call) -> Iterator[Idea]:
    piece, arguments, function = scope.piece, node.args, node.func
    name = getattr(function, "attr", None) or getattr(function, "id", "")
    takes = scope.functions.get(name, ())
    for cost, orders in ((1.1, _swaps(arguments)), (1.4, _moves(arguments))):
        for each in orders:
            # An argument that is named as its parameter is in its place, as is a condition.
            is_upset = _in_place(each, takes) < _in_place(arguments, takes) or (
                name == "where" and each[0] is not arguments[0]
            )
            yield cost + 1.5 * is_upset, "arguments", changed(node, args=each)
    if "random" in piece.of(function) and scope.sort(node) in (*ARRAYS, "float"):
        yield 0.6, "random", f"0 * {piece.of(node)}"
    if name == "exp" and arguments and not isinstance(arguments[0], ast.UnaryOp):
        yield 1.1, "sign", f"{piece.of(function)}(-{piece.operand(arguments[0])})"
    if name == "reshape" and isinstance(function, ast.Attribute):
        yield 1.0, "axis", f"{piece.operand(function.value)}.T"
    for at, argument in enumerate(arguments if arguments[1:] else ()):
        rest = changed(node, args=arguments[:at] + arguments[at + 1 :])
        yield (0.9, "range", rest) if name == "range" else (1.7, "arguments", rest)
        yield 1.6, "extra", argument
    if name in ("float", "int") and arguments:
        yield 1.4, "extra", arguments[0]
    if isinstance(function, ast.Attribute) and getattr(function.value, "id", 0) != scope.numpy:
        yield 1.4, "extra", function.value
    if arguments and isinstance(inner := arguments[0], ast.BinOp):
        for side in ("left", "right"):
            call = changed(node, args=[getattr(inner, side), *arguments[1:]])
            yield 1.4, "brackets", changed(inner, **{side: call})
    if arguments and isinstance(arguments[0], ast.Call) and arguments[0].args:
        outer = changed(node, args=[arguments[0].args[0], *arguments[1:]])
        yield 1.6, "brackets", changed(arguments[0], args=[outer, *arguments[0].args[1:]])
    if name == "len" and len(arguments) == 1 and scope.sort(arguments[0]) in ("matrix", None):
        yield 1.3, "size", f"len({piece.operand(arguments[0])}[0])"
    if len(arguments) == 1 and scope.sort(function) in COLLECTIONS:
        yield 0.8, "index", f"{piece.of(function)}[{piece.of(arguments[0])}]"
    if len(arguments) == 2 and name in ("dot", "multiply", "matmul", "outer"):
        for sign in "*@":
            yield 1.3, "operator", f" {sign} ".join(map(piece.operand, arguments))
    given = {each.arg for each in node.keywords}
    options = []
    if name in REDUCTIONS and given == {"axis"}:
        start = piece.of(node).rpartition("axis")[0]
        yield from ((1.5, "axis", f"{start}axis={axis}, keepdims=True)") for axis in (-1, 0))
    if name in REDUCTIONS:
        axes = [] if "axis" in given else [f"axis={axis}" for axis in (0, -1)]
        options = [*axes, *(f"{axis}, keepdims=True" for axis in axes[1:]), "keepdims=True"]
    elif name in ("sort", "sorted"):
        options = ["reverse=True"]
    elif name in ("zeros_like", "array", "empty_like"):
        options = ["dtype=float"]
    elif name == "cov":
        options = ["bias=True", "rowvar=False"]
    elif name in scope.functions:
        unused = [each for each in scope.variables(node) if each in scope.unused]
        options = [*unused, *(f"{p}={each}" for p in takes for each in unused)]
        left_out = [each for each in takes[len(arguments) :] if each not in given]
        values = ("-1", "0", "True", "False", *(each for each in scope.functions if each != name))
        options += [f"{each}={value}" for each in left_out for value in values]
    text = piece.of(node)[:-1].rstrip(", \n")
    for option in options:
        comma = "" if text.endswith("(") else ", "
        yield 1.2, "axis" if name in REDUCTIONS else "arguments", f"{text}{comma}{option})"


def _other_subscripts(scope: Scope, node: ast.Subscript) -> Iterator[Idea]:
    piece = scope.piece
    owner, index = piece.operand(node.value), node.slice
    yield 1.5, "index", node.value
    if isinstance(node.value, ast.Attribute) and node.value.attr not in ("shape", "T"):
        yield (
            0.6 if scope.sort(node.value.value) else 1.2,
            "function",
            f"{owner}({piece.of(index)})",
        )
    if isinstance(node.value, ast.Subscript):
        yield (
            1.0,
            "index",
            changed(node, value=changed(node.value, slice=index), slice=node.value.slice),
        )
    if isinstance(index, ast.Tuple):
        yield from ((1.6, "index", changed(node, slice=each)) for each in index.elts)
    elif not isinstance(index, ast.Slice):
        yield 1.3, "index", f"{owner}[:, {piece.of(index)}]"
        yield 1.9, "index", index
        yield 2.0, "index", f"{owner}[:{piece.of(index)}]"


def _in_place(arguments: list[ast.expr], parameters: tuple[str, ...]) -> int:
    return sum(getattr(e, "id", "") == name for e, name in zip(arguments, parameters, strict=False))


def _moves(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    """One item goes further than to the next place."""
    for start, end in itertools.permutations(range(min(len(items), 6)), 2):
        if abs(start - end) > 1:
            other = list(items)
            other.insert(end, other.pop(start))
            yield other


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in itertools.combinations(range(min(len(items), 6)), 2):
        other = list(items)
        other[first], other[second] = other[second], other[first]
        yield other
