"""From a function that fails to the places of its trouble, each with its evidence."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from autograder.locating.bench import SPARE_STEPS, Bench, OutOfSteps, Probe, Run, allow_for
from autograder.locating.comparing import Comparison
from autograder.locating.pieces import Piece, Span
from autograder.locating.reading import slips
from autograder.locating.search import MOST_EDITS, MOST_REPAIRS, Search, Step
from autograder.locating.watching import first_invalid_number, watch, where_it_stopped

MOST_LINES = 3  # of one place
TROUBLES = frozenset(
    """
    after-branch after-loop arguments axis before-loop brackets changes-argument compares
    comparison constant discarded early-return empty endless extra fixed function global in-branch
    in-loop in-place index jump missing name no-return none not-finite not-reset operator order
    overwrites raises range reset result shared sign size stated target too-early too-late unwanted
    value values
    """.split()  # noqa: SIM905
)

Number = Annotated[int, Meta(ge=0, le=10**7)]
Word = Annotated[str, Meta(max_length=400)]


class Spot(Struct, array_like=True):
    trouble: Word
    module: Word
    line: Number
    column: Number
    end_line: Number
    end_column: Number


class Rewrite(Struct, array_like=True):
    module: Word
    line: Number
    count: Number  # of the lines that it replaces
    text: str


class Lead(Struct, array_like=True):
    """Places, and the new code that shows them to be faulty, if that is their evidence."""

    spots: Annotated[list[Spot], Meta(min_length=1, max_length=MOST_EDITS)]
    rewrites: Annotated[list[Rewrite], Meta(max_length=MOST_EDITS)] = []


class LeadFinder:
    def __init__(
        self,
        pieces: list[Piece],
        namespaces: Mapping[str, dict[str, Any]],
        function: Callable[[], Callable[..., Any]],
        prefix: str,
    ) -> None:
        self._pieces, self._namespaces = pieces, namespaces
        self._bench = Bench(pieces, namespaces, function, prefix)

    @np.errstate(all="ignore")
    def leads(
        self,
        probes: Sequence[Probe],
        right_values: Mapping[Probe, Sequence[np.ndarray]],
        *,
        is_fragile: bool,
        rejected: int,
    ) -> list[Lead]:
        """A repair if there is one, and then what holds without it.

        `right_values` has, for some probes, what right answers compute on the way. The first
        `rejected` repairs have failed a check that the probes do not cover.
        """
        bench = self._bench
        if not all(bench.install(piece.number, piece.text) for piece in self._pieces):
            return []
        extremes = [
            replace(p, steps=SPARE_STEPS) for p in probes if p.is_extreme and not is_fragile
        ]
        probes, runs = self._baseline([p for p in probes if is_fragile or not p.is_extreme])
        failing = [pair for pair in zip(probes, runs, strict=True) if not pair[1].passed]
        if not failing:
            return list(self._changed_arguments(probes) if is_fragile else self._seen())
        observed = list(self._observed(*failing[0]))
        if is_fragile and observed:
            return observed
        allow_for(probes, runs)
        comparison = Comparison(bench, self._pieces, failing, right_values)
        baseline = dict(zip(probes, runs, strict=True))
        search = Search(
            bench, self._pieces, self._namespaces, baseline, extremes, comparison.suspicion
        )
        found = islice(search.repairs(0.2 if is_fragile else 1), rejected, MOST_REPAIRS)
        if repair := next(found, None):
            return [self._lead(repair, is_whole=True), *observed]
        partial = [self._lead(search.partial, is_whole=False)] if search.partial else []
        compared = [] if is_fragile else comparison.suspects()
        kind = "values" if compared[1:] else "value"
        by_value = [Lead([_spot(kind, s.piece, s.piece.span(s.node))]) for s in compared]
        partial = [*self._seen(), *partial]
        stops = failing[0][1].error is not None
        return [*partial, *observed, *by_value] if stops else [*partial, *by_value, *observed]

    def _baseline(self, probes: Sequence[Probe]) -> tuple[list[Probe], list[Run]]:
        """Calls that run for too long are left out, unless no other call fails."""
        runs: dict[Probe, Run] = {}
        for probe in probes:
            if any(isinstance(run.error, OutOfSteps) for run in runs.values()):
                probe.steps //= 10
            runs[probe] = self._bench.run(probe)
        ended = {p: run for p, run in runs.items() if not isinstance(run.error, OutOfSteps)}
        kept = runs if all(run.passed for run in ended.values()) else ended
        return list(kept), list(kept.values())

    def _seen(self) -> Iterator[Lead]:
        for piece in self._pieces:
            yield from (Lead([_spot(kind, piece, piece.heading(s))]) for kind, s in slips(piece))

    def _observed(self, probe: Probe, run: Run) -> Iterator[Lead]:
        """Where the call itself goes wrong."""
        bench, error, trouble = self._bench, run.error, "raises"
        if isinstance(error, OutOfSteps):
            lines = watch(bench, replace(probe, steps=2000)).lines
            loops = [
                (lines[piece.number, loop.lineno], piece, loop)
                for piece in self._pieces
                for loop in piece.statements
                if isinstance(loop, ast.While)
            ]
            if loops and (busiest := max(loops, key=lambda each: each[0]))[0] > 100:
                yield Lead([_spot("endless", busiest[1], busiest[1].heading(busiest[2]))])
            return
        if not (error or run.is_finite):
            error, trouble = first_invalid_number(bench, probe), "not-finite"
        if error and (stop := where_it_stopped(error, bench.files, self._pieces)):
            yield Lead([_spot(trouble, *stop)])

    def _changed_arguments(self, probes: Sequence[Probe]) -> Iterator[Lead]:
        for probe in probes:
            if line := watch(self._bench, probe, for_arguments=True).changes_an_argument:
                piece = self._pieces[line[0]]
                if begun := [each for each in piece.statements if each.lineno <= line[1]]:
                    yield Lead([_spot("changes-argument", piece, piece.heading(begun[-1]))])
                return

    def _lead(self, step: Step, *, is_whole: bool) -> Lead:
        spots = []
        for count, edit in enumerate(step.edits):
            start, end = span = edit.span
            for earlier in reversed(step.edits[:count]):
                if earlier.piece.number == edit.piece.number:
                    before = earlier.offset_before(start), earlier.offset_before(end)
                    # Inside what an earlier edit wrote, the trouble is at that edit's place.
                    span = earlier.span
                    start, end = span = span if None in before else before  # type: ignore[assignment]
            spots.append(_spot(edit.trouble, self._pieces[edit.piece.number], span))
        rewrites = [
            Rewrite(old.module, old.first_line, len(old.lines), new.text)
            for old, new in zip(self._pieces, step.pieces, strict=True)
            if is_whole and old is not new
        ]
        return Lead(spots, rewrites)


def _spot(trouble: str, piece: Piece, span: Span) -> Spot:
    (line, column), (end_line, end_column) = map(piece.position, span)
    if end_line >= line + MOST_LINES:
        end_line = line + MOST_LINES - 1
        end_column = len(piece.lines[end_line - piece.first_line].rstrip())
    return Spot(trouble, piece.module, line, column, end_line, end_column)
