"""Turns an attempt into a verdict, a score and the words that a student reads."""

import numpy as np

from autograder.files import fingerprint
from autograder.grading.attempt import Attempt
from autograder.grading.checks import Check
from autograder.grading.diagnose import diagnose
from autograder.grading.key import Key
from autograder.grading.observations import CheckFailed
from autograder.grading.relations import Finding
from autograder.results import CheckResult, ExerciseResult, Verdict
from autograder.sandbox.wire import Cause, Failed

UNCHANGED = "Leaves its arguments unchanged"
EDIT_ADVICE = (
    "Operators such as `-=`, and assigning to an entry, change the original. Work on a copy."
)

VERDICT_OF = {
    Cause.MISSING: Verdict.MISSING,
    Cause.NOT_STARTED: Verdict.NOT_STARTED,
    Cause.TIMEOUT: Verdict.TIMED_OUT,
    Cause.TOO_LARGE: Verdict.WRONG,
}
NEXT_STEPS = {
    Cause.MISSING: "Copy its stub from the handout, and keep the name as it is.",
    Cause.NOT_STARTED: "Replace the `raise` line with your code.",
    Cause.SYNTAX: "Fix the marked line, or the one before it.",
    Cause.REFUSED: "Write the function without it. Experiments elsewhere may use anything.",
    Cause.TIMEOUT: "Look for a loop whose condition never changes, or for a wait.",
    Cause.MEMORY: "Look for a list or an array that keeps growing.",
    Cause.DIED: "A function must return its result, and never end the program.",
}


def assess(
    name: str, attempt: Attempt, checks: list[Check], key: Key, *, explain: bool = True
) -> ExerciseResult:
    points = key.assignment.exercises[name].points
    results = _check_results(attempt, checks)
    verdict = _verdict(attempt)
    result = ExerciseResult(
        score=round(points * _share(verdict, attempt, results, key), 2),
        max_score=points,
        status=verdict,
        checks=results,
    )
    if verdict is Verdict.FAULT:
        result.message = "The grader failed here. That is not your fault; the staff will regrade."
    elif explain and verdict not in (Verdict.PASSED, Verdict.WAITING):
        with np.errstate(all="ignore"):
            _explain(name, attempt, key, result)
    return result


def _check_results(attempt: Attempt, checks: list[Check]) -> list[CheckResult]:
    passed = {check.id for check in attempt.passed}
    failed = {check.id: error.evidence for check, error in attempt.failed}
    results = [
        CheckResult(
            check.title,
            check.kind,
            check.public,
            check.id in passed if check.id in passed or check.id in failed else None,
            failed.get(check.id),
        )
        for check in checks
    ]
    takes_arguments = any(row.case.arguments for row in attempt.record.rows)
    if not attempt.may_edit and (takes_arguments or attempt.edit):
        for public in sorted({check.public for check in checks}, reverse=True):
            edit = attempt.record.edited.get(public)
            results.append(CheckResult(UNCHANGED, "robust", public, edit is None, edit))
    return results


def _verdict(attempt: Attempt) -> Verdict:
    if attempt.fault:
        return Verdict.FAULT
    if attempt.is_held_up:
        return Verdict.WAITING
    if attempt.record.was_refused:
        return Verdict.CRASHED
    if not attempt.is_wrong:
        return Verdict.PASSED if attempt.is_clean else Verdict.FRAGILE
    if attempt.stopped:
        return VERDICT_OF.get(attempt.stopped.cause, Verdict.CRASHED)
    failure = attempt.deciding_failures[0][1].failure
    return Verdict.CRASHED if failure and failure.cause is not Cause.TOO_LARGE else Verdict.WRONG


def _share(verdict: Verdict, attempt: Attempt, results: list[CheckResult], key: Key) -> float:
    """Public checks can be learnt by heart, so partial credit comes from the hidden ones."""
    credit = key.assignment.settings.credit
    scored = [result for result in results if not result.public] or results

    def passing(kind: str) -> float:
        verdicts = [bool(result.passed) for result in scored if result.kind == kind]
        return sum(verdicts) / len(verdicts) if verdicts else 0.0

    if verdict is Verdict.PASSED:
        return 1.0
    if verdict is Verdict.FRAGILE:
        floor = credit.fragile_at_least
        return min(floor + (1 - floor) * passing("robust"), credit.fragile_at_most)
    if verdict in (Verdict.WRONG, Verdict.CRASHED) and not (
        attempt.stopped or attempt.record.was_refused
    ):
        return credit.wrong_at_most * passing("formula")
    return 0.0


def _explain(name: str, attempt: Attempt, key: Key, result: ExerciseResult) -> None:
    kind, failed = attempt.deciding_kind, attempt.deciding_failures
    if failed:
        # What stopped the run matters most. Otherwise the first failure, public if there is one.
        stopping = [
            pair for pair in failed if attempt.stopped and pair[1].failure is attempt.stopped
        ]
        check, error = (stopping or failed)[0]
        failure = error.failure
        finding = diagnose(name, attempt, key)
        if check.public:
            result.evidence, result.line = error.evidence, error.evidence.line
            fallback = error.evidence.problem
            if kind == "robust":
                fallback = f"It misses a Robust demand: {check.title}. {fallback}"
        else:
            fallback = f"It fails a hidden check: {check.title}.{_in_general(failure)}"
        if finding and finding.id is None:
            finding = Finding(None, f"{fallback} {finding.message}")
        result.mistake, result.message = finding or (None, fallback)
        result.next_step = _next_step(name, check, error, result, key)
        if result.mistake is None and result.status is Verdict.WRONG:
            result.signature = _signature(attempt)
    if (edit := attempt.edit) and not attempt.is_wrong:
        result.message = f"{result.message} {edit.problem}".strip()
        if not failed:
            result.mistake, result.next_step = "edits-argument", EDIT_ADVICE
            result.evidence = attempt.record.edited.get(True)


def _next_step(
    name: str, check: Check, error: CheckFailed, result: ExerciseResult, key: Key
) -> str:
    if error.failure and error.failure.cause in NEXT_STEPS:
        step = NEXT_STEPS[error.failure.cause]
    elif check.advice and result.mistake in (None, error.mistake):
        step = check.advice  # beside a named cause, advice for the usual one could mislead
    elif result.mistake:
        step = "Fix that, and check again."
    elif not check.public:
        step = "Reread the docstring: each demand in it is checked, on more inputs than you see."
    elif error.failure:
        step = "Run this call yourself, and print the values that the marked line uses."
    else:
        step = "Work this call through by hand, and compare each step with your code."
    return f"{step}\nFor a hint: `logitlab hint {name}`" if name in key.assignment.hints else step


def _in_general(failure: Failed | None) -> str:
    """Fixed words only: the child chose the rest of `failure` after seeing scored inputs."""
    known = {
        Cause.TIMEOUT: " It ran out of time there.",
        Cause.MEMORY: " It ran out of memory there.",
        Cause.REFUSED: " It needs an import, a file or a thread that is not allowed.",
    }
    return known.get(failure.cause, " It gave no result there.") if failure else ""


def _signature(attempt: Attempt) -> str | None:
    rows = [row for row in attempt.record.rows if row.case.arguments or not row.passed]
    texts = [
        repr((part.round(3) + 0).tolist() if isinstance(part, np.ndarray) else part)
        for row in rows
        if isinstance(row.output, list) and row.case.check.public
        for part in row.output
    ]
    is_telling = any(not row.passed and row.case.check.public for row in rows)
    return fingerprint("".join(texts).encode(errors="replace")) if is_telling else None
