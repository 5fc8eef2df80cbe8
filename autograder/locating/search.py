"""Tries edits, the likeliest first, and then more edits on top of those that helped."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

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

BUDGET = 600_000  # in the bench's unit
FIRST_ROUND, LATER_ROUNDS = 0.5, 0.12  # the most of it that one round of edits may use
PER_ROUND, MEASURING = 4000, 30  # for making a round's edits, and for judging what one did
BEFORE_NARROWING = 10_000  # most repairs are found sooner than the decisive site would be
ONCE_PLACED, SHORT = 30_000, 2  # for a round on so few statements, once one is known to be faulty
QUICK_STEPS = 1500  # a slower call is used only to confirm a repair
FEWEST_INPUTS = 6  # a smaller case passes by chance too often
PATIENCE = 3
FEWEST_TRIES = 2  # in a round, however long a call takes
LEAVES_UNUSED = 0.7  # adds this to the cost of a repair
LIKELY, UNLIKELY = 1.25, 2.35  # costs of an edit
MOST_EDITS = 3
MOST_REPAIRS = 3
GOES_ROUND = {"in-loop", "in-branch", "after-loop", "after-branch", "too-early", "unwanted"}
MOST_FURTHER = 5  # edits of one round that only get a call past its error
MOST_FOLLOWED = 10  # edits of one round that are run on every probe, to see whether they help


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


class Search:
    def __init__(
        self,
        bench: Bench,
        pieces: list[Piece],
        runs: Mapping[Probe, Run],
        extremes: Sequence[Probe],
    ) -> None:
        self._bench, self._extremes = bench, extremes
        quickest = min(run.steps for run in runs.values() if not run.passed)
        self._probes = [p for p, run in runs.items() if run.steps <= max(QUICK_STEPS, quickest)]
        self._slow = [probe for probe in runs if probe not in self._probes]
        self._start = Step(pieces, [], {probe: runs[probe] for probe in self._probes})
        self._is_short = sum(len(piece.statements) for piece in pieces) <= SHORT
        self._known = cache(_known_of)
        self.comparison: Comparison | None = None  # of the unedited code
        self.partial: Step | None = None  # the edit that is surest to repair a part

    def repairs(self, share: float = 1.0) -> Iterator[Step]:
        """Each makes every probe pass."""
        bench, budget = self._bench, share * BUDGET
        start, waiting = bench.spent, [self._start]
        while waiting and bench.spent < (end := start + budget * self._patience):
            step = waiting.pop(0)
            limit = budget * (LATER_ROUNDS if step.edits else FIRST_ROUND)
            limit *= self._patience if step.edits and not step.detours else 1
            helpful: list[Step] = []
            yield from self._round(step, min(end, bench.spent + limit), helpful)
            if not step.edits:
                self.partial = _surest(helpful)
            # Once the place is known, a guess at what else to change is not worth its time.
            if self._has_values and (self.partial or self.comparison and self.comparison.decisive):
                assert self.comparison
                is_spread = len(self.comparison.culprits()) > 1
                likely = [e for e in helpful if is_spread and e.edits[-1].cost < LIKELY]
                kept = [*[each for each in helpful if each.is_sure][:2], *likely[:2]]
                helpful = list({id(each): each for each in kept}.values())
            for place, each in enumerate(helpful):
                each.detours = step.detours + place
            waiting = sorted([*helpful, *waiting], key=lambda each: each.detours)

    @property
    def _has_values(self) -> bool:
        return any(self._known(probe).can_confirm for probe in self._probes)

    @property
    def _is_placed(self) -> bool:
        """The values show the faulty statement, and there is hardly another that it could be."""
        return self._is_short and bool(self.comparison and self.comparison.decisive)

    @property
    def _patience(self) -> int:
        """Without right values to compare with, only a repair can show the place."""
        return 1 if self._has_values else PATIENCE

    def _round(self, step: Step, end: float, helpful: list[Step]) -> Iterator[Step]:
        bench, runs = self._bench, step.runs
        if not (failing := [probe for probe, run in runs.items() if not run.passed]):
            return
        bench.spent += PER_ROUND
        bench.install(step.pieces)
        telling = min(failing, key=lambda probe: _dullness(probe, runs[probe]))
        sighting, known = watch(bench, telling), self._known(telling)
        comparison = Comparison(bench, step.pieces, telling, sighting.run, known)
        self.comparison = self.comparison or comparison
        # A probe that passes by itself fails because of what earlier calls left behind.
        order = list(runs) if sighting.run.passed else list(dict.fromkeys([telling, *runs]))
        order += self._slow
        tried: list[tuple[Edit, Run | None]] = []
        second_best: list[Edit] = []
        overflow: Line | None = None
        candidates = Candidates(bench, step.pieces, sighting, comparison)
        chooser = Chooser(bench, step.pieces, order, self._extremes)
        end = max(end, bench.spent + FEWEST_TRIES * STEP * sighting.run.steps)
        soon, most_cost = min(end, bench.spent + ONCE_PLACED), math.inf
        for edit in self._edits(candidates, comparison, second_best):
            if bench.spent > (soon if self._is_placed else end) or edit.cost > most_cost:
                break
            if (overflow and not _is_within(edit, *overflow)) or not bench.apply(edit):
                continue
            if failure := bench.first_failure(order):
                tried.append((edit, failure[1] if failure[0] is telling else None))
                continue
            harm = chooser.harm(edit)
            found = None if any(harm) else chooser.overflow(edit)
            # An edit at the line that overflows may make the function robust as well.
            if not any(harm) and (not found or (not overflow and _is_within(edit, *found))):
                yield _after(step, *chooser.with_rivals(edit, candidates))
            elif not harm.never_run:
                overflow = overflow or found
                second_best.append(edit)
                # To leave a variable unused is likelier than to add a step that cancels it.
                if harm.never_read and not harm.broken:
                    most_cost = min(most_cost, edit.cost + LEAVES_UNUSED)
            bench.install(step.pieces)
        yield from (_after(step, *chooser.with_rivals(each, candidates)) for each in second_best)
        bench.install(step.pieces)
        if len(step.edits) + 1 < MOST_EDITS:
            made = itertools.chain(*comparison.numbers.values())
            helpful += self._helpful(
                step, tried, telling, Gauge(telling, runs[telling], known, made)
            )

    def _edits(
        self, candidates: Candidates, comparison: Comparison, second_best: list[Edit]
    ) -> Iterator[Edit]:
        narrow_at = self._bench.spent + BEFORE_NARROWING
        for edit in candidates.likeliest():
            yield edit
            if self._bench.spent > narrow_at:
                break
        comparison.narrow()
        yield from candidates.likeliest()
        yield from candidates.others()
        if second_best:
            yield from candidates.left_out()

    def _helpful(
        self, step: Step, tried: list[tuple[Edit, Run | None]], telling: Probe, gauge: Gauge
    ) -> list[Step]:
        """The best first."""
        bench, outputs = self._bench, {_summary(step.runs[telling])}
        likely = [edit for edit, run in tried if run is None or is_seen(edit)]
        nearer = []
        for edit, run in tried:
            if run and (output := _summary(run)) not in outputs and not is_seen(edit):
                outputs.add(output)
                bench.spent += MEASURING
                if (near := gauge.measure(run)) > gauge.before:
                    nearer.append((_priced(near, edit.cost), edit))
        nearer.sort(key=lambda pair: pair[0], reverse=True)
        before, found = right_members(step.runs), []
        further = _further(step.runs[telling], tried)
        chosen = [*likely[: 3 * MOST_FOLLOWED], *(edit for _, edit in nearer[:MOST_FOLLOWED])]
        if not self._has_values:  # an edit may help on the other probes alone
            chosen += [edit for edit, _ in tried[: 3 * MOST_FOLLOWED]]
        beyond = []
        for edit in {id(each): each for each in [*further, *chosen]}.values():
            bench.apply(edit)
            runs = bench.run_all(self._probes)
            right, near = right_members(runs), gauge.measure(runs[telling])
            if (len(right), near) > (len(before), gauge.before) or is_seen(edit) or edit in further:
                after = _after(step, edit)
                has_more_values = right >= before and near.variables > gauge.before.variables + (
                    near[2:5] <= gauge.before[2:5]
                )
                # Among so many unlikely edits, one is right on a single probe by chance.
                is_gain = is_sure_gain(before, right, self._probes, edit.cost < UNLIKELY)
                after.is_sure = is_seen(edit) or is_gain or has_more_values and edit.cost < UNLIKELY
                cost = sum(each.cost for each in after.edits)
                after.runs = runs
                after.rank = (sum(map(is_seen, after.edits)), len(right), *_priced(near, cost))
                found.append(after)
                beyond += [after] * (edit in further)
        found.sort(key=lambda each: each.rank, reverse=True)
        # An edit that goes round an error often looks nearer than the one that repairs it.
        turns = itertools.chain(*itertools.zip_longest(beyond, found))
        return list({id(each): each for each in turns if each}.values())


def _surest(helpful: list[Step]) -> Step | None:
    """With the edits elsewhere that do just as much."""
    sure = sorted((each for each in helpful if each.is_sure), key=lambda e: e.rank, reverse=True)
    if sure:
        alike = (each.edits[-1] for each in sure[1:] if each.rank[:-1] == sure[0].rank[:-1])
        sure[0].others = [e._replace(trouble="or-there") for e in alike if e.cost < UNLIKELY][:1]
    return sure[0] if sure else None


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


def _known_of(probe: Probe) -> Known:
    return Known(probe.right_values() if probe.right_values else [])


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
