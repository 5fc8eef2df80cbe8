"""Whether an edit that does not repair the function has brought it nearer to right."""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import eq
from typing import NamedTuple

import numpy as np

from autograder.locating.known import Known, is_telling, listed
from autograder.locating.probes import OutOfSteps, Probe, Run
from autograder.values.shapes import Part, shape_of

MOST_ITEMS = 30
MANY = 3  # times as many results must be gained as are lost


class Nearness(NamedTuple):
    """Higher is nearer. The first entries are exact facts."""

    members: int  # that are right, or below 0 if there is no result of the right form
    variables: int  # that hold a right value
    shaped: int = 0
    scaled: int = 0  # members that are right but for a factor
    entries: float = 0.0
    error: float = 0.0  # negated


class Gauge:
    """For runs on one probe. `made` has the numbers that the code computes before the edit."""

    def __init__(self, probe: Probe, run: Run, known: Known, made: Iterable[float]) -> None:
        self._expected, self._known = probe.expected, known or None
        self._wanted = [listed(part) for part in probe.expected.parts]
        self._verdicts: dict[float, bool] = {}
        self.before = self.measure(run)
        # To drop a term gives a right value too, but none that was not there before.
        self._verdicts = dict.fromkeys(made, False) | self._verdicts

    def measure(self, run: Run) -> Nearness:
        variables = self._right_variables(run)
        if run.parts is None:
            return Nearness(-2, variables)
        if len(run.parts) != len(self._wanted):
            return Nearness(-1, variables)
        right = self._expected.right_members(run.parts)
        shaped, scaled, entries, error = 0, 0, 0.0, 0.0
        for at, part in enumerate(run.parts):
            if shape_of(part) != self._expected.shapes[at] or isinstance(part, list):
                entries += _shared_items(part, self._expected.parts[at])
                continue
            shaped += 1
            if isinstance(part, np.ndarray) and (wanted := self._wanted[at]):
                pairs = list(zip(listed(part), wanted, strict=False))
                gaps = [abs(x - y) / (abs(x) + abs(y) + 1e-9) for x, y in pairs]
                entries += sum(gap < 1e-6 for gap in gaps) / len(wanted)
                error += sum(gap if gap < 1 else 1 for gap in gaps) / len(wanted)
                scaled += right[at] or _is_scaled(pairs)
        return Nearness(sum(right), variables, shaped, scaled, round(entries, 3), round(-error, 6))

    def _right_variables(self, run: Run) -> int:
        found = set()
        for variables in run.variables.values() if self._known else ():
            for value in variables.values():
                if isinstance(value, float | np.ndarray | list) and (numbers := listed(value)):
                    if (key := numbers[-1]) not in self._verdicts:
                        self._verdicts[key] = bool(self._known and self._known.confirms(numbers))
                    if self._verdicts[key]:
                        found.add(key)
        return len(found)


def _shared_items(got: Part, wanted: Part) -> float:
    """For lists that differ in length or hold no numbers: from 0 to 1, as more is in its place."""
    if not all(isinstance(each, list) or np.ndim(each) == 1 for each in (got, wanted)):
        return 0.0
    first, second = (list(map(repr, each[:MOST_ITEMS])) for each in (got, wanted))
    shared = (Counter(first) & Counter(second)).total() + sum(map(eq, first, second))
    return shared / (2 * max(len(first), len(second), 1))


def _is_scaled(pairs: list[tuple[float, float]]) -> bool:
    (got, wanted), *others = pairs or [(0, 0)]
    is_usable = bool(others) and abs(got) > 1e-6 * abs(wanted) > 0
    return is_usable and all(abs(x * wanted - y * got) <= 1e-6 * abs(y * got) for x, y in others)


def gets_further(before: Run, after: Run, *, moves_code: bool) -> bool:
    """Whether a call that gave no result now passes the place that stopped it."""
    if isinstance(before.error, OutOfSteps):
        return not isinstance(after.error, OutOfSteps)
    if after.steps < before.steps - 1:
        return False
    if moves_code or isinstance(before.error, NameError):
        return repr(after.error) != repr(before.error)
    return after.steps > before.steps or after.error is None


def right_members(runs: Mapping[Probe, Run]) -> set[tuple[Probe, int]]:
    return {
        (probe, at)
        for probe, run in runs.items()
        for at, is_right in enumerate(probe.expected.right_members(run.parts))
        if is_right
    }


def is_sure_gain(
    before: set[tuple[Probe, int]],
    after: set[tuple[Probe, int]],
    probes: Iterable[Probe],
    is_likely: bool,
) -> bool:
    """A member is now right everywhere or on numbers that tell, or far more often than before."""
    gained = after - before
    if not before < after:
        return is_likely and len(gained) >= MANY * len(before - after) > 0
    telling = sum(is_telling(listed(probe.expected.parts[at])) for probe, at in gained)
    return telling > (0 if is_likely else 1) or any(
        all((probe, at) in after for probe in probes) for _, at in gained
    )
