"""A student's code as text, and the versions that it is graded with."""

from msgspec import Struct


class Work(Struct, frozen=True):
    file: str  # the name as handed in, for people to read
    source: str  # a notebook's code cells are joined into one text
    siblings: dict[str, str] = {}  # importable module name ("utils", "lib.maths") -> source

    @property
    def texts(self) -> list[str]:
        return [self.source, *self.siblings.values()]


class Target(Struct):
    """The grader's versions, for a self-check that runs on other ones."""

    python: str
    numpy: str
    numpy_names: str  # separated by spaces
    numpy_errors: dict[str, tuple[str, str]]  # an older NumPy's warning -> the grader's exception
