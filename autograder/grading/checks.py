"""Collects an assignment's pytest tests once, to be run again for every submission."""

import contextlib
import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from autograder.course import Assignment
from autograder.errors import CourseError, InputError
from autograder.grading import fixtures
from autograder.results import Kind

KINDS: tuple[Kind, ...] = ("formula", "robust")
UNUSED_PLUGINS = (
    *("cacheprovider", "capture", "debugging", "doctest", "faulthandler", "junitxml", "logging"),
    *("pastebin", "setuponly", "setupplan", "stepwise", "subtests", "terminal", "threadexception"),
    *("unittest", "unraisableexception", "legacypath", "terminalprogress"),
)


@dataclass
class Check:
    id: str
    exercise: str
    kind: Kind
    public: bool
    title: str
    advice: str  # the rest of the test's docstring
    mistake: str | None  # what failing it means, if that is known whatever the output
    test: Callable[..., object]
    fixtures: dict[str, Any]
    rng_state: dict[str, Any] | None

    @classmethod
    def of(cls, item: pytest.Function) -> "Check":
        marks = [mark for mark in item.iter_markers() if mark.name in KINDS and mark.args]
        if len(marks) != 1:
            raise CourseError(
                f"{item.path}: {item.name} needs one marker that names its exercise: "
                '@pytest.mark.formula("name") or @pytest.mark.robust("name").'
            )
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        text = re.sub(
            r"\{(\w+)\}",
            lambda match: str(parameters.get(match[1], match[0])),
            inspect.getdoc(item.obj) or item.name.removeprefix("test_").replace("_", " "),
        )
        title, _, advice = text.partition("\n\n")
        names = inspect.signature(item.obj).parameters
        if "student" not in names:
            raise CourseError(f"{item.path}: {item.name} must take `student`.")
        values: dict[str, Any] = {
            name: value for name, value in item.funcargs.items() if name in names
        }
        return cls(
            id=f"{item.path.name}::{item.name}",
            exercise=str(parameters.get("exercise", marks[0].args[0])),
            kind="formula" if marks[0].name == "formula" else "robust",
            public=item.path.parent.parent.name == "assignments",
            title=" ".join(title.split()).removesuffix("."),
            advice=" ".join(advice.split()),
            mistake=marks[0].kwargs.get("mistake"),
            test=item.obj,
            fixtures=values,
            rng_state=values["rng"].bit_generator.state if "rng" in values else None,
        )

    def run(self, student: object) -> None:
        if self.rng_state:
            self.fixtures["rng"].bit_generator.state = self.rng_state
        self.test(**{**self.fixtures, "student": student})


class Collector:
    """Lets pytest set each test up, then keeps the test and its fixtures instead of calling it.

    So inputs are made once a run, and a check costs each submission one function call.
    """

    def __init__(self) -> None:
        self.checks: list[Check] = []
        self.problems: list[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
        self.checks.append(Check.of(pyfuncitem))
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.failed and call.excinfo:
            error = call.excinfo.value
            is_ours = isinstance(error, CourseError)
            self.problems.append(str(error) if is_ours else f"{report.nodeid}\n{report.longrepr}")
        return report

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.problems.append(f"{report.nodeid} cannot be loaded:\n{report.longrepr}")


def collect(assignment: Assignment, seed: int | None) -> list[Check]:
    """Every check, or without a seed only the public ones."""
    if not __debug__:
        raise InputError("Python's -O option switches assertions off. Unset PYTHONOPTIMIZE.")
    folders = [assignment.public] if seed is None else [assignment.public, assignment.private]
    files = [str(path) for folder in folders for path in sorted(folder.glob("test_*.py"))]
    if not files:
        raise CourseError(f"{assignment.public} has no test_*.py file.")
    collector = Collector()
    options = [
        *("-c", os.devnull, f"--rootdir={assignment.root}", f"--confcutdir={assignment.root}"),
        *("--import-mode=importlib", "--assert=plain", f"--course-seed={seed or 0}"),
        *(f"-pno:{name}" for name in UNUSED_PLUGINS),
    ]
    with _isolated(assignment.root), contextlib.redirect_stderr(io.StringIO()) as complaints:
        code = pytest.main([*options, *files], plugins=[fixtures, collector])
    if collector.problems or code != pytest.ExitCode.OK:
        raise CourseError("\n".join(collector.problems[:3]) or complaints.getvalue() or repr(code))
    return collector.checks


@contextlib.contextmanager
def _isolated(root: Path) -> Iterator[None]:
    """Keep the user's pytest settings out, and this course's modules from outliving the run."""
    settings = {key: os.environ.pop(key) for key in list(os.environ) if key.startswith("PYTEST_")}
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    modules, paths = set(sys.modules), sys.path[:]
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(settings)
        sys.path[:] = paths
        content = (str(root / "assignments"), str(root / "solutions"))
        for name in set(sys.modules) - modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(content) or name.startswith(("assignments", "solutions")):
                del sys.modules[name]
