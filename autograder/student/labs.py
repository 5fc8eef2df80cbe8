"""Labs: pictures made with the student's own functions.

A lab is a file `assignments/<assignment>/lab_<name>.py`. The first line of its docstring is its
summary, and its `draw(lab: Lab) -> Picture` does the work. A lab that can read `--data` says what
it expects in a constant `DATA_FORMAT`.
"""

import ast
import contextlib
import importlib.util
import io
import runpy
import string
import sys
import textwrap
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import webencodings
from msgspec.structs import replace

from autograder.course import Assignment, Course, find_course
from autograder.errors import InputError
from autograder.messages import words
from autograder.results import Finding
from autograder.running.launch import start_launcher
from autograder.student.own_work import live_work
from autograder.text import printable
from autograder.work import Work

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from autograder.running.runner import Session

MAX_DATA_BYTES = 2_000_000
MAX_ITEMS = 50_000_000  # in one result
MEMORY_MB = 4000  # labs use larger inputs than checks do
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": "cycler(color=['#0072b2', '#d55e00', '#009e73', '#cc79a7'])",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "text.parse_math": False,  # a word from the user's data may hold dollar signs
}

Shape = tuple[int, ...]  # () is one number, and -1 is any length


class Overflowed(InputError):
    """A function gave no finite number. A lab that provokes this on purpose can catch it."""


@dataclass(frozen=True)
class Picture:
    figure: "Figure"
    data: str  # which data were used, with their credit
    notes: list[str]  # what to look for


@dataclass
class Lab:
    """What a lab gets: the student's functions, and the file given with `--data`."""

    assignment: Assignment
    session: "Session"
    data: Path | None = None
    data_format: str = ""
    _last: str = ""

    def call(self, name: str, *arguments: object) -> Any:
        """The result of the student's function, which runs as in the self-check."""
        from autograder.running.failures import failure_finding
        from autograder.running.runner import pack_call
        from autograder.running.wire import Options

        if name != self._last:
            self.session.begin(name)
            self._last = name
        (outcome,) = self.session.call([pack_call(arguments)], Options())
        if failure := outcome.failure:
            culprit = failure.function if failure.function in self.assignment.exercises else name
            if failure.error == "NotImplementedError":
                raise self.fault(culprit, "is not written yet")
            kind = Overflowed if failure.error == "OverflowError" else InputError
            raise self._failed(culprit, failure_finding(failure), kind)
        return outcome.value

    def array(self, name: str, *arguments: object, shape: Shape) -> Any:
        """`call`, for a function that returns one array or number."""
        return self.arrays(name, *arguments, shapes=[shape])[0]

    def arrays(self, name: str, *arguments: object, shapes: list[Shape]) -> list[Any]:
        """`call`, for a function that returns a tuple of them."""
        import numpy as np

        from autograder.values.shapes import shape_problem, split

        letters = iter(string.ascii_lowercase)
        wanted = [[next(letters) if size == -1 else size for size in shape] for shape in shapes]
        parts = split(self.call(name, *arguments), wanted)
        if problem := shape_problem(parts, wanted, self.assignment.exercises[name].returns):
            raise self._failed(name, problem)
        if not all(np.isfinite(part).all() for part in parts):
            raise self.fault(name, "returned NaN or infinity", Overflowed)
        return [part[()] for part in parts]

    def ordering(self, name: str, *arguments: object, among: list[str], count: int) -> list[int]:
        """`call`, for a function that picks `count` names: their positions in `among`."""
        picked = self.call(name, *arguments)
        with contextlib.suppress(TypeError, ValueError):
            if len(picked) == count:
                return [among.index(each) for each in picked]
        raise self.fault(name, f"did not return {count} of the names that it was given")

    def fault(self, name: str, problem: str, kind: type[InputError] = InputError) -> InputError:
        return kind(
            f"This lab needs your `{name}`, which {problem}. "
            f"Run `logitlab check {self.assignment.name}` for the next step."
        )

    def _failed(
        self, name: str, finding: Finding, kind: type[InputError] = InputError
    ) -> InputError:
        return self.fault(name, f"failed. {words(finding).removesuffix('.')}", kind)

    def data_lines(self) -> list[tuple[int, str]]:
        """The lines of the data file that hold anything, with their numbers."""
        if self.data is None or not self.data.is_file():
            raise self.bad_data("there is no such file")
        if self.data.stat().st_size > MAX_DATA_BYTES:
            raise self.bad_data(f"it is larger than {MAX_DATA_BYTES:,} bytes")
        if zipfile.is_zipfile(self.data):
            raise self.bad_data("it is a zip, so unpack it first")
        text, _ = webencodings.decode(self.data.read_bytes(), "utf-8", errors="replace")
        lines = enumerate(io.StringIO(text, newline=None), start=1)
        # A spreadsheet saves an empty row as its separators alone.
        return [(number, line.strip()) for number, line in lines if line.strip(" \t\n,;")]

    def bad_data(self, problem: str) -> InputError:
        return InputError(f"Cannot use {self.data}: {problem}. This lab reads {self.data_format}.")


def labs_of(assignment: Assignment) -> dict[str, str]:
    """Each lab's name and summary, read without running it."""
    summaries = {}
    for path in sorted(assignment.public.glob("lab_*.py")):
        docstring = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        summaries[path.stem.removeprefix("lab_")] = docstring.partition("\n")[0]
    return summaries


def assignment_with_lab(course: Course, name: str) -> Assignment:
    owners = {lab: assignment for assignment in course.assignments for lab in labs_of(assignment)}
    if name not in owners:
        raise InputError(f"No lab is called {name!r}. Choose: {', '.join(owners)}.")
    return owners[name]


def run_lab(assignment: Assignment, name: str, work: Work, data: Path | None) -> tuple[bytes, str]:
    """The lab's picture as a PNG, and the text that goes with it."""
    if not all(map(importlib.util.find_spec, ["matplotlib", "sklearn"])):
        raise InputError(
            'Labs need matplotlib and scikit-learn: run `pip install ".[labs]"` '
            "in the handout folder."
        )
    import matplotlib.style

    content = runpy.run_path(str(assignment.public / f"lab_{name}.py"))
    if data is not None and "DATA_FORMAT" not in content:
        raise InputError(f"The {name} lab brings its own data, and reads no file.")
    png = io.BytesIO()
    with (
        _session(assignment, work) as session,
        warnings.catch_warnings(action="ignore"),
        matplotlib.style.context(STYLE, after_reset=True),
    ):
        picture = content["draw"](Lab(assignment, session, data, content.get("DATA_FORMAT", "")))
        picture.figure.savefig(png, format="png", dpi=100, bbox_inches="tight")
    return png.getvalue(), describe(picture, assignment)


@contextlib.contextmanager
def _session(assignment: Assignment, work: Work) -> Iterator["Session"]:
    from autograder.running.children import ChildRunner

    limits = replace(assignment.settings.limits, memory_mb=MEMORY_MB)
    settings = replace(assignment.settings, limits=limits)
    launcher = start_launcher(settings, many=False)
    runner = ChildRunner(launcher, settings, most_items=MAX_ITEMS, limits_calls=False)
    with contextlib.closing(runner), runner.load(work, list(assignment.exercises)) as session:
        yield session


def describe(picture: Picture, assignment: Assignment) -> str:
    return printable(
        "\n".join(
            [
                "What to look for:",
                *(textwrap.fill(f"- {note}", 79, subsequent_indent="  ") for note in picture.notes),
                "",
                textwrap.fill(f"Data: {picture.data}", 79),
                "",
                f"If your picture differs from the notes, run `logitlab check {assignment.name}`.",
            ]
        )
    )


def show_lab(name: str, data: str | Path | None = None) -> None:
    """In a notebook: draw the lab with the cells run so far, and show it below this cell."""
    try:
        assignment = assignment_with_lab(find_course(), name)
        path = None if data is None else Path(data).expanduser()
        png, text = run_lab(assignment, name, live_work(assignment), path)
    except (InputError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        return
    from IPython.display import Image, display

    display(Image(png))  # type: ignore[no-untyped-call]
    print(text)
