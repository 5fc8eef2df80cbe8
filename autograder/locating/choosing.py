"""Several edits may each make the function pass. This tells which of them shows the trouble."""

import ast
import itertools
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from autograder.locating.bench import Bench
from autograder.locating.candidates import Candidates
from autograder.locating.edits import Edit
from autograder.locating.pieces import Piece
from autograder.locating.probes import Probe
from autograder.locating.reading import is_seen
from autograder.locating.watching import Line, first_invalid_number, where_it_stopped

MOST_RIVALS = 20  # edits that are tried in place of one that works


class Waste(NamedTuple):
    """An edit that leaves more of this goes round the trouble, and a better one may be at it."""

    never_run: int  # statements
    never_read: int  # variables
    broken: int  # extreme inputs


class Chooser:
    """For edits to `pieces`. An edit works if all of `probes` then pass."""

    def __init__(
        self, bench: Bench, pieces: list[Piece], probes: list[Probe], extremes: Sequence[Probe]
    ) -> None:
        self._bench, self._pieces, self._probes, self._extremes = bench, pieces, probes, extremes

    def harm(self, edit: Edit) -> Waste:
        """Which kinds of waste it adds."""
        waste = self._waste(edit.applied_to(self._pieces))
        usual = self._usual_waste if any(waste) else waste
        return Waste(*(now > was for now, was in zip(waste, usual, strict=True)))

    def overflow(self, edit: Edit) -> Line | None:
        """The line at which an extreme input first gives NaN or infinity, after a small edit."""
        bench, pieces = self._bench, edit.applied_to(self._pieces)
        bench.install(pieces)
        for probe in self._extremes if not isinstance(edit.new, list) else ():
            error = None if bench.run(probe).is_finite else first_invalid_number(bench, probe)
            if error and (stop := where_it_stopped(error, bench.files, pieces)):
                return stop[0].number, stop[0].position(stop[1][0])[0]
        return None

    def with_rivals(self, edit: Edit, candidates: Candidates) -> list[Edit]:
        """It and the edits elsewhere that work as well, the likeliest place first."""
        self._bench.install(self._pieces)
        # A step that is missing between two statements can be added at either.
        if alike := self._working(candidates.like(edit)):
            first = next((e for e in alike if e.piece.number > edit.piece.number), edit)
            rest = (each for each in [edit, *alike] if each is not first)
            return [first._replace(trouble=edit.trouble), *_as("or-here", rest)]
        rivals = [] if is_seen(edit) else self._working(candidates.across_a_call(edit))
        if rival := next((each for each in rivals if not any(self.harm(each))), None):
            # A helper often does what its name says, and is used for something else.
            first, second = sorted([edit, rival], key=lambda each: each.piece.number)
            return [first, *_as("or-there", [second])]
        return [edit]

    def _working(self, edits: Iterable[Edit]) -> list[Edit]:
        bench, tried = self._bench, itertools.islice(edits, MOST_RIVALS)
        return [e for e in tried if bench.apply(e) and not bench.first_failure(self._probes)]

    @cached_property
    def _usual_waste(self) -> Waste:
        return self._waste(self._pieces)

    def _waste(self, pieces: list[Piece]) -> Waste:
        bench, unused = self._bench, sum(len(piece.unused) for piece in pieces)
        bench.install(pieces)
        starts = {
            (piece.number, statement.lineno)
            for piece in pieces
            for statement in (piece.statements if piece.is_definition else ())
            if not isinstance(statement, ast.Pass | ast.Global | ast.Nonlocal)
        }
        for probe in self._probes:
            starts -= bench.lines_run(probe) if starts else set()
        return Waste(len(starts), unused, sum(not bench.run(p).is_finite for p in self._extremes))


def _as(trouble: str, edits: Iterable[Edit]) -> list[Edit]:
    return [each._replace(trouble=trouble) for each in edits]
