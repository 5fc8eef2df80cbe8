"""What a student may see of a result, in the words that both forms of feedback use.

Feedback is rendered from these records alone. They have no place for a check's evidence, a
signature, a staff note or a fingerprint, so no template can give one away.
"""

from datetime import datetime

from msgspec import Struct

from autograder.messages import words
from autograder.report.excerpts import Excerpt, excerpts, source_lines
from autograder.results import (
    UNWRITTEN,
    CheckResult,
    Evidence,
    ExerciseResult,
    Result,
    Standing,
    Verdict,
)
from autograder.text import format_number, listed

KINDS = {"formula": "formula", "robust": "robustness"}
OUTCOMES = {True: "passed", False: "failed", None: "not run"}
NOT_THEIRS_TO_FIX = {Verdict.PASSED, Verdict.WAITING, Verdict.FAULT}


class CheckGroup(Struct, frozen=True):
    kind: str
    tally: str
    checks: tuple[tuple[str, str], ...]  # outcome and title


class ExerciseView(Struct, frozen=True, kw_only=True):
    name: str
    verdict: str
    score: str
    message: str
    problem: str
    failure: tuple[tuple[str, str], ...]  # label and code: the call, its result, the right one
    why: str  # of a partial score
    question: str
    output_label: str
    output: str
    next_step: str
    places: tuple[Excerpt, ...]
    repair: str
    groups: tuple[CheckGroup, ...]


class StudentView(Struct, kw_only=True):
    who: str
    headline: str  # a score, or why there is none
    out_of: str
    message: str
    facts: list[tuple[str, str]]
    reasons: list[str]
    syntax_errors: list[str]
    comment: str
    first: ExerciseView | None  # what to fix first
    exercises: list[ExerciseView]
    file: str
    lines: list[str]
    cells: dict[int, tuple[int, int]]  # by a line that starts one: its number, and that line's
    marks: dict[int, list[str]]  # the exercises that point at each line


def student_view(result: Result, *, shows_repairs: bool = False) -> StudentView:
    standing = result.standing or Standing()
    score = result.score if standing.final is None else standing.final
    if standing.excused:
        score = None
    unscored = "Excused" if standing.excused else result.status.capitalize()
    # Without a total, the exercises' marks would read as a grade.
    graded = {} if result.score is None else result.exercises
    exercises = [exercise_view(name, result, shows_repair=shows_repairs) for name in graded]
    lines = source_lines(result.source)
    marks: dict[int, list[str]] = {}
    for exercise in exercises:
        for line in filter(None, (place.source_line for place in exercise.places)):
            marks.setdefault(line, []).append(exercise.name)
    named = result.name and result.name != result.student
    return StudentView(
        who=f"{result.name} ({result.student})" if named else result.student,
        headline=unscored if score is None else format_number(score),
        out_of="" if score is None else f"/ {format_number(result.max_score)}",
        message=result.message,
        facts=_facts(result, standing, score),
        reasons=standing.reasons,
        syntax_errors=list(map(words, result.syntax_errors)),
        comment=standing.comment,
        first=next((each for each in exercises if each.verdict not in NOT_THEIRS_TO_FIX), None),
        exercises=exercises,
        file=result.file,
        lines=lines,
        cells={start: (cell, first) for start, cell, first in result.cells},
        marks=dict(sorted(marks.items())),
    )


def exercise_view(name: str, result: Result, *, shows_repair: bool = False) -> ExerciseView:
    exercise = result.exercises[name]
    given = result.standing.exercises.get(name) if result.standing else None
    evidence = exercise.evidence or Evidence("")
    is_written = exercise.status not in UNWRITTEN  # otherwise calls and checks say nothing new
    points = exercise.score if given is None else given
    score = f"{format_number(points)} / {format_number(exercise.max_score)}"
    score += "" if given is None else ", set by staff"
    output_label, output = printed_text(exercise)
    failure = [("Your answer", evidence.got)] if exercise.question else failing_call(evidence)
    return ExerciseView(
        name=name,
        verdict=exercise.status.value,
        score="not scored" if exercise.status is Verdict.FAULT else score,
        message=exercise.message,
        problem="" if evidence.problem in exercise.message else evidence.problem,
        failure=tuple(failure) if is_written else (),
        why=exercise.why if given is None else "",
        question=exercise.question,
        output_label=output_label,
        output=output,
        next_step=exercise.next_step,
        places=tuple(excerpts(exercise, result)),
        repair=(exercise.repair or "") if shows_repair else "",
        groups=_groups(exercise.checks) if is_written else (),
    )


def printed_text(exercise: ExerciseResult) -> tuple[str, str]:
    """A label, and the text."""
    if exercise.evidence and exercise.evidence.printed is not None:
        return "This call printed", exercise.evidence.printed.rstrip()
    return "All public calls printed", exercise.output.rstrip()


def failing_call(evidence: Evidence) -> list[tuple[str, str]]:
    parts = {"Call": evidence.call, "Returned": evidence.got, "Expected": evidence.expected}
    return [(label, code) for label, code in parts.items() if code]


def _groups(checks: list[CheckResult]) -> tuple[CheckGroup, ...]:
    groups = []
    for kind, word in KINDS.items():
        shown = [
            (
                "skipped" if check.skipped else OUTCOMES[check.passed],
                check.title if check.public else f"{check.title} (hidden)",
            )
            for check in checks
            if check.kind == kind
        ]
        if shown:
            counted = [outcome for outcome, _ in shown if outcome != "skipped"]
            tally = f"{counted.count('passed')} of {len(counted)} passed"
            tally += f", {left} not run" if (left := counted.count("not run")) else ""
            groups.append(CheckGroup(word, tally, tuple(shown)))
    return tuple(groups)


def _facts(result: Result, standing: Standing, shown_score: float | None) -> list[tuple[str, str]]:
    facts = []
    if result.score is not None and result.score != shown_score:
        facts.append(
            ("Raw score", f"{format_number(result.score)} / {format_number(result.max_score)}")
        )
    if result.file:
        label = "File" if result.score is None else "Graded file"
        siblings = f", with {listed(result.siblings)}" if result.siblings else ""
        facts.append((label, result.file + siblings))
    if standing.due:
        usual = standing.extended_from
        facts.append(
            (
                "Due",
                _time(standing.due)
                + (f" (your extension; the class had until {_time(usual)})" if usual else ""),
            )
        )
    when = [_time(standing.submitted_at)] if standing.submitted_at else []
    if submitted := ", ".join([*when, "late"] if standing.late else when):
        facts.append(("Submitted", submitted))
    return facts


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
