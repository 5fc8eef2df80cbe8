"""The pytest plugin that gives checks their markers and fixtures.

Every pytest run in the environment loads it, so it imports the engine only on demand.
"""

import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    import numpy as np

    from autograder.course import Assignment

MARKERS = {
    "formula": "a check on ordinary inputs; failing it makes the exercise wrong",
    "robust": "a check on a Robust demand; failing it makes the exercise fragile",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("logitlab").addoption(
        "--course-seed", type=int, help="another seed than the course's"
    )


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


def assignment_at(path: Path) -> "Assignment":
    from autograder.course import Course

    return Course(path.parents[2]).assignment(path.parent.name)


def _hidden_only(request: pytest.FixtureRequest) -> "Assignment":
    if request.path.parents[1].name != "solutions":
        pytest.fail(f"Only hidden graders may use `{request.fixturename}`.", pytrace=False)
    return assignment_at(request.path)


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


@pytest.fixture
def student() -> object:
    """A stand-in for the student's module. It may be called only in the test's own body."""
    from autograder.grading.stand_in import Absent

    return Absent()
