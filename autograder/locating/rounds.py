"""One round of the search: single edits to one version of the code."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from autograder.locating.bench import STEP, Bench
from autograder.locating.candidates import Candidates
from autograder.locating.choosing import Chooser
from autograder.locating.comparing import Comparison
from autograder.locating.edits import Edit
from autograder.locating.known import Known, listed
from autograder.locating.pieces import Piece
from autograder.locating.probes import Probe, Run
from autograder.locating.progress import Gauge, Nearness, gets_further, is_sure_gain, right_members
from autograder.locating.reading import is_seen
from autograder.locating.watching import Line, watch

# In the bench's unit.
PER_ROUND, MEASURING = 4000, 30  # for making a round's edits, and for judging what one did
BEFORE_NARROWING = 10_000  # most repairs are found sooner than the decisive site would be
FEWEST_TRIES = 2  # however long a call takes
FEWEST_INPUTS = 6  # a smaller case passes by chance too often
LEAVES_UNUSED = 0.7  # adds this to the cost of a repair
UNLIKELY = 2.35  # the cost of an edit
GOES_ROUND = {"in-loop", "in-branch", "after-loop", "after-branch", "too-early", "unwanted"}
MOST_FURTHER = 5  # edits that only get a call past its error
MOST_FOLLOWED = 10  # edits that are run on every probe, to see whether they help


@dataclass
class Step:
    """The code after some edits."""

    pieces: list[Piece]
    edits: list[Edit]
    runs: Mapping[Probe, Run] = field(default_factory=dict)
    rank: tuple[float, ...] = ()  # higher is nearer to right
    detours: int = 0  # how many edits looked better, at each step that led here
    others: list[Edit] = field(default_factory=list)  # each would do in place of the last edit
    is_sure: bool = False  # its last edit put a value exactly right


@dataclass
class Inputs:
    """What all rounds of a search try their edits on."""

    quick: list[Probe]
    slow: list[Probe]  # used only to confirm a repair
    extremes: Sequence[Probe]
    known: Callable[[Probe], Known]

    @cached_property
    def has_values(self) -> bool:
        return any(self.known(probe).can_confirm for probe in self.quick)


class Round:
    """`step` must fail a probe. Both kinds of tries together may cost `budget`."""

    def __init__(self, bench: Bench, inputs: Inputs, step: Step, budget: float) -> None:
        self._bench, self._inputs, self._step = bench, inputs, step
        start, runs = bench.spent, step.runs
        bench.spent += PER_ROUND
        bench.install(step.pieces)
        failing = [probe for probe, run in runs.items() if not run.passed]
        self._telling = telling = min(failing, key=lambda probe: _dullness(probe, runs[probe]))
        sighting, known = watch(bench, telling), inputs.known(telling)
        self.comparison = Comparison(bench, step.pieces, telling, sighting.run, known)
        # A probe that passes by itself fails because of what earlier calls left behind.
        first = [] if sighting.run.passed else [telling]
        self._order = [*dict.fromkeys([*first, *runs]), *inputs.slow]
        self._candidates = Candidates(bench, step.pieces, sighting, self.comparison)
        self._chooser = Chooser(bench, step.pieces, self._order, inputs.extremes)
        self.budget = max(budget - (bench.spent - start), FEWEST_TRIES * STEP * sighting.run.steps)
        self._tried: list[tuple[Edit, Run | None]] = []
        self._outputs = {_summary(runs[telling])}
        self._found: list[Step] = []
        self._beyond: list[Step] = []
        self.second_best: list[Edit] = []
        self._overflow: Line | None = None
        self._most_cost = math.inf

    def likely_repairs(self) -> Iterator[Step]:
        rest = self.budget - min(self.budget, BEFORE_NARROWING)
        self.budget -= rest
        yield from self._repairs(self._candidates.likeliest())
        self.budget += rest
        self.comparison.narrow()
        yield from self._repairs(self._candidates.likeliest())

    def other_repairs(self) -> Iterator[Step]:
        for edits in (self._candidates.others, self._candidates.left_out):
            if self.budget > 0 and (self.second_best or edits != self._candidates.left_out):
                yield from self._repairs(edits())
        yield from map(self._repair, self.second_best)

    def _repairs(self, edits: Iterable[Edit]) -> Iterator[Step]:
        bench = self._bench
        bench.install(self._step.pieces)
        for edit in edits if self.budget > 0 else ():
            if edit.cost > self._most_cost:
                break
            if self._overflow and not _is_within(edit, *self._overflow):
                continue
            start = bench.spent
            if bench.apply(edit):
                if failure := bench.first_failure(self._order):
                    self._tried.append((edit, failure[1] if failure[0] is self._telling else None))
                else:
                    yield from [self._repair(edit)] if self._is_best(edit) else ()
                    bench.install(self._step.pieces)
            self.budget -= bench.spent - start
            if self.budget <= 0:
                break

    def _is_best(self, edit: Edit) -> bool:
        """If a better one may yet come, it is kept for the end."""
        harm = self._chooser.harm(edit)
        found = None if any(harm) else self._chooser.overflow(edit)
        # An edit at the line that overflows may make the function robust as well.
        if not any(harm) and (not found or (not self._overflow and _is_within(edit, *found))):
            return True
        if not harm.never_run:
            self._overflow = self._overflow or found
            self.second_best.append(edit)
            # To leave a variable unused is likelier than to add a step that cancels it.
            if harm.never_read and not harm.broken:
                self._most_cost = min(self._most_cost, edit.cost + LEAVES_UNUSED)
        return False

    def _repair(self, edit: Edit) -> Step:
        return _after(self._step, *self._chooser.with_rivals(edit, self._candidates))

    @cached_property
    def _gauge(self) -> Gauge:
        made, telling = itertools.chain(*self.comparison.numbers.values()), self._telling
        return Gauge(telling, self._step.runs[telling], self._inputs.known(telling), made)

    def helpful(self) -> list[Step]:
        """Of the edits so far, those that bring the code nearer to right. The best come first."""
        tried, self._tried = self._tried, []
        likely = [edit for edit, run in tried if run is None or is_seen(edit)]
        further = _further(self._step.runs[self._telling], tried)
        chosen = [*further, *likely[: 3 * MOST_FOLLOWED], *self._nearer(tried)]
        if not (self._inputs.has_values or self._found):  # it may help on the other probes alone
            chosen += [edit for edit, _ in tried[: 3 * MOST_FOLLOWED]]
        self._bench.install(self._step.pieces)
        for edit in {id(each): each for each in chosen}.values():
            if after := self._assess(edit, is_kept=is_seen(edit) or edit in further):
                self._found.append(after)
                self._beyond += [after] * (edit in further)
        self._found.sort(key=lambda each: each.rank, reverse=True)
        # An edit that goes round an error often looks nearer than the one that repairs it.
        turns = itertools.chain(*itertools.zip_longest(self._beyond[:MOST_FURTHER], self._found))
        return list({id(each): each for each in turns if each}.values())

    def _nearer(self, tried: list[tuple[Edit, Run | None]]) -> list[Edit]:
        found = []
        for edit, run in tried:
            if run and (output := _summary(run)) not in self._outputs and not is_seen(edit):
                self._outputs.add(output)
                self._bench.spent += MEASURING
                if (near := self._gauge.measure(run)) > self._gauge.before:
                    found.append((_priced(near, edit.cost), edit))
        found.sort(key=lambda pair: pair[0], reverse=True)
        return [edit for _, edit in found[:MOST_FOLLOWED]]

    def _assess(self, edit: Edit, *, is_kept: bool) -> Step | None:
        probes, was = self._inputs.quick, self._gauge.before
        self._bench.apply(edit)
        runs = self._bench.run_all(probes)
        before, right = right_members(self._step.runs), right_members(runs)
        near = self._gauge.measure(runs[self._telling])
        if not (is_kept or (len(right), near) > (len(before), was)):
            return None
        after = _after(self._step, edit)
        # Among so many unlikely edits, one is right on a single probe by chance.
        is_likely = edit.cost < UNLIKELY
        has_more_values = near.variables > was.variables + (near[2:5] <= was[2:5])
        after.is_sure = (
            is_seen(edit)
            or is_sure_gain(before, right, probes, is_likely)
            or (is_likely and has_more_values and right >= before)
        )
        cost = sum(each.cost for each in after.edits)
        after.runs = runs
        after.rank = (sum(map(is_seen, after.edits)), len(right), *_priced(near, cost))
        return after


def _further(before: Run, tried: list[tuple[Edit, Run | None]]) -> list[Edit]:
    """The likeliest edits that get a call past its error, each with another outcome."""
    found: dict[object, Edit] = {}
    for edit, run in sorted(tried, key=lambda pair: _directness(pair[0])) if before.error else ():
        if run is None or gets_further(before, run, moves_code=isinstance(edit.new, list)):
            found.setdefault((_summary(run), run.steps) if run else id(edit), edit)
    return list(found.values())[:MOST_FURTHER]


def _directness(edit: Edit) -> float:
    """To move or remove the statement that raises hides the error more often than it repairs it."""
    return edit.cost + 0.8 * (edit.trouble in GOES_ROUND)


def _is_within(edit: Edit, number: int, line: int) -> bool:
    return (number, line) == (
        edit.piece.number,
        edit.piece.position(edit.piece.span(edit.node)[0])[0],
    )


def _dullness(probe: Probe, run: Run) -> tuple[bool, bool, int]:
    """Lowest for the failing probe that tells most about an edit, in the least time."""
    is_small = probe.size < FEWEST_INPUTS
    return not probe.right_values, is_small, -probe.size if is_small else run.steps


def _priced(near: Nearness, cost: float) -> tuple[float, ...]:
    return (*near[:-1], round(near.error - 0.15 * cost, 6))


def _summary(run: Run) -> object:
    if run.parts is None:
        return type(run.error), run.steps
    return tuple((tuple(listed(p)), p.shape) if hasattr(p, "shape") else repr(p) for p in run.parts)


def _after(step: Step, edit: Edit, *others: Edit) -> Step:
    return Step(edit.applied_to(step.pieces), [*step.edits, edit], others=list(others))
