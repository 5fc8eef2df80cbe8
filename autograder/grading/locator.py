"""Adds the place of the trouble to each exercise of one work. It never changes a score."""

from collections.abc import Callable

from msgspec import MsgspecError
from msgspec.structs import replace

from autograder.checks.suite import Transcripts
from autograder.checks.transcript import Transcript
from autograder.checks.trial import CheckFailed
from autograder.diagnosis import exceptions
from autograder.diagnosis.places import Located, find_places, known_calls
from autograder.diagnosis.troubles import with_places
from autograder.grading.failing_call import first_failure, printed_by, shrink
from autograder.grading.key import Key
from autograder.results import ExerciseResult, Finding, Verdict
from autograder.running.in_process import InProcessRunner
from autograder.running.locating import VERDICT, SearchOrder
from autograder.running.runner import Helpers, Outcome, Session
from autograder.running.wire import Cause, unpack_call
from autograder.values.tree import decode
from autograder.work import Work

SEARCHED = (Verdict.WRONG, Verdict.CRASHED, Verdict.TIMED_OUT, Verdict.FRAGILE)
SEARCHABLE = (Cause.RAISED, Cause.COMPUTED)
MOST_VERDICTS = 1000


class Locator:
    """It searches in the session that `unexposed` gives, and tests a repair in `exposed`.

    `innocent` has the other exercises.
    """

    def __init__(
        self, work: Work, unexposed: Callable[[], Session], exposed: Session, innocent: list[str]
    ) -> None:
        self._work, self._innocent = work, innocent
        self._unexposed, self._exposed = unexposed, exposed

    def add_places(
        self,
        result: ExerciseResult,
        key: Key,
        transcript: Transcript,
        helpers: Callable[[], Helpers | None],
    ) -> ExerciseResult:
        """`helpers` gives the functions that were replaced in the run of `transcript`."""
        name, failed = transcript.exercise, transcript.deciding_failures
        causes = {run.failure.cause for run in failed if run.failure}
        if result.status not in SEARCHED or transcript.was_refused or not causes <= {*SEARCHABLE}:
            return result
        has_arguments = bool(key.parameters(name))

        def ask() -> Session:
            (session := self._unexposed()).turn_to(self._work)
            session.begin(name, helpers() if has_arguments else _verdicts(key, name))
            return session

        def confirm(work: Work) -> Transcript:
            def choose(name: str, _: Transcripts) -> Helpers:
                return helpers() or Helpers()

            self._exposed.turn_to(work)
            return key.suite.transcribe(self._exposed, [name], choose)[name]

        cases = key.public_cases(name)
        payload = next((run.payload for run in failed if run.evidence is result.evidence), b"")
        if failed and not any(run.check.public for run in failed):
            fresh = [c for c in key.fresh_cases(name) if c.check.kind == failed[0].check.kind]
            if not fresh or not (found := first_failure(fresh, ask(), key)):
                return result
            small = shrink(found, ask(), key)
            result, payload = _with_call(result, small.failed), small.case.payload
            cases = list({id(c): c for c in [small.case, found.case, *cases, *fresh]}.values())
        if result.evidence and result.output and payload and not transcript.hangs:
            room = key.assignment.settings.limits.output_characters
            evidence = replace(result.evidence, printed=printed_by(payload, ask(), room))
            result = replace(result, evidence=evidence)
        if has_arguments and not cases:
            return with_places(result, Located(), transcript)
        finding = result.evidence and result.evidence.finding
        order = SearchOrder(
            known_calls(cases, key.right_values(name)),
            [*(each for each in self._innocent if each != name), *(helpers() or Helpers()).names],
            not transcript.is_wrong,
            transcript.hangs,
            finding.parameters.get("line", "") if finding else "",
        )
        return with_places(result, find_places(ask, order, self._work, confirm), transcript)


def _verdicts(key: Key, name: str) -> Helpers:
    """Tells the search whether the result of a call without arguments passes the public checks."""
    turns = iter(range(MOST_VERDICTS))

    def answer(_: str, call: bytes) -> Outcome:
        try:
            [sent] = unpack_call(call).arguments
            decode(sent)
            next(turns)
        except (MsgspecError, RecursionError, StopIteration) as error:
            raise ValueError("an unusable question") from error
        with InProcessRunner({name: lambda: decode(sent)}).load(Work("", ""), [name]) as session:
            seen = key.suite.transcribe(session, [name], keep=lambda check: check.public)
        return Outcome(seen[name].is_clean)

    return Helpers([VERDICT], answer)


def _with_call(result: ExerciseResult, failed: CheckFailed) -> ExerciseResult:
    """A failure on hidden inputs alone, shown on a fresh one."""
    cause = exceptions.explain(failed.failure) if failed.failure and not result.mistake else None
    findings = [each for each in result.findings if not each.id.startswith("hidden/")]
    step = Finding("step/run" if failed.failure else "step/by-hand")
    return replace(
        result,
        mistake=result.mistake or (cause.mistake if cause else None),
        findings=[*findings, *([cause] if cause else []), Finding("fresh-call")],
        steps=[step if each.id == "step/reread" else each for each in result.steps],
        evidence=failed.evidence,
    )
