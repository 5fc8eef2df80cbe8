"""From a transcript to a verdict and points. Nothing here runs anything, or has words."""

from typing import NamedTuple

from autograder.checks.transcript import Ending, Transcript
from autograder.course import Settings
from autograder.results import CheckResult, Finding, Verdict
from autograder.running.wire import ABSENT, TIMEOUTS, Cause

# The check that every exercise gets. `autograder.messages` gives it its title.
UNCHANGED = ""
NEAR_IN_PUBLIC, NEAR_IN_HIDDEN = 0.05, 0.5
PASSED = {Ending.PASSED: True, Ending.FAILED: False}


def verdict_of(transcript: Transcript) -> Verdict:
    if transcript.is_over:
        return Verdict.FAULT if transcript.ended(Ending.FAULT) else Verdict.WAITING
    if transcript.was_refused:
        return Verdict.CRASHED
    if not transcript.is_wrong:
        if not any(run.check.kind == "formula" for run in transcript.ended(Ending.PASSED)):
            return Verdict.NOT_STARTED  # its checks skipped it, and no credit is given unchecked
        return Verdict.PASSED if transcript.is_clean else Verdict.FRAGILE
    failure = transcript.stopped or transcript.deciding_failures[0].failure
    if failure is None or failure.cause is Cause.TOO_LARGE:
        return Verdict.WRONG
    if transcript.stopped and failure.cause is Cause.NOT_STARTED:
        return Verdict.NOT_STARTED
    if transcript.stopped and failure.cause in ABSENT:
        return Verdict.MISSING
    return Verdict.TIMED_OUT if failure.cause in TIMEOUTS else Verdict.CRASHED


def check_results(transcript: Transcript) -> list[CheckResult]:
    runs = {run.check: run for run in transcript.runs}
    results = [
        CheckResult(check.title, check.kind, check.public, None)
        if (run := runs.get(check)) is None
        else CheckResult(
            check.title,
            check.kind,
            check.public,
            PASSED.get(run.ending),
            run.evidence,
            run.ending is Ending.SKIPPED,
        )
        for check in transcript.checks
    ]
    had_arguments = any(
        run.had_arguments or any(each.case.arguments for each in run.observations)
        for run in transcript.runs
    )
    if had_arguments and not transcript.may_edit:
        for public in sorted({check.public for check in transcript.checks}, reverse=True):
            own = [run for run in transcript.runs if run.check.public is public]
            edit = next((run.edit for run in own if run.edit), None)
            was_seen = any(run.had_arguments for run in own)
            results.append(
                CheckResult(UNCHANGED, "robust", public, not edit if was_seen else None, edit)
            )
    return results


class Credit(NamedTuple):
    points: float
    reason: Finding | None = None  # for a score between none and all


def points_for(transcript: Transcript, settings: Settings) -> float:
    return credit_for(transcript, settings).points


def credit_for(transcript: Transcript, settings: Settings) -> Credit:
    points, credit = settings.exercises[transcript.exercise].points, settings.credit
    verdict = verdict_of(transcript)
    if verdict is Verdict.PASSED:
        return Credit(round(points, 2))
    if verdict is Verdict.FRAGILE:
        passed, count = _passing(transcript, "robust")
        least, most = credit.fragile_at_least, credit.fragile_at_most
        share = min(least + (1 - least) * (passed / max(count, 1)), most)
        reason = Finding("credit/fragile", {"least": least, "most": most})
    elif verdict not in (Verdict.WRONG, Verdict.CRASHED) or (
        transcript.stopped or transcript.was_refused
    ):
        return Credit(0.0)
    else:
        passed, count = _passing(transcript, "formula")
        is_near, most = _is_a_near_miss(transcript), credit.wrong_at_most
        share = most * (1 if is_near else passed / max(count, 1))
        reason = Finding("credit/near" if is_near else "credit/wrong", {"most": most})
    reason.parameters.update(passed=passed, count=count, share=share)
    return Credit(round(points * share, 2), reason if 0 < points * share < points else None)


def _is_a_near_miss(transcript: Transcript) -> bool:
    """Which hidden checks a slightly wrong answer passes is luck, so the fixed cases decide.

    The hidden ones only have to show that it is not far off elsewhere.
    """
    seen = [each for each in transcript.observations if each.case.check.kind == "formula"]
    return any(
        each.case.check.public and each.case.arguments and not each.passed for each in seen
    ) and all(
        each.passed or each.is_within(NEAR_IN_PUBLIC if each.case.check.public else NEAR_IN_HIDDEN)
        for each in seen
    )


def _passing(transcript: Transcript, kind: str) -> tuple[int, int]:
    """Public checks can be learnt by heart, so partial credit comes from the hidden ones."""
    results = check_results(transcript)
    scored = [result for result in results if not result.public] or results
    verdicts = [bool(each.passed) for each in scored if each.kind == kind and not each.skipped]
    return sum(verdicts), len(verdicts)
