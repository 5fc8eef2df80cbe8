"""A submission's top-level statements, and whether a function needs more than the definitions."""

import ast
import hashlib
import symtable
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from opcode import opmap
from types import CodeType
from typing import Any

from autograder.running.parsing import UNPARSABLE, Broken, Compiled, lines_of, parse
from autograder.running.rules import STUDENT_FILE, file_of
from autograder.work import Work

MAIN = ""  # the work itself, among the names of its modules
# With these words, code can reach the process or a namespace, and so any function.
FAR_REACHING = frozenset(
    """
    __builtins__ __dict__ __globals__ __import__ builtins decimal delattr environ eval exec gc
    getattr globals importlib inspect locale locals set_printoptions setattr setbufsize seterr
    seterrcall sys vars warnings
    """.split()  # noqa: SIM905
)
ATTRIBUTE_CHANGES = (opmap["STORE_ATTR"], opmap["DELETE_ATTR"])
REPEATS = (ast.For, ast.While, ast.comprehension)


@dataclass(eq=False)
class Statement:
    number: int
    module: str
    parsed: Compiled | Broken

    @property
    def node(self) -> ast.stmt | None:
        return self.parsed.node if isinstance(self.parsed, Compiled) else None

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def line(self) -> int:
        if isinstance(self.parsed, Broken):
            return self.parsed.error.lineno or 1
        return self.parsed.node.lineno

    @cached_property
    def defines(self) -> set[str] | None:
        """The names that it binds, if it is an import, a plain function or a constant.

        Such a statement reads no value, and makes nothing that could be changed later.
        """
        match self.parsed:
            case Broken(defines, assigns):
                return defines | assigns
            case Compiled(ast.Import([alias]) | ast.ImportFrom(names=[alias])):
                return {(alias.asname or alias.name).partition(".")[0]}
            case Compiled(ast.FunctionDef(name, arguments, decorator_list=[])):
                defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
                return {name} if all(map(_is_constant, defaults)) else None
            case Compiled(ast.Assign([ast.Name(name)], value)) if _is_constant(value):
                return {name}
        return None

    @cached_property
    def words(self) -> set[str]:
        """Every global name, attribute and module that it mentions."""
        names = {name for code in self._code for name in code.co_names}
        return names.union(*(name.split(".") for name in names if "." in name))

    @property
    def sets_an_attribute(self) -> bool:
        return any(
            change in code.co_code[::2] for code in self._code for change in ATTRIBUTE_CHANGES
        )

    @cached_property
    def _code(self) -> list[CodeType]:
        return list(nested_code(self.parsed.code)) if isinstance(self.parsed, Compiled) else []

    @cached_property
    def globals(self) -> tuple[set[str], set[str]]:
        """The global names that it reads and those that it binds, now or when it is called."""
        if self.node is None or self.is_import:
            return self.words, self.defines or set()
        try:
            tables = [top := symtable.symtable(ast.unparse(self.node), STUDENT_FILE, "exec")]
        except UNPARSABLE:
            return self.words, self.words
        reads, binds = set(), set()
        for table in tables:
            tables += table.get_children()
            for symbol in table.get_symbols():
                is_global = table is top or symbol.is_global()
                if symbol.is_referenced() and (is_global or isinstance(table, symtable.Class)):
                    reads.add(symbol.get_name())
                if is_global and (symbol.is_assigned() or symbol.is_imported()):
                    binds.add(symbol.get_name())
        # `count += 1` reads the name too, though the table lists it only as assigned.
        return (reads | (binds - (self.defines or set()))) & self.words, binds & self.words

    def walk(self) -> Iterator[ast.AST]:
        return ast.walk(self.node) if self.node else iter(())


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.Constant():
            return True
        case ast.UnaryOp(_, operand):
            return _is_constant(operand)
        case ast.Tuple(items):
            return all(map(_is_constant, items))
    return False


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


class Program:
    """Parsed once. Equal names in different modules count as one, which errs on the safe side."""

    def __init__(self, work: Work, too_new: Mapping[str, Mapping[int, str]]) -> None:
        self.sources = {MAIN: work.source, **work.siblings}
        self.statements: list[Statement] = []
        self.modules: dict[str, list[Statement]] = {}
        for module, source in self.sources.items():
            pieces = parse(source, file_of(module), too_new.get(module, {}))
            first = len(self.statements)
            self.modules[module] = [Statement(first + i, module, p) for i, p in enumerate(pieces)]
            self.statements += self.modules[module]
        self.others = [each for each in self.statements if each.defines is None]
        self._binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.globals[1] if self.others else statement.defines or ():
                self._binders[name].append(statement)
        self._reached: dict[str, tuple[set[str], list[Statement]]] = {}

    def binds(self, name: str) -> bool:
        return name in self._binders

    def binders(self, name: str) -> list[Statement]:
        return self._binders.get(name, [])

    def mentions(self, pattern: str) -> bool:
        return any(pattern in source for source in self.sources.values())

    def reached(self, name: str) -> tuple[set[str], list[Statement]]:
        """The names that a function may read, directly or not, and the statements binding them."""
        if name not in self._reached:
            # An attribute may be a name in another of the student's modules.
            is_exact = self.others and len(self.sources) == 1
            self._reached[name] = self._closure(
                {name}, lambda each: each.globals[0] if is_exact else each.words
            )
        return self._reached[name]

    def needs_whole_file(self, name: str) -> bool:
        """False only if no statement besides the definitions can matter to the function."""
        if not self.others:
            return False
        names, statements = self.reached(name)
        return (
            self.reaches_far
            or not names.isdisjoint(self._changeable)
            or any("rand" in word for each in statements for word in each.words)
        )

    @cached_property
    def _changeable(self) -> set[str]:
        """Names that are bound by more than a definition, and functions that have attributes."""
        names = {
            name
            for statement in self.statements
            for name in statement.globals[1] - (statement.defines or set())
        }
        if any(node.name == "*" for node in self._nodes(ast.alias, self.others)):
            return names.union(*(each.words for each in self.statements))
        owners = (node.value for node in self._nodes(ast.Attribute, self.statements))
        return names | (self.functions & {each.id for each in owners if isinstance(each, ast.Name)})

    @cached_property
    def functions(self) -> set[str]:
        nodes = (each.node for each in self.statements)
        return {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}

    @cached_property
    def sets_attributes(self) -> bool:
        """Whether it may change an imported module, or keep a value on a function."""
        # Walking a tree is slow, and most statements set no attribute at all.
        setters = [each for each in self.statements if each.sets_an_attribute]
        return any("setattr" in each.words for each in self.statements) or any(
            not isinstance(node.ctx, ast.Load) and getattr(node.value, "id", "") != "self"
            for node in self._nodes(ast.Attribute, setters)
        )

    @cached_property
    def reaches_far(self) -> bool:
        return self.sets_attributes or any(each.words & FAR_REACHING for each in self.statements)

    @cached_property
    def keeps_state(self) -> bool:
        """Whether a call could change a module that holds nothing but definitions."""
        return self.reaches_far or self.mentions("global")

    def is_called_by_a_function(self, name: str) -> bool:
        definitions = [each for each in self.statements if isinstance(each.node, ast.FunctionDef)]
        callees = (node.func for node in self._nodes(ast.Call, definitions))
        return any(getattr(callee, "id", "") == name for callee in callees)

    def may_be_long(self, statement: Statement) -> bool:
        return not isinstance(statement.node, ast.FunctionDef | ast.ClassDef) and any(
            isinstance(node, REPEATS)
            or (isinstance(node, ast.Call) and not statement.globals[0].isdisjoint(self.functions))
            for node in statement.walk()
        )

    def bearing_on(self, names: Collection[str]) -> set[Statement]:
        """The statements that set what these functions read, or that use the same values."""
        reached = set[str]().union(*(self.reached(name)[0] for name in names))
        found = {each for name in reached for each in self._binders.get(name, ())}
        values = {
            name
            for name in reached - self.functions
            if any(each.defines is None for each in self._binders.get(name, ()))
        }
        for statement in self.others:
            reads, binds = statement.globals
            if not reads.isdisjoint(values):
                found.add(statement)
                values |= binds  # perhaps another name for the same object
        return found

    def line_of(self, name: str) -> int | None:
        binders = [each for each in self._binders.get(name, ()) if each.module == MAIN]
        definitions = [each for each in binders if isinstance(each.node, ast.FunctionDef | None)]
        return (definitions or binders)[-1].line if binders else None

    def spans(self, name: str) -> list[tuple[int, int]]:
        nodes = (each.node for each in self.reached(name)[1] if each.module == MAIN)
        return [(lines[0], lines[-1]) for node in nodes if node and (lines := lines_of(node))]

    def likeness(self, names: Iterable[str]) -> str:
        """A digest of the bytecode, which knows no layout, comment or local name."""
        shapes = sorted(
            repr(self._shape(body))
            for statement in {each for name in names for each in self.reached(name)[1]}
            if statement.module == MAIN and isinstance(statement.parsed, Compiled)
            if isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
            for body in statement.parsed.code.co_consts
            if isinstance(body, CodeType) and body.co_name != "__annotate__"
        )
        return hashlib.sha256("".join(shapes).encode(errors="replace")).hexdigest()[:16]

    def _shape(self, code: CodeType) -> object:
        return (
            code.co_code,
            [name for name in code.co_names if name not in self._binders],
            [
                self._shape(constant) if isinstance(constant, CodeType) else constant
                for constant in code.co_consts
                # Tuples hold the names of keyword arguments, and huge integers have no `repr`.
                if not isinstance(constant, tuple) and not _is_huge(constant)
            ],
        )

    def _closure(
        self, names: set[str], reads: Callable[[Statement], set[str]]
    ) -> tuple[set[str], list[Statement]]:
        found: dict[Statement, None] = {}
        waiting = list(names)
        for name in waiting:
            for statement in self._binders.get(name, ()):
                if statement not in found:
                    found[statement] = None
                    waiting += (new := reads(statement) - names)
                    names |= new
        return names, list(found)

    @staticmethod
    def _nodes(kind: type[Any], statements: Iterable[Statement]) -> Iterator[Any]:
        return (node for each in statements for node in each.walk() if isinstance(node, kind))


def _is_huge(constant: object) -> bool:
    return isinstance(constant, int) and constant.bit_length() > 1000
