"""Runs a student's files in order, as Python would, but goes on past a statement that fails."""

import ast
import builtins
import contextlib
import importlib.util
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from autograder.running.failures import Missing, describe
from autograder.running.parsing import Broken, Compiled, compile_statement, single_imports
from autograder.running.program import MAIN, Program, Statement
from autograder.running.rules import RefusedImport, file_of, may_import
from autograder.running.wire import MAX_LISTED, REFUSALS, Cause, Failed, Skipped

MAIN_NAME = "submission"


@dataclass
class Setting:
    """What is the same for every load of one work."""

    program: Program
    graded: Collection[str]
    imports: Collection[str] | None
    given: Mapping[str, Any]  # names that the work starts with
    printer: Callable[..., None]
    restrict: Callable[[ModuleType], ModuleType]  # a library as the grader has it


class Modules:
    """One load of the work and of the modules that it imports.

    `admit` decides on each statement that is not a definition: True runs it, False leaves it out
    unmentioned, and a `Failed` or None is the reason for skipping it. `helpers` wrap the student's
    functions of those names.
    """

    def __init__(
        self,
        setting: Setting,
        admit: Callable[[Statement], bool | Failed | None],
        helpers: Mapping[str, Callable[[Any], Callable[..., Any]]],
    ) -> None:
        self._setting, self._program = setting, setting.program
        self._admit, self._helpers = admit, helpers
        self._builtins = ModuleType("builtins")
        vars(self._builtins).update(vars(builtins), __import__=self._import, print=setting.printer)
        self._modules: dict[str, ModuleType] = {}
        self._skipped: dict[Statement, Failed | None] = {}
        self._refusals = 0
        self.main = self._module(MAIN)

    def install(self) -> None:
        """Dataclasses and `pickle` look a module up by its name."""
        for module in self._modules.values():
            if module.__name__ not in sys.stdlib_module_names:
                sys.modules[module.__name__] = module

    @property
    def namespaces(self) -> dict[str, dict[str, Any]]:
        return {name: vars(module) for name, module in self._modules.items()}

    def function(self, name: str) -> Callable[..., Any]:
        if not callable(function := vars(self.main).get(name)):
            raise Missing(name)
        return function

    def explain(self, error: BaseException, exercise: str) -> Failed:
        """A name that is missing for lack of a library, say, is reported as that."""
        failure = describe(error, exercise)
        root = self._first_cause(error)
        if root and (isinstance(error, Missing) or root.cause in (Cause.SYNTAX, *REFUSALS)):
            return root
        if isinstance(error, Missing):
            source = self._program.sources[MAIN]
            if nested := re.search(rf"^[ \t]+def[ \t]+{error.name}\b", source, re.MULTILINE):
                return Failed(Cause.INDENTED, line=source.count("\n", 0, nested.start()) + 1)
        return failure

    def skipped(self, exercise: str) -> list[Skipped]:
        """The statements that did not run to their end, and bear on the exercise."""
        bearing = self._program.bearing_on([exercise]) if self._skipped else set()
        read = self._program.reached(exercise)[0]
        return [
            Skipped(each.module, each.line, sorted(each.globals[1] & read)[:MAX_LISTED], failure)
            for each, failure in self._skipped.items()
            if each in bearing
        ][:MAX_LISTED]

    def _first_cause(self, error: BaseException) -> Failed | None:
        """Why the name that `error` misses was never set. One lost name may lead to the next."""
        name = error.name if isinstance(error, NameError | AttributeError | Missing) else None
        if isinstance(error, AttributeError) and not isinstance(error.obj, ModuleType):
            return None
        root = None
        for statement, failure in reversed(self._skipped.items()):
            if name and failure and not statement.globals[1].isdisjoint({name, "*"}):
                root, name = failure, _lost_name(failure)
        return root

    def _module(self, name: str) -> ModuleType:
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name or MAIN_NAME)
            is_package = any(other.startswith(f"{name}.") for other in self._program.modules)
            vars(module).update(
                self._setting.given,
                __name__=module.__name__,
                __builtins__=vars(self._builtins),
                __file__=file_of(name),
                __package__=name if is_package else name.rpartition(".")[0],
            )
            self.install()
            parent, _, leaf = name.rpartition(".")
            if parent:
                setattr(self._module(parent), leaf, module)
            self._run(self._program.modules.get(name, []), vars(module))
        return self._modules[name]

    def _run(self, statements: list[Statement], namespace: dict[str, Any]) -> None:
        functions: dict[str, Any] = {}  # the last function that each name stood for
        for statement in statements:
            admitted = statement.defines is not None or self._admit(statement)
            if isinstance(statement.parsed, Broken):
                for lost in statement.parsed.defines:
                    namespace.pop(lost, None)
                self._skipped[statement] = describe(statement.parsed.error)
            elif admitted is True:
                self._execute(statement, statement.parsed, namespace)
            elif admitted is not False:
                self._skipped[statement] = admitted
            for name in statement.globals[1] if statement.defines is None else statement.defines:
                if name in self._helpers and (name in namespace or statement in self._skipped):
                    namespace[name] = self._helpers[name](namespace.get(name))
                if callable(namespace.get(name)):
                    functions[name] = namespace[name]
        for name in self._helpers.keys() & self._setting.graded:
            namespace.setdefault(name, self._helpers[name](None))
        # An experiment that reuses a function's name for a value does not erase the function.
        for name, function in functions.items():
            if not callable(namespace.get(name, function)) and (
                name in self._setting.graded or self._program.is_called_by_a_function(name)
            ):
                namespace[name] = function

    def _execute(self, statement: Statement, parsed: Compiled, namespace: dict[str, Any]) -> None:
        refusals = self._refusals
        try:
            exec(parsed.code, namespace)
        except BaseException as error:
            self._skipped[statement] = describe(error)
        else:
            if parsed.docstring is not None and isinstance(parsed.node, ast.FunctionDef):
                namespace[parsed.node.name].__doc__ = parsed.docstring
        if self._refusals > refusals and statement.defines is None:
            # The student has the library that we lack, so for them the later imports worked.
            for node in _imports_in(parsed.node):
                alias = node.names[0]
                if (alias.asname or alias.name).partition(".")[0] not in namespace:
                    with contextlib.suppress(Exception):
                        exec(compile_statement(node, parsed.code.co_filename), namespace)

    def _is_sibling(self, name: str) -> bool:
        names = self._program.modules
        return bool(name) and any(each == name or each.startswith(f"{name}.") for each in names)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level and (package := (globals or {}).get("__package__")):
            name = importlib.util.resolve_name("." * level + name, package)
        root, imports = name.partition(".")[0], self._setting.imports
        if level and not name:  # `from . import utils`, beside the work
            beside = ModuleType(".")
            vars(beside).update({n: self._module(n) for n in fromlist if self._is_sibling(n)})
            return beside
        if self._is_sibling(name) and not (imports and root in imports):
            module = self._module(name)
            for member in fromlist or ():
                if self._is_sibling(f"{name}.{member}"):
                    self._module(f"{name}.{member}")
            return module if fromlist else self._module(root)
        if name == "builtins":
            return self._builtins
        if imports is not None and not may_import(root, imports):
            self._refusals += 1
            raise RefusedImport(root, imports)
        return self._setting.restrict(__import__(name, None, None, fromlist))


def _lost_name(failure: Failed) -> str | None:
    is_lost = failure.error in ("NameError", "ImportError")
    found = re.match(r"(?:cannot import )?name '(\w+)'", failure.text) if is_lost else None
    return found[1] if found else None


def _imports_in(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from single_imports(node)
    elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imports_in(child)
