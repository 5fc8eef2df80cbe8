"""From a transcript to a verdict and points. Nothing here runs anything, or has words."""

from autograder.checks.transcript import Ending, Transcript
from autograder.course import Settings
from autograder.results import CheckResult, Verdict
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


def points_for(transcript: Transcript, settings: Settings) -> float:
    points, credit = settings.exercises[transcript.exercise].points, settings.credit
    verdict, share = verdict_of(transcript), 0.0
    if verdict is Verdict.PASSED:
        share = 1.0
    elif verdict is Verdict.FRAGILE:
        floor = credit.fragile_at_least
        share = min(floor + (1 - floor) * _passing(transcript, "robust"), credit.fragile_at_most)
    elif verdict in (Verdict.WRONG, Verdict.CRASHED) and not (
        transcript.stopped or transcript.was_refused
    ):
        is_near = _is_a_near_miss(transcript)
        share = credit.wrong_at_most * (1 if is_near else _passing(transcript, "formula"))
    return round(points * share, 2)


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


def _passing(transcript: Transcript, kind: str) -> float:
    """Public checks can be learnt by heart, so partial credit comes from the hidden ones."""
    results = check_results(transcript)
    scored = [result for result in results if not result.public] or results
    verdicts = [bool(each.passed) for each in scored if each.kind == kind and not each.skipped]
    return sum(verdicts) / len(verdicts) if verdicts else 0.0
