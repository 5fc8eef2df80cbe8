"""The same checks, set up for the graders that logitlab is compared with.

The peers run the student's code in their own process, with no sandbox, diagnosis or pages. With
`precomputed` they are also spared the graders themselves, SymPy included, and get the cases ready.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import v4, write

from autograder.course import Assignment
from autograder.files import zip_bytes
from autograder.grading.judges import proved_key

# Both define `check(index, functions)`.
REAL_CHECKS = """
from pathlib import Path
from autograder.checks.expected import ReferenceValues
from autograder.checks.suite import Suite
from autograder.course import Course
from autograder.running.in_process import InProcessRunner
from autograder.work import Work

SUITE = Suite(ReferenceValues(Course(Path({root!r})).assignment({name!r})), 0)
NAMES = list(SUITE.assignment.exercises)

def check(index, functions):
    name = NAMES[index]
    with InProcessRunner({{name: functions[name]}}).load(Work("", ""), [name]) as session:
        assert SUITE.transcribe(session, [name])[name].is_clean
"""
PRECOMPUTED_CHECKS = """
import pickle
import numpy as np

with open({path!r}, "rb") as file:
    CHECKS = pickle.load(file)

def check(index, functions):
    exercise, cases = CHECKS[index]
    for arguments, expected in cases:
        got = functions[exercise](*pickle.loads(arguments))
        parts = zip(got, expected) if isinstance(expected, tuple) else [(got, expected)]
        for part, wanted in parts:
            assert np.allclose(part, wanted, rtol=1e-4, atol=1e-4) or np.isinf(wanted).all()
"""
PYTEST_FILE = """
import os, runpy, pytest

STUDENT = runpy.run_path(os.environ["SUBMISSION"])

@pytest.mark.parametrize("index", range({count}))
def test_check(index):
    check(index, STUDENT)
"""
OTTER_CASE = """
@test_case(points=1)
def test_{index}(env):
    check({index}, env)
"""


@dataclass
class Peers:
    """Each method grades `sources` on all cores, and returns the seconds that it took."""

    assignment: Assignment
    sources: list[str]
    folder: Path
    cores: int
    precomputed: bool

    def __post_init__(self) -> None:
        with proved_key(self.assignment, 0) as key:
            key.require_proof()
        self.folder.mkdir()
        if self.precomputed:
            by_check = defaultdict(list)
            for case in (seen.case for each in key.proof.values() for seen in each.observations):
                entry = pickle.dumps(case.arguments), case.expected.value
                by_check[case.check.exercise, case.check.id].append(entry)
            self._exercises = [exercise for exercise, _ in by_check]
            path = self.folder / "checks.pickle"
            path.write_bytes(
                pickle.dumps(list(zip(self._exercises, by_check.values(), strict=True)))
            )
            module = PRECOMPUTED_CHECKS.format(path=str(path))
        else:
            self._exercises = list(self.assignment.exercises)
            module = REAL_CHECKS.format(root=str(self.assignment.root), name=self.assignment.name)
        (self.folder / "peer_checks.py").write_text(module, encoding="utf-8")
        self._checker = (
            f"import sys\nsys.path.append({str(self.folder)!r})\nfrom peer_checks import check\n"
        )
        self._scripts = [self.folder / f"s{number}.py" for number in range(len(self.sources))]
        for script, source in zip(self._scripts, self.sources, strict=True):
            script.write_text(source, encoding="utf-8")

    def pytest(self) -> float:
        tests = self.folder / "test_peer.py"
        tests.write_text(self._checker + PYTEST_FILE.format(count=len(self._exercises)), "utf-8")

        def grade(script: Path) -> bool:
            command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-pno:cacheprovider"]
            variables = {"SUBMISSION": str(script), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
            done = subprocess.run(
                [*command, str(tests)],
                env=os.environ | variables,
                capture_output=True,
                cwd=self.folder,
            )
            return done.returncode == 0

        grade(self._scripts[0])  # so that bytecode is cached
        with ThreadPoolExecutor(self.cores) as pool:
            return _timed(lambda: _require_some(pool.map(grade, self._scripts)))

    def otter(self) -> float:
        """Through its API, in workers that have already graded once."""
        files: dict[str, str] = {}
        for index, exercise in enumerate(self._exercises):
            head = f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {exercise!r}"
            files.setdefault(f"tests/{exercise}.py", f"{head}\n{self._checker}")
            files[f"tests/{exercise}.py"] += OTTER_CASE.format(index=index)
        package = self.folder / "otter.zip"
        package.write_bytes(zip_bytes({name: text.encode() for name, text in files.items()}))
        tasks = [(script, package) for script in self._scripts]
        with ProcessPoolExecutor(self.cores) as pool:
            list(pool.map(_otter_grade, tasks[: self.cores]))
            return _timed(lambda: _require_some(pool.map(_otter_grade, tasks)))

    def nbgrader(self) -> float:
        """One `nbgrader autograde` a core, each with its share of the class."""
        courses = [self.folder / f"nbgrader{core}" for core in range(self.cores)]
        for core, course in enumerate(courses):
            self._notebook(course / "source/hw", "### BEGIN SOLUTION\n### END SOLUTION")
            _nbgrader(course, "generate_assignment")
            for number, source in enumerate(self.sources[core :: self.cores]):
                self._notebook(course / f"submitted/s{number}/hw", source)
        with ThreadPoolExecutor(self.cores) as pool:
            return _timed(lambda: list(pool.map(lambda c: _nbgrader(c, "autograde"), courses)))

    def _notebook(self, folder: Path, answer: str) -> None:
        def cell(name: str, source: str, **role: Any) -> Any:
            roles = {"grade": False, "solution": False, "locked": True, "task": False} | role
            metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **roles}}
            return v4.new_code_cell(source, metadata=metadata)

        cells = [cell("answer", answer, solution=True, locked=False), cell("setup", self._checker)]
        for exercise in self.assignment.exercises:
            indices = [i for i, name in enumerate(self._exercises) if name == exercise]
            source = "\n".join(f"check({index}, globals())" for index in indices)
            cells.append(cell(exercise, source, grade=True, points=1))
        folder.mkdir(parents=True)
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / "hw.ipynb")


def _otter_grade(task: tuple[Path, Path]) -> bool:
    from otter.api import grade_submission

    return bool(grade_submission(str(task[0]), str(task[1]), quiet=True).percent == 1)


def _require_some(full_marks: Iterable[bool]) -> None:
    if not any(list(full_marks)):
        raise RuntimeError("A peer gave no one full marks, so it is not set up properly.")


def _nbgrader(course: Path, command: str) -> None:
    words = [sys.executable, "-m", "nbgrader", command, "hw"]
    subprocess.run(words, cwd=course, check=True, capture_output=True)


def _timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
