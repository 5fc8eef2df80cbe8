"""`python -m benchmarks [peers] [scale] [matrix] [commands]` prints Markdown tables."""

import argparse
import os
import platform
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.samples import Composer, as_notebook
from autograder.classroom.options import usable_cores
from autograder.course import Course, find_course
from benchmarks.peers import Peers
from benchmarks.timing import LOGITLAB, grade, measure, save_canvas_class, save_class

Rows = Iterator[list[str]]
REPEATS = 15


def peers(course: Course, folder: Path, options: argparse.Namespace) -> Rows:
    assignment = course.assignments[0]
    sources = list(Composer(assignment).mixed_class(options.size, options.seed))
    ours = grade(assignment, save_class(assignment, sources, folder / "class", "py")).seconds
    yield ["Grader", "Submissions", "Seconds", "A second", "logitlab is"]
    yield ["`logitlab grade`", f"{len(sources):,}", f"{ours:.1f}", f"{len(sources) / ours:.1f}", ""]
    sample = sources[: options.sample]
    for precomputed, checks in ((False, "the same graders"), (True, "precomputed cases")):
        others = Peers(assignment, sample, folder / checks, usable_cores(), precomputed)
        for name, run in {
            "fresh `pytest`": others.pytest,
            "`nbgrader autograde`": others.nbgrader,
            "Otter's API": others.otter,
        }.items():
            seconds = run()
            rate = len(sample) / seconds
            ratio = len(sources) / ours / rate
            yield [
                f"{name}, {checks}",
                str(len(sample)),
                f"{seconds:.1f}",
                f"{rate:.2f}",
                f"{ratio:.1f}×",
            ]


def scale(course: Course, folder: Path, options: argparse.Namespace) -> Rows:
    assignment = course.assignments[0]
    yield ["Submissions", "Seconds", "ms each", "Peak MB", "Unchanged rerun", "One new decision"]
    for size in (options.size, 10 * options.size):
        sources = Composer(assignment).mixed_class(size, options.seed)
        download, export = save_canvas_class(assignment, sources, folder / str(size))
        (sheet := download.with_name("adjustments.csv")).write_text("student,score\n1007,50\n")
        words = ["--gradebook", str(export)]
        first = grade(assignment, download, *words, memory=True)
        again = grade(assignment, download, *words)
        decided = grade(assignment, download, *words, "--adjustments", str(sheet))
        yield [
            f"{size:,}",
            f"{first.seconds:.1f}",
            f"{1000 * first.seconds / size:.1f}",
            f"{first.megabytes:.0f}",
            *(f"{each.seconds / first.seconds:.1%}" for each in (again, decided)),
        ]


def matrix(course: Course, folder: Path, options: argparse.Namespace) -> Rows:
    size = options.size
    columns = [(1, "py", 0), (30, "py", 0), *((size, form, 0) for form in ("py", "ipynb", "zip"))]
    settings = [*columns, (size, "py", 0.05)]
    yield [
        "Seconds",
        *(f"{n:,} .{form}" + (", 5% endless" if x else "") for n, form, x in settings),
    ]
    for assignment in course.assignments:
        row = [f"`{assignment.name}`"]
        for index, (count, form, endless) in enumerate(settings):
            sources = Composer(assignment).mixed_class(count, options.seed, endless)
            saved = save_class(assignment, sources, folder / f"{assignment.name}{index}", form)
            row.append(f"{grade(assignment, saved).seconds:.1f}")
        yield row


def commands(course: Course, folder: Path, options: argparse.Namespace) -> Rows:
    """Quick commands take turns with a bare import, so that both meet the same machine."""
    first, handout = course.assignments[0], folder / "handout"
    slow = {
        "release": ["release", "--out", str(handout)],
        "package": ["package", first.name, "--seed=0", "--out", str(folder / "package.zip")],
        "demo": ["demo", "--out", str(folder / "demo")],
        "init": ["init", str(folder / "course")],
        "new": ["new", "another", "--course", str(folder / "course")],
        "build": ["build", "--course", str(folder / "course")],
        "audit": ["audit"],
    }
    yield ["Command", "Seconds", "Against `import numpy, pytest`"]
    for name, words in slow.items():
        yield [f"`{name}`", f"{measure(LOGITLAB + words).seconds:.1f}", ""]
    quick = {f"check {each.name}": ["check", each.name] for each in course.assignments}
    for each in course.assignments:
        work = next(Composer(each).mixed_class(1, options.seed))
        (handout / each.stub.relative_to(course.root)).write_text(work, encoding="utf-8")
        (folder / f"{each.name}.ipynb").write_text(as_notebook(work), encoding="utf-8")
    quick |= {
        "check`, a notebook`": ["check", first.name, "--file", f"../{first.name}.ipynb"],
        "submit": ["submit", first.name],
        "check`, a zip`": ["check", first.name, "--file", f"{first.name}-submission.zip"],
        "hint": ["hint", next(iter(first.exercises))],
        "explain": ["explain", "../demo/graded", "student-001"],
    }
    bare = [sys.executable, "-c", "import numpy, pytest"]
    for name, words in quick.items():
        command = [sys.executable, "-P", *LOGITLAB[1:], *words]
        pairs = [
            [measure(each, cwd=handout).seconds for each in (command, bare)] for _ in range(REPEATS)
        ]
        seconds, floor = map(statistics.median, zip(*pairs, strict=True))
        yield [f"`{name}`".removesuffix("``"), f"{seconds:.2f}", f"{seconds / floor:.2f}×"]


def main() -> None:
    tables = {table.__name__: table for table in (peers, scale, matrix, commands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["peers"], help=", ".join(tables))
    parser.add_argument("--size", type=int, default=1000, help="submissions in a large class")
    parser.add_argument("--sample", type=int, default=40, help="of those, how many a peer grades")
    parser.add_argument("--seed", type=int, default=0, help="another seed makes another class")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for every contestant: it only makes them faster
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{usable_cores()} cores, {platform.platform()}, Python {platform.python_version()}")
    for name in options.tables:
        print()
        with tempfile.TemporaryDirectory() as folder:
            for number, row in enumerate(tables[name](find_course(), Path(folder), options)):
                print(f"| {' | '.join(row)} |", flush=True)
                if number == 0:
                    print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()
