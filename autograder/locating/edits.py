"""One change to a piece. Most are only tried, so their text is made when it is needed."""

import ast
from typing import NamedTuple

from autograder.locating.pieces import COMPOUND, Change, Located, Piece, Span

BINDS_TIGHTLY = (*COMPOUND, ast.Attribute, ast.Subscript)

Mark = tuple[Piece, Span]


class Wrap(NamedTuple):
    """Text to put around an expression."""

    before: str
    after: str


Expression = str | ast.expr | Wrap


class Edit(NamedTuple):
    cost: float  # lower for the slips that are likelier
    trouble: str  # the kind, for which the messages have words
    piece: Piece
    node: Located
    new: Expression | list[Change]  # what takes the node's place, or any changes, in their order
    elsewhere: tuple[Mark, ...] = ()  # where the trouble is, if not at the node
    twins: tuple["Edit", ...] = ()  # the same change at later places

    @property
    def marks(self) -> tuple[Mark, ...]:
        nodes = [self.node, *(each.node for each in self.twins)]
        return self.elsewhere or tuple((self.piece, self.piece.heading(node)) for node in nodes)

    @property
    def changes(self) -> list[Change]:
        if isinstance(self.new, list):
            return self.new
        assert isinstance(self.node, ast.expr)
        own = *self.piece.span(self.node), _in_place_of(self.piece, self.node, self.new)
        return sorted([own, *(change for each in self.twins for change in each.changes)])

    @property
    def text(self) -> str:
        return self.piece.changed(self.changes)

    def applied_to(self, pieces: list[Piece]) -> list[Piece]:
        return [each.with_text(self.text) if each is self.piece else each for each in pieces]

    def offset_before(self, offset: int) -> int | None:
        """Where an offset of the new text was in the old one, if it was there."""
        for start, end, new in self.changes:
            if offset <= start:
                break
            if offset < start + len(new):
                return None
            offset -= len(new) - (end - start)
        return offset


def _in_place_of(piece: Piece, node: ast.expr, new: Expression) -> str:
    if isinstance(new, Wrap):
        is_enclosed = new.before.endswith(("(", "[")) and new.after.startswith((")", ",", "]"))
        text = new.before + (piece.of(node) if is_enclosed else piece.operand(node)) + new.after
    else:
        text = new if isinstance(new, str) else ast.unparse(new)
    parent = piece.parents[node]
    if isinstance(parent, ast.Subscript) and parent.slice is node:
        return text.removeprefix("(").removesuffix(")") if isinstance(new, ast.Tuple) else text
    if isinstance(node, ast.GeneratorExp):  # its brackets may be those of a call
        return f"({text})"
    is_operand = isinstance(parent, BINDS_TIGHTLY) and not isinstance(parent, ast.Tuple)
    return f"({text})" if is_operand and _is_compound(text) else text


def _is_compound(text: str) -> bool:
    try:
        return isinstance(ast.parse(text, mode="eval").body, COMPOUND) or text.isdigit()
    except SyntaxError:
        return True
