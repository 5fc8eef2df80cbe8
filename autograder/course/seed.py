"""The course's secret seed, and fingerprints of everything else that a grade depends on."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from pathlib import Path

import msgspec
import platformdirs

from autograder.course.model import ENGINE, Assignment, Course, bundled_course
from autograder.errors import CourseError
from autograder.files import fingerprint

SEED_FILE = Path("solutions/.seed")


def seed_path(course: Course) -> Path:
    own = course.root / SEED_FILE
    is_the_kit = course == bundled_course() or (course.root / "autograder").is_dir()
    if is_the_kit and not own.exists():
        return platformdirs.user_data_path("logitlab") / "seed"
    return own


def course_seed(course: Course) -> int:
    path = seed_path(course)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, buffering=0) as draft:
            draft.write(b"%d\n" % secrets.randbits(128))
            # Linking fails if the name is taken, so two first runs agree on one seed.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    text = path.read_text(encoding="utf-8-sig").strip()
    if not text.isdecimal():
        raise CourseError(f"{path} must hold one whole number, the course's seed.")
    return int(text)


def fingerprints(assignment: Assignment, seed: int) -> dict[str, str]:
    """If these and the submission are unchanged, so is the grade."""
    graders = [
        *sorted(assignment.public.glob("test_*.py")),
        *sorted(assignment.public.glob("conftest.py")),
        *sorted(assignment.public.glob("hints.toml")),
        *sorted(assignment.private.glob("*.py")),
        *sorted(assignment.private.parent.glob("*.py")),
        *sorted(ENGINE.glob("grading/*.py")),
        *sorted(ENGINE.glob("sandbox/*.py")),
        *sorted(ENGINE.glob("kit/*.py")),
    ]
    return {
        "graders": fingerprint(*(path.read_bytes().replace(b"\r\n", b"\n") for path in graders)),
        "settings": fingerprint(msgspec.json.encode(assignment.settings)),
        "seed": hashlib.sha256(b"logitlab seed %d" % seed).hexdigest()[:16],
    }
