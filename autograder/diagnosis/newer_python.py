"""Tells when an exercise fails only because the grader's Python is older than the student's."""

from collections.abc import Sequence

from autograder.checks.transcript import Ending, Transcript
from autograder.results import Finding
from autograder.running.versions import python_that_has, syntax_errors
from autograder.running.wire import Cause, Failed, Skipped
from autograder.work import Work


def needs_newer_python(
    transcript: Transcript, work: Work, broken: Sequence[Skipped], grader: str
) -> Finding | None:
    """`broken` are the work's syntax errors, and `grader` is the grader's version."""
    failures = [run.failure for run in transcript.ended(Ending.FAILED)]
    failures += [each.failure for run in transcript.runs for each in run.skipped_statements]
    for failure in filter(None, failures):
        if found := python_that_has(failure, grader):
            parameters = {"needed": found[0], "feature": f"`{found[1]}`", "grader": grader}
            return Finding("newer-python", parameters, "newer-python")
        if failure.cause is Cause.SYNTAX and (
            finding := _new_syntax(failure, work, broken, grader)
        ):
            return finding
    return None


def _new_syntax(
    failure: Failed, work: Work, broken: Sequence[Skipped], grader: str
) -> Finding | None:
    statement = next((each for each in broken if each.failure == failure), None)
    if statement is None:
        return None
    source = work.siblings.get(statement.module, work.source)
    errors = syntax_errors(source, grader)
    # An older parser may stumble a little before or after the new construct.
    near = [error for line, error in errors.items() if abs(line - statement.line) <= 1]
    if not near or not all(error.python for error in near):
        return None
    feature = near[0].message.partition(" on Python")[0]
    parameters = {"needed": near[0].python, "feature": feature, "grader": grader}
    return Finding("newer-python/syntax", parameters, "newer-python")
