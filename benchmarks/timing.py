"""Runs the real command on made-up classes, and measures it from outside."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import psutil

from autograder.authoring.samples import as_notebook
from autograder.course import Assignment
from autograder.files import zip_bytes

LOGITLAB = [sys.executable, "-m", "autograder"]
MEMORY_INTERVAL = 2.0


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all its processes together (PSS), if asked for


def measure(command: list[str], *, memory: bool = False, cwd: Path | None = None) -> Cost:
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=cwd)
    while process.returncode is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(MEMORY_INTERVAL if memory else None)
        if process.returncode is None:
            peak = max(peak, _memory(psutil.Process(process.pid)))
    if process.returncode not in (0, 1):
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, peak / 1e6)


def _memory(root: psutil.Process) -> int:
    total = 0
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total


def save_class(assignment: Assignment, sources: Iterable[str], folder: Path, form: str) -> Path:
    folder.mkdir(parents=True)
    for number, source in enumerate(sources):
        content = (as_notebook(source) if form == "ipynb" else source).encode()
        if form == "zip":
            content = zip_bytes({f"work/{assignment.stub.name}": content})
        (folder / f"s{number}.{form}").write_bytes(content)
    return folder


def save_canvas_class(
    assignment: Assignment, sources: Iterable[str], folder: Path
) -> tuple[Path, Path]:
    """A download, and the gradebook's export."""
    files = {}
    rows = [f"Student,ID,SIS Login ID,Section,{assignment.name} (1)", "Points Possible,,,,20"]
    for number, source in enumerate(sources, start=1000):
        files[f"s_{number}_{number + 10**6}_{assignment.stub.name}"] = source.encode()
        rows.append(f"Student {number},{number},s{number},Section {number % 9},")
    folder.mkdir(parents=True)
    (download := folder / "submissions.zip").write_bytes(zip_bytes(files))
    (export := folder / "export.csv").write_text("\n".join(rows), encoding="utf-8")
    return download, export


def grade(assignment: Assignment, folder: Path, *words: str, memory: bool = False) -> Cost:
    options = ["--out", f"{folder}-graded", "--seed", "0", *words]
    return measure([*LOGITLAB, "grade", assignment.name, str(folder), *options], memory=memory)
