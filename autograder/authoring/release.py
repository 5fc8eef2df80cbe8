"""Puts the students' handout together, and refuses if it is stale or gives anything away."""

import json
import re
from collections.abc import Iterator

import msgspec

from autograder import __version__
from autograder.authoring.build import plan_build
from autograder.authoring.engine_copy import distributions, engine_files, requirements
from autograder.authoring.notebooks import notebook, otter_tests
from autograder.authoring.secrecy import leaks
from autograder.authoring.templates import template
from autograder.course import Assignment, Course
from autograder.course.model import COURSE_FILE
from autograder.errors import CourseError
from autograder.files import fingerprint
from autograder.running.versions import this_machine
from autograder.student.handout import FORMAT, MANIFEST, Manifest

STAFF_ONLY = (
    *("authoring/", "classroom/", "lms/", "platforms/", "report/templates/"),
    *(f"report/{name}.py" for name in ("class_report", "class_view", "grade_summary", "pages")),
    *(f"commands/{name}.py" for name in ("audit", "build", "demo", "explain", "grade")),
    *(f"commands/{name}.py" for name in ("init", "new", "package", "release")),
)
CHECKER_NEEDS = ("msgspec", "numpy", "psutil", "pytest", "rich", "ruff", "webencodings")
LABS_NEED = ("matplotlib", "scikit-learn")
# Only kinds of file that can be searched for secrets, or are plainly meant for students.
PUBLIC_FILE = re.compile(
    r"README\.md|(assignment|hints)\.toml|expected\.json|lab_\w+\.py"
    r"|(\w+/)*(conftest|test_\w+|\w+_test)\.py"
    r"|[^/]+\.(png|jpe?g|svg)|data/.+\.(csv|tsv|txt|json)"
)


def handout_files(course: Course, assignments: list[Assignment]) -> dict[str, bytes]:
    files = {COURSE_FILE.as_posix(): (course.root / COURSE_FILE).read_bytes()}
    problems, work = [], []
    for assignment in assignments:
        build = plan_build(assignment)
        problems += build.problems
        problems += [f"{path} is not what `logitlab build` writes." for path in build.stale]
        prefix = f"assignments/{assignment.name}/"
        if not build.stale:
            files |= {prefix + name: text for name, text in _public_files(assignment, problems)}
            files |= {prefix + path.name: text.encode() for path, text in build.outdated.items()}
        work += [prefix + assignment.stub.name, prefix + assignment.notebook.name]
    files |= engine_files(STAFF_ONLY)
    files["README.md"] = _readme(course, assignments).encode()
    files["pyproject.toml"] = _pyproject(assignments).encode()
    if problems := problems + list(leaks(course, files)):
        listing = "".join(f"\n  {problem}" for problem in dict.fromkeys(problems))
        raise CourseError(f"Nothing was released:{listing}")
    prints = {name: fingerprint(content) for name, content in sorted(files.items())}
    grader = this_machine()
    version = fingerprint(msgspec.json.encode((prints, grader)))[:8]
    manifest = Manifest(FORMAT, version, prints, work, grader)
    return {**files, MANIFEST: msgspec.json.format(msgspec.json.encode(manifest))}


def _public_files(assignment: Assignment, problems: list[str]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(assignment.public.rglob("*")):
        name = path.relative_to(assignment.public).as_posix()
        if path.is_dir() or any(part.startswith((".", "__pycache__")) for part in name.split("/")):
            continue
        if path.is_symlink() or not (path == assignment.stub or PUBLIC_FILE.fullmatch(name)):
            problems.append(
                f"{path} is not a kind of file that is handed out. Remove it or, if it is text "
                "that students need, put it in data/ beside the lesson."
            )
        else:
            yield name, path.read_bytes()
    stub = assignment.stub.read_text(encoding="utf-8")
    yield assignment.notebook.name, notebook(assignment, stub).encode()
    yield from ((name, text.encode()) for name, text in otter_tests(assignment).items())


def _readme(course: Course, assignments: list[Assignment]) -> str:
    rows = [
        f"| [{each.settings.title}](assignments/{each.name}/README.md) "
        f"| `assignments/{each.name}/{each.stub.name}` |"
        for each in assignments
    ]
    first = assignments[0]
    commands = {
        f"check {first.name} --watch": "what passes and what to fix first, on every save",
        f"hint {next(iter(first.exercises))}": "one hint at a time",
        f"submit {first.name}": "makes the zip to hand in",
    }
    width = max(map(len, commands))
    return template(
        "handout_readme.md",
        title=course.settings.title,
        upload_to=course.settings.upload_to,
        commands="\n".join(
            f"logitlab {words:<{width}}  # {does}" for words, does in commands.items()
        ),
        rows="\n".join(rows),
    )


def _pyproject(assignments: list[Assignment]) -> str:
    allowed = distributions([name for each in assignments for name in each.settings.imports])
    return template(
        "handout_pyproject.toml",
        version=__version__,
        dependencies=json.dumps(requirements(*CHECKER_NEEDS, *allowed)),
        labs=json.dumps(requirements(*LABS_NEED)),
        notebooks=json.dumps(requirements(*LABS_NEED, "otter-grader", "jupyterlab")),
        colab=json.dumps(requirements(*LABS_NEED, "otter-grader")),
    )
