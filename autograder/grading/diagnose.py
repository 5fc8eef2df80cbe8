"""Names the mistake behind a set of outputs. A wrong name is worse than none."""

from autograder.grading import errors_explained
from autograder.grading.attempt import Attempt
from autograder.grading.checks import Check
from autograder.grading.compare import Part, alike, shape_problem
from autograder.grading.key import Key, Suspect, only
from autograder.grading.observations import Row
from autograder.grading.parts import Parts
from autograder.grading.relations import Finding, depends_on_shape
from autograder.sandbox.wire import Cause, Failed

NO_RETURN = Finding("no-return", "It returns None. Is a `return` missing, or printed instead?")


def diagnose(exercise: str, attempt: Attempt, key: Key) -> Finding | None:
    kind, failed = attempt.deciding_kind, attempt.deciding_failures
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
    by_check = next(
        (
            Finding(check.mistake, check.advice)
            for check, _ in failed
            if check.mistake and (kind == "robust" or _only_values_differ(check, rows))
        ),
        None,
    )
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


def _only_values_differ(check: Check, rows: list[Row]) -> bool:
    """A check's name for its own failure says nothing of a crash or a wrong shape."""
    return not any(
        isinstance(row.output, Failed) or shape_problem(row.output, row.case.expected.shapes, ())
        for row in rows
        if row.case.check is check
    )


def _is_nothing(row: Row) -> bool:
    return isinstance(row.output, list) and len(row.output) == 1 and row.output[0] is None


def _same(first: list[Part] | Failed, second: list[Part] | Failed | None) -> bool:
    if isinstance(first, Failed) or not isinstance(second, list):
        return (
            isinstance(first, Failed) and isinstance(second, Failed) and first.error == second.error
        )
    return len(first) == len(second) and all(map(alike, first, second))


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

    found = only(each for each in suspects if matches(each, True))
    if not found and not whole:
        found = only(each for each in suspects if matches(each, False))
    return Finding(found.id, found.advice) if found else None
