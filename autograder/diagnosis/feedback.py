"""All that a student is told about one exercise that did not pass."""

from dataclasses import dataclass, field

import numpy as np

from autograder.checks.transcript import CheckRun, Transcript
from autograder.diagnosis.causes import Subject, find_cause
from autograder.files import fingerprint
from autograder.results import Evidence, Finding, Place
from autograder.running.failures import failure_finding
from autograder.running.wire import DEATHS, REFUSALS, TIMEOUTS, Cause, Failed, Skipped

MOST_STATEMENTS = 3
STEPS = {
    Cause.MISSING: "step/copy-stub",
    Cause.INDENTED: "step/unindent",
    Cause.NOT_STARTED: "step/start",
    Cause.SYNTAX: "step/syntax",
    Cause.MEMORY: "step/memory",
    **dict.fromkeys(REFUSALS, "step/do-without"),
    **dict.fromkeys(TIMEOUTS, "step/loop"),
    **dict.fromkeys(DEATHS, "step/return"),
}
# Fixed words only: the child chose the rest of a hidden failure after seeing scored inputs.
HIDDEN_FAILURES = {
    Cause.MEMORY: "hidden/memory",
    **dict.fromkeys(TIMEOUTS, "hidden/timeout"),
    **dict.fromkeys(REFUSALS, "hidden/refused"),
}


@dataclass
class Diagnosis:
    findings: list[Finding] = field(default_factory=list)
    steps: list[Finding] = field(default_factory=list)
    evidence: Evidence | None = None  # from a public check only
    line: int | None = None


def diagnose(transcript: Transcript, subject: Subject | None) -> Diagnosis:
    """Without `subject`, it tells what happened and seeks no cause."""
    diagnosis = Diagnosis()
    if failed := transcript.deciding_failures:
        # What stopped the run matters most. Otherwise the first failure, public if there is one.
        stopping = [
            run for run in failed if transcript.stopped and run.failure is transcript.stopped
        ]
        with np.errstate(all="ignore"):
            causes = find_cause(transcript, subject) if subject else []
        diagnosis = _of_failure((stopping or failed)[0], causes, transcript)
    elif transcript.was_refused:  # and the check caught it
        diagnosis = Diagnosis([Finding("refused-action")], [Finding("step/do-without")])
    if (edits := transcript.edits) and not transcript.is_wrong:
        edit = edits[0].edit
        assert edit and edit.finding
        mistake = None if failed else "edits-argument"
        diagnosis.findings.append(Finding(edit.finding.id, edit.finding.parameters, mistake))
        if not failed:
            diagnosis.steps = [Finding("step/copy")]
            diagnosis.evidence = edit if edits[0].check.public else None
    return diagnosis if diagnosis.findings else Diagnosis([Finding("all-skipped")])


def _of_failure(run: CheckRun, causes: list[Finding], transcript: Transcript) -> Diagnosis:
    check, evidence = run.check, run.evidence if run.check.public else None
    statements = list(
        {(s.module, s.line): s for r in transcript.runs for s in r.skipped_statements}.values()
    )
    if lost := _never_set(causes, statements):
        causes = [lost]
    findings = causes if any(each.mistake for each in causes) else [*_observed(run), *causes]
    place = next((each.places[0] for each in causes if each.places), None)
    findings += [
        _skipped(each)
        for each in statements
        if each.failure != run.failure and not (lost and _place(each) in lost.places)
    ][:MOST_STATEMENTS]
    mistakes = [each.mistake for each in findings if each.mistake]
    own = run.evidence and run.evidence.finding
    own_mistake = own.mistake if own and own.id == "text" else None
    if run.failure and run.failure.cause in STEPS:
        step = Finding(STEPS[run.failure.cause])
    elif check.advice and mistakes in ([], [own_mistake]):
        # Beside a named cause, advice for the usual one could mislead.
        step = Finding("text", {"text": check.advice})
    elif mistakes or not check.public:
        step = Finding("step/fix" if mistakes else "step/reread")
    else:
        step = Finding("step/run" if run.failure else "step/by-hand")
    line = place.line if place and not place.module else evidence.line if evidence else None
    return Diagnosis(findings, [step], evidence, line)


def _observed(run: CheckRun) -> list[Finding]:
    title = {"title": run.check.title}
    if not run.check.public:
        how = [HIDDEN_FAILURES.get(run.failure.cause, "hidden/no-result")] if run.failure else []
        return [Finding("fails-hidden", title), *map(Finding, how)]
    assert run.evidence and run.evidence.finding
    lead = [Finding("misses-robust", title)] if run.check.kind == "robust" else []
    return [*lead, run.evidence.finding]


def _never_set(causes: list[Finding], statements: list[Skipped]) -> Finding | None:
    """The real cause of an undefined name, if a statement that sets it did not finish."""
    if not causes or causes[0].id != "undefined-name":
        return None
    name = causes[0].parameters["name"]
    for each in reversed(statements):
        if name in each.names and each.failure:
            places, detail = (_place(each),), _why(each.failure)
            return Finding("never-set", {"name": name}, "top-level-failed", places, detail)
    return None


def _skipped(statement: Skipped) -> Finding:
    if statement.failure is None:
        return Finding("skipped/left-out", places=(_place(statement),))
    return Finding("skipped/failed", places=(_place(statement),), detail=_why(statement.failure))


def _why(failure: Failed) -> Finding:
    if failure.cause in TIMEOUTS:
        return Finding("statement-too-long", {"text": failure.text})
    return failure_finding(failure)


def _place(statement: Skipped) -> Place:
    return Place(statement.line, statement.module)


def syntax_error_finding(statement: Skipped) -> Finding:
    text = statement.failure.text if statement.failure else ""
    text = text.removesuffix(f" ({statement.module}.py, line {statement.line})")
    return Finding("file-syntax-error", {"text": text}, places=(_place(statement),))


def signature(transcript: Transcript) -> str | None:
    """Equal for students with the same wrong outputs on the public cases."""
    seen = [each for each in transcript.observations if each.case.check.public]
    texts = [
        repr((part.round(3) + 0).tolist() if isinstance(part, np.ndarray) else part)
        for each in seen
        if isinstance(each.output, list) and (each.case.arguments or not each.passed)
        for part in each.output
    ]
    is_telling = any(not each.passed for each in seen)
    return fingerprint("".join(texts).encode(errors="replace")) if is_telling else None
