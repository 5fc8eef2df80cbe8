"""Grades one submission at a time, for one assignment."""

import contextlib
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from autograder.checks.check import Check
from autograder.checks.suite import Transcripts
from autograder.checks.transcript import Ending, Transcript
from autograder.course import Assignment
from autograder.course.reference import reference_work
from autograder.diagnosis.causes import Subject
from autograder.diagnosis.feedback import Diagnosis, diagnose, signature, syntax_error_finding
from autograder.diagnosis.newer_python import needs_newer_python
from autograder.diagnosis.places import whole_line
from autograder.errors import CourseError
from autograder.grading.exact_helpers import made_exact
from autograder.grading.follow_through import FollowThrough, Ruling, without_hanging_helpers
from autograder.grading.helper_answers import Answerer, ReferenceAnswerer
from autograder.grading.key import Key
from autograder.grading.locator import Locator
from autograder.grading.stored_key import StoredKey
from autograder.results import UNWRITTEN, ExerciseResult, Finding, Location, Result, Status, Verdict
from autograder.running.runner import Helpers, Outcome, Runner, Session
from autograder.running.versions import PYTHON, as_numbers
from autograder.running.watchdog import Clock
from autograder.running.wire import Sketch
from autograder.scoring import check_results, credit_for, verdict_of
from autograder.work import Work

PLACED_ALREADY = ("top-level-failed", "newer-python")


class Judge:
    """With `has_reference` it gives follow-through credit. Without, such exercises wait.

    `python` is the version that gives the real grade.
    """

    def __init__(
        self, key: Key, runner: Runner, *, has_reference: bool, python: str = PYTHON
    ) -> None:
        self.key, self.runner, self.assignment = key, runner, key.assignment
        self.has_reference, self.python = has_reference, python
        self.finds_places = True
        self._earlier_keys: dict[Assignment, Key | None] = {}
        self._references: dict[Assignment, Answerer] = {}

    def grade(self, student: str, work: Work, only: Sequence[str] | None = None) -> Result:
        """`only` limits the work to some exercises; a helper that it leaves out is never blamed."""
        with contextlib.ExitStack() as stack:
            return Grading(self, work, stack).result(
                student, only or list(self.assignment.exercises)
            )

    def earlier_key(self, assignment: Assignment) -> Key | None:
        """The self-check of an earlier assignment, if it is in working order."""
        if assignment not in self._earlier_keys:
            self._earlier_keys[assignment] = None
            with contextlib.suppress(CourseError):
                if self.has_reference:
                    self.reference(assignment)
                key = StoredKey(assignment)
                self._earlier_keys[assignment] = key if key.suite.checks else None
        return self._earlier_keys[assignment]

    def reference(self, assignment: Assignment) -> Answerer:
        if assignment not in self._references:
            work, names = reference_work(assignment), list(assignment.exercises)
            self._references[assignment] = ReferenceAnswerer(self.runner, work, names)
        return self._references[assignment]

    def close(self) -> None:
        for answerer in self._references.values():
            answerer.close()


class Grading:
    """The grading of one work."""

    def __init__(self, judge: Judge, work: Work, stack: contextlib.ExitStack) -> None:
        self._judge, self._work, self._stack = judge, work, stack
        self._assignment, self._key = judge.assignment, judge.key
        self._clock = Clock()
        self._answerers: dict[str, Answerer] = {}
        self._unexposed: Session | None = None

    def result(self, student: str, names: Sequence[str]) -> Result:
        assignment, suite = self._assignment, self._key.suite
        self._exposed = self._new_session()
        if not self._judge.has_reference:  # the self-check has no hidden inputs
            self._unexposed = self._exposed
        self._outline = self._exposed.outline
        hanging = partial(without_hanging_helpers, assignment, self._outline)
        first = suite.transcribe(self._exposed, names, hanging)
        self._follow = FollowThrough(
            assignment, self._outline, first, self._check_carried, self._answer
        )
        again: Transcripts = {}
        if self._follow.names:
            # In the files' order a caller may run before its helper. If it knew the helper's
            # hidden inputs, it could ask the reference for the answers to them.
            hidden = self._new_session() if suite.shares_state else self._exposed
            follow = self._follow
            again = suite.transcribe(
                self._session(), follow.names, follow.choose_helpers, for_hidden=hidden
            )
        rulings = self._follow.rulings(again)
        exercises = {name: self._exercise(ruling, again) for name, ruling in rulings.items()}
        if self._judge.finds_places:
            self._add_places(exercises, rulings, again)
        for each in exercises.values():
            each.line = next((p.source_line for p in each.places if not p.module), None)
        return self._total(student, exercises, [ruling.transcript for ruling in rulings.values()])

    def _add_places(
        self, exercises: dict[str, ExerciseResult], rulings: dict[str, Ruling], again: Transcripts
    ) -> None:
        """After every score is final, and on a clock of its own."""
        self._clock = Clock()
        carried = [name for name, run in self._follow.carried.items() if run.is_clean]
        for session in filter(None, (self._exposed, self._unexposed)):
            session.charge_to(self._clock)
        innocent = [*self._assignment.exercises, *carried]
        locator = Locator(self._work, self._session, self._exposed, innocent)
        for name, ruling in rulings.items():
            key: Key | None = self._key if ruling.is_own_fault else None
            transcript = ruling.transcript
            if helper := ruling.pays_for:
                key = self._judge.earlier_key(self._assignment.carried[helper])
                transcript = self._follow.carried[helper]
            if key and exercises[name].mistake not in PLACED_ALREADY:
                helpers = partial(self._helpers_of, ruling, again)
                exercises[name] = locator.add_places(exercises[name], key, transcript, helpers)
            if not self._judge.has_reference:
                exercises[name].repair = None

    def _helpers_of(self, ruling: Ruling, again: Transcripts) -> Helpers | None:
        name = ruling.transcript.exercise
        return self._follow.choose_helpers(name, again) if ruling.unaided else None

    def _load(self, work: Work) -> contextlib.AbstractContextManager[Session]:
        names, carried = list(self._assignment.exercises), list(self._assignment.carried)
        return self._judge.runner.load(work, names, carried, self._clock)

    def _session(self) -> Session:
        """The work in a child that gets no hidden input."""
        self._unexposed = self._unexposed or self._new_session()
        return self._unexposed

    def _new_session(self) -> Session:
        return self._stack.enter_context(self._load(self._work))

    def _check_carried(self, name: str) -> Transcript | None:
        if key := self._judge.earlier_key(self._assignment.carried[name]):
            with contextlib.suppress(CourseError):
                return key.suite.transcribe(self._session(), [name])[name]
        return None

    def _answer(self, caller: str, helper: str, is_faulty: bool, call: bytes) -> Outcome | None:
        if is_faulty and not self._judge.has_reference:
            return None
        owner = self._assignment.carried.get(helper, self._assignment)
        if owner.name not in self._answerers:
            self._answerers[owner.name] = answerer = self._answerer_for(owner)
            answerer.serve(self._clock)
        outcome = self._answerers[owner.name].call(helper, call)
        if not self._judge.has_reference:
            outcome.value = made_exact(outcome.value, call, self._key.helper_results(caller))
        return outcome

    def _answerer_for(self, owner: Assignment) -> Answerer:
        if self._judge.has_reference:
            return self._judge.reference(owner)
        own = Answerer(self._judge.runner, self._work, list(self._outline.sketches))
        return self._stack.enter_context(contextlib.closing(own))

    def _exercise(self, ruling: Ruling, again: Transcripts) -> ExerciseResult:
        transcript, name = ruling.transcript, ruling.transcript.exercise
        verdict = Verdict.WAITING if ruling.waiting_on else verdict_of(transcript)
        diagnosis = self._diagnose(ruling, verdict, again)
        findings = diagnosis.findings + ruling.remarks
        mistake = "+".join(dict.fromkeys(each.mistake for each in findings if each.mistake)) or None
        has_hints = diagnosis.steps and not ruling.waiting_on and name in self._assignment.hints
        is_unnamed = verdict is Verdict.WRONG and ruling.is_own_fault and not mistake
        answer = next((run.answer for run in transcript.runs if run.answer), None)
        is_wrong_answer = answer and verdict is Verdict.WRONG
        credit = credit_for(transcript, self._assignment.settings)
        return ExerciseResult(
            score=credit.points,
            credit=credit.reason,
            is_marked=not all(check.is_form_only for check in transcript.checks),
            question=self._key.question(name) if is_wrong_answer else "",
            max_score=self._assignment.exercises[name].points,
            status=verdict,
            mistake=mistake,
            findings=findings,
            steps=diagnosis.steps + ([Finding("step/hint", {"name": name})] if has_hints else []),
            evidence=diagnosis.evidence or (answer if is_wrong_answer else None),
            places=self._stated_places(diagnosis),
            output=self._output(transcript),
            follow_through=ruling.helpers,
            waiting_on=ruling.waiting_on,
            signature=signature(transcript) if is_unnamed else None,
            checks=check_results(transcript),
            unaided=check_results(ruling.unaided) if ruling.unaided else [],
        )

    def _stated_places(self, diagnosis: Diagnosis) -> list[Location]:
        return whole_line(self._work, diagnosis.line, "stated") if diagnosis.line else []

    def _diagnose(self, ruling: Ruling, verdict: Verdict, again: Transcripts) -> Diagnosis:
        transcript = ruling.transcript
        if verdict in (Verdict.PASSED, Verdict.FAULT):
            return Diagnosis([Finding("grader-fault")] if verdict is Verdict.FAULT else [])
        if verdict is Verdict.WAITING:
            return Diagnosis(steps=[Finding("step/helpers-first", {"helpers": ruling.waiting_on})])
        cell = self._work.in_text_cells.get(transcript.exercise)
        if cell and verdict is Verdict.MISSING:
            finding = Finding("in-a-text-cell", {"cell": cell}, "in-a-text-cell")
            return Diagnosis([finding], [Finding("step/code-cell")])
        python, errors = self._judge.python, self._outline.syntax_errors
        if newer := needs_newer_python(transcript, self._work, errors, python):
            step = Finding("step/older-python", {"grader": python})
            plain = diagnose(transcript, None)
            return Diagnosis([newer], [step], plain.evidence, plain.line)
        if helper := ruling.pays_for:
            owner = self._assignment.carried[helper]
            key = self._judge.earlier_key(owner)
            assert key
            own = diagnose(self._follow.carried[helper], self._subject(key, helper, None))
            parameters = {"helper": helper, "assignment": owner.name}
            cause = Finding(
                "carried-helper-fails", parameters, own.findings[0].mistake, (), own.findings[0]
            )
            return Diagnosis([cause], own.steps, own.evidence, own.line)
        subject = self._subject(self._key, transcript.exercise, again if ruling.unaided else None)
        return diagnose(transcript, subject if ruling.is_own_fault else None)

    def _subject(self, key: Key, name: str, again: Transcripts | None) -> Subject:
        """With `again`, a rerun has the same helpers replaced as that run had."""

        def rerun(source: str) -> Transcript:
            choose = again and (lambda name, _: self._follow.choose_helpers(name, again))
            with self._load(replace(self._work, source=source)) as session:
                return key.suite.transcribe(session, [name], choose or None, _is_public_formula)[
                    name
                ]

        return Subject(
            key.parameters(name),
            key.assignment.exercises[name].returns,
            partial(key.known_mistakes, name),
            self._work.source,
            self._sketch(name),
            rerun,
        )

    def _sketch(self, name: str) -> Sketch:
        return self._outline.sketches.get(name) or Sketch(None, [], [])

    def _output(self, transcript: Transcript) -> str:
        printed = "".join(run.printed for run in transcript.runs)
        if not any(run.was_cut for run in transcript.runs):
            return printed
        limit = self._assignment.settings.limits.output_characters
        return f"{printed}\n[output cut to {limit} characters]"

    def _total(
        self, student: str, exercises: dict[str, ExerciseResult], transcripts: list[Transcript]
    ) -> Result:
        is_untouched = all(each.status in UNWRITTEN for each in exercises.values())
        result = Result(
            student=student,
            score=round(sum(each.score for each in exercises.values()), 2),
            max_score=round(sum(each.max_score for each in exercises.values()), 2),
            status=Status.NOT_ATTEMPTED if is_untouched else Status.GRADED,
            exercises=exercises,
            assignment=self._assignment.name,
            syntax_errors=list(map(syntax_error_finding, self._outline.syntax_errors)),
            notes=[run.fault for each in transcripts for run in each.ended(Ending.FAULT)],
            file=self._work.file,
            source=self._work.source,
            siblings=self._work.siblings,
            cells=self._work.cells,
            likeness=None if is_untouched else self._outline.likeness or None,
        )
        if result.notes:
            return replace(
                result, score=None, status=Status.FAULT, reason=Finding("submission-fault")
            )
        too_new = {n: e.findings[0] for n, e in exercises.items() if e.mistake == "newer-python"}
        if too_new and self._judge.has_reference:
            needed = max((each.parameters["needed"] for each in too_new.values()), key=as_numbers)
            parameters = {"needed": needed, "grader": self._judge.python, "names": list(too_new)}
            reason = Finding("needs-newer-python", parameters)
            return replace(result, score=None, status=Status.NEEDS_REVIEW, reason=reason)
        return result


def _is_public_formula(check: Check) -> bool:
    return check.public and check.kind == "formula"
