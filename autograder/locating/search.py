"""Tries edits, the likeliest first, and then more edits on top of those that helped."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from autograder.locating.bench import Bench
from autograder.locating.comparing import Comparison
from autograder.locating.known import Known
from autograder.locating.pieces import Piece
from autograder.locating.probes import Probe, Run
from autograder.locating.rounds import UNLIKELY, Inputs, Round, Step

# In the bench's unit.
BUDGET, PER_STATEMENT = 600_000, 200_000  # the most for all of a search
FIRST_ROUND, LATER_ROUNDS = 300_000, 72_000
ONCE_PLACED, SHORT = 20_000, 2  # for a round on so few statements, once one is known to be faulty
PATIENCE = 3  # without right values to compare with, only a repair can show the place
QUICK_STEPS = 1500  # a slower call is used only to confirm a repair
LIKELY = 1.25  # the cost of an edit
MOST_EDITS = 3
MOST_REPAIRS = 3


class Search:
    """`share` is the part of the usual budget that it may use."""

    def __init__(
        self,
        bench: Bench,
        pieces: list[Piece],
        runs: Mapping[Probe, Run],
        extremes: Sequence[Probe],
        share: float,
    ) -> None:
        self._bench, self._share = bench, share
        quickest = min(run.steps for run in runs.values() if not run.passed)
        quick = [p for p, run in runs.items() if run.steps <= max(QUICK_STEPS, quickest)]
        slow = [probe for probe in runs if probe not in quick]
        self._inputs = Inputs(quick, slow, extremes, cache(_known_of))
        self._waiting = [Step(pieces, [], {probe: runs[probe] for probe in quick})]
        self._size = sum(len(piece.statements) for piece in pieces)
        self._patience = 1 if self._inputs.has_values else PATIENCE
        self._end = bench.spent + share * min(BUDGET * self._patience, PER_STATEMENT * self._size)
        self.comparison: Comparison | None = None  # of the unedited code
        self.partial: Step | None = None  # the edit that is surest to repair a part

    def repairs(self) -> Iterator[Step]:
        """Each makes every probe pass."""
        while self._waiting and self._bench.spent < self._end:
            yield from self._from(self._waiting.pop(0))

    def _from(self, step: Step) -> Iterator[Step]:
        if all(run.passed for run in step.runs.values()):
            return
        later = LATER_ROUNDS * (1 if step.detours else self._patience)
        budget = self._share * (later if step.edits else FIRST_ROUND)
        tries = Round(self._bench, self._inputs, step, min(budget, self._end - self._bench.spent))
        self.comparison = self.comparison or tries.comparison
        yield from tries.likely_repairs()
        may_go_on, followed = len(step.edits) + 1 < MOST_EDITS, None
        # A second slip is likelier than an unlikely one, once the first is sure.
        if may_go_on and self._inputs.has_values and not tries.second_best:
            followed = next((each for each in tries.helpful() if each.is_sure), None)
            yield from self._from(followed) if followed else ()
        if self._size <= SHORT and self.comparison.decisive:
            tries.budget = min(tries.budget, ONCE_PLACED)
        yield from tries.other_repairs()
        helpful = tries.helpful() if may_go_on else []
        if not step.edits:
            self.partial = _surest(helpful)
        for place, each in enumerate(helpful := self._worth_following(helpful, self.comparison)):
            each.detours = step.detours + place
        new = [each for each in helpful if each is not followed]
        self._waiting = sorted([*new, *self._waiting], key=lambda each: each.detours)

    def _worth_following(self, helpful: list[Step], comparison: Comparison) -> list[Step]:
        """Once the place is known, a guess at what else to change is not worth its time."""
        sure = [each for each in helpful if each.is_sure]
        if not (self._inputs.has_values and (sure or self.partial or comparison.decisive)):
            return helpful
        is_spread = len(comparison.culprits()) > 1
        likely = [each for each in helpful if is_spread and each.edits[-1].cost < LIKELY]
        return list({id(each): each for each in [*sure[:2], *likely[:2]]}.values())


def _surest(helpful: list[Step]) -> Step | None:
    """With the edits elsewhere that do just as much."""
    sure = sorted((each for each in helpful if each.is_sure), key=lambda e: e.rank, reverse=True)
    if sure:
        alike = (each.edits[-1] for each in sure[1:] if each.rank[:-1] == sure[0].rank[:-1])
        sure[0].others = [e._replace(trouble="or-there") for e in alike if e.cost < UNLIKELY][:1]
    return sure[0] if sure else None


def _known_of(probe: Probe) -> Known:
    return Known(probe.right_values() if probe.right_values else [])
