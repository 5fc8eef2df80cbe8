"""What all tests share: the real command, files as people hand them in, and small courses."""

import contextlib
import csv
import io
import json
import re
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import dataclass
from pathlib import Path

from hypothesis import settings

from autograder.course import Course
from autograder.grading.judges import public_judge, staff_judge
from autograder.messages import in_words
from autograder.work import Work

ROOT = Path(__file__).parent.parent
LOGITLAB = [sys.executable, "-m", "autograder"]
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def run(*words, status=0, **options):
    done = subprocess.run(
        [*map(str, words)], capture_output=True, encoding="utf-8", timeout=280, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def logitlab(*words, **options):
    output = run(*LOGITLAB, *words, **options)
    assert "Traceback" not in output
    return output


def solution(name="logistic", *additions):
    """The reference, and then more code. A later definition replaces the reference's."""
    text = (ROOT / "solutions" / name / "solution.py").read_text(encoding="utf-8")
    return "\n\n".join([text, *map(textwrap.dedent, additions)]) + "\n"


def save(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*sources, **extra):
    cells = [{"cell_type": "code", "id": "same", "source": s.splitlines(True)} for s in sources]
    cells.append({"cell_type": "markdown", "source": "def sigmoid(z): prose"})
    return json.dumps({"cells": cells, "nbformat": 4, **extra})


@dataclass
class Judges:
    """The staff's judge and the self-check, in this process and with the real sandbox."""

    staff: object
    public: object

    def grade(self, source, **siblings):
        return in_words(self.staff.grade("", Work("mine.py", source, siblings)))

    def check(self, source, **siblings):
        return in_words(self.public.grade("", Work("mine.py", source, siblings)))


@contextlib.contextmanager
def judges(name, seed=3, root=ROOT):
    assignment = Course(root).assignment(name)
    with staff_judge(assignment, seed, confined=True) as staff:
        is_built = assignment.numbers.exists()
        yield Judges(staff, public_judge(assignment, staff.runner) if is_built else None)


def verdicts(result):
    """Like `losses`, for a result that is not JSON."""
    exercises = result.exercises.items()
    return {name: each.status.value for name, each in exercises if each.status != "passed"}


def results_in(out):
    paths = (out / "results").glob("*.json")
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


def grade(folder, assignment, files, *words, **options):
    save(folder / "class", files)
    logitlab("grade", assignment, folder / "class", "--out", folder / "out", *words, **options)
    return results_in(folder / "out")


def check(folder, assignment, source, status=1):
    path = save(folder, {"mine.py": source}) / "mine.py"
    return json.loads(logitlab("check", assignment, "--file", path, "--json", status=status))


def losses(result):
    """The verdict of each exercise that is not passed."""
    exercises = result["exercises"]
    return {name: each["status"] for name, each in exercises.items() if each["status"] != "passed"}


def blocks(page, language):
    """The fenced blocks of one language in a page of the manual."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


SUM_NOT_MEAN = """
def gradient(X, y, w, b):
    error = predict_proba(X, w, b) - y
    return X.T @ error, error.sum()
"""
MIRRORED = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
ENDLESS = "def decision_boundary(w, b, x1):\n    while True:\n        pass"


# A course of two exercises, which grades quickly.
RIGHT = "def double(x):\n    return 2 * x\n\n\ndef half(x):\n    return x / 2\n"  # 100
PARTLY = "def double(x):\n    return 2 * x\n"  # 60
ZERO = "def double(x):\n    return None\n"

SETTINGS = """title = "Warm-up"
[exercises]
double = { points = 60 }
half = { points = 40 }
"""
CHECKS = '''import pytest


@pytest.mark.formula("double")
def test_double({fixtures}):
    """Doubles."""
    student.double.matches({inputs})


@pytest.mark.formula("half")
def test_half({fixtures}):
    """Halves."""
    student.half.matches({inputs})
'''
COURSE = {
    "assignments/course.toml": 'title = "Arithmetic"\n',
    "assignments/warmup/assignment.toml": SETTINGS,
    "assignments/warmup/test_warmup.py": CHECKS.format(fixtures="student", inputs="[1.0, 3.0]"),
    "solutions/warmup/solution.py": RIGHT,
    "solutions/warmup/test_warmup_hidden.py": CHECKS.format(
        fixtures="student, rng", inputs="[4321.0, rng.uniform(5, 9)]"
    ),
}


def canvas_export(rows, maximum=20):
    """`rows` has each id with a name, a login, a section and the grade in the gradebook."""
    lines = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Warm-up (302)"]]
    lines.append(["    Points Possible", "", "", "", "", maximum])
    lines += [[name, id_, f"S{id_}x", *rest] for id_, (name, *rest) in rows.items()]
    csv.writer(text := io.StringIO()).writerows(lines)
    return text.getvalue()


@dataclass
class Desk:
    """A folder that holds the course, the submissions and `out`."""

    root: Path

    def __post_init__(self):
        if not (self.root / "assignments").exists():
            self.write(COURSE)

    def write(self, files):
        save(self.root, files)

    def zip(self, name, files):
        self.write({name: zipped(files)})

    def command(self, *words):
        return [*LOGITLAB, *words]

    def run(self, *words, **options):
        return logitlab(*words, cwd=self.root, **options)

    def grade(self, submissions, *words, out="out", **options):
        words = ("warmup", submissions, "--out", out, "--jobs", "1", *words)
        return self.run("grade", *words, **options)

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def table(self, name):
        with (self.root / name).open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def grades(self, *columns, out="out"):
        """Each student's cells of grades.csv, joined with "|"."""
        header, *rows = self.table(f"{out}/grades.csv")
        found = {row[0]: "|".join(row[header.index(name)] for name in columns) for row in rows}
        assert len(found) == len(rows)
        return found

    def uploaded(self, name="upload.csv"):
        """The grades in a sheet for Canvas, by id."""
        return {row[1]: row[-1] for row in self.table(f"out/{name}")[2:]}

    def snapshot(self):
        files = [path for path in self.root.glob("out/**/*.*") if path.suffix != ".lock"]
        return {path: (path.stat().st_ino, path.read_bytes()) for path in files}

    def members(self, name):
        with zipfile.ZipFile(self.root / name) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
