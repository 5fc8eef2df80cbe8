"""Runs a failing call in the student's own Python, and tells what each line makes."""

import contextlib
import linecache
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from autograder.checks.transcript import Case
from autograder.course import Assignment
from autograder.errors import InputError
from autograder.grading.stored_key import StoredKey
from autograder.locating.bench import Bench
from autograder.locating.probes import OutOfSteps, Probe, Run
from autograder.running.failures import Missing
from autograder.running.loader import Modules, Setting
from autograder.running.program import Program
from autograder.running.rules import STUDENT_FILE, file_of, module_of
from autograder.running.wire import values_of
from autograder.text import printable, shorten
from autograder.values.shapes import joined
from autograder.values.show import show, show_call
from autograder.work import Work

SHOWN_ROUNDS = 3  # of each line
LONGEST_VALUE = 200
MOST_STEPS = 500_000

Say = Callable[[str], None]


def debug(assignment: Assignment, name: str, work: Work, say: Say = print) -> bool:
    """Returns whether the call gave the right result."""
    key = StoredKey(assignment)
    if not (cases := key.public_cases(name)):
        raise InputError(
            f"No public check calls {name} with arguments, so there is no call to show."
        )
    program = Program(work, {})
    modules = _load(assignment, name, program)
    try:
        function = modules.function(name)
    except Missing as error:
        reason = modules.explain(error, name)
        where = f" See line {reason.line}: {reason.text}" if reason.line and reason.text else ""
        raise InputError(f"{work.file} gives no function {name}.{where}") from None
    bench = Bench([], {}, lambda: function, STUDENT_FILE)
    with _quietly():
        failing = [case for case in cases if not bench.run(_probe(case)).passed]
    # As the self-check chooses: the smallest of the first group of cases that fails.
    group = (failing or cases)[0].id.rpartition(".")[0]
    alike = (case for case in failing or cases if case.id.rpartition(".")[0] == group)
    case = min(alike, key=lambda case: len(case.payload))
    probe = _probe(case)
    arguments, keywords = probe.new_inputs()
    say("This call fails:" if failing else "No public call fails. This is one that passes:")
    say(f"  {printable(show_call(name, key.parameters(name), arguments, keywords))}\n")
    if any("breakpoint" in each.words for each in program.reached(name)[1]):
        # The debugger follows the code itself, and Python allows only one to do so.
        say(f"It returned {show(function(*arguments, **keywords))}")
    else:
        _report(bench.run(probe, Narrator(work, say)), say)
    say(f"Expected    {show(case.expected.value)}")
    return not failing


def _load(assignment: Assignment, name: str, program: Program) -> Modules:
    for module, text in program.sources.items():
        file = file_of(module)
        linecache.cache[file] = len(text), None, [f"{line}\n" for line in text.split("\n")], file
    setting = Setting(program, list(assignment.exercises), None, {}, print, lambda library: library)
    with _quietly():
        return Modules(setting, lambda statement: program.needs_whole_file(name), {})


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    usual, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with contextlib.redirect_stdout(None), np.errstate(all="ignore"):
            yield
    finally:
        sys.breakpointhook = usual


def _probe(case: Case) -> Probe:
    return Probe(*values_of(case.payload), case.expected, steps=MOST_STEPS)


def _report(run: Run, say: Say) -> None:
    if isinstance(run.error, OutOfSteps):
        say(f"\nIt had not ended after {MOST_STEPS:,} lines, so it was stopped.")
    elif run.error:
        say(f"\nIt raised {printable(''.join(traceback.format_exception_only(run.error)).strip())}")
    else:
        say(f"\nIt returned {printable(show(joined(run.parts or [None])))}")


class Narrator:
    """Says each line as it runs, and then the variables that it changed."""

    def __init__(self, work: Work, say: Say) -> None:
        self._work, self._say = work, say
        self._values: dict[FrameType, dict[str, str]] = {}  # of each running call, as last said
        self._is_shown: dict[FrameType, bool] = {}  # its present line
        self._rounds: Counter[tuple[str, int]] = Counter()

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        if frame.f_code.co_name.startswith("<"):  # a comprehension is a part of its line
            return
        self._values.setdefault(frame, {})
        indent = "    " * (len(self._values) - 1)
        place = frame.f_code.co_filename, frame.f_lineno
        is_new = event == "line" and self._rounds[place] < SHOWN_ROUNDS
        if self._is_shown.get(frame) or is_new:
            self._say_changes(frame, indent)
        if event == "line":
            self._rounds[place] += 1
            self._is_shown[frame] = is_new
            if is_new:
                self._say_line(*place, indent)
        elif event == "return":
            if self._is_shown.pop(frame, False) and len(self._values) > 1:
                self._say(f"{indent}       gives {_described(value)}")
            del self._values[frame]

    def _say_changes(self, frame: FrameType, indent: str) -> None:
        said = self._values[frame]
        for name, each in frame.f_locals.items():
            if not callable(each) and said.get(name) != (text := _described(each)):
                said[name] = text
                self._say(f"{indent}       {name} = {text}")

    def _say_line(self, file: str, line: int, indent: str) -> None:
        module = module_of(file)
        name, cell, number = self._work.as_in_the_editor(module, line)
        where = f"  [{name}]" if module else f"  [cell {cell}]" if cell else ""
        last = (
            "  (later iterations are not shown)" if self._rounds[file, line] == SHOWN_ROUNDS else ""
        )
        code = linecache.getline(file, line).strip()
        self._say(printable(f"{indent}{number:>4} | {code}{where}{last}"))


def _described(value: Any) -> str:
    text = printable(shorten(show(value), LONGEST_VALUE))
    return f"{text}   shape {value.shape}" if isinstance(value, np.ndarray) and value.ndim else text
