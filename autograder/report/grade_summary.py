"""As much of a result as the class's sheets and report need."""

from msgspec import Struct

from autograder.report.student_view import failing_call
from autograder.results import ExerciseResult, Result, Status, Verdict


class Slip(Struct, array_like=True):
    """One exercise that went wrong in a way that other students may share."""

    exercise: str
    group: str  # equal for slips that one explanation would cover
    label: str  # the mistake or the verdict; empty if only the wrong output is known
    message: str
    lost: float
    failure: list[tuple[str, str]] = []


class GradeSummary(Struct, array_like=True):
    status: Status
    score: float | None = None
    maximum: float = 0
    message: str = ""  # why there is no score
    scores: dict[str, float] = {}  # empty without a score
    verdicts: list[Verdict] = []
    slips: list[Slip] = []
    likeness: str | None = None
    notes: list[str] = []

    @property
    def share(self) -> float:
        return round((self.score or 0) / (self.maximum or 1), 4)


def summarise(result: Result) -> GradeSummary:
    """`result` must be in words."""
    exercises = {} if result.score is None else result.exercises
    return GradeSummary(
        result.status,
        result.score,
        result.max_score,
        result.message,
        {name: round(each.score, 2) for name, each in exercises.items()},
        [each.status for each in exercises.values()],
        [slip for name, each in exercises.items() if (slip := _slip(name, each))],
        result.likeness,
        result.notes,
    )


def _slip(name: str, exercise: ExerciseResult) -> Slip | None:
    label, failure = exercise.mistake or exercise.status.value, []
    if exercise.status is Verdict.CRASHED and exercise.findings:
        # One missing import crashes every exercise, and is still one thing to teach.
        cause = exercise.findings[0]
        group = f"{cause.id} {cause.parameters}"
    elif exercise.mistake or exercise.status is Verdict.TIMED_OUT:
        group = f"{name} {label}"
    elif exercise.signature:
        group, label = f"{name} {exercise.signature}", ""
        failure = failing_call(exercise.evidence) if exercise.evidence else []
    else:
        return None
    return Slip(name, group, label, exercise.message, exercise.max_score - exercise.score, failure)
