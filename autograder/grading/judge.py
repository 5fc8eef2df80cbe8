"""Grades one submission at a time, for one assignment."""

import contextlib
from collections.abc import Iterator

from autograder.course import Assignment
from autograder.grading.attempt import Attempt, attempt_all
from autograder.grading.checks import Check, collect
from autograder.grading.key import Key
from autograder.grading.numbers import NumbersKey
from autograder.grading.sandboxes import open_sandbox
from autograder.grading.scoring import assess
from autograder.results import UNWRITTEN, ExerciseResult, Result, Status, Verdict
from autograder.sandbox.confine import Confinement
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.session import Session
from autograder.sandbox.wire import Cause
from autograder.text import listed
from autograder.work import Work


class Judge:
    """With `reference`, it gives follow-through credit; without, such exercises wait."""

    def __init__(
        self,
        checks: list[Check],
        key: Key,
        sandbox: Sandbox,
        reference: Work | None = None,
        *,
        explains: bool = True,
    ) -> None:
        self.checks, self.key, self.sandbox = checks, key, sandbox
        self.assignment = key.assignment
        self._reference, self._explains = reference, explains
        self._names = list(self.assignment.exercises)
        self._checks_of = {
            name: [check for check in checks if check.exercise == name] for name in self._names
        }

    def grade(self, student: str, work: Work, only: list[str] | None = None) -> Result:
        """`only` limits the work to some exercises; a helper that it leaves out is never blamed."""
        names = only or self._names
        with Session(self.sandbox, work, self._names) as session:
            outlines = session.loaded.outlines

            def calls(name: str) -> list[str]:
                reached = outlines[name].reaches if outlines else []
                return [
                    each
                    for each in self.assignment.helpers[name]
                    if each in reached and each in names
                ]

            attempts = attempt_all(self.checks, self.key, session, names, calls)
        blamed = {
            name: helpers
            for name in names
            if (helpers := self._blamed(attempts, name, calls(name), session.noisy))
        }
        exercises = {
            name: self._assess(name, attempts[name], session, explain=name not in blamed)
            for name in names
        }
        if blamed and self._reference:
            self._follow_through(work, self._reference, blamed, attempts, session, exercises)
        else:
            for name, helpers in blamed.items():
                _wait(exercises[name], [each for each in helpers if each not in blamed] or helpers)
        return self._result(student, work, exercises, attempts, session.loaded.likeness)

    def _blamed(
        self, attempts: dict[str, Attempt], name: str, helpers: list[str], noisy: set[str]
    ) -> list[str]:
        """The helpers that may be the cause of this exercise's failure."""
        attempt = attempts[name]
        cause = attempt.stopped.cause if attempt.stopped else None
        if attempt.is_clean or attempt.fault or cause is Cause.NOT_STARTED:
            return []
        # A helper that floods the screen is right, and yet can use up its caller's time.
        slow = noisy if cause is Cause.TIMEOUT else set()
        failing = [each for each in helpers if not attempts[each].is_clean or each in slow]
        # A helper's honest guard, such as an epsilon, can break a Robust demand of its caller.
        return failing or (helpers if self._reference and not attempt.is_wrong else [])

    def _assess(
        self, name: str, attempt: Attempt, session: Session, *, explain: bool = True
    ) -> ExerciseResult:
        result = assess(
            name, attempt, self._checks_of[name], self.key, explain=explain and self._explains
        )
        if result.line is None and name in session.loaded.outlines:
            result.line = session.loaded.outlines[name].line
        result.output = session.output[name]
        if name in session.noisy:
            limit = self.sandbox.limits.output_characters
            result.output += f"\n[output cut to {limit} characters]"
        return result

    def _follow_through(
        self,
        work: Work,
        reference: Work,
        blamed: dict[str, list[str]],
        attempts: dict[str, Attempt],
        first: Session,
        exercises: dict[str, ExerciseResult],
    ) -> None:
        # A helper is always checked before its callers, so by the time that the reference will
        # answer for it, the child has already given its own answers to those same inputs.
        with (
            Session(self.sandbox, reference, self._names) as tutor,
            Session(self.sandbox, work, self._names, tutor=tutor, helpers=blamed) as session,
        ):
            again = attempt_all(self.checks, self.key, session, list(blamed))
        for name, helpers in blamed.items():
            unaided, aided = exercises[name], self._assess(name, again[name], session)
            if unaided.status is Verdict.FRAGILE and unaided.score >= aided.score:
                exercises[name] = self._assess(name, attempts[name], first)
                continue
            attempts[name] = again[name]
            aided.score, aided.unaided = max(aided.score, unaided.score), unaided.checks
            aided.follow_through = (
                [each for each in helpers if exercises[each].status is not Verdict.PASSED]
                or [each for each in helpers if each not in blamed]
                or helpers
            )
            names = listed(f"`{each}`" for each in aided.follow_through)
            note = f"Graded with a correct {names} in place of yours, so that is not charged twice."
            aided.message = f"{aided.message} {note}".strip()
            exercises[name] = aided

    def _result(
        self,
        student: str,
        work: Work,
        exercises: dict[str, ExerciseResult],
        attempts: dict[str, Attempt],
        likeness: str,
    ) -> Result:
        faults = [attempt.fault for attempt in attempts.values() if attempt.fault]
        is_untouched = all(each.status in UNWRITTEN for each in exercises.values())
        status = Status.NOT_ATTEMPTED if is_untouched else Status.GRADED
        return Result(
            student=student,
            score=None if faults else round(sum(each.score for each in exercises.values()), 2),
            max_score=round(sum(each.max_score for each in exercises.values()), 2),
            status=Status.FAULT if faults else status,
            exercises=exercises,
            assignment=self.assignment.name,
            message="The grader failed on this submission." if faults else "",
            notes=faults,
            file=work.file,
            source=work.source,
            siblings=work.siblings,
            likeness=None if is_untouched else likeness or None,
        )


def _wait(result: ExerciseResult, helpers: list[str]) -> None:
    result.status, result.waiting_on = Verdict.WAITING, helpers
    names = listed(f"`{each}`" for each in helpers)
    result.message = f"It calls {names}, so it cannot be judged yet."
    result.next_step = f"Fix {names} first."


def public_judge(assignment: Assignment, sandbox: Sandbox) -> Judge:
    """The self-check: the public checks, against the handout's numbers."""
    return Judge(collect(assignment, None), NumbersKey(assignment), sandbox)


@contextlib.contextmanager
def staff_judge(
    assignment: Assignment, seed: int, *, confined: bool, strict: bool = True
) -> Iterator[Judge]:
    """All checks, against the reference. If `strict`, a reference that fails one is refused."""
    from autograder.grading.reference_key import ReferenceKey
    from autograder.sandbox import probe

    confinement = probe.native_confinement() if confined else Confinement.NONE
    with contextlib.closing(open_sandbox(assignment, confinement, many=True)) as sandbox:
        key = ReferenceKey(assignment, collect(assignment, seed))
        if strict:
            key.require_proof()
        else:
            key.prove()
        if confined:
            probe.prove(sandbox)
        reference = Work("reference", assignment.solution.read_text(encoding="utf-8-sig"))
        yield Judge(key.checks, key, sandbox, reference)
