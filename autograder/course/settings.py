"""What an author may set in `assignment.toml` and `course.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from autograder.errors import CourseError

Positive = Annotated[float, Meta(gt=0, le=1e6)]
Share = Annotated[float, Meta(ge=0, le=1)]
T = TypeVar("T")
CALLS_PER_SUBMISSION = 6  # a submission always has time for this many of its longest call


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    cpu_seconds: Positive = 1.0  # for one call
    wall_seconds: Positive = 3.0  # asleep or blocked in one call
    loading_seconds: Positive = 3.0  # for one top-level statement
    submission_seconds: Positive = 60.0  # for all calls together
    memory_mb: Annotated[int, Meta(ge=32)] = 256
    output_characters: Annotated[int, Meta(ge=0, le=20_000)] = 2000


class Credit(Struct, frozen=True, forbid_unknown_fields=True):
    """Shares of an exercise's points."""

    wrong_at_most: Share = 0.4
    fragile_at_least: Share = 0.7
    fragile_at_most: Share = 0.9


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    points: Annotated[float, Meta(ge=0, le=1e6)]
    uses: tuple[str, ...] = ()  # has no effect, but stored courses hold it
    returns: tuple[str, ...] = ()  # names for the parts of a tuple, used in feedback
    edits_arguments: bool = False
    cpu_seconds: Positive | None = None  # in place of the assignment's limit


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    exercises: Annotated[dict[str, Exercise], Meta(min_length=1)]
    order: int = 100
    imports: tuple[str, ...] = ("numpy",)  # beside the standard library
    limits: Limits = field(default_factory=Limits)
    credit: Credit = field(default_factory=Credit)

    def cpu_seconds(self, name: str) -> float:
        """The limit for one call of a function."""
        exercise = self.exercises.get(name)
        return (exercise and exercise.cpu_seconds) or self.limits.cpu_seconds

    @property
    def loading_seconds(self) -> float:
        """What a function may compute may also be computed at the top of the file."""
        return max(self.limits.loading_seconds, *map(self.cpu_seconds, self.exercises))

    @property
    def submission_seconds(self) -> float:
        longest = max(map(self.cpu_seconds, self.exercises))
        return max(self.limits.submission_seconds, CALLS_PER_SUBMISSION * longest)


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    upload_to: str = "your course's submission page"


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        document: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return msgspec.convert(document, shape)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise CourseError(f"{path}: {error}") from error
