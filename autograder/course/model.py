"""Where a course keeps its files, and how to find it."""

import contextlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.course.settings import CourseSettings, Exercise, Settings, read_toml
from autograder.errors import CourseError, InputError

ENGINE = Path(__file__).parent.parent
COURSE_FILE = Path("assignments/course.toml")


@dataclass(frozen=True)
class Assignment:
    root: Path  # of the course
    name: str

    @property
    def public(self) -> Path:
        return self.root / "assignments" / self.name

    @property
    def private(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def stub(self) -> Path:
        return self.public / f"{self.name}.py"

    @property
    def notebook(self) -> Path:
        return self.public / f"{self.name}.ipynb"

    @property
    def numbers(self) -> Path:
        return self.public / "expected.json"

    @property
    def solution(self) -> Path:
        return self.private / "solution.py"

    @cached_property
    def settings(self) -> Settings:
        return read_toml(self.public / "assignment.toml", Settings)

    @property
    def exercises(self) -> dict[str, Exercise]:
        return self.settings.exercises

    @property
    def max_score(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises.values()), 2)

    @cached_property
    def hints(self) -> dict[str, list[str]]:
        path = self.public / "hints.toml"
        return read_toml(path, dict[str, list[str]]) if path.exists() else {}

    def exercises_before(self, name: str) -> list[str]:
        names = list(self.exercises)
        return names[: names.index(name)]

    @cached_property
    def carried(self) -> dict[str, "Assignment"]:
        """Earlier assignments' exercises, which a student may bring along, and whose each is."""
        found = {}
        for name in Course(self.root).names:
            other = Assignment(self.root, name)
            with contextlib.suppress(CourseError):  # another assignment's fault is not this one's
                if other.settings.order < self.settings.order:
                    found[other.settings.order, name] = other
        return {
            exercise: other
            for _, other in sorted(found.items())
            for exercise in other.exercises
            if exercise not in self.exercises
        }

    def is_graders_file(self, file: str) -> bool:
        """Whether code of this file name comes from the course."""
        return file.startswith(self._graders_prefixes)

    @cached_property
    def _graders_prefixes(self) -> tuple[str, ...]:
        names = (f"assignments{os.sep}", f"solutions{os.sep}", "conftest.py")
        return tuple(f"{self.root}{os.sep}{name}" for name in names)


@dataclass(frozen=True)
class Course:
    root: Path

    @cached_property
    def settings(self) -> CourseSettings:
        return read_toml(self.root / COURSE_FILE, CourseSettings)

    @property
    def is_handout(self) -> bool:
        return not (self.root / "solutions").is_dir()

    @property
    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob("assignments/*/assignment.toml"))

    @property
    def assignments(self) -> list[Assignment]:
        found = [Assignment(self.root, name) for name in self.names]
        return sorted(found, key=lambda assignment: assignment.settings.order)

    def assignment(self, name: str) -> Assignment:
        if name not in self.names:
            raise InputError(f"No assignment is called {name!r}. Choose: {', '.join(self.names)}.")
        return Assignment(self.root, name)

    def select(self, names: list[str]) -> list[Assignment]:
        """The named assignments, or all of them."""
        return [self.assignment(name) for name in names] or self.assignments

    def for_staff(self) -> "Course":
        if self.is_handout:
            raise InputError(f"This command is for staff: {self.root} has no solutions folder.")
        return self


def bundled_course() -> Course | None:
    """The course inside the wheel, or beside the engine in a checkout."""
    roots = (ENGINE / "bundled", ENGINE.parent)
    return next((Course(root) for root in roots if (root / COURSE_FILE).is_file()), None)


def find_course(given: Path | None = None) -> Course:
    if given is not None:
        if not (given / COURSE_FILE).is_file():
            raise InputError(f"{given} is not a course: it has no {COURSE_FILE}.")
        return Course(given.resolve())
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / COURSE_FILE).is_file():
            return Course(folder)
    if course := bundled_course():
        return course
    raise InputError("No course here. Change into the handout's folder, or give --course DIR.")
