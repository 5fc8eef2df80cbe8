"""Answers calls to one work. It runs beside the student's code, in a child or in this process."""

import io
import random
import sys
import warnings
from collections.abc import Callable, Mapping
from contextvars import Context
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from autograder.running import wire
from autograder.running.effects import Output, differs, view_among
from autograder.running.failures import describe
from autograder.running.loader import Modules, Setting
from autograder.running.parsing import Broken
from autograder.running.program import Program, Statement
from autograder.running.rules import STUDENT_FILE
from autograder.running.runner import pack_call
from autograder.running.state import ProcessState, digest
from autograder.running.versions import Imitation
from autograder.running.wire import Ask, Begin, Cause, Effects, Failed, Haste, Options, Reply
from autograder.values.tree import decode_trusted, encode

RESERVE = [bytes(1 << 21)]  # freed to make room for reporting that memory has run out
MAX_SYNTAX_ERRORS = 1000
MAX_SPANS = 100
MOST_REMEMBERED = 256
OPENS_A_NAMESPACE = frozenset({"globals", "vars", "eval", "exec", "getattr"})


class HelperError(Exception):
    pass


@dataclass
class Snapshot:
    """A load, with what is needed to tell whether it is still as it was."""

    modules: Modules
    process: ProcessState
    digests: dict[str, bytes | None] | None  # None: no call can change it


def _remembering(ask: Callable[[Ask], Reply]) -> Callable[[Ask], Reply]:
    """Most edits leave the calls to a helper as they were."""
    remembered = lru_cache(MOST_REMEMBERED)(lambda name, call: ask(Ask(name, call)))
    return lambda question: remembered(question.name, question.call)


class Executor:
    """`ask` sends a call of a helper to the judge. `announce` tells which statement starts."""

    def __init__(
        self,
        load: wire.Load,
        ask: Callable[[Ask], Reply],
        announce: Callable[[int], None] = lambda number: None,
        given: Mapping[str, Any] | None = None,
    ) -> None:
        self._load, self._ask, self._announce = load, ask, announce
        self._program = program = Program(load.work, load.too_new)
        self._output, self._errors = Output(), Output()
        self._imitation = Imitation(load.target)
        self._setting = Setting(
            program,
            load.names,
            load.imports,
            given or {},
            self._output.print,
            self._imitation.restrict,
        )
        self._snapshots: dict[tuple[bool, tuple[str, ...]], Snapshot] = {}
        self._warnings: dict[tuple[type, str], Failed] | None = None
        # Seeding is not cheap. Another library than NumPy may draw numbers unasked.
        self.is_random = program.mentions("rand") or len(load.imports or ()) > 1
        self._start: ProcessState | None = None

    def outline(self) -> wire.Outline:
        program, load = self._program, self._load
        helpers = [*load.names, *filter(program.binds, load.carried)]

        def sketch(name: str) -> wire.Sketch:
            reached, is_whole = program.reached(name)[0], program.needs_whole_file(name)
            uses = [each for each in helpers if each != name and (is_whole or each in reached)]
            return wire.Sketch(program.line_of(name), uses, program.spans(name)[:MAX_SPANS])

        errors = [
            wire.Skipped(each.module, each.line, [], describe(each.parsed.error))
            for each in program.statements
            if isinstance(each.parsed, Broken)
        ]
        sketches = {name: sketch(name) for name in helpers}
        return wire.Outline(sketches, errors[:MAX_SYNTAX_ERRORS], program.likeness(load.names))

    def begin(self, begin: Begin) -> list[wire.Skipped]:
        """Load the work for one function, unless an earlier load is unchanged for it."""
        self._name = name = begin.name
        key = self._program.needs_whole_file(name), tuple(begin.helpers)
        snapshot = self._snapshots.get(key)
        if snapshot is None or (not begin.haste and self._has_changed(snapshot, name)):
            self._snapshots.pop(key, None)
            snapshot = self._snapshots[key] = self.reset().run(self._snapshot, begin, key[0])
        self._context, self._modules = snapshot.process.restore(), snapshot.modules
        self._modules.install()
        return self._modules.skipped(name)

    def call(self, case: bytes, options: Options) -> Reply:
        if options.is_search:
            return self._search(case)
        return self._context.run(self._call, wire.unpack_call(case), options)

    def _search(self, order: bytes) -> Reply:
        from autograder.running.locating import answer  # a confined child has it already

        self._snapshots.clear()  # the search edits the loaded functions
        usual = self._ask
        self._ask = _remembering(usual)
        try:
            parts = order, self._name, self._program, self._modules, usual
            return Reply(self._context.run(answer, *parts))
        except Exception as error:  # on odd code; that costs only the place
            return Reply(failure=describe(error))
        finally:
            self._ask = usual

    def listen(self, room: int) -> None:
        self._output.room = self._errors.room = room

    def reset(self) -> Context:
        """Put the process back as it was before any of the work ran."""
        if self._start is None:
            sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self._output, self._errors
            warnings.resetwarnings()
            warnings.simplefilter("always")
            warnings.showwarning = self._note_warning
            if self.is_random:
                random.seed(0)
                np.random.seed(0)
            self._start = Context().run(self._process_state)
        return self._start.restore()

    def _process_state(self) -> ProcessState:
        return ProcessState(with_random=self.is_random, with_modules=self._program.sets_attributes)

    def _snapshot(self, begin: Begin, is_whole: bool) -> Snapshot:
        program = self._program
        related = program.bearing_on(self._load.names) if is_whole and begin.haste else set()

        def admit(statement: Statement) -> bool | Failed | None:
            if not is_whole:
                return False
            if statement.number in begin.abandoned:
                return begin.abandoned[statement.number]
            needs = Haste.SKIP_LONG if statement in related else Haste.SKIP_UNRELATED
            if begin.haste is Haste.DEFINITIONS_ONLY or (
                begin.haste >= needs and program.may_be_long(statement)
            ):
                return None
            self._announce(statement.number)
            return True

        self.listen(0)
        helpers = {name: partial(self._stand_in_for, name) for name in begin.helpers}
        modules = Modules(self._setting, admit, helpers)
        self._output.take(), self._errors.take()
        digests: dict[str, bytes | None] | None = {} if program.keeps_state else None
        if is_whole:
            names = [*self._load.names, *filter(program.binds, self._load.carried)]
            digests = {name: self._digest(modules, name) for name in names}
        return Snapshot(modules, self._process_state(), digests)

    def _digest(self, modules: Modules, name: str) -> bytes | None:
        # Code that reads its namespace by `globals()` may reach any of it.
        is_open = any(each.words & OPENS_A_NAMESPACE for each in self._program.reached(name)[1])
        roots = modules.main if is_open else getattr(modules.main, name, None)
        return digest(roots, lambda file: file.startswith(STUDENT_FILE))

    def _has_changed(self, snapshot: Snapshot, name: str) -> bool:
        if snapshot.digests is None:
            return False
        before = snapshot.digests.get(name)
        return before is None or before != self._digest(snapshot.modules, name)

    def _call(self, call: wire.Call, options: Options) -> Reply:
        given = [*call.arguments, *call.keywords.values()] if call.keywords else call.arguments
        values = list(map(decode_trusted, given))
        view, most = None, self._load.most_items
        self._warnings = {} if options.in_full else None
        try:
            function = self._modules.function(self._name)
            if options.float_errors:
                function = np.errstate(**options.float_errors)(function)  # type: ignore[arg-type]
            if call.keywords:
                named = dict(zip(call.keywords, values[len(call.arguments) :], strict=True))
                result = function(*values[: len(call.arguments)], **named)
            else:
                result = function(*values)
            reply, edited = Reply(encode(result, most)), {}
            if any(map(differs, values, given)):
                changed = (at for at, each in enumerate(values) if differs(each, given[at]))
                edited = {
                    at: encode(values[at], most) if options.in_full else None for at in changed
                }
            if options.in_full:
                view = view_among(result, values)
        except BaseException as error:
            RESERVE.clear()
            reply, edited = Reply(failure=self._modules.explain(error, self._name)), {}
        output, errors = self._output, self._errors
        was_cut = output.was_cut or errors.was_cut
        if edited or view or self._warnings or was_cut or output.tell() or errors.tell():
            warned = list((self._warnings or {}).values())
            reply.effects = Effects(edited, output.take(), errors.take(), was_cut, warned, view)
        return reply

    def _note_warning(self, message: Any, category: type, *_: Any, **__: Any) -> None:
        self._imitation.raise_if_expired(message)
        if self._warnings is not None and len(self._warnings) < wire.MAX_LISTED:
            self._warnings[category, str(message)] = describe(message)

    def _stand_in_for(self, name: str, own: Callable[..., Any] | None) -> Callable[..., Any]:
        def helper(*arguments: Any, **keywords: Any) -> Any:
            answer = self._ask(Ask(name, pack_call(arguments, keywords)))
            if not answer.failure:
                return decode_trusted(answer.value)
            # The student's own may take arguments that the correct one does not.
            if answer.failure.cause is Cause.RAISED and callable(own):
                return own(*arguments, **keywords)
            raise HelperError(f"`{name}` gave no result")

        return helper if own is None or callable(own) else own
