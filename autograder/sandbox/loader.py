"""Builds one function from a student's files, running only the statements that it needs."""

import builtins
import sys
from collections.abc import Callable, Collection, Mapping
from types import ModuleType
from typing import Any

from autograder.sandbox.parsing import Broken
from autograder.sandbox.rules import STUDENT_FILE, Refused, RefusedImport, may_import
from autograder.sandbox.statements import ANY_NAME, Module, Statement
from autograder.sandbox.wire import MAX_TEXT, Cause, Failed, Outline
from autograder.text import shorten
from autograder.work import Work

MAIN = "submission"


class Missing(Exception):
    pass


class Program:
    """A submission, parsed once."""

    def __init__(
        self, work: Work, graded: Collection[str], imports: Collection[str] | None
    ) -> None:
        self.graded = graded
        self.imports = imports
        self.main = Module(work.source, STUDENT_FILE, graded)
        self.siblings = {
            name: Module(source, f"{STUDENT_FILE} {name}", graded)
            for name, source in work.siblings.items()
        }

    def outline(self, name: str) -> Outline:
        mentioned = {read for statement in self.main.needed([name]) for read in statement.reads}
        for sibling in self.siblings.values():
            mentioned |= sibling.bound
        reaches = [other for other in self.graded if other in mentioned and other != name]
        return Outline(self.main.line_of(name), reaches)


class Scope:
    """A fresh set of globals for one exercise, so that no exercise can disturb another."""

    def __init__(
        self,
        program: Program,
        name: str,
        helpers: Mapping[str, Callable[..., Any]] | None = None,
        printer: Callable[..., None] = print,
    ) -> None:
        self._program = program
        self._name = name
        self._helpers = helpers or {}
        self._builtins = {**vars(builtins), "__import__": self._import, "print": printer}
        self._modules: dict[str, ModuleType] = {}
        self._ran: set[Statement] = set()
        self._wanted = {name}
        self._failures: dict[str, BaseException] = {}
        self._function: Callable[..., Any] | None = None

    def function(self) -> Callable[..., Any]:
        if self._function is None:
            # Dataclasses look their module up by name.
            sys.modules[MAIN] = module = self._modules.setdefault(MAIN, self._new_module(MAIN))
            self._provide(self._program.main, vars(module), self._name)
            function = vars(module).get(self._name)
            if not callable(function):
                raise self._failures.get(self._name) or Missing()
            self._function = function
        return self._function

    def explain(self, error: BaseException) -> Failed:
        """Describe `error` by its first cause: a failed import, say, not the name it left out."""
        for _ in self._failures:
            if not isinstance(error, NameError):
                break
            error = self._failures.get(error.name or "") or self._failures.get(ANY_NAME) or error
        line, function = _last_student_frame(error)
        cause, text = Cause.RAISED, str(error)
        if isinstance(error, Missing):
            cause = Cause.MISSING
        elif isinstance(error, SyntaxError) and (error.filename or "").startswith(STUDENT_FILE):
            cause, text = Cause.SYNTAX, error.msg
            if sibling := (error.filename or "").removeprefix(STUDENT_FILE).strip():
                text = f"{text} ({sibling}.py, line {error.lineno})"
            else:
                line = error.lineno
        elif isinstance(error, NotImplementedError) and function == self._name:
            cause = Cause.NOT_STARTED
        elif isinstance(error, Refused):
            cause = Cause.REFUSED
        elif isinstance(error, MemoryError):
            cause = Cause.MEMORY
        text = shorten(text, MAX_TEXT).encode(errors="replace").decode()
        return Failed(cause, shorten(type(error).__name__, MAX_TEXT), text, line)

    def _new_module(self, name: str) -> ModuleType:
        module = ModuleType(name)
        vars(module).update(self._helpers, __builtins__=self._builtins, __file__=f"{name}.py")
        return module

    def _provide(self, module: Module, namespace: dict[str, Any], name: str) -> None:
        needed = [each for each in module.needed([name], self._helpers) if each not in self._ran]
        self._ran.update(needed)
        self._wanted.update(*(statement.reads for statement in needed))
        for statement in needed:
            if isinstance(statement.parsed, Broken):
                for lost in statement.parsed.defines:
                    namespace.pop(lost, None)
                self._failures.update(dict.fromkeys(statement.binds, statement.parsed.error))
            else:
                defined = {
                    each: namespace[each]
                    for each in statement.binds
                    if each in self._program.graded and callable(namespace.get(each))
                }
                try:
                    exec(statement.parsed.code, namespace)
                except (Exception, SystemExit) as error:
                    self._failures.update(dict.fromkeys(statement.binds, error))
                # A variable that takes a function's name is an experiment, not a new definition.
                for each, function in defined.items():
                    if not callable(namespace.get(each)):
                        namespace[each] = function
            namespace.update(self._helpers)

    def _is_sibling(self, name: str) -> bool:
        return any(each == name or each.startswith(f"{name}.") for each in self._program.siblings)

    def _sibling(self, name: str) -> ModuleType:
        """A module that runs its statements only as its names are asked for."""
        if name in self._modules:
            return self._modules[name]
        module = self._modules[name] = self._new_module(name)
        parsed = self._program.siblings.get(name)
        if name not in sys.stdlib_module_names:
            sys.modules[name] = module

        def attribute(wanted: str) -> Any:
            if self._is_sibling(f"{name}.{wanted}"):
                return self._sibling(f"{name}.{wanted}")
            if parsed and wanted == "__all__":
                self._provide(parsed, vars(module), ANY_NAME)
                return sorted((parsed.bound | vars(module).keys()) & self._wanted)
            if parsed and not wanted.startswith("__"):
                self._provide(parsed, vars(module), wanted)
            if wanted in vars(module):
                return vars(module)[wanted]
            raise self._failures.get(wanted) or AttributeError(f"{name} has no {wanted!r}")

        vars(module)["__getattr__"] = attribute
        return module

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        root = name.partition(".")[0]
        imports = self._program.imports
        if self._is_sibling(name) and not (imports and root in imports):
            return self._sibling(name if fromlist else root)
        if imports is not None and not may_import(root, imports):
            raise RefusedImport(root or name, imports)
        return __import__(name, None, None, fromlist)


def _last_student_frame(error: BaseException) -> tuple[int | None, str]:
    line, function = None, ""
    frame = error.__traceback__
    while frame:
        code = frame.tb_frame.f_code
        if code.co_filename.startswith(STUDENT_FILE):
            function = code.co_name
        if code.co_filename == STUDENT_FILE:
            line = frame.tb_lineno
        frame = frame.tb_next
    return line, function
