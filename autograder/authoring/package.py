"""One zip that is both a Gradescope autograder and an Otter one."""

import importlib.metadata
import json

import msgspec
import numpy as np

from autograder.authoring.engine_copy import distributions, engine_files
from autograder.authoring.templates import template
from autograder.course import Assignment
from autograder.course.archive import grading_files
from autograder.course.seed import SEED_FILE
from autograder.grading import stored_key
from autograder.grading.judges import proved_key
from autograder.platforms.packaged import COURSE_FOLDER, REPLAY_FILE, SETTINGS_FILE, Packaged
from autograder.running.versions import PYTHON

GRADER_NEEDS = (
    *("jinja2", "markupsafe", "msgspec", "numpy", "platformdirs", "psutil", "pyseccomp"),
    *("filelock", "pytest", "ruff", "sympy", "webencodings"),
)
NOT_NEEDED = ("authoring/", "classroom/", "commands/", "lms/")


def package_files(assignment: Assignment, seed: int, visibility: str) -> dict[str, bytes]:
    """Raises CourseError unless the reference scores full marks."""
    with proved_key(assignment, seed) as key:
        key.require_proof()
        numbers = stored_key.render(key)  # for the self-check that students are shown
    course = grading_files(assignment) | {
        SEED_FILE.as_posix(): b"%d\n" % seed,
        assignment.numbers.relative_to(assignment.root).as_posix(): numbers.encode(),
    }
    settings = Packaged(assignment.name, visibility, python=PYTHON, numpy=np.__version__)
    otter_config = {
        "plugins": ["otter.logitlab_entry.SandboxedGrading"],
        "show_hidden": settings.visibility != "hidden",
        "force_public_test_summary": False,
    }
    needs = [*GRADER_NEEDS, *distributions(assignment.settings.imports)]
    texts = {
        "setup.sh": template("gradescope_setup.sh", python=PYTHON),
        "run_autograder": template("gradescope_run.sh"),
        "requirements.txt": "".join(f"{_pinned(name)}\n" for name in needs),
        "otter_config.json": json.dumps(otter_config, indent=2),
        SETTINGS_FILE: msgspec.json.encode(settings).decode(),
    }
    for name, exercise in assignment.exercises.items():
        texts[f"tests/{name}.py"] = template(
            "otter_replay.py", exercise=name, points=exercise.points, replay=REPLAY_FILE
        )
    return (
        {name: text.encode() for name, text in texts.items()}
        | {f"{COURSE_FOLDER}/{name}": content for name, content in course.items()}
        | {f"engine/{name}": content for name, content in engine_files(NOT_NEEDED).items()}
    )


def _pinned(name: str) -> str:
    """The version installed here: another NumPy may draw other inputs from the same seed."""
    try:
        return f"{name}=={importlib.metadata.version(name).partition('+')[0]}"
    except importlib.metadata.PackageNotFoundError:
        return name  # pyseccomp, when packaging on another system than Linux
