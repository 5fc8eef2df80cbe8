"""Runs the function, with or without edits, on inputs whose right results are known."""

import __future__

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from types import CodeType, FrameType, FunctionType
from typing import Any

from autograder.locating.edits import Edit, Wrap
from autograder.locating.pieces import Piece, is_value, shadows
from autograder.locating.probes import OutOfSteps, Probe, Run
from autograder.values.shapes import split
from autograder.values.tree import MAX_ITEMS

# Costs, in a unit of about a microsecond.
COMPILING, PER_CHARACTER, CALLING, STEP, ASKING = 30, 0.8, 60, 1.7, 400
SWITCH_AFTER = 8  # edits to one piece; for fewer, compiling each is quicker

Tracer = Callable[[FrameType, str, Any], Any]


class Bench:
    """Time is counted in lines run, so that every search goes the same way on every machine.

    Compiling a function costs far more than calling it. So a function gets a switch at each of its
    expressions, once, and an edit to an expression compiles only that expression.
    """

    def __init__(
        self,
        pieces: Sequence[Piece],
        namespaces: Mapping[str, dict[str, Any]],
        function: Callable[[], Callable[..., Any]],
        prefix: str,
    ) -> None:
        """`prefix` starts the file name of all the student's code."""
        self.namespaces, self._function, self._prefix = namespaces, function, prefix
        self.files = {f"{prefix}#{piece.number}": piece.number for piece in pieces}
        self.spent = 0.0
        self._modules = [piece.module for piece in pieces]
        self._texts: dict[int, str] = {}
        self._compiled: dict[object, CodeType | None] = {}
        self._with_state: dict[int, str] = {}  # texts that make a value which a call may change
        self._edited: Piece | None = None
        self._tries: Counter[Piece] = Counter()
        self._switched: dict[Piece, str] = {}
        self._switches: dict[ast.AST, int] = {}
        self.share("_eval_", eval)

    def install(self, pieces: Sequence[Piece], texts: Sequence[str] = ()) -> bool:
        """Whether these pieces, or these texts in their place, compile and run."""
        self._edited = None
        self.share("_at_", None)
        texts = texts or [piece.text for piece in pieces]
        return all(map(self._install, (piece.number for piece in pieces), texts))

    def apply(self, edit: Edit) -> bool:
        """In place of the last edit to the pieces that were installed."""
        piece = edit.piece
        if self._edited and self._edited is not piece:
            self._install(self._edited.number, self._edited.text)
        self._edited = piece
        if not (edit.twins or isinstance(edit.new, list)) and self._switch_to(edit):
            return True
        self.share("_at_", None)
        return self._install(piece.number, edit.text)

    def _switch_to(self, edit: Edit) -> bool:
        piece, node, new = edit.piece, edit.node, edit.new
        if piece not in self._switched:
            self._tries[piece] += 1
            if self._tries[piece] <= SWITCH_AFTER:
                return False
            self._switched[piece] = self._with_switches(piece)
        if node not in self._switches:
            return False
        namespace = self.namespaces[piece.module]
        if isinstance(new, Wrap):
            if not (own := self._expression(node)):
                return False
            namespace["_old_"], new = own, f"{new.before}_eval_(_old_){new.after}"
        if not (code := self._expression(new)):
            return False
        self.share("_at_", self._switches[node])
        namespace["_new_"] = code
        return self._install(piece.number, self._switched[piece])

    def _with_switches(self, piece: Piece) -> str:
        openings = {}
        for nodes in piece.expressions.values() if isinstance(piece.root, ast.FunctionDef) else ():
            for node in nodes:
                # `eval` sees only the variables of the innermost scope.
                if is_value(node) and sum(map(shadows, piece.ancestors(node))) == 1:
                    self._switches[node] = number = len(self._switches)
                    openings[node] = f"(_eval_(_new_)if _at_=={number} else("
        return piece.wrapped(openings)

    def _expression(self, source: Any) -> CodeType | None:
        if source not in self._compiled:
            self.spent += COMPILING
            try:
                tree = source if isinstance(source, str) else ast.Expression(source)
                code = compile(tree, "edit", "eval")
            except Exception:
                code = None
            is_flat = code and CodeType not in map(type, code.co_consts)
            self._compiled[source] = code if is_flat else None
        return self._compiled[source]

    def _install(self, number: int, text: str) -> bool:
        if self._texts.get(number) == text:
            return True
        namespace, self._texts[number] = self.namespaces[self._modules[number]], ""
        try:
            if not (code := self._compiled.get((number, text))):
                self.spent += COMPILING + PER_CHARACTER * len(text)
                flags = __future__.annotations.compiler_flag
                code = compile(text, f"{self._prefix}#{number}", "exec", flags, dont_inherit=True)
                self._compiled[number, text] = code
            if not text.startswith("def "):
                exec(code, namespace)
                self._with_state[number] = text
            else:
                exec(code, namespace, made := dict[str, Any]())
                [(name, new)] = made.items()
                # In place, because other modules and decorators hold the function itself.
                old: FunctionType = inspect.unwrap(namespace[name])
                if old.__globals__ is not namespace:
                    return False
                old.__code__, old.__defaults__ = new.__code__, new.__defaults__
                if number in self._with_state or not all(map(_is_fixed, new.__defaults__ or ())):
                    self._with_state[number] = text
        except Exception:
            return False
        self._texts[number] = text
        return True

    def share(self, name: str, value: object) -> None:
        for namespace in self.namespaces.values():
            namespace[name] = value

    def reset(self) -> None:
        """Undo what calls have done to the module's own values."""
        # A value may be made from an earlier one, and those come later among the pieces.
        for number, text in sorted(self._with_state.items(), reverse=True):
            self._texts[number] = ""
            self._install(number, text)

    def run(self, probe: Probe, watch: Tracer | None = None) -> Run:
        """`watch` sees each event of the student's code."""
        arguments, keywords = probe.new_inputs()
        left, prefix, parts, error = probe.steps, self._prefix, None, None
        variables: dict[CodeType, Mapping[str, Any]] = {}

        def count(frame: FrameType, event: str, value: Any) -> Tracer:
            nonlocal left
            left -= 1
            if event == "return":
                variables[frame.f_code] = frame.f_locals
            if watch:
                watch(frame, event, value)
            if left < 0:
                raise OutOfSteps
            return count

        def enter(frame: FrameType, event: str, value: Any) -> Tracer | None:
            return count if frame.f_code.co_filename.startswith(prefix) else None

        try:
            function = self._function()
            sys.settrace(enter)
            try:
                result = function(*arguments, **keywords)
                if hasattr(result, "__next__") and isinstance(result, Iterator):
                    result = list(islice(result, MAX_ITEMS))
            finally:
                sys.settrace(None)
            parts = split(result, probe.expected.shapes)
            passed = probe.judge(result) if probe.judge else probe.expected.accepts(parts)
        except BaseException as raised:
            error, parts, passed = raised, None, False
        self.spent += CALLING + STEP * (probe.steps - left) + ASKING * bool(probe.judge)
        return Run(parts, error, probe.steps - left, passed, variables)

    def lines_run(self, probe: Probe) -> set[tuple[int | None, int]]:
        """Each as a piece's number and a line of its text."""
        lines, files = set(), self.files
        self.run(probe, lambda at, *_: lines.add((files.get(at.f_code.co_filename), at.f_lineno)))
        return lines

    def run_all(self, probes: Iterable[Probe]) -> dict[Probe, Run]:
        self.reset()
        return {probe: self.run(probe) for probe in probes}

    def first_failure(self, probes: Iterable[Probe]) -> tuple[Probe, Run] | None:
        if self._with_state:
            self.reset()
        for probe in probes:
            if not (run := self.run(probe)).passed:
                return probe, run
        return None


def _is_fixed(value: object) -> bool:
    return value is None or isinstance(value, int | float | str | tuple)
