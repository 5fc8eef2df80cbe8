"""Explains each member of a result by itself, so that two mistakes can both be named."""

import itertools
from collections.abc import Sequence

import numpy as np

from autograder.grading.compare import Part, alike, capital, part_names
from autograder.grading.key import Suspect, only
from autograder.grading.observations import Row
from autograder.grading.relations import Finding, relate
from autograder.text import listed

# One member's value in every case.
Column = list[Part]
# Relations that lose so much that they link many unrelated mistakes.
TOO_EASY = ("reduced", "not-reduced", "squared", "absolute", "constant-offset")


class Parts:
    def __init__(self, rows: list[Row], parameters: list[str], returns: Sequence[str]) -> None:
        self._cases = [row.case for row in rows]
        self._outputs = [row.output for row in rows if isinstance(row.output, list)]
        self._parameters = parameters
        self._count = len(self._cases[0].expected.parts)
        self._names = part_names(returns, self._count)

    def explain(self, suspects: list[Suspect]) -> Finding | None:
        if len(self._outputs) < len(self._cases):
            return None
        if (counts := {len(output) for output in self._outputs}) != {self._count}:
            words = f"It should return {self._count} values: {listed(self._names)}."
            return Finding("wrong-count", words) if self._count not in counts else None
        wrong = [i for i in range(self._count) if not _all_alike(self._got(i), self._right(i))]
        if not wrong:
            return None
        if all(any(_all_alike(self._got(i), self._right(j)) for j in wrong) for i in wrong):
            words = f"The values are right but out of order: return {', '.join(self._names)}."
            return Finding("outputs-swapped", words)
        findings: dict[Finding, list[str]] = {}
        for index in wrong:
            for finding in self._explain_one(index, suspects):
                findings.setdefault(finding, []).append(self._names[index])
        sentences: list[str] = []
        explained: set[str] = set()
        for finding, names in findings.items():
            sentence = self._sentence(finding, names)
            lead = "Apart from that:" if sentence[:1].isupper() else "Apart from that,"
            is_second = not explained.isdisjoint(names)
            sentences.append(f"{lead} {sentence}" if is_second else capital(sentence))
            explained.update(names)
        if right := [name for i, name in enumerate(self._names) if i not in wrong]:
            sentences.append(
                capital(f"{listed(right)} {'is' if len(right) == 1 else 'are'} right.")
            )
        ids = dict.fromkeys(finding.id for finding in findings if finding.id)
        return Finding("+".join(ids) or None, " ".join(sentences)) if sentences else None

    def _sentence(self, finding: Finding, names: list[str]) -> str:
        if finding.message[:1].islower():  # a relation, which still needs its subject
            subject = names[0] if len(names) == 1 else f"each of {listed(names)}"
            return f"{subject} {finding.message}"
        is_whole = len(names) == self._count
        return finding.message if is_whole else f"in {listed(names)}: {finding.message}"

    def _got(self, index: int) -> Column:
        return [output[index] for output in self._outputs]

    def _right(self, index: int) -> Column:
        return [case.expected.parts[index] for case in self._cases]

    def _column(self, suspect: Suspect, index: int) -> Column | None:
        outputs = [suspect.outputs.get(case.id) for case in self._cases]
        whole = [each for each in outputs if isinstance(each, list) and len(each) == self._count]
        return [each[index] for each in whole] if len(whole) == len(outputs) else None

    def _explain_one(self, index: int, suspects: list[Suspect]) -> list[Finding]:
        got, right = self._got(index), self._right(index)
        if direct := relate(self._cases, got, right, self._parameters):
            return [direct.finding]
        numbers = _flat(got)
        if numbers is None or np.isnan(numbers).all():
            return []
        if len(got) > 2 and np.ptp(numbers) == 0:
            return [Finding("constant", "is the same whatever the arguments are.")]
        bases = [(each, base) for each in suspects if (base := self._column(each, index))]
        bases = [(each, base) for each, base in bases if not _all_alike(base, right)]
        if same := [each for each, base in bases if _all_alike(got, base)]:
            return [_named(suspect)] if (suspect := only(same)) else []
        # A known mistake and then a relation. Where several pairs fit, take the simplest.
        related = [
            (relation.rank, not each.listed, place, [_named(each), relation.finding])
            for place, (each, base) in enumerate(bases)
            if (relation := relate(self._cases, got, base, self._parameters))
            if relation.finding.id not in TOO_EASY
        ]
        return min(related)[-1] if related else _sum_of_two(got, right, bases)


def _sum_of_two(got: Column, right: Column, bases: list[tuple[Suspect, Column]]) -> list[Finding]:
    """Two known mistakes in different terms of a sum: their errors simply add up."""
    wanted, mine = _flat(right), _flat(got)
    if wanted is None or not (wanted % 1).any():  # whole numbers add up by chance
        return []
    errors = [
        (each, flat - wanted)
        for each, base in bases
        if each.listed and (flat := _flat(base)) is not None and flat.shape == wanted.shape
    ]
    pairs = [
        (first, second)
        for (first, one), (second, other) in itertools.combinations(errors, 2)
        if alike(mine, wanted + one + other)
    ]
    if len(pairs) != 1:
        return []
    return list(map(_named, pairs[0]))


def _named(suspect: Suspect) -> Finding:
    return Finding(suspect.id, suspect.advice)


def _flat(column: Column) -> np.ndarray | None:
    arrays = [part.ravel() for part in column if isinstance(part, np.ndarray) and part.size]
    return np.concatenate(arrays) if len(arrays) == len(column) else None


def _all_alike(first: Column, second: Column) -> bool:
    return all(map(alike, first, second))
