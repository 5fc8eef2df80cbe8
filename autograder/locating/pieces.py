"""The parts of a student's code that may be edited."""

import ast
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

Located = ast.expr | ast.stmt
Span = tuple[int, int]  # offsets in a piece's text
Change = tuple[int, int, str]  # a span, and its new text
COMPOUND = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.Tuple)
BLOCKS = ("body", "orelse", "finalbody")
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*COMPREHENSIONS, ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
NEVER_RUN = frozenset({"ctx", "op", "ops", "annotation", "returns"})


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
            for name in node._fields:
                if name not in NEVER_RUN:
                    value = getattr(node, name, None)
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
    def expressions(self) -> dict[ast.stmt, list[ast.expr]]:
        """Of each statement, without those of its blocks. An outer one comes before its parts."""
        found: dict[ast.stmt, list[ast.expr]] = {each: [] for each in self.statements}
        owners: dict[ast.AST, list[ast.expr]] = {
            each: own for each, own in found.items() if not is_print(each)
        }
        for node, parent in self.parents.items():
            if parent in owners and not isinstance(node, ast.stmt | ast.JoinedStr | ast.pattern):
                owners[node] = own = owners[parent]
                if isinstance(node, ast.expr) and (is_read(node) or type(node) is ast.Subscript):
                    own.append(node)
        return found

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

    @cached_property
    def forgotten(self) -> list[str]:
        """The unused variables, but for those that are often made only because Python asks."""
        idle = [
            each.target if isinstance(each, ast.For) else each.targets[0]
            for each in self.statements
            if (isinstance(each, ast.For) and self.of(each.iter).startswith("range("))
            or (isinstance(each, ast.Assign) and self.of(each.value).endswith(".shape"))
        ]
        return [name for name in self.unused if not any(name in names_in(each) for each in idle)]

    @cached_property
    def _versions(self) -> dict[str, "Piece"]:
        return {}

    def with_text(self, text: str) -> "Piece":
        """The same object for the same text, so that it is parsed only once."""
        return self._versions.setdefault(text, replace(self, text=text))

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

    def changed(self, changes: Sequence[Change]) -> str:
        """Its text after changes, which are in the order of the text."""
        parts, at = list[str](), 0
        for start, end, new in changes:
            parts += self.text[at:start], new
            at = end
        return "".join(parts) + self.text[at:]

    def wrapped(self, openings: Mapping[ast.expr, str]) -> str:
        """Its text, with each of these nodes between its opening and two closing brackets."""
        changes: list[Change] = []
        for node, opening in openings.items():
            start, end = self.span(node)
            gap = " " * self.text[start - 1].isalpha()  # as in `return-x`
            changes += (start, start, gap + opening), (end, end, "))")
        return self.changed(sorted(changes, key=lambda change: change[0]))


def shadows(node: ast.AST) -> bool:
    """Whether it has variables of its own."""
    return isinstance(node, SCOPES)


def is_inert(node: ast.AST) -> bool:
    """A docstring, or a check of the arguments: neither can make a result wrong."""
    return isinstance(node, ast.Assert) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def is_read(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load | None)


def is_value(node: ast.expr) -> bool:
    """Whether it could stand in brackets by itself."""
    inner = node.elts if isinstance(node, ast.Tuple) else [node]
    return is_read(node) and not any(isinstance(each, ast.Slice | ast.Starred) for each in inner)


def changed_by(statement: ast.AST) -> set[str]:
    """The names that it sets, or whose objects it may change."""
    match statement:
        case ast.Assign(targets=[target, *_]) | ast.AugAssign(target) | ast.AnnAssign(target):
            members = target.elts if isinstance(target, ast.Tuple) else [target]
            return {name for each in members for name in _owner(each)}
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
            return _owner(owner)
    return set()


def _owner(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Starred):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else names_in(node)


def is_print(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
    return False


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
