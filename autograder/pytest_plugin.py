"""Plain `pytest` loads this through its entry point, to run checks on one submission."""

from pathlib import Path
from typing import Any

import pytest

pytest_plugins = ["autograder.grading.fixtures"]
RUNNER = pytest.StashKey[Any]()  # a Standalone, which is slow to import


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("logitlab")
    group.addoption("--submission", type=Path, help="the file, zip or folder to check")
    group.addoption("--no-sandbox", action="store_true", help="do not confine the submission")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    """Takes over the tests that receive our `student`, and leaves all others alone."""
    if type(pyfuncitem.funcargs.get("student")).__module__ != "autograder.grading.stand_in":
        return None
    from autograder.grading.fixtures import assignment_at
    from autograder.standalone import Standalone

    config = pyfuncitem.config
    if RUNNER not in config.stash:
        config.stash[RUNNER] = Standalone(config.option)
        config.add_cleanup(config.stash[RUNNER].close)
    config.stash[RUNNER].run(assignment_at(pyfuncitem.path), pyfuncitem)
    return True
