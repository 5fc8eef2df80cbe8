"""One pytest test, as a check of one exercise."""

import functools
import inspect
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.results import Kind
from autograder.running.program import nested_code

KINDS: tuple[Kind, ...] = ("formula", "robust")
USES_OUR_RULES = re.compile(r"\.(matches|satisfies)\(")
TYPE_WORDS = frozenset({"isinstance", "type", "dtype", "shares_memory"})


@dataclass(frozen=True, eq=False)
class Check:
    id: str  # as pytest names it, inside its assignment's folder
    exercise: str
    kind: Kind
    public: bool
    title: str
    advice: str  # the rest of the test's docstring
    mistake: str | None  # what failing it means, if that is known whatever the output
    path: Path
    # Its file uses `matches`, so its direct calls accept the same answers: a list for an array.
    is_lenient: bool
    is_form_only: bool  # it shows that there is an answer, and not whether that is right

    @functools.cached_property
    def key(self) -> str:
        """Unlike `id`, it differs between a public and a hidden file of one name."""
        return self.id if self.public else f"hidden {self.id}"

    @classmethod
    def of(cls, item: pytest.Item, assignment: Assignment) -> "Check":
        marks = [mark for mark in item.iter_markers() if mark.name in KINDS and mark.args]
        if len(marks) != 1 or not isinstance(item, pytest.Function):
            raise CourseError(
                f"{item.path}: {item.name} needs one marker that names its exercise: "
                '@pytest.mark.formula("name") or @pytest.mark.robust("name").'
            )
        if "student" not in item.fixturenames:
            raise CourseError(f"{item.path}: {item.name} must take `student`.")
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        text = re.sub(
            r"\{(\w+)\}",
            lambda match: str(parameters.get(match[1], match[0])),
            inspect.getdoc(item.obj) or item.name.removeprefix("test_").replace("_", " "),
        )
        title, _, advice = text.partition("\n\n")
        public = item.path.is_relative_to(assignment.public)
        file = item.path.relative_to(assignment.public if public else assignment.private)
        code = getattr(inspect.unwrap(item.function), "__code__", None)
        words = {word for each in (nested_code(code) if code else ()) for word in each.co_names}
        return cls(
            id=f"{file.as_posix()}::{item.nodeid.partition('::')[2]}",
            exercise=str(parameters.get("exercise", marks[0].args[0])),
            kind="formula" if marks[0].name == "formula" else "robust",
            public=public,
            title=" ".join(title.split()).removesuffix("."),
            advice=" ".join(advice.split()),
            mistake=marks[0].kwargs.get("mistake"),
            path=item.path,
            is_lenient=_uses_our_rules(item.module) and words.isdisjoint(TYPE_WORDS),
            is_form_only=public and bool(marks[0].kwargs.get("form_only")),
        )


@functools.lru_cache(maxsize=8)
def _uses_our_rules(module: object) -> bool:
    return bool(USES_OUR_RULES.search(Path(module.__file__).read_text("latin-1")))  # type: ignore[attr-defined]
