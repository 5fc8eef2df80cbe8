"""A course of two exercises that grades quickly, and the real command run beside it."""

import csv
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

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


@dataclass
class Desk:
    """A folder that holds the course, the submissions and `out`."""

    root: Path

    def __post_init__(self):
        if not (self.root / "assignments").exists():
            self.write(COURSE)

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, encoding="utf-8")

    def zip(self, name, files):
        with zipfile.ZipFile(self.root / name, "w") as archive:
            for member, content in files.items():
                archive.writestr(member, content)

    def command(self, *words):
        return [sys.executable, "-m", "autograder", *words]

    def run(self, *words, status=0, **options):
        done = subprocess.run(
            self.command(*words), cwd=self.root, capture_output=True, encoding="utf-8", **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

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

    def members(self, name):
        with zipfile.ZipFile(self.root / name) as archive:
            return {member: archive.read(member) for member in archive.namelist()}
