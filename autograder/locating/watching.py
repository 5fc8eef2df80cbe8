"""What the unedited code does in one call: where it goes, what it holds, and where it stops."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from autograder.locating.bench import Bench
from autograder.locating.pieces import Piece, Span
from autograder.locating.probes import OutOfSteps, Probe, Run
from autograder.locating.scope import sort_of
from autograder.values.tree import encode

WATCHED_STEPS = 3000

Line = tuple[int, int]  # a piece's number, and a line of its text


@dataclass
class Sighting:
    run: Run
    lines: Counter[Line] = field(default_factory=Counter)  # how often each ran
    sorts: dict[int, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    changes_an_argument: Line | None = None


def watch(bench: Bench, probe: Probe, *, for_arguments: bool = False) -> Sighting:
    seen = Sighting(Run(None, None, 0, False, {}))
    arguments: list[tuple[Any, Any]] = []
    last: Line | None = None
    steps = 0

    def note(frame: FrameType, event: str, _: Any) -> None:
        nonlocal last, steps
        if for_arguments and not steps:
            arguments.extend((each, encode(each)) for each in frame.f_locals.values())
        steps += 1
        if not seen.changes_an_argument and any(encode(now) != was for now, was in arguments):
            seen.changes_an_argument = last
        if (number := bench.files.get(frame.f_code.co_filename)) is None:
            return
        last = number, frame.f_lineno
        seen.lines[last] += event == "line"
        if steps < WATCHED_STEPS and (seen.lines[last] < 3 or event != "line"):
            sorts = seen.sorts[number]
            sorts.update({name: sort_of(value) for name, value in frame.f_locals.items()})

    bench.reset()
    seen.run = bench.run(probe, note)
    return seen


def where_it_stopped(
    error: BaseException, files: Mapping[str, int], pieces: Sequence[Piece]
) -> tuple[Piece, Span] | None:
    """The innermost expression in the editable code. A function that passed is not to blame."""
    found, step = None, error.__traceback__
    while step and not isinstance(error, OutOfSteps):
        code = step.tb_frame.f_code
        if (number := files.get(code.co_filename)) is not None:
            line, last, start, end = next(islice(code.co_positions(), step.tb_lasti // 2, None))
            piece = pieces[number]
            if line and last and start is not None and end is not None:
                found = piece, (piece.offset(line, start), piece.offset(last, end))
        step = step.tb_next
    return found


def first_invalid_number(bench: Bench, probe: Probe) -> BaseException | None:
    """The error of the operation that first makes NaN or, failing that, an infinity."""
    for kinds in (["invalid"], ["divide", "over"]):
        bench.reset()
        with np.errstate(**dict.fromkeys(kinds, "raise")):  # type: ignore[arg-type]
            if isinstance(error := bench.run(probe).error, ArithmeticError):
                return error
    return None
