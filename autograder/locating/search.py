"""Tries edits, the likeliest first, and then more edits on top of those that helped."""

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from autograder.locating.bench import Bench, Probe, Run, closeness
from autograder.locating.expression_edits import additions, replacements
from autograder.locating.pieces import Edit, Piece
from autograder.locating.reading import slip_in
from autograder.locating.scope import Scope, sort_of
from autograder.locating.statement_edits import statement_edits
from autograder.locating.watching import Sighting, watch, where_it_stopped

BUDGET = 900_000  # in the bench's unit
QUICK_STEPS = 1500  # a slower call is used only to confirm a repair
FIRST_ROUND, LATER_ROUNDS = 0.5, 0.13  # the most of it that one round of edits may use
ADDITIONS_FROM = 1.9
MOST_EDITS = 3
MOST_REPAIRS = 3

Suspicion = Callable[[ast.stmt], float]  # what to add to the cost of editing a statement's values


@dataclass
class Step:
    """The code after some edits."""

    pieces: list[Piece]
    edits: list[Edit]
    rank: tuple[float, ...] = ()  # higher is nearer to right


class Search:
    def __init__(
        self,
        bench: Bench,
        pieces: list[Piece],
        namespaces: Mapping[str, dict[str, Any]],
        runs: Mapping[Probe, Run],
        extremes: Sequence[Probe],
        suspicion: Suspicion,
    ) -> None:
        self._bench, self._namespaces = bench, namespaces
        self._extremes = extremes
        quickest = min(run.steps for run in runs.values() if not run.passed)
        self._probes = [p for p, run in runs.items() if run.steps <= max(QUICK_STEPS, quickest)]
        self._slow = [probe for probe in runs if probe not in self._probes]
        self._start, self._suspicion = Step(pieces, []), suspicion
        self.partial: Step | None = None  # an edit that puts a whole member of the result right

    def repairs(self, share: float = 1.0) -> Iterator[Step]:
        """Each makes every probe pass."""
        self._end = self._bench.spent + share * BUDGET
        waiting = [self._start]
        while waiting and self._bench.spent < self._end:
            step = waiting.pop(0)
            limit = share * BUDGET * (LATER_ROUNDS if step.edits else FIRST_ROUND)
            helpful: list[Step] = []
            yield from self._round(step, min(self._end, self._bench.spent + limit), helpful)
            if len(step.edits) + 1 < MOST_EDITS:
                waiting = sorted([*waiting, *helpful], key=lambda each: each.rank, reverse=True)

    def _round(self, step: Step, end: float, helpful: list[Step]) -> Iterator[Step]:
        bench = self._bench
        self._install(step)
        bench.reset()
        runs = {probe: bench.run(probe) for probe in self._probes}
        failing = sorted((p for p in runs if not runs[p].passed), key=_size)
        if not failing:
            return
        # A tiny case passes by chance too often, and tells too little of what an edit did.
        telling = min(
            [p for p in failing if _size(p) >= 6] or failing[-1:], key=lambda p: runs[p].steps
        )
        sighting = watch(bench, telling)
        is_stateful = sighting.run.passed
        order = list(runs) if is_stateful else [telling, *(p for p in runs if p is not telling)]
        order += self._slow
        before = self._rank(runs, telling)
        usual: tuple[int, ...] = ()
        second_best: list[Step] = []
        outputs = {repr(runs[telling].parts)}
        for edit in self._edits(step, sighting, failing):
            if bench.spent > end or (
                second_best and edit.cost > second_best[0].edits[-1].cost + 1.6
            ):
                break
            number = edit.piece.number
            if bench.install(number, edit.text):
                if not (failure := bench.first_failure(order)):
                    repair = _after(step, edit)
                    waste = self._waste(repair.pieces)
                    self._install(step)
                    usual = usual or self._waste(step.pieces)
                    # Such an edit goes round the trouble, and a better one may be at it.
                    if all(now <= was for now, was in zip(waste, usual, strict=True)):
                        yield repair
                    elif waste[0] <= usual[0]:
                        second_best.append(repair)
                    continue
                probe, run = failure
                near = closeness(run, probe.expected) if probe is telling else None
                output = repr(run.parts or (type(run.error), run.steps))
                if near is None or _is_seen(edit) or (near > before[1:] and output not in outputs):
                    outputs.add(output)
                    helpful += self._if_it_helps(step, edit, runs, telling, before)
            if len(step.pieces) > 1:
                bench.install(number, edit.piece.text)
        yield from second_best

    def _waste(self, pieces: list[Piece]) -> tuple[int, int, int]:
        """How many statements never run, variables are never read, and extreme inputs break it."""
        bench, unused = self._bench, sum(len(piece.unused) for piece in pieces)
        starts = {(p.number, s.lineno) for p in pieces if p.is_definition for s in p.statements}
        starts -= {(p.number, s.lineno) for p in pieces for s in p.statements if _has_no_effect(s)}
        for probe in self._probes:
            starts -= bench.lines_run(probe) if starts else set()
        return len(starts), unused, sum(not bench.run(p).is_finite for p in self._extremes)

    def _if_it_helps(
        self,
        step: Step,
        edit: Edit,
        old: dict[Probe, Run],
        telling: Probe,
        before: tuple[float, ...],
    ) -> list[Step]:
        self._bench.reset()
        runs = {probe: self._bench.run(probe) for probe in self._probes}
        if (rank := self._rank(runs, telling)) <= before and not _is_seen(edit):
            return []
        after = _after(step, edit)
        after.rank = (
            sum(map(_is_seen, after.edits)),
            *rank[:-1],
            round(rank[-1] - 0.15 * sum(e.cost for e in after.edits), 6),
        )
        is_fixed = any(new > was for new, was in zip(_members(runs), _members(old), strict=True))
        if is_fixed and not step.edits and not self.partial:
            self.partial = after
        return [after]

    def _rank(self, runs: dict[Probe, Run], telling: Probe) -> tuple[float, ...]:
        right = sum(sum(probe.expected.right_members(run.parts)) for probe, run in runs.items())
        return (right, *closeness(runs[telling], telling.expected))

    def _install(self, step: Step) -> None:
        for piece in step.pieces:
            self._bench.install(piece.number, piece.text)

    def _edits(self, step: Step, sighting: Sighting, failing: list[Probe]) -> Iterator[Edit]:
        pieces, error = step.pieces, sighting.run.error
        lines = set(sighting.lines)
        stop = where_it_stopped(error, self._bench.files, pieces) if error else None
        starts = {
            name: piece.text.strip()
            for piece in pieces
            if isinstance(piece.root, ast.Assign)
            for name in piece.assigned | {getattr(piece.root.targets[0], "id", ""): 0}
        }
        places = []
        for piece in pieces:
            scope = self._scope(piece, sighting, starts)
            for statement in piece.statements:
                start, end = piece.heading(statement)
                extra = -0.1 if piece.number and piece.is_definition else 0.0  # a helper
                if stop and stop[0] is piece and start <= stop[1][0] < end:
                    extra -= 0.4
                elif statement is not piece.root and (piece.number, statement.lineno) not in lines:
                    extra += 0.3 if error else 0.7  # it did not run in this call
                places.append((scope, statement, extra))

        def priced(
            make: Callable[[Scope, ast.stmt], Iterator[Edit]], weight: int = 1
        ) -> list[Edit]:
            return [
                edit._replace(cost=edit.cost + total)
                for scope, statement, extra in places
                for total in [extra + weight * self._suspicion(statement)]
                for edit in make(scope, statement)
            ]

        def cost(edit: Edit) -> float:
            return edit.cost

        first = priced(lambda scope, s: statement_edits(scope, s, starts), 0) + priced(replacements)
        first.sort(key=cost)
        cheap = list(itertools.takewhile(lambda edit: edit.cost < ADDITIONS_FROM, first))
        tried: set[str] = set()

        def new(edits: list[Edit]) -> Iterator[Edit]:
            for edit in edits:
                if (text := edit.text) not in tried:
                    tried.add(text)
                    yield edit

        yield from new(cheap)
        yield from new(sorted(first[len(cheap) :] + priced(additions), key=cost))

    def _scope(self, piece: Piece, sighting: Sighting, starts: Mapping[str, str]) -> Scope:
        namespace = self._namespaces[piece.module]
        own = getattr(piece.root, "name", "")
        functions = {}
        for name, each in namespace.items():
            function = vars(each).get("__init__") if isinstance(each, type) else each
            if (
                isinstance(function, FunctionType)
                and function.__globals__ is namespace
                and name != own
            ):
                functions[name] = function.__code__.co_varnames[: function.__code__.co_argcount]
        constants = {name: sort_of(namespace[name]) for name in starts if name in namespace}
        numpy = next((name for name, each in namespace.items() if _is_numpy(each)), "")
        return Scope(piece, sighting.sorts[piece.number], functions, constants, numpy)


def _is_seen(edit: Edit) -> bool:
    """It repairs a slip that is sure to be one, so it is kept even if it does not seem to help."""
    return isinstance(edit.node, ast.stmt) and slip_in(edit.piece, edit.node) == edit.trouble


def _has_no_effect(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Pass | ast.Global | ast.Nonlocal)


def _is_numpy(value: object) -> bool:
    return isinstance(value, type(np)) and value.__name__ == "numpy"


def _after(step: Step, edit: Edit) -> Step:
    pieces = [edit.result() if each is edit.piece else each for each in step.pieces]
    return Step(pieces, [*step.edits, edit])


def _size(probe: Probe) -> int:
    """About how many numbers go in."""
    return sum(len(repr(each)) for each in probe.arguments) // 24


def _members(runs: dict[Probe, Run]) -> list[bool]:
    """For each member of the result, whether it is right in every run."""
    rights = (probe.expected.right_members(run.parts) for probe, run in runs.items())
    return list(map(all, zip(*rights, strict=False)))
