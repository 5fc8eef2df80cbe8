"""The pytest plugin that gives checks their markers and fixtures.

Every pytest run in the environment loads it, so it imports the engine only on demand.
"""

import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    import numpy as np

    from autograder.course import Assignment

MARKERS = {
    "formula": "a check on ordinary inputs; failing it makes the exercise wrong",
    "robust": "a check on a Robust demand; failing it makes the exercise fragile",
}
STUDENT = pytest.StashKey[Any]()
REFERENCES = pytest.StashKey[dict[str, ModuleType]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("logitlab").addoption(
        "--course-seed", type=int, help="another seed than the course's"
    )


def pytest_configure(config: pytest.Config) -> None:
    for name, meaning in MARKERS.items():
        config.addinivalue_line(
            "markers", f"{name}(*exercises, mistake=None, form_only=False): {meaning}"
        )


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Let hidden graders import the modules that lie beside them, or in `solutions/` itself."""
    if isinstance(collector, pytest.Module):
        folder = _folder_of(collector.path)
        if folder and folder.parent.name == "solutions":
            wanted = [str(collector.path.parent), str(folder.parent)]
            sys.path += [path for path in wanted if path not in sys.path]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A marker may name several exercises; the test then takes each in turn as `exercise`."""
    for mark in metafunc.definition.iter_markers():
        if mark.name in MARKERS and mark.args and "exercise" in metafunc.fixturenames:
            metafunc.parametrize("exercise", mark.args)
        elif mark.name in MARKERS and len(mark.args) > 1 and "student" in metafunc.fixturenames:
            pytest.fail("A check of several exercises must take `exercise`.", pytrace=False)


def _folder_of(path: Path) -> Path | None:
    """The assignment's public or private folder that holds `path`."""
    for folder in path.parents[:-2]:
        is_ours = folder.parent.name in ("assignments", "solutions")
        if is_ours and (folder.parents[1] / "assignments" / "course.toml").is_file():
            return folder
    return None


def assignment_at(path: Path) -> "Assignment | None":
    from autograder.course import Assignment

    folder = _folder_of(path)
    return Assignment(folder.parents[1], folder.name) if folder else None


def _hidden_only(request: pytest.FixtureRequest) -> "Assignment":
    assignment = assignment_at(request.path)
    if assignment is None or not request.path.is_relative_to(assignment.private):
        pytest.fail(f"Only hidden graders may use `{request.fixturename}`.", pytrace=False)
    return assignment


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> "np.random.Generator":
    """Random numbers from the course's secret seed, different for each check."""
    import numpy as np

    from autograder.files import fingerprint

    assignment = _hidden_only(request)
    seed = request.config.option.course_seed
    if seed is None:
        from autograder.course import Course
        from autograder.course.seed import course_seed

        seed = course_seed(Course(assignment.root))
    # Hashed, so that one check's inputs tell nothing of the seed or of another's.
    name = f"{seed} {assignment.name} {request.node.nodeid.partition('::')[2]}"
    return np.random.default_rng(int(fingerprint(name.encode()), 16))


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> ModuleType:
    """The reference solution, as a module."""
    from autograder.course.reference import load_reference

    assignment, loaded = _hidden_only(request), request.config.stash.setdefault(REFERENCES, {})
    if assignment.name not in loaded:
        loaded[assignment.name] = load_reference(assignment)
    return loaded[assignment.name]


@pytest.fixture(scope="session")
def student(request: pytest.FixtureRequest) -> object:
    """A stand-in for the student's module."""
    if STUDENT not in request.config.stash:
        pytest.fail("Only a check in an assignment's folder may use `student`.", pytrace=False)
    return request.config.stash[STUDENT]
