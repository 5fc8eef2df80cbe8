"""From a function that fails to the places of its trouble, each with its evidence."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from autograder.locating.bench import Bench
from autograder.locating.candidates import MOST_TWINS
from autograder.locating.comparing import Comparison
from autograder.locating.pieces import Piece, Span, changed_by
from autograder.locating.probes import SPARE_STEPS, OutOfSteps, Probe, Run, allow_for
from autograder.locating.reading import is_joined, is_seen, slips
from autograder.locating.rounds import Step
from autograder.locating.search import MOST_EDITS, MOST_REPAIRS, Search
from autograder.locating.watching import first_invalid_number, watch, where_it_stopped

MOST_LINES = 3  # of one place
MOST_CULPRITS = 3
MOST_OTHERS = 2
SHORTEST_START = 50  # characters; a shorter quote is the whole string
TROUBLES = frozenset(
    """
    after-branch after-loop all-zeros arguments axis before-loop brackets branches changes-argument
    changing compares comparison constant decides discarded early-return empty endless extra feeds
    first-wrong fixed function global hides ignores in-branch in-loop in-place index joined jump
    loop-else lost missing name no-return no-swap no-update none not-finite not-needed not-reset
    one-object operator or-here or-there order overwrites raises random range reset result shared
    sign size stated taken-again target too-early too-late unfinished unordered unset
    unwanted value values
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

    spots: Annotated[
        list[Spot], Meta(min_length=1, max_length=MOST_EDITS * MOST_TWINS + MOST_OTHERS + 1)
    ]
    rewrites: Annotated[list[Rewrite], Meta(max_length=MOST_EDITS)] = []


class LeadFinder:
    def __init__(
        self,
        pieces: list[Piece],
        namespaces: Mapping[str, dict[str, Any]],
        function: Callable[[], Callable[..., Any]],
        prefix: str,
    ) -> None:
        self._pieces = pieces
        self._bench = Bench(pieces, namespaces, function, prefix)

    @np.errstate(all="ignore")
    def leads(
        self,
        probes: Sequence[Probe],
        *,
        is_fragile: bool,
        hangs: bool,
        rejected: int,
    ) -> list[Lead]:
        """A repair if there is one, and then what holds without it.

        The first `rejected` repairs have failed a check that the probes do not cover.
        """
        bench = self._bench
        if not bench.install(self._pieces):
            return []
        extremes = [
            replace(p, steps=SPARE_STEPS) for p in probes if p.is_extreme and not is_fragile
        ]
        probes, runs = self._baseline([p for p in probes if is_fragile or not p.is_extreme], hangs)
        failing = [pair for pair in zip(probes, runs, strict=True) if not pair[1].passed]
        if not failing and probes:
            return list(self._changed_arguments(probes) if is_fragile else self._seen(probes[0]))
        if not failing:
            return []
        observed = list(self._observed(*failing[0]))
        if is_fragile and observed:
            return observed
        allow_for(probes, runs)
        baseline = dict(zip(probes, runs, strict=True))
        search = Search(bench, self._pieces, baseline, extremes, 0.2 if is_fragile else 1)
        found = islice(search.repairs(), rejected, MOST_REPAIRS)
        if repair := next(found, None):
            lead = self._lead(repair, is_whole=True)
            if not all(map(is_seen, repair.edits)):
                marked = {(each.module, each.line) for each in lead.spots}
                spots = (each.spots[0] for each in self._seen(failing[0][0]))
                sure = [each for each in spots if (each.module, each.line) not in marked]
                is_replaced = all(edit.trouble == "name" for edit in repair.edits)
                lead.spots[:0] = [*sure, *(self._left_unused(repair) if is_replaced else ())][:1]
            return [lead, *observed]
        partial = [self._lead(search.partial, is_whole=False)] if search.partial else []
        by_value = [] if is_fragile else _by_value(search.comparison)
        partial = [*(seen := list(self._seen(failing[0][0]))), *partial]
        stops = failing[0][1].error is not None
        if type(failing[0][1].error) is NameError:  # an edit elsewhere can only go round it
            return [*observed, *seen]
        return [*partial, *observed, *by_value] if stops else [*partial, *by_value, *observed]

    def literal(self, start: str) -> list[Lead]:
        """The one string in the code that starts like this."""
        found = [
            (piece, node)
            for piece in self._pieces
            for node in piece.parents
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if node.value == start or (len(start) > SHORTEST_START and node.value.startswith(start))
        ]
        if len(found) != 1:
            return []
        [(piece, node)] = found
        return [
            Lead([_spot("joined" if is_joined(piece, node) else "stated", piece, piece.span(node))])
        ]

    def _baseline(self, probes: Sequence[Probe], hangs: bool) -> tuple[list[Probe], list[Run]]:
        """Calls that run for too long are left out, unless that is the only trouble."""
        runs: dict[Probe, Run] = {}
        for probe in probes:
            if any(isinstance(run.error, OutOfSteps) for run in runs.values()):
                probe.steps //= 10
            runs[probe] = self._bench.run(probe)
        ended = {p: run for p, run in runs.items() if not isinstance(run.error, OutOfSteps)}
        kept = runs if hangs and all(run.passed for run in ended.values()) else ended
        return list(kept), list(kept.values())

    def _seen(self, probe: Probe) -> Iterator[Lead]:
        self._bench.install(self._pieces)
        sorts = watch(self._bench, probe).sorts
        for piece in self._pieces:
            for kind, statement in slips(piece, sorts[piece.number]):
                yield Lead([_spot(kind, piece, piece.heading(statement))])

    def _left_unused(self, repair: Step) -> Iterator[Spot]:
        """The code passes with another variable in place of this one, which is then not read."""
        for old, new in zip(self._pieces, repair.pieces, strict=True):
            for name in (each for each in new.forgotten if each not in old.forgotten):
                match [each for each in old.statements if name in changed_by(each)]:
                    case [ast.Assign([ast.Name()], ast.Call() | ast.BinOp() as value)]:
                        yield _spot("not-needed", old, old.span(value))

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
        spots: list[tuple[float, Spot]] = []
        for count, edit in enumerate([*step.edits, *step.others[:MOST_OTHERS]]):
            for piece, span in edit.marks:
                for earlier in reversed(step.edits[: min(count, len(step.edits) - 1)]):
                    if earlier.piece.number == piece.number:
                        start, end = map(earlier.offset_before, span)
                        # Inside what an earlier edit wrote, the trouble is at that edit's place.
                        is_new = start is None or end is None
                        span = earlier.piece.heading(earlier.node) if is_new else (start, end)  # type: ignore[assignment]
                doubt = edit.cost if count < len(step.edits) else math.inf
                spots.append((doubt, _spot(edit.trouble, self._pieces[piece.number], span)))
        rewrites = [
            Rewrite(old.module, old.first_line, len(old.lines), new.text)
            for old, new in zip(self._pieces, step.pieces, strict=True)
            if is_whole and old is not new
        ]
        return Lead([spot for _, spot in sorted(spots, key=itemgetter(0))], rewrites)


def _by_value(comparison: Comparison | None) -> list[Lead]:
    """The statements between the last right values and the wrong result, if they are few."""
    if comparison is None or not comparison.has_values:
        return []
    culprits = comparison.culprits()
    # A value that right answers compute may still be the wrong one to use here.
    sources = [site for site in comparison.last_right() if site.computes]
    if len(culprits) > MOST_CULPRITS:
        found = [("first-wrong", culprits[0])]
    elif not culprits and (conditions := comparison.conditions()):
        found = [("decides", site) for site in conditions[:1]]
    elif not culprits:
        found = [("unfinished", site) for site in sources[:1]]
    elif culprits[1:]:
        found = [("values", site) for site in culprits]
    else:
        found = [("value" if comparison.decisive else "first-wrong", culprits[0])]
    if culprits and all(site.piece.number for _, site in found):  # the call may be what is wrong
        calls = [s for s in comparison.suspects if s.computes and not s.piece.number]
        found += [("values", site) for site in calls[-1:]]
    if 0 < len(culprits) < MOST_CULPRITS:
        found += [("feeds", site) for site in sources[::-1]]
    return [
        Lead([_spot(trouble, s.piece, s.piece.span(s.node))])
        for trouble, s in found[:MOST_CULPRITS]
    ]


def _spot(trouble: str, piece: Piece, span: Span) -> Spot:
    (line, column), (end_line, end_column) = map(piece.position, span)
    if end_line >= line + MOST_LINES:
        end_line = line + MOST_LINES - 1
        end_column = len(piece.lines[end_line - piece.first_line].rstrip())
    return Spot(trouble, piece.module, line, column, end_line, end_column)
