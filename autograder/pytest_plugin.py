"""The fixtures and markers that checks use, under the engine and under plain `pytest`.

Every pytest run in the environment loads this file, so it imports the engine only on demand.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    import numpy as np

    from autograder.course import Assignment
    from autograder.standalone import Standalone

MARKERS = {
    "formula": "a check on ordinary inputs; failing it makes the exercise wrong",
    "robust": "a check on a Robust demand; failing it makes the exercise fragile",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("logitlab")
    group.addoption("--submission", type=Path, help="the file, zip or folder to check")
    group.addoption("--course-seed", type=int, help="another seed than the course's")
    group.addoption("--no-sandbox", action="store_true", help="do not confine the submission")
    group.addoption("--collect-checks", action="store_true", help="(used by the engine)")


def pytest_configure(config: pytest.Config) -> None:
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}(*exercises, mistake=None): {meaning}")


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Let hidden graders import the modules that lie in `solutions/` itself."""
    if isinstance(collector, pytest.Module):
        shared = collector.path.parent.parent
        is_course = (shared.parent / "assignments" / "course.toml").is_file()
        if is_course and shared.name == "solutions" and str(shared) not in sys.path:
            sys.path.append(str(shared))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A marker may name several exercises; the test then takes each in turn as `exercise`."""
    for mark in metafunc.definition.iter_markers():
        if mark.name in MARKERS and mark.args and "exercise" in metafunc.fixturenames:
            metafunc.parametrize("exercise", mark.args)
        elif mark.name in MARKERS and len(mark.args) > 1 and "student" in metafunc.fixturenames:
            pytest.fail("A check of several exercises must take `exercise`.", pytrace=False)


def _assignment(request: pytest.FixtureRequest) -> "Assignment":
    from autograder.course import Course

    return Course(request.path.parents[2]).assignment(request.path.parent.name)


def _hidden_only(request: pytest.FixtureRequest) -> "Assignment":
    if request.path.parents[1].name != "solutions":
        pytest.fail(f"Only hidden graders may use `{request.fixturename}`.", pytrace=False)
    return _assignment(request)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> "np.random.Generator":
    """Random numbers from the course's secret seed, different for each check."""
    import numpy as np

    from autograder.course import Course
    from autograder.course.seed import course_seed
    from autograder.files import fingerprint

    assignment = _hidden_only(request)
    seed = request.config.option.course_seed
    if seed is None:
        seed = course_seed(Course(assignment.root))
    # Hashed, so that one check's inputs tell nothing of the seed or of another's.
    name = f"{seed} {assignment.name} {request.node.name}"
    return np.random.default_rng(int(fingerprint(name.encode()), 16))


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> ModuleType:
    """The reference solution, as a module."""
    from autograder.grading.variants import load_reference

    return load_reference(_hidden_only(request))


@pytest.fixture(scope="session")
def _standalone(request: pytest.FixtureRequest) -> Iterator["Standalone"]:
    from autograder.standalone import Standalone

    standalone = Standalone(request.config.option)
    yield standalone
    standalone.close()


@pytest.fixture
def student(request: pytest.FixtureRequest) -> object:
    """A stand-in for the student's module. It may be called only in the test's own body."""
    from autograder.grading.stand_in import Absent

    if not request.config.option.collect_checks:
        request.node.stash[RUNNER] = request.getfixturevalue("_standalone"), _assignment(request)
    return Absent()


RUNNER = pytest.StashKey[Any]()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    if RUNNER not in pyfuncitem.stash:
        return None
    standalone, assignment = pyfuncitem.stash[RUNNER]
    standalone.run(assignment, pyfuncitem)
    return True
