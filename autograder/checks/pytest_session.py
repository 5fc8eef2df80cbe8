"""A pytest session that stays open, so that its tests can run again for every submission."""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.config import _prepareconfig

from autograder.checks import plugin
from autograder.checks.check import Check
from autograder.checks.stand_in import StudentModule
from autograder.checks.transcript import Ending
from autograder.course import Assignment
from autograder.errors import CourseError, InputError

UNUSED_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "logging", "pastebin"),
    *("setuponly", "setupplan", "stepwise", "subtests", "terminal", "terminalprogress"),
    *("threadexception", "unraisableexception"),
)
TEST_FILES = ("test_*.py", "*_test.py")


class Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class PytestSession:
    """Holds every check, or without a seed only the public ones. It is its own pytest plugin."""

    def __init__(self, assignment: Assignment, seed: int | None) -> None:
        if not __debug__:
            raise InputError("Python's -O option switches assertions off. Unset PYTHONOPTIMIZE.")
        self._assignment, self._seed = assignment, seed
        self.student = StudentModule()
        self.on_call: Callable[[pytest.Function], None] = lambda item: None
        self._problems: list[str] = []
        self._endings: list[tuple[Ending, BaseException | None]] = []
        self._modules: dict[str, ModuleType] = {}
        self._paths: list[str] = []
        with self.active(), _without_pytest_settings():
            self._session = self._collect()
        self.items = {Check.of(item, assignment): item for item in self._session.items}
        for item in self.items.values():  # we word failures ourselves, and pytest's way is slow
            vars(item).update(
                dict.fromkeys(["repr_failure", "_repr_failure_py"], lambda *_, **__: "")
            )

    def _collect(self) -> pytest.Session:
        assignment = self._assignment
        folders = [assignment.public] + ([] if self._seed is None else [assignment.private])
        files = [str(path) for folder in folders for path in _test_files(folder)]
        if not files:
            raise CourseError(f"{assignment.public} has no test_*.py file.")
        options = [
            *("-c", os.devnull, f"--rootdir={assignment.root}", f"--confcutdir={assignment.root}"),
            *("--import-mode=importlib", "--assert=plain", f"--course-seed={self._seed or 0}"),
            *("--capture=no", "-otmp_path_retention_policy=failed"),
            "-Walways::pytest.PytestCollectionWarning",
            *(f"-pno:{name}" for name in UNUSED_PLUGINS),
        ]
        try:
            config = _prepareconfig([*options, *files], [plugin, self])
            config.stash[plugin.STUDENT] = self.student
            session = pytest.Session.from_config(config)
            config._do_configure()
            config.hook.pytest_sessionstart(session=session)
            config.hook.pytest_collection(session=session)
        except Exception as error:
            self._problems.append(f"The checks of {assignment.name} cannot be loaded: {error}")
        if self._problems:
            raise CourseError("\n".join(self._problems[:3]))
        return session

    @property
    def has_hooks(self) -> bool:
        """Whether a conftest.py changes how pytest runs tests."""
        return any(
            name.startswith(("pytest_runtest", "pytest_pyfunc", "pytest_fixture", "pytest_plugins"))
            for module in self._modules.values()
            for name in vars(module)
        )

    def run(
        self, item: pytest.Item, following: pytest.Item | None
    ) -> tuple[Ending, BaseException | None]:
        """Set up, call and tear down, by pytest's own protocol."""
        self._endings.clear()
        if getattr(item, "cls", None):  # each run gets a new instance of its class
            vars(item).pop("_instance", None)
            vars(item)["_obj"] = None
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except pytest.exit.Exception as error:
            return Ending.FAILED, error
        item.user_properties.clear()
        unusual = (each for each in self._endings if each[0] is Ending.FAILED)
        return next(unusual, self._endings[0] if self._endings else (Ending.PASSED, None))

    def close(self) -> None:
        with self.active():
            self._session.config.hook.pytest_sessionfinish(session=self._session, exitstatus=0)
            self._session.config._ensure_unconfigure()

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """The course's modules can be imported only in here, and what they print goes nowhere."""
        paths = sys.path[:]
        sys.path += self._paths
        sys.modules.update(self._modules)
        known = len(sys.modules)
        try:
            with (
                contextlib.redirect_stdout(Nowhere()),
                contextlib.redirect_stderr(Nowhere()),
                warnings.catch_warnings(action="ignore"),
            ):
                yield
        finally:
            self._paths, sys.path[:] = [path for path in sys.path if path not in paths], paths
            if len(sys.modules) != known:
                self._modules |= {
                    name: module
                    for name, module in list(sys.modules.items())[known:]
                    if name.partition(".")[0] in ("assignments", "solutions")
                    or self._assignment.is_graders_file(getattr(module, "__file__", None) or "")
                }
            for name in self._modules:
                sys.modules.pop(name, None)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._problems.append(f"{report.nodeid} cannot be loaded:\n{report.longrepr}")
        elif report.skipped:
            self._problems.append(f"{report.nodeid} skips itself, so its checks would be lost.")

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage) -> None:
        if issubclass(warning_message.category, pytest.PytestCollectionWarning):
            self._problems.append(f"{warning_message.filename}: {warning_message.message}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> None:
        self.on_call(pyfuncitem)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if not report.passed:
            error = call.excinfo.value if call.excinfo else None
            self._endings.append((Ending.FAILED if report.failed else Ending.SKIPPED, error))
        return report


def _test_files(folder: Path) -> list[Path]:
    found = {path for pattern in TEST_FILES for path in folder.rglob(pattern)}
    return sorted(p for p in found if not any(x[0] == "." for x in p.relative_to(folder).parts))


@contextlib.contextmanager
def _without_pytest_settings() -> Iterator[None]:
    settings: dict[str, Any] = {
        key: os.environ.pop(key) for key in list(os.environ) if key.startswith("PYTEST_")
    }
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(settings)
