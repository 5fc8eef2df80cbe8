"""A student's code as text, and the versions that it is graded with."""

from msgspec import Struct


class Work(Struct, frozen=True):
    file: str  # the name as handed in, for people to read
    source: str  # a notebook's code cells are joined into one text
    siblings: dict[str, str] = {}  # importable module name ("utils", "lib.maths") -> source
    # For a notebook, each code cell's first line in `source`, its number, and that line's in it.
    cells: list[tuple[int, int, int]] = []
    in_text_cells: dict[str, int] = {}  # a function that stands in one -> that cell's number

    def text_of(self, module: str) -> str:
        return self.siblings.get(module, "") if module else self.source

    def as_in_the_editor(self, module: str, line: int) -> tuple[str, int | None, int]:
        """The file, cell and line at which the student finds a line of a module."""
        if module:
            return f"{module.replace('.', '/')}.py", None, line
        for start, cell, first in reversed(self.cells):
            if start <= line:
                return self.file, cell, first + line - start
        return self.file, None, line

    @property
    def texts(self) -> list[str]:
        return [self.source, *self.siblings.values()]


class Target(Struct):
    """The grader's versions, for a self-check that runs on other ones."""

    python: str
    numpy: str
    numpy_names: str  # separated by spaces
    numpy_errors: dict[str, tuple[str, str]]  # an older NumPy's warning -> the grader's exception
