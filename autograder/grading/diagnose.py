"""Names the mistake behind a set of outputs. A wrong name is worse than none."""

from collections.abc import Iterable, Sequence

import numpy as np

from autograder.grading import errors_explained
from autograder.grading.attempt import Attempt
from autograder.grading.compare import Part, alike, capital, part_names
from autograder.grading.key import Key, Suspect
from autograder.grading.relations import Finding, depends_on_shape, relate
from autograder.grading.stand_in import Row
from autograder.sandbox.wire import Cause, Failed
from autograder.text import listed

NO_RETURN = Finding("no-return", "It returns None. Is a `return` missing, or printed instead?")


def diagnose(exercise: str, attempt: Attempt, key: Key) -> Finding | None:
    kind = "formula" if attempt.is_wrong else "robust"
    failed = [(check, error) for check, error in attempt.failed if check.kind == kind]
    rows = [row for row in attempt.record.rows if row.case.check.kind == kind]
    # A hidden failure's text may repeat a scored input, so only public ones are quoted.
    public = [error for check, error in failed if check.public]
    for error in public:
        if error.mistake:
            return Finding(error.mistake, error.evidence.problem)
    if any(error.failure and error.failure.cause is not Cause.RAISED for _, error in failed):
        return None
    raised = next((error.failure for error in public if error.failure), None)
    explained = errors_explained.explain(raised) if raised else None
    by_error = Finding(*explained) if explained else None
    by_check = next((Finding(c.mistake, c.advice) for c, _ in failed if c.mistake), None)
    if all(row.passed for row in rows):
        return by_error or by_check
    if all(map(_is_nothing, rows)):
        return NO_RETURN
    suspects = key.suspects(exercise)
    if known := _recognise(rows, suspects, whole=attempt.is_wrong):
        return known
    if not attempt.is_wrong:
        return by_check or by_error
    parameters = key.parameters(exercise)
    by_shape = depends_on_shape(rows, parameters)
    if by_error and by_error.id != "shapes-clash":
        return by_error
    by_parts = Parts(rows, parameters, key.assignment.exercises[exercise].returns).explain(suspects)
    findings = [each for each in (by_parts, by_shape, by_error, by_check) if each]
    return next((each for each in findings if each.id), findings[0] if findings else None)


def _is_nothing(row: Row) -> bool:
    return isinstance(row.output, list) and len(row.output) == 1 and row.output[0] is None


def _same(first: list[Part] | Failed, second: list[Part] | Failed | None) -> bool:
    if isinstance(first, Failed) or not isinstance(second, list):
        return (
            isinstance(first, Failed) and isinstance(second, Failed) and first.error == second.error
        )
    return len(first) == len(second) and all(map(alike, first, second))


def _only(suspects: Iterable[Suspect]) -> Suspect | None:
    """The one mistake that fits, with a listed one taking precedence over a made-up one."""
    found = list(suspects)
    found = [each for each in found if each.listed] or found
    return found[0] if len({each.id for each in found}) == 1 else None


def _recognise(rows: list[Row], suspects: list[Suspect], *, whole: bool) -> Finding | None:
    """A known mistake that gives these very outputs.

    Robust demands are separate, so there (not `whole`) it need match only the checks it fails.
    """
    telling_first = sorted(rows, key=lambda row: row.passed)

    def matches(suspect: Suspect, everywhere: bool) -> bool:
        shared = [row for row in telling_first if row.case.id in suspect.fails and not row.passed]
        # That both crash in the same way says too little about why.
        if all(isinstance(row.output, Failed) for row in shared):
            return False
        checks = {row.case.check.id for row in rows if row.case.id in suspect.fails}
        return all(
            _same(row.output, suspect.outputs.get(row.case.id))
            for row in telling_first
            if everywhere or row.case.check.id in checks
        )

    found = _only(each for each in suspects if matches(each, True))
    if not found and not whole:
        found = _only(each for each in suspects if matches(each, False))
    return Finding(found.id, found.advice) if found else None


class Parts:
    """Explains each member of the result by itself, so that two mistakes can both be named."""

    def __init__(self, rows: list[Row], parameters: list[str], returns: Sequence[str]) -> None:
        self._cases = [row.case for row in rows]
        self._outputs = [row.output for row in rows if isinstance(row.output, list)]
        self._parameters = parameters
        self._count = len(self._cases[0].expected.parts)
        self._names = part_names(returns, self._count)

    def explain(self, suspects: list[Suspect]) -> Finding | None:
        if len(self._outputs) < len(self._cases):
            return None
        if any(len(output) != self._count for output in self._outputs):
            words = f"It should return {self._count} values: {listed(self._names)}."
            counts = {len(output) for output in self._outputs}
            return Finding("wrong-count", words) if self._count not in counts else None
        wrong = [i for i in range(self._count) if not _all_alike(self._got(i), self._right(i))]
        if not wrong:
            return None
        others = {i: [j for j in wrong if _all_alike(self._got(i), self._right(j))] for i in wrong}
        if all(others.values()):
            order = ", ".join(self._names)
            return Finding(
                "outputs-swapped", f"The values are right but out of order: return {order}."
            )
        findings: dict[Finding, list[str]] = {}
        for index in wrong:
            if finding := self._explain_one(index, suspects):
                findings.setdefault(finding, []).append(self._names[index])
        sentences = [self._sentence(finding, names) for finding, names in findings.items()]
        if right := [name for i, name in enumerate(self._names) if i not in wrong]:
            sentences.append(f"{listed(right)} {'is' if len(right) == 1 else 'are'} right.")
        if not sentences:
            return None
        ids = dict.fromkeys(finding.id for finding in findings if finding.id)
        return Finding("+".join(ids) or None, " ".join(map(capital, sentences)))

    def _sentence(self, finding: Finding, names: list[str]) -> str:
        if finding.message[0].islower():  # a relation, which still needs its subject
            subject = names[0] if len(names) == 1 else f"each of {listed(names)}"
            return f"{subject} {finding.message}"
        return (
            finding.message
            if len(names) == self._count
            else f"In {listed(names)}: {finding.message}"
        )

    def _got(self, index: int) -> list[Part]:
        return [output[index] for output in self._outputs]

    def _right(self, index: int) -> list[Part]:
        return [case.expected.parts[index] for case in self._cases]

    def _explain_one(self, index: int, suspects: list[Suspect]) -> Finding | None:
        got, right = self._got(index), self._right(index)
        if direct := relate(self._cases, got, right, self._parameters):
            return direct
        numbers = [part for part in got if isinstance(part, np.ndarray) and part.size]
        if len(numbers) < len(got) or all(np.isnan(part).all() for part in numbers):
            return None
        if len(numbers) > 2 and np.ptp(np.concatenate([part.ravel() for part in numbers])) == 0:
            return Finding("constant", "is the same whatever the arguments are.")
        bases = [(each, base) for each in suspects if (base := self._column(each, index))]
        bases = [(each, base) for each, base in bases if not _all_alike(base, right)]
        if same := _only(each for each, base in bases if _all_alike(got, base)):
            return Finding(same.id, same.advice)
        related = [
            (each, relation)
            for each, base in bases
            if (relation := relate(self._cases, got, base, self._parameters))
        ]
        if suspect := _only(each for each, _ in related):
            relation = next(relation for each, relation in related if each is suspect)
            also = f"Apart from that, it {relation.message}"
            return Finding(f"{suspect.id}+{relation.id}", f"{suspect.advice} {also}")
        return None

    def _column(self, suspect: Suspect, index: int) -> list[Part] | None:
        outputs = [suspect.outputs.get(case.id) for case in self._cases]
        column = [
            each[index] for each in outputs if isinstance(each, list) and len(each) == self._count
        ]
        return column if len(column) == len(outputs) else None


def _all_alike(first: Sequence[Part], second: Sequence[Part]) -> bool:
    return all(map(alike, first, second))
