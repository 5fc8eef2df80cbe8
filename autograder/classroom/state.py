"""What an output folder remembers besides attempts, grades and decisions."""

from msgspec import Struct, field

from autograder.classroom.policy import Policy
from autograder.intake.entries import Stray
from autograder.lms.gradebook import Gradebook


class GivenSheet(Struct):
    option: str
    path: str
    fingerprint: str
    ignored_columns: list[str] = []


class FolderState(Struct, kw_only=True):
    """With this and the three kinds of fact, every page and sheet can be drawn."""

    assignment: str
    title: str = ""
    points: dict[str, float] = {}
    terms: dict[str, str] = {}  # fingerprints of what a grade depends on, apart from the work
    seed: str | None = None  # only a seed given by hand; the course's own is never copied here
    seed_fingerprint: str = ""
    policy: Policy = field(default_factory=Policy)
    gradebook: Gradebook | None = None
    column: str | None = None
    shows_repairs: bool = False  # to students
    exports: list[str] = []  # a fingerprint of each gradebook that was given; the last is in use
    exported_at: float = 0.0  # when the file of that one was saved
    sheets: list[GivenSheet] = []
    strays: dict[str, list[Stray]] = {}  # by the path of their download

    @property
    def max_score(self) -> float:
        return round(sum(self.points.values()), 2)
