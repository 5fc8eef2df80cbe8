"""Names the mistake behind an exercise's failures."""

from collections.abc import Callable
from dataclasses import dataclass

from autograder.checks.check import Check
from autograder.checks.transcript import Observation, Transcript
from autograder.diagnosis import exceptions
from autograder.diagnosis.constants import blame_a_constant
from autograder.diagnosis.known import KnownMistake, only
from autograder.diagnosis.members import Members
from autograder.diagnosis.relations import cause, depends_on_shape
from autograder.results import Finding
from autograder.running.wire import Cause, Failed, Sketch
from autograder.values.compare import alike
from autograder.values.shapes import Part, shape_problem


@dataclass(frozen=True)
class Subject:
    """What is known of the function under diagnosis, besides its transcript."""

    parameters: list[str]
    returns: tuple[str, ...]
    known_mistakes: Callable[[], list[KnownMistake]]
    source: str
    sketch: Sketch
    rerun: Callable[[str], Transcript]  # its public formula checks, on another source


def find_cause(transcript: Transcript, subject: Subject) -> list[Finding]:
    """Findings of which at least one names a mistake, or else true remarks, or nothing."""
    kind, failed = transcript.deciding_kind, transcript.deciding_failures
    seen = [each for each in transcript.observations if each.case.check.kind == kind]
    # A hidden failure's text may repeat a scored input, so only public ones are quoted.
    public = [run for run in failed if run.check.public]
    for run in public:
        if run.evidence and (own := run.evidence.finding) and own.mistake:
            return [own]
    if any(run.failure and run.failure.cause is not Cause.RAISED for run in failed):
        return []
    raised = next((run.failure for run in public if run.failure), None)
    by_error = _as_list(exceptions.explain(raised) if raised else None)
    by_check = [
        Finding("text", {"text": check.advice}, check.mistake)
        for check in (run.check for run in failed)
        if check.mistake and (kind == "robust" or _only_values_differ(check, seen))
    ][:1]
    if all(each.passed for each in seen):
        return by_error or by_check
    if all(map(_is_nothing, seen)):
        return [cause("no-return")]
    known = subject.known_mistakes()
    if listed := _recognise(seen, known, whole=transcript.is_wrong):
        return [listed.finding]
    if not transcript.is_wrong:
        return by_check or by_error
    if by_error and by_error[0].mistake != "shapes-clash":
        return by_error
    if constant := blame_a_constant(seen, subject.source, subject.sketch.spans, subject.rerun):
        return [constant]
    by_members = Members(seen, subject.parameters, subject.returns).explain(known)
    by_shape = _as_list(depends_on_shape(seen, subject.parameters))
    options = (by_members, by_shape, by_error, by_check)
    return next((each for each in options if any(f.mistake for f in each)), by_members)


def _as_list(finding: Finding | None) -> list[Finding]:
    return [finding] if finding else []


def _only_values_differ(check: Check, seen: list[Observation]) -> bool:
    """A check's name for its own failure says nothing of a crash or a wrong shape."""
    return not any(
        isinstance(each.output, Failed) or shape_problem(each.output, each.case.expected.shapes)
        for each in seen
        if each.case.check is check
    )


def _is_nothing(seen: Observation) -> bool:
    return isinstance(seen.output, list) and len(seen.output) == 1 and seen.output[0] is None


def _same(first: list[Part] | Failed, second: list[Part] | Failed | None) -> bool:
    if isinstance(first, Failed) or not isinstance(second, list):
        return (
            isinstance(first, Failed) and isinstance(second, Failed) and first.error == second.error
        )
    return len(first) == len(second) and all(map(alike, first, second))


def _recognise(
    seen: list[Observation], known: list[KnownMistake], *, whole: bool
) -> KnownMistake | None:
    """A known mistake that gives these very outputs.

    Robust demands are separate, so there (not `whole`) it need match only the checks it fails.
    """
    telling_first = sorted(seen, key=lambda each: each.passed)

    def matches(mistake: KnownMistake, everywhere: bool) -> bool:
        shared = [each for each in seen if each.case.id in mistake.fails and not each.passed]
        # That both crash in the same way says too little about why.
        if all(isinstance(each.output, Failed) for each in shared):
            return False
        checks = {each.case.check for each in seen if each.case.id in mistake.fails}
        return all(
            _same(each.output, mistake.outputs.get(each.case.id))
            for each in telling_first
            if everywhere or each.case.check in checks
        )

    found = only(each for each in known if matches(each, True))
    return found if found or whole else only(each for each in known if matches(each, False))
