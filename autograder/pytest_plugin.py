"""Plain `pytest` loads this through its entry point, to run checks on one submission."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

pytest_plugins = ["autograder.checks.plugin"]
STANDALONE = pytest.StashKey[Any]()  # slow to import
IS_OURS = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("logitlab")
    group.addoption("--submission", type=Path, help="the file, zip or folder to check")
    group.addoption("--no-sandbox", action="store_true", help="do not confine the submission")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    """Serves the tests in an assignment's folders that take `student`, and no others."""
    from autograder.checks.plugin import assignment_at

    if "student" not in getattr(item, "fixturenames", ()):
        return
    if assignment := assignment_at(item.path):
        from autograder.standalone import Standalone

        config = item.config
        if STANDALONE not in config.stash:
            config.stash[STANDALONE] = Standalone(config)
            config.add_cleanup(config.stash[STANDALONE].close)
        config.stash[STANDALONE].begin(assignment, item)
        item.stash[IS_OURS] = True


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if item.stash.get(IS_OURS, False) and (call.when == "call" or not report.passed):
        item.stash[IS_OURS] = False
        item.config.stash[STANDALONE].end(report, call.excinfo.value if call.excinfo else None)
    return report
