"""Grades the graders: on the reference, the stub, every listed variant and automatic mutants."""

import contextlib
from collections import Counter
from dataclasses import dataclass, field

from autograder.authoring.build import plan_build
from autograder.authoring.mutants import mutants
from autograder.authoring.samples import Composer
from autograder.authoring.stubs import make_stub
from autograder.course import Assignment
from autograder.course.reference import Variant, read_source
from autograder.course.settings import read_toml
from autograder.errors import CourseError
from autograder.grading.judges import public_judge, staff_judge
from autograder.messages import in_words
from autograder.results import ExerciseResult, Result, Verdict
from autograder.scoring import verdict_of
from autograder.text import listed
from autograder.work import Work

EQUIVALENTS_FILE = "equivalent_mutants.toml"


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    survivors: dict[str, str | None] = field(default_factory=dict)  # with the author's reason

    def absorb(self, other: "Findings") -> None:
        self.counts += other.counts
        self.problems += other.problems
        self.notes += other.notes
        self.survivors |= other.survivors


def audit_files(assignment: Assignment) -> Findings:
    build = plan_build(assignment)
    stale = [
        f"{path.relative_to(assignment.root).as_posix()} is stale. Run `logitlab build`."
        for path in build.stale
    ]
    findings = Findings(problems=stale + build.problems, notes=build.notes)
    if unhinted := [name for name in assignment.exercises if not assignment.hints.get(name)]:
        findings.notes.append(f"hints.toml has no hints for {listed(unhinted)}.")
    return findings


def audit_answers(assignment: Assignment, seed: int, with_self_check: bool) -> Findings:
    findings, composer = Findings(), Composer(assignment)
    try:
        with staff_judge(assignment, seed, confined=False, strict=False) as judge:
            self_check, judge.finds_places = None, False  # which changes no verdict
            if with_self_check:
                with contextlib.suppress(CourseError):  # stale numbers are reported elsewhere
                    self_check = public_judge(assignment, judge.runner)
                    self_check.finds_places = False
            if judge.grade("", Work("", composer.compose([]))).score != assignment.max_score:
                findings.problems.append("The reference does not score full marks.")
            if judge.grade("", Work("", make_stub(assignment))).score != 0:
                findings.problems.append("The stub does not score 0.")
            for variant in composer.variants:
                work = Work("", composer.compose([variant]))
                result = in_words(judge.grade("", work))
                faults = _faults(variant, result, findings.counts)
                if self_check:
                    with contextlib.suppress(CourseError):
                        faults += _disagreements(
                            variant, result, in_words(self_check.grade("", work))
                        )
                where = f"{variant.place} ({variant.exercise}, {variant.id})"
                findings.problems += [f"{where} {fault}" for fault in faults]
    except CourseError as error:
        findings.problems.append(str(error))
    return findings


def _faults(variant: Variant, result: Result, counts: Counter[str]) -> list[str]:
    got = result.exercises[variant.exercise]
    faults = []
    if variant.verdict is Verdict.PASSED:
        counts["right"] += 1
        if got.status is not Verdict.PASSED:
            counts["false rejects"] += 1
            faults.append(f"is right, but is judged {got.status}: {got.message}")
    else:
        counts["mistaken"] += 1
        counts["named"] += got.mistake == variant.id
        if got.status is Verdict.PASSED:
            counts["false accepts"] += 1
            faults.append("is listed as a mistake, but scores full marks.")
        elif (got.status is Verdict.FRAGILE) != (variant.verdict is Verdict.FRAGILE):
            faults.append(f"is listed as {variant.verdict}, but is judged {got.status}.")
        elif got.mistake != variant.id:
            faults.append(f"is named {got.mistake}: {got.message}")
    if others := [
        name
        for name, each in result.exercises.items()
        if name != variant.exercise and each.status is not Verdict.PASSED
    ]:
        faults.append(f"also costs marks in {listed(others)}. Is it listed before its callers?")
    return faults


def _disagreements(variant: Variant, graded: Result, checked: Result) -> list[str]:
    def public(exercise: ExerciseResult) -> list[tuple[str, bool | None]]:
        return [(c.title, c.passed) for c in exercise.unaided or exercise.checks if c.public]

    faults = [
        f"makes the self-check and the grade disagree on {name}."
        for name, exercise in graded.exercises.items()
        if public(exercise) != public(checked.exercises[name])
    ]
    own = checked.exercises[variant.exercise]
    if own.status is not Verdict.PASSED and own.mistake != variant.id:
        faults.append(f"is named {own.mistake} by the self-check: {own.message}")
    return faults


def audit_mutants(assignment: Assignment) -> Findings:
    findings = Findings()
    path = assignment.private / EQUIVALENTS_FILE
    reasons = read_toml(path, dict[str, str]) if path.exists() else {}
    try:
        with staff_judge(assignment, 0, confined=False) as judge:
            names = list(assignment.exercises)
            for mutant in mutants(read_source(assignment.solution)[1]):
                only = [mutant.function] if mutant.function in names else names
                with judge.runner.load(Work("", mutant.source), names) as session:
                    transcripts = judge.key.suite.transcribe(session, only)
                findings.counts["mutants"] += 1
                if all(verdict_of(each) is Verdict.PASSED for each in transcripts.values()):
                    findings.survivors[mutant.label] = reasons.get(mutant.label)
    except CourseError:
        return findings  # `audit_files` says why
    findings.notes += [
        f"{EQUIVALENTS_FILE} explains a mutant that no longer survives: {label}"
        for label in reasons.keys() - findings.survivors.keys()
    ]
    return findings
