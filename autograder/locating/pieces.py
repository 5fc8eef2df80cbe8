"""The parts of a student's code that may be edited, and edits as changes to their text."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

Located = ast.expr | ast.stmt
Span = tuple[int, int]  # offsets in a piece's text
Change = tuple[int, int, str]  # a span, and its new text
COMPOUND = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.Tuple)
BLOCKS = ("body", "orelse", "finalbody")


@dataclass(frozen=True, eq=False)
class Piece:
    """One top-level function, class or assignment."""

    number: int
    module: str
    first_line: int
    text: str

    @cached_property
    def root(self) -> ast.stmt:
        return ast.parse(self.text).body[0]

    @property
    def is_definition(self) -> bool:
        return self.text.startswith(("def ", "class "))

    @cached_property
    def lines(self) -> list[str]:
        return [f"{line}\n" for line in self.text.split("\n")[:-1]]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *itertools.accumulate(map(len, self.lines))]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        """Of every node that runs, in the order of the text."""
        found: dict[ast.AST, ast.AST] = {}

        def visit(node: ast.AST) -> None:
            for name, value in ast.iter_fields(node):
                if name not in ("ctx", "op", "ops", "annotation", "returns"):
                    for child in value if isinstance(value, list) else [value]:
                        if isinstance(child, ast.AST) and not is_inert(child):
                            found[child] = node
                            visit(child)

        visit(self.root)
        return found

    @cached_property
    def statements(self) -> list[ast.stmt]:
        own = [node for node in self.parents if isinstance(node, ast.stmt)]
        return own if self.is_definition else [self.root]

    @cached_property
    def parameters(self) -> list[str]:
        return [node.arg for node in self.parents if isinstance(node, ast.arg)]

    @cached_property
    def assigned(self) -> dict[str, int]:
        """Each name that it sets, with the first line that does."""
        found: dict[str, int] = {}
        for node in self.parents:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                found.setdefault(node.id, node.lineno)
        return found

    @cached_property
    def unused(self) -> list[str]:
        """The variables that nothing reads."""
        read = {
            node.id
            for node in self.parents
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        }
        return [name for name in [*self.parameters, *self.assigned] if name not in read]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(n for n in (node, *self.ancestors(node)) if isinstance(n, ast.stmt))

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parents.get(statement), name, []) for name in BLOCKS)
        return next((block for block in blocks if statement in block), [statement])

    def offset(self, line: int, column: int) -> int:
        """Python counts a column in bytes."""
        text = self.lines[line - 1]
        return self._starts[line - 1] + (
            column if text.isascii() else len(text.encode()[:column].decode(errors="ignore"))
        )

    def span(self, node: Located) -> Span:
        end = self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.offset(node.lineno, node.col_offset), end

    def heading(self, node: Located) -> Span:
        """For a statement with a block, only what stands before the block."""
        start, end = self.span(node)
        last = getattr(node, "iter", None) or getattr(node, "test", None)
        if isinstance(node, ast.stmt) and hasattr(node, "body"):
            return start, self.span(last)[1] if last else self.text.index("\n", start)
        return start, end

    def whole_lines(self, node: ast.stmt) -> Span:
        return self._starts[node.lineno - 1], self._starts[node.end_lineno or node.lineno]

    def position(self, offset: int) -> tuple[int, int]:
        """The line in the module, and the column in characters."""
        before = self.text.count("\n", 0, offset)
        return self.first_line + before, offset - self._starts[before]

    def of(self, node: Located) -> str:
        return self.text[slice(*self.span(node))]

    def operand(self, node: ast.expr) -> str:
        """Its text, safe to put beside an operator."""
        return f"({self.of(node)})" if isinstance(node, COMPOUND) else self.of(node)


class Edit(NamedTuple):
    cost: float  # lower for the slips that are likelier
    trouble: str  # the kind, for which the messages have words
    piece: Piece
    node: Located  # where the trouble is
    changes: list[Change]  # in the order of the text
    last: Located | None = None  # if the trouble reaches from `node` to this

    @property
    def span(self) -> Span:
        return self.piece.heading(self.node)[0], self.piece.heading(self.last or self.node)[1]

    @property
    def text(self) -> str:
        text = self.piece.text
        for start, end, new in reversed(self.changes):
            text = text[:start] + new + text[end:]
        return text

    def result(self) -> Piece:
        return Piece(self.piece.number, self.piece.module, self.piece.first_line, self.text)

    def offset_before(self, offset: int) -> int | None:
        """Where an offset of the new text was in the old one, if it was there."""
        for start, end, new in self.changes:
            if offset <= start:
                break
            if offset < start + len(new):
                return None
            offset -= len(new) - (end - start)
        return offset


def is_inert(node: ast.AST) -> bool:
    """A docstring, or a check of the arguments: neither can make a result wrong."""
    return isinstance(node, ast.Assert) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def is_print(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
    return False


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
