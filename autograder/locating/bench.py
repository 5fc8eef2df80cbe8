"""Runs the function, with or without edits, on inputs whose right results are known."""

import __future__

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from types import FrameType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from autograder.locating.pieces import Piece
from autograder.values.compare import Expected
from autograder.values.shapes import Part, shape_of, split
from autograder.values.tree import MAX_ITEMS, Plain, decode

MOST_STEPS = 40_000  # lines that one call of the unedited code may run
SPARE_STEPS = 1500  # for an edit, beyond a few times the unedited code's
# Costs, in a unit of about a microsecond.
COMPILING, PER_CHARACTER, CALLING, STEP = 100, 0.3, 40, 1.5

Tracer = Callable[[FrameType, str, Any], Any]


class OutOfSteps(BaseException):
    pass


@dataclass(eq=False)
class Probe:
    arguments: list[Plain]
    keywords: dict[str, Plain]
    expected: Expected
    is_extreme: bool = False  # of a robust check
    steps: int = MOST_STEPS  # that a call may take

    def new_inputs(self) -> tuple[list[Any], dict[str, Any]]:
        """Copies, which a call may change."""
        arguments = [decode(each, sys.maxsize) for each in self.arguments]
        return arguments, {name: decode(each, sys.maxsize) for name, each in self.keywords.items()}


class Run(NamedTuple):
    parts: list[Part] | None  # None: it gave no result
    error: BaseException | None
    steps: int
    passed: bool

    @property
    def is_finite(self) -> bool:
        arrays = [part for part in self.parts or () if isinstance(part, np.ndarray)]
        return self.parts is not None and all(np.isfinite(part).all() for part in arrays)


class Bench:
    """Time is counted in lines run, so that every search goes the same way on every machine."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        namespaces: Mapping[str, dict[str, Any]],
        function: Callable[[], Callable[..., Any]],
        prefix: str,
    ) -> None:
        """`prefix` starts the file name of all the student's code."""
        self._namespaces, self._function, self._prefix = namespaces, function, prefix
        self._texts: dict[int, str] = {}
        self._assignments: dict[int, tuple[Any, dict[str, Any]]] = {}
        self.files = {f"{prefix}#{piece.number}": piece.number for piece in pieces}
        self._places = {piece.number: piece.module for piece in pieces}
        self.spent = 0.0

    def install(self, number: int, text: str) -> bool:
        """Whether this text of a piece compiles and runs."""
        if self._texts.get(number) == text:
            return True
        namespace, self._texts[number] = self._namespaces[self._places[number]], ""
        self.spent += COMPILING + PER_CHARACTER * len(text)
        try:
            flags = __future__.annotations.compiler_flag
            code = compile(text, f"{self._prefix}#{number}", "exec", flags, dont_inherit=True)
            exec(code, namespace, made := dict[str, Any]())
            if text.startswith("def "):
                [(name, new)] = made.items()
                # In place, because other modules and decorators hold the function itself.
                old: FunctionType = inspect.unwrap(namespace[name])
                if old.__globals__ is not namespace:
                    return False
                old.__code__, old.__defaults__ = new.__code__, new.__defaults__
            else:
                self._assignments[number] = code, namespace
        except Exception:
            return False
        self._texts[number] = text
        return True

    def share(self, name: str, value: object) -> None:
        for namespace in self._namespaces.values():
            namespace[name] = value

    def reset(self) -> None:
        """Undo what calls have done to the module's own values."""
        for code, namespace in self._assignments.values():
            exec(code, namespace)

    def run(self, probe: Probe, watch: Tracer | None = None) -> Run:
        """`watch` sees each event of the student's code."""
        arguments, keywords = probe.new_inputs()
        left, prefix, parts, error = probe.steps, self._prefix, None, None

        def count(frame: FrameType, event: str, value: Any) -> Tracer:
            nonlocal left
            left -= 1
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
            finally:
                sys.settrace(None)
            result = list(islice(result, MAX_ITEMS)) if isinstance(result, Iterator) else result
            parts = split(result, probe.expected.shapes)
        except BaseException as raised:
            error = raised
        self.spent += CALLING + STEP * (probe.steps - left)
        passed = parts is not None and probe.expected.accepts(parts)
        return Run(parts, error, probe.steps - left, passed)

    def lines_run(self, probe: Probe) -> set[tuple[int | None, int]]:
        """Each as a piece's number and a line of its text."""
        lines, files = set(), self.files
        self.run(probe, lambda at, *_: lines.add((files.get(at.f_code.co_filename), at.f_lineno)))
        return lines

    def first_failure(self, probes: Iterable[Probe]) -> tuple[Probe, Run] | None:
        self.reset()
        return next(((p, run) for p in probes if not (run := self.run(p)).passed), None)


def allow_for(probes: Sequence[Probe], runs: Sequence[Run]) -> None:
    """Let an edit take a few times the steps that the code took."""
    finished = [run.steps for run in runs if not isinstance(run.error, OutOfSteps)]
    for probe, run in zip(probes, runs, strict=True):
        usual = max(finished, default=0) if run.error else run.steps
        probe.steps = 6 * usual + SPARE_STEPS * (4 if run.error else 1)


def closeness(run: Run, expected: Expected) -> tuple[float, ...]:
    """Higher for a result that is nearer to the right one. The first entries are exact facts."""
    if run.parts is None or len(run.parts) != len(expected.parts):
        # A call that gets a little further before it raises may have met a second mistake.
        further = 0 if isinstance(run.error, OutOfSteps) else min(run.steps, 12)
        return (-2, 0, 0, further, 0) if run.parts is None else (-1, 0, 0, 0, 0)
    right = expected.right_members(run.parts)
    shaped = entries = scaled = error = 0.0
    for got, wanted, is_right in zip(run.parts, expected.parts, right, strict=True):
        if shape_of(got) != shape_of(wanted):
            continue
        shaped += 1
        if isinstance(got, np.ndarray) and isinstance(wanted, np.ndarray) and wanted.size:
            gap = np.nan_to_num(abs(got - wanted) / (abs(got) + abs(wanted) + 1e-9), nan=1)
            entries += float((gap < 1e-6).mean())
            error += float(gap.mean())
            ratio = got.ravel() / wanted.ravel()
            scaled += is_right or bool(ratio.size > 1 and np.ptp(ratio) < 1e-6 < abs(ratio[0]))
    return (sum(right), shaped, scaled, round(entries, 3), round(-error, 6))
