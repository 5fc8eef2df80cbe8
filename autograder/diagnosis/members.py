"""Explains each member of a result by itself, so that two mistakes can both be named."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from autograder.checks.transcript import Observation
from autograder.diagnosis.known import KnownMistake, only
from autograder.diagnosis.relations import Relation, cause, relate
from autograder.results import Finding
from autograder.values.compare import alike
from autograder.values.shapes import Part, part_names

# One member's value in every case.
Column = list[Part]
Explanation = KnownMistake | Relation
# Relations that lose so much that they link many unrelated mistakes.
TOO_EASY = ("reduced", "not-reduced", "wrong-shape", "squared", "absolute", "constant-offset")
TINY = 1e-3


class Members:
    def __init__(
        self, seen: list[Observation], parameters: list[str], returns: Sequence[str]
    ) -> None:
        self._cases = [each.case for each in seen]
        self._outputs = [each.output for each in seen if isinstance(each.output, list)]
        self._parameters = parameters
        self._count = len(self._cases[0].expected.parts)
        self._names = part_names(returns, self._count)

    def explain(self, known: list[KnownMistake]) -> list[Finding]:
        is_uniform = all(len(case.expected.parts) == self._count for case in self._cases)
        if len(self._outputs) < len(self._cases) or not is_uniform:
            return []
        if (counts := {len(output) for output in self._outputs}) != {self._count}:
            finding = cause("wrong-count", count=self._count, parts=self._names)
            return [] if self._count in counts else [finding]
        wrong = [i for i in range(self._count) if not _all_alike(self._got(i), self._right(i))]
        if not wrong:
            return []
        if all(any(_all_alike(self._got(i), self._right(j)) for j in wrong) for i in wrong):
            return [cause("outputs-swapped", parts=self._names)]
        grouped: dict[str, tuple[Explanation, list[str]]] = {}
        for index in wrong:
            for each in self._explain_one(index, known):
                key = repr((each.finding, getattr(each, "is_negated", False)))
                grouped.setdefault(key, (each, []))[1].append(self._names[index])
        findings: list[Finding] = []
        explained: set[str] = set()
        for each, names in grouped.values():
            findings += self._findings(each, names, is_second=not explained.isdisjoint(names))
            explained.update(names)
        if right := [name for i, name in enumerate(self._names) if i not in wrong]:
            kind = "part-is-right" if len(right) == 1 else "parts-are-right"
            findings.append(Finding(kind, {"parts": right}))
        return findings

    def _findings(self, each: Explanation, names: list[str], *, is_second: bool) -> list[Finding]:
        finding, mistake = each.finding, each.finding.mistake
        if isinstance(each, Relation):
            finding = replace(finding, parameters=finding.parameters | {"parts": names})
        elif len(names) < self._count:
            finding = Finding("in-parts", {"parts": names}, mistake, detail=finding)
        if is_second:
            lead = "apart-from-that/relation" if isinstance(each, Relation) else "apart-from-that"
            finding = Finding(lead, {}, mistake, detail=finding)
        is_negated = isinstance(each, Relation) and each.is_negated
        return [finding, Finding("also-wrong-sign")] if is_negated else [finding]

    def _got(self, index: int) -> Column:
        return [output[index] for output in self._outputs]

    def _right(self, index: int) -> Column:
        return [case.expected.parts[index] for case in self._cases]

    def _column(self, mistake: KnownMistake, index: int) -> Column | None:
        outputs = [mistake.outputs.get(case.id) for case in self._cases]
        whole = [each for each in outputs if isinstance(each, list) and len(each) == self._count]
        return [each[index] for each in whole] if len(whole) == len(outputs) else None

    def _explain_one(self, index: int, known: list[KnownMistake]) -> Sequence[Explanation]:
        got, right = self._got(index), self._right(index)
        if direct := relate(self._cases, got, right, self._parameters):
            return [direct]
        numbers = _flat(got)
        if numbers is None or np.isnan(numbers).all():
            return []
        if len(got) > 2 and np.ptp(numbers) == 0:
            return [Relation(0, cause("constant"), False)]
        bases = [(each, base) for each in known if (base := self._column(each, index))]
        bases = [(each, base) for each, base in bases if not _all_alike(base, right)]
        if 0 < np.nanmax(abs(numbers)) < TINY:
            bases = []  # it is near every mistake that gives zeros, and is none of them
        if same := [each for each, base in bases if _all_alike(got, base)]:
            return [mistake] if (mistake := only(same)) else []
        # A known mistake and then a relation. Where several pairs fit, take the simplest.
        related = [
            (each, relation)
            for each, base in bases
            if (relation := relate(self._cases, got, base, self._parameters))
            if relation.finding.mistake not in TOO_EASY
        ]
        return min(related, key=lambda pair: (pair[1].rank, not pair[0].listed), default=[])


def _flat(column: Column) -> np.ndarray | None:
    arrays = [part.ravel() for part in column if isinstance(part, np.ndarray) and part.size]
    return np.concatenate(arrays) if len(arrays) == len(column) else None


def _all_alike(first: Column, second: Column) -> bool:
    return all(map(alike, first, second))
