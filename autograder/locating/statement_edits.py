"""Edits to whole statements: how one assigns, where it stands, and whether it is there at all."""

import ast
import re
from collections.abc import Iterator
from itertools import product, takewhile

from autograder.locating.comparing import computes
from autograder.locating.edits import Edit
from autograder.locating.pieces import Change, Piece, changed_by, is_inert, is_print, names_in
from autograder.locating.scope import COLLECTIONS, NUMBERS, Scope

LOOPS = (ast.For, ast.While)
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
# Slips that can be seen by reading are tried before all others.
SEEN = 0.5


def statement_edits(scope: Scope, statement: ast.stmt, extra: float) -> Iterator[Edit]:
    piece = scope.piece
    for cost, trouble, text in _rewritten(scope, statement):
        yield Edit(cost + extra, trouble, piece, statement, [(*piece.span(statement), text)])
    if statement is not piece.root and _has_its_own_lines(piece, statement):
        for cost, trouble, changes in _rearranged(scope, statement):
            yield Edit(cost + extra, trouble, piece, statement, sorted(changes))
        yield from _moved_into_a_later_loop(piece, statement)
        yield from _made_in_each_call(scope, statement)
        yield from _repeated_for_another(scope, statement)


def _repeated_for_another(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    """One variable is updated, and the value that was made to update another is never used."""
    piece, targets = scope.piece, changed_by(statement)
    if not isinstance(statement, ast.Assign | ast.AugAssign) or len(targets) != 1:
        return
    [target], reads, variables = targets, names_in(statement.value), scope.variables(statement)
    if target not in reads and isinstance(statement, ast.Assign):
        return
    for unused, other, used in product(scope.unused, variables, sorted(reads - targets)):
        is_alike = scope.sort(used) == scope.sort(target) and scope.sort(other) in NUMBERS
        if is_alike and unused in variables and other not in (unused, *reads, *piece.parameters):
            text = re.sub(rf"\b{target}\b", other, piece.of(statement))
            text = re.sub(rf"\b{used}\b", unused, text)
            yield Edit(1.4, "no-update", piece, statement, [beside(piece, statement, text)])


def _made_in_each_call(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    """A module-level value or a default argument keeps what the last call did to it."""
    piece, root = scope.piece, scope.piece.root
    if not isinstance(root, ast.FunctionDef):
        return
    first = next(each for each in root.body if not is_inert(each))
    names = [each.arg for each in reversed(root.args.args)]
    defaults = dict(zip(names, reversed(root.args.defaults), strict=False))
    for name in sorted(changed_by(statement)):
        if name in defaults and not isinstance(default := defaults[name], ast.Constant):
            start, mark = f"{name} = {piece.of(default)}", (piece, piece.span(default))
        elif (owner := scope.starts.get(name)) and name not in piece.parameters:
            start, mark = owner.text.strip(), (owner, owner.span(owner.root))
        else:
            continue
        drops = [removal(piece, e) for e in piece.statements if isinstance(e, ast.Global)]
        changes = sorted([beside(piece, first, start, before=True), *drops])
        yield Edit(0.8, "shared", piece, statement, changes, (mark,))


def _moved_into_a_later_loop(piece: Piece, statement: ast.stmt) -> Iterator[Edit]:
    """Assignments go out of date in a loop that changes what they set, or what they read."""
    block = piece.block_of(statement)
    at = block.index(statement)
    group = list(takewhile(lambda each: isinstance(each, ast.Assign), block[at : at + 3]))
    for count in range(1, len(group) + 1):
        moved = group[:count]
        loops = (
            e for later in block[at + count :] for e in ast.walk(later) if isinstance(e, LOOPS)
        )
        for loop in loops:
            inside = (each for each in ast.walk(loop) if isinstance(each, ast.stmt))
            changed = {name for each in inside for name in changed_by(each)}
            is_reset = all(changed & changed_by(each) for each in moved)
            if is_reset or changed & names_in(moved[0]):
                text = f"\n{_indent(piece, statement)}".join(map(piece.of, moved))
                changes = [
                    (piece.whole_lines(statement)[0], piece.whole_lines(moved[-1])[1], ""),
                    beside(piece, loop.body[0], text, statement, before=True),
                ]
                trouble = "not-reset" if is_reset else "before-loop"
                mark = piece, (piece.span(statement)[0], piece.span(moved[-1])[1])
                yield Edit(0.8 + 0.1 * count, trouble, piece, statement, changes, (mark,))


def _rewritten(scope: Scope, statement: ast.stmt) -> Iterator[tuple[float, str, str]]:
    piece = scope.piece
    in_loop = any(isinstance(each, LOOPS) for each in piece.ancestors(statement))
    match statement:
        case ast.Assign(targets=[target], value=value):
            name, text = piece.of(target), piece.of(value)
            reads = (each for each in piece.expressions[statement] if each is not target)
            if in_loop and name not in map(piece.of, reads):
                is_typo = text.startswith(("+", "-"))  # =+ for +=
                yield SEEN if is_typo else 0.9, "overwrites", f"{name} += {text}"
                yield from ((1.6, "overwrites", f"{name} {sign}= {text}") for sign in "-*")
                yield 1.8, "overwrites", f"{name}.append({text})"
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                if piece.of(value.func.value) == name:
                    yield SEEN + 0.3, "none", text
                elif value.func.attr == "sort":
                    yield 1.0, "none", f"{name} = sorted({piece.of(value.func.value)})"
            yield from _other_targets(scope, statement, target, f"= {text}")
        case ast.AugAssign(target=target, value=value):
            name, text, own = piece.of(target), piece.of(value), SIGNS.get(type(statement.op), "")
            for sign in "+-*/":
                cost = 1.0 if {sign, own} in ({"+", "-"}, {"/", "//"}) else 1.5
                yield from [(cost, "operator", f"{name} {sign}= {text}")] * (sign != own)
            yield 1.3, "operator", f"{name} = {text}"
            yield 1.8, "in-place", f"{name} = {name} {own} {piece.operand(value)}"
            yield 1.6, "operator", f"{name}.append({text})"
            if scope.sort(value) == "list":
                yield 1.7, "order", f"{piece.operand(value)}.append({name})"
            yield from _other_targets(scope, statement, target, f"{own}= {text}")
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()], comparators=[value]) as comparison):
            yield SEEN, "compares", f"{piece.of(comparison.left)} = {piece.of(value)}"
        case ast.Expr(value=ast.Compare(ops=[ast.Lt()])) if "<-" in piece.of(statement):
            yield SEEN, "compares", piece.of(statement).replace("<-", "=", 1)
        case ast.Expr(value=ast.Call(args=[*_, last])) if is_print(statement):
            yield 1.4, "no-return", f"return {piece.of(last)}"
        case ast.Expr(value=value):
            variables = [n for n in scope.variables(statement) if n in names_in(value)]
            cost = 1.5 if isinstance(value, ast.Call) else SEEN
            yield from ((cost, "discarded", f"{name} = {piece.of(value)}") for name in variables)
            yield 1.5, "no-return", f"return {piece.of(value)}"
        case ast.Break() | ast.Continue():
            yield 1.2, "jump", "break" if isinstance(statement, ast.Continue) else "continue"
        case ast.Return(value=value):
            yield from _other_results(scope, statement, value)


def _other_targets(
    scope: Scope, statement: ast.stmt, target: ast.expr, rest: str
) -> Iterator[tuple[float, str, str]]:
    match target:
        case ast.Name(id=own):
            is_unused = own in scope.unused
            for name in scope.variables(statement):
                if name != own and (is_unused or scope.sort(name) == scope.sort(own)):
                    yield 1.5 if is_unused else 2.4, "target", f"{name} {rest}"
            if scope.sort(own) in COLLECTIONS:
                yield from ((1.6, "index", f"{own}[{i}] {rest}") for i in scope.counters(statement))
        case ast.Tuple(elts=[first, second, *others]):
            names = ", ".join(map(scope.piece.of, [second, first, *others]))
            yield 1.15, "order", f"{names} {rest}"


def _other_results(
    scope: Scope, statement: ast.stmt, value: ast.expr | None
) -> Iterator[tuple[float, str, str]]:
    variables = scope.variables(statement)
    is_plain = value is None or isinstance(value, ast.Constant)
    for text in [*variables, *scope.sizes, "0", "[]", "True", "False"]:
        yield 1.6 if is_plain else 2.8, "result", f"return {text}"
    for name in scope.unused if value else ():
        yield 1.9, "result", f"return {scope.piece.of(value or statement)}, {name}"


def _rearranged(scope: Scope, statement: ast.stmt) -> Iterator[tuple[float, str, list[Change]]]:
    piece = scope.piece
    block, parent = piece.block_of(statement), piece.parents[statement]
    at = block.index(statement)
    around = [
        e for e in piece.ancestors(statement) if isinstance(e, ast.stmt) and e is not piece.root
    ]
    around = [each for each in around if not piece.of(each).startswith("elif")]
    left = removal(piece, statement)
    if at and isinstance(statement, ast.Expr) and piece.of(statement).startswith(("+", "-")):
        end = piece.span(block[at - 1])[1]  # it was meant to go on from the line before
        yield SEEN, "discarded", [(end, end, f" {piece.of(statement)}"), left]
    if not is_print(statement):
        if not isinstance(statement, ast.Return) or around:
            yield 1.5 + 0.5 * hasattr(statement, "body"), "unwanted", [left]
        for outer in around:
            yield from _taken_out(piece, statement, outer, left)
        if at and hasattr(block[at - 1], "body"):
            yield from _taken_in(piece, statement, block[at - 1], left)
        for later in block[at + 1 : at + 5]:
            if not isinstance(later, ast.Return) and not is_print(later):
                yield (
                    1.7,
                    "too-early",
                    [left, beside(piece, later, piece.of(statement), statement)],
                )
        for earlier in block[max(0, at - 3) : max(0, at - 1)]:
            moved = beside(piece, earlier, piece.of(statement), statement, before=True)
            yield 1.8, "too-late", [left, moved]
    yield from _inserted(scope, statement, parent, is_last=at == len(block) - 1)


def _taken_out(
    piece: Piece, statement: ast.stmt, outer: ast.stmt, left: Change
) -> Iterator[tuple[float, str, list[Change]]]:
    text, is_loop = piece.of(statement), isinstance(outer, LOOPS)
    if isinstance(statement, ast.Return) and is_loop:
        yield SEEN, "early-return", [left, beside(piece, outer, text, statement)]
        return
    trouble = "in-loop" if is_loop else "in-branch"
    yield 0.9, trouble, [left, beside(piece, outer, text, statement)]
    if isinstance(statement, ast.Assign):
        moved = beside(piece, outer, text, statement, before=True)
        yield 0.9, "reset" if is_loop and not computes(statement.value) else trouble, [left, moved]
    block = piece.block_of(statement)
    if piece.parents[statement] is outer and 0 < (at := block.index(statement)) < len(block) - 1:
        yield 1.0, trouble, [_shifted(piece, block[at:], outer.col_offset)]


def _taken_in(
    piece: Piece, statement: ast.stmt, host: ast.stmt, left: Change
) -> Iterator[tuple[float, str, list[Change]]]:
    block = piece.block_of(statement)
    following = [s for s in block[block.index(statement) :] if not isinstance(s, ast.Return)]
    while inner := getattr(host, "orelse", None) or getattr(host, "body", None):
        trouble = "after-loop" if isinstance(host, LOOPS) else "after-branch"
        if _has_its_own_lines(piece, inner[-1]):
            for count in range(1, min(len(following), 3) + 1):
                yield (
                    0.8 + 0.1 * count,
                    trouble,
                    [_shifted(piece, following[:count], inner[-1].col_offset)],
                )
        host = inner[-1]


def _inserted(
    scope: Scope, statement: ast.stmt, parent: ast.AST, *, is_last: bool
) -> Iterator[tuple[float, str, list[Change]]]:
    piece = scope.piece
    if is_last and parent is piece.root and not isinstance(statement, ast.Return):
        names = [*reversed(piece.assigned), *piece.parameters]
        plain = [*names, "True", "False", *scope.sizes]
        pairs = [f"{a}, {b}" for a in names[:6] for b in names[:6] if a != b]
        for text in [*plain, "0", *(f"{name} + 1" for name in names), *pairs]:
            cost = 1.0 if text in plain else 2.3
            yield cost, "no-return", [beside(piece, statement, f"return {text}")]
    if isinstance(statement, ast.While):
        for name in sorted(names_in(statement.test) & {*piece.assigned, *piece.parameters}):
            for step in ("+= 1", "-= 1"):
                yield 1.25, "endless", [beside(piece, statement.body[-1], f"{name} {step}")]
    if (
        is_last
        and isinstance(parent, ast.If)
        and any(isinstance(a, LOOPS) for a in piece.ancestors(parent))
    ):
        yield 2.0, "jump", [beside(piece, statement, "break")]
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(own), "append"), [item])) if scope.counters(
            statement
        ) or isinstance(parent, LOOPS):
            for name in scope.variables(statement):
                if name != own and scope.sort(name) == "list":
                    removal = f"{name}.remove({piece.of(item)})"
                    yield 1.7, "taken-again", [beside(piece, statement, removal)]
    if isinstance(statement, ast.If) and not statement.orelse:
        if is_last and isinstance(parent, ast.While):
            branch = f"else:\n{_indent(piece, statement.body[0])}break"
            yield 1.5, "endless", [beside(piece, statement, branch)]
        yield 2.1, "unwanted", [(*piece.span(statement.test), "True")]
    if statement is next(each for each in piece.statements):
        indent = _indent(piece, statement)
        for name in piece.parameters:
            if scope.sort(name) == "list":
                for result in ("0", "[]", name):
                    guard = f"if len({name}) == 0:\n{indent}{indent}return {result}"
                    yield 2.0, "empty", [beside(piece, statement, guard, before=True)]
                yield (
                    2.4,
                    "changes-argument",
                    [beside(piece, statement, f"{name} = list({name})", before=True)],
                )


def _has_its_own_lines(piece: Piece, statement: ast.stmt) -> bool:
    before = piece.text[piece.whole_lines(statement)[0] : piece.span(statement)[0]]
    return not before.strip() and not piece.of(statement).startswith("elif")


def _indent(piece: Piece, statement: ast.stmt) -> str:
    return piece.lines[statement.lineno - 1][: statement.col_offset]


def removal(piece: Piece, statement: ast.stmt) -> Change:
    is_alone = len(piece.block_of(statement)) == 1
    return (*piece.whole_lines(statement), f"{_indent(piece, statement)}pass\n" if is_alone else "")


def beside(
    piece: Piece,
    neighbour: ast.stmt,
    text: str,
    was: ast.stmt | None = None,
    *,
    before: bool = False,
) -> Change:
    """Put a statement after or before `neighbour`. `was` is where its text comes from."""
    indent = _indent(piece, neighbour)
    text = text.replace(f"\n{_indent(piece, was)}", f"\n{indent}") if was else text
    at = piece.whole_lines(neighbour)[0 if before else 1]
    return at, at, f"{indent}{text}\n"


def _shifted(piece: Piece, statements: list[ast.stmt], column: int) -> Change:
    start, end = piece.whole_lines(statements[0])[0], piece.whole_lines(statements[-1])[1]
    old = _indent(piece, statements[0])
    new = (old[:1] * column)[:column]
    return start, end, ("\n" + piece.text[start:end]).replace(f"\n{old}", f"\n{new}")[1:]
