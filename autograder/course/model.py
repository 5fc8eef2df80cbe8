"""Where a course keeps its files, and how to find it."""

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

    @cached_property
    def helpers(self) -> dict[str, list[str]]:
        """The exercises that each one may call, directly or through another.

        A helper must be listed before its callers. That keeps the graph acyclic, so that
        follow-through can never answer an exercise with its own reference.
        """
        found: dict[str, list[str]] = {}
        for name, exercise in self.exercises.items():
            direct = [helper for helper in exercise.uses if helper in self.exercises]
            if late := [helper for helper in direct if helper not in found]:
                raise CourseError(
                    f"{self.public / 'assignment.toml'}: {name} uses {late[0]}, "
                    "but an exercise may use only those listed before it."
                )
            reached = set(direct).union(*(found[helper] for helper in direct))
            found[name] = [helper for helper in self.exercises if helper in reached]
        return found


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
