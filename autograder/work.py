"""A student's code as text: what intake produces and the sandbox loads."""

from msgspec import Struct


class Work(Struct, frozen=True):
    file: str  # the name as handed in, for people to read
    source: str  # a notebook's code cells are joined into one text
    siblings: dict[str, str] = {}  # importable module name ("utils", "lib.maths") -> source
