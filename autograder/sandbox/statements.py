"""Works out which top-level statements a function needs, so that experiments never run."""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from opcode import opmap
from types import CodeType

from autograder.sandbox.parsing import Broken, Compiled, parse

ANY_NAME = "*"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
EXTENDED_ARG, LOAD_GLOBAL, LOAD_NAME, STORE_GLOBAL, STORE_NAME = (
    opmap[name]
    for name in ("EXTENDED_ARG", "LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL", "STORE_NAME")
)
NAME_OPERATIONS = {EXTENDED_ARG, LOAD_GLOBAL, LOAD_NAME, STORE_GLOBAL, STORE_NAME}


@dataclass(eq=False)
class Statement:
    line: int
    parsed: Compiled | Broken
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    sets_when_called: set[str] = field(default_factory=set)

    @property
    def node(self) -> ast.stmt | None:
        return self.parsed.node if isinstance(self.parsed, Compiled) else None


class Module:
    """One file's statements, and which of them bear on each name."""

    def __init__(self, source: str, filename: str, graded: Collection[str]) -> None:
        self.statements = [_describe(parsed) for parsed in parse(source, filename)]
        self.bound = {name for statement in self.statements for name in statement.binds}
        self._writers: dict[str, list[Statement]] = defaultdict(list)
        self._definitions: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds if isinstance(statement.node, DEFINITIONS) else ():
                self._definitions[name].append(statement)
        for statement in self.statements:
            for name in statement.binds:
                if name not in self._definitions or _may_define(statement, graded):
                    self._writers[name].append(statement)
        for statement, names in list(self._changes(graded)):
            for name in names - statement.binds - (self._definitions.keys() & graded):
                self._writers[name].append(statement)

    def needed(self, names: Iterable[str], given: Collection[str] = ()) -> list[Statement]:
        """What must run, in the file's order, to build `names` if `given` is supplied."""
        found: set[Statement] = set()
        seen = set(given)
        waiting = [*names, ANY_NAME]
        while waiting:
            name = waiting.pop()
            if name not in seen:
                seen.add(name)
                for statement in self._writers.get(name, ()):
                    found.add(statement)
                    waiting.extend(statement.reads)
        return [statement for statement in self.statements if statement in found]

    def line_of(self, name: str) -> int | None:
        writers = [each for each in self._writers.get(name, ()) if name in each.binds]
        definitions = [each for each in writers if isinstance(each.node, ast.FunctionDef | None)]
        return (definitions or writers)[-1].line if writers else None

    def likeness(self, names: Iterable[str]) -> str:
        """A digest of the bytecode, which knows no layout, comment or local name."""
        shapes = sorted(
            repr(self._shape(body))
            for statement in self.needed(names)
            if isinstance(statement.parsed, Compiled) and isinstance(statement.node, DEFINITIONS)
            for body in statement.parsed.code.co_consts
            if isinstance(body, CodeType)
        )
        return hashlib.sha256("".join(shapes).encode(errors="replace")).hexdigest()[:16]

    def _shape(self, code: CodeType) -> object:
        return (
            code.co_code,
            [name for name in code.co_names if name not in self.bound],
            [
                self._shape(constant) if isinstance(constant, CodeType) else constant
                for constant in code.co_consts
                if not isinstance(constant, tuple)  # these hold the names of keyword arguments
            ],
        )

    def _changes(self, graded: Collection[str]) -> Iterator[tuple[Statement, set[str]]]:
        """Statements that change a value without binding its name, such as `table[0] = 1`."""
        imported = {
            name
            for statement in self.statements
            if isinstance(statement.node, ast.Import | ast.ImportFrom)
            for name in statement.binds
        }
        changed_by: dict[Statement, set[str]] = {}
        for statement in self.statements:
            node = statement.node
            if node is None or isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
                continue
            names = _changed_in(node, imported)
            called = self._called_by(statement)
            # A call may set things up for later, but one that reaches graded code is a trial run.
            if not any(each.binds.intersection(graded) for each in called):
                for each in called:
                    if each not in changed_by and each.node:
                        changed_by[each] = _changed_in(each.node, imported)
                    names |= each.sets_when_called | (changed_by[each] & each.reads)
                    if changed_by[each] - each.reads:  # perhaps one of its arguments
                        names |= statement.reads - imported - each.binds
            yield statement, names

    def _called_by(self, statement: Statement) -> set[Statement]:
        found: set[Statement] = set()
        waiting = [statement]
        while waiting:
            for name in waiting.pop().reads:
                new = set(self._definitions.get(name, ())) - found
                found |= new
                waiting += new
        return found


def _may_define(statement: Statement, graded: Collection[str]) -> bool:
    """Whether it could give a name a new function, and is not a trial that reuses the name."""
    match statement.parsed:
        case Broken(defines=defines):
            return bool(defines)
        case Compiled(ast.Assign(value=ast.Call(ast.Name(called)))):
            return called not in graded
        case Compiled(ast.Assign(value=ast.Call() | ast.Name() | ast.Attribute())):
            return True
    makers = (*DEFINITIONS, ast.Lambda, ast.alias)
    return any(isinstance(node, makers) for node in ast.walk(statement.parsed.node))


def _describe(parsed: Compiled | Broken) -> Statement:
    if isinstance(parsed, Broken):
        return Statement(parsed.line, parsed, parsed.defines | parsed.assigns)
    statement = Statement(parsed.node.lineno, parsed)
    _note_names(parsed.code, statement, is_top=True)
    if not isinstance(parsed.node, DEFINITIONS) and any(
        isinstance(node, ast.alias) and node.name == ANY_NAME for node in ast.walk(parsed.node)
    ):
        statement.binds.add(ANY_NAME)
    return statement


def _note_names(code: CodeType, statement: Statement, is_top: bool) -> None:
    # The compiler has already told globals from locals. `dis` would be far slower.
    high = 0
    for operation, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if operation in NAME_OPERATIONS:
            argument = high | low
            if operation == EXTENDED_ARG:
                high = argument << 8
                continue
            if operation == LOAD_GLOBAL:
                statement.reads.add(code.co_names[argument >> 1])
            elif operation == LOAD_NAME:
                statement.reads.add(code.co_names[argument])
            elif is_top:
                statement.binds.add(code.co_names[argument])
            elif operation == STORE_GLOBAL:
                statement.sets_when_called.add(code.co_names[argument])
        high = 0
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            _note_names(constant, statement, is_top=False)


def _changed_in(tree: ast.stmt, imported: set[str]) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                names |= _root(node)
            case ast.Expr(ast.Call(ast.Attribute() as method)):
                names |= _root(method) - imported
    return names


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
