"""Runs the real command on the real course."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parent.parent
LOGITLAB = [sys.executable, "-m", "autograder"]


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
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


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
