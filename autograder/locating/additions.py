"""Edits that add a step or a term to an expression."""

import ast
from collections.abc import Iterator
from functools import cache

from autograder.locating.comparing import computes
from autograder.locating.edits import Edit, Wrap
from autograder.locating.expression_edits import context_of
from autograder.locating.pieces import is_read, is_value
from autograder.locating.scope import ARRAYS, COLLECTIONS, NUMBERS, Scope

Idea = tuple[float, str, str]  # its cost, the kind of trouble, and a form with `{}` for the old one
PRODUCTS, SUMS = (ast.Mult, ast.Div), (ast.Add, ast.Sub)


def additions(scope: Scope, node: ast.expr, extra: float) -> list[Edit]:
    piece = scope.piece
    parent = piece.parents[node]
    is_callee = getattr(parent, "func", None) is node
    is_library = scope.is_library(node) or (
        isinstance(parent, ast.Attribute) and type(node) is ast.Name and not scope.sort(node)
    )
    if is_callee or is_library or isinstance(node, ast.Slice | ast.Tuple | ast.Starred):
        return []
    context = context_of(piece, node)
    return [
        Edit(cost + extra, context or trouble, piece, node, _wrap(form))
        for cost, trouble, form in _forms(scope, node, context)
    ]


@cache
def _wrap(form: str) -> Wrap:
    return Wrap(*form.split("{}"))


def _forms(scope: Scope, node: ast.expr, context: str) -> Iterator[Idea]:
    piece, np = scope.piece, scope.numpy
    parent, sort = piece.parents[node], scope.sort(node)
    if not is_read(node):
        yield from ((2.2, "index", f"{{}}[{name}]") for name in scope.counters(node))
        return
    if isinstance(node, ast.Constant) or not is_value(node):
        return
    if getattr(parent, "test", None) is node or isinstance(node, ast.Compare | ast.BoolOp):
        yield 2.0, "comparison", "not {}"
        yield from [(1.9, "comparison", "{} is not None")] * isinstance(node, ast.Name)
        yield from [(2.2, "missing", "{}.astype(int)")] * bool(np)
        return
    if (context or isinstance(parent, ast.Compare)) and sort not in COLLECTIONS:
        yield from ((1.9, "missing", form) for form in ("{} + 1", "{} - 1"))
    if context:
        return
    # A whole value lacks something more often than a part of one does.
    holder = piece.parents.get(parent) if isinstance(parent, ast.Tuple) else parent
    is_whole = (
        isinstance(holder, ast.stmt)
        or getattr(getattr(holder, "func", None), "attr", "") == "append"
    )
    is_copied = isinstance(holder, ast.Return) and not computes(node) and not piece.number
    cost = 2.2 + 0.25 * is_copied if is_whole else 2.7 if isinstance(parent, ast.Call) else 3.0
    yield from _for_collections(scope, node, cost)
    if sort not in ("list", "text"):
        yield from _for_numbers(scope, node, cost)


def _for_collections(scope: Scope, node: ast.expr, cost: float) -> Iterator[Idea]:
    parent, sort = scope.piece.parents[node], scope.sort(node)
    if sort in ("list", "text", None):
        forms = ["{}[::-1]", "{}.lower()", "{}.split()", "list({})", "sorted({})", "len({})"]
        yield from ((cost + 0.5 * (sort is None), "missing", form) for form in forms)
    if sort in (*COLLECTIONS, None) and isinstance(node, ast.Name | ast.Subscript):
        yield from ((2.1, "index", f"{{}}[{name}]") for name in scope.counters(node))
        counts = (name for name in scope.unused if scope.sort(name) == "int")
        yield from ((2.2, "missing", f"{{}}[:{name}]") for name in counts)
    if getattr(parent, "iter", None) is node:
        forms = ["range(len({}))", "list({})", "range({})", "enumerate({})"]
        yield from ((1.9, "range", form) for form in forms)
    if isinstance(getattr(parent, "op", None), ast.Add) and any(
        each is not node and scope.sort(each) == "list" for each in ast.iter_child_nodes(parent)
    ):
        yield from ((1.9, "missing", form) for form in ("[{}]", "({},)"))


def _for_numbers(scope: Scope, node: ast.expr, cost: float) -> Iterator[Idea]:
    np, sort, parent = scope.numpy, scope.sort(node), scope.piece.parents[node]
    # A factor does the same on a product as on its parts, and so does a term on a sum.
    operator = getattr(parent, "op", None) if isinstance(parent, ast.expr) else None
    takes_a_factor = not isinstance(operator, (*PRODUCTS, ast.USub, ast.MatMult))
    is_returned = isinstance(scope.piece.statement_of(node), ast.Return)
    takes_a_term = not isinstance(operator, SUMS)
    if takes_a_factor:
        yield min(cost - 0.2, 2.2), "sign", "-{}"
        yield from ((cost + 0.2, "missing", form) for form in ("2 * {}", "{} / 2"))
        for size in scope.sizes:
            yield cost, "missing", f"{{}} / {size}"
            yield cost + 0.7, "missing", f"{{}} * {size}"
    if sort not in NUMBERS and np:
        yield from (
            (2.0 + 0.3 * is_returned if sort else cost, "axis", form)
            for form in ("{}.T", "{}[:, None]")
        )
        yield from [(cost, "axis", "{}.ravel()")] * (sort == "matrix")
        yield from [(cost + 0.1, "missing", "{}.copy()")] * isinstance(node, ast.Name)
        for reduce in ("sum({})", "mean({})", "sum({}, axis=0)", "mean({}, axis=0)"):
            yield cost + 0.1, "missing", f"{np}.{reduce}"
    signs = "+-" * takes_a_term + "*/" * takes_a_factor
    for name, is_unused in _operands(scope, node):
        is_size = scope.sort(name) == "int"
        for sign in signs:
            is_likely = is_unused or (is_size and sign == "/")
            yield cost + (-0.3 if is_likely else 0.5), "missing", f"{{}} {sign} {name}"
        if takes_a_factor and not is_size:
            yield cost + 0.9, "missing", f"{{}} * (1 - {name})"
    yield min(cost + 0.2, 2.6), "missing", "abs({})"
    forms = ["1 - {}", "{} ** 2", "1 / {}", *["{} + 1", "{} - 1"] * takes_a_term]
    forms += [f"{np}.{name}({{}})" for name in ("log", "exp", "sqrt")] * bool(np)
    yield from ((cost + 0.2, "missing", form) for form in forms)
    calls = (name for name, takes in scope.functions.items() if len(takes) == 1)
    yield from ((cost, "missing", f"{name}({{}})") for name in calls)


def _operands(scope: Scope, node: ast.expr) -> Iterator[tuple[str, bool]]:
    """Each with whether nothing uses it so far."""
    counters = scope.counters(node)
    is_number = scope.sort(node) in NUMBERS
    yield from ((each, False) for each in scope.entries)
    for name in scope.variables(node):
        sort, is_unused = scope.sort(name), name in scope.unused
        if name == getattr(node, "id", None) or (name in counters and sort == "int"):
            continue
        if sort in (*NUMBERS, None) or (sort in ARRAYS and not (is_number and counters)):
            yield name, is_unused
        elif sort in ("vector", "list"):
            indices = (each for each in counters if scope.sort(each) == "int")
            yield from ((f"{name}[{index}]", is_unused) for index in indices)
