"""The course's secret seed, and fingerprints of everything else that a grade depends on."""

import hashlib
import secrets
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock

from autograder.course.model import ENGINE, Assignment, Course, bundled_course
from autograder.errors import CourseError
from autograder.files import fingerprint, write_atomically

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
        with FileLock(path.with_name(".seed.lock")):  # so that two first runs agree on one seed
            if not path.exists():
                write_atomically(path, b"%d\n" % secrets.randbits(128))
                path.chmod(0o600)
    text = path.read_text(encoding="utf-8-sig").strip()
    if not text.isdecimal():
        raise CourseError(f"{path} must hold one whole number, the course's seed.")
    return int(text)


def seed_fingerprint(seed: int) -> str:
    return hashlib.sha256(b"logitlab seed %d" % seed).hexdigest()[:16]


def fingerprints(assignment: Assignment, seed: int) -> dict[str, str]:
    """If these and the submission are unchanged, so is the grade."""
    graders = [
        *sorted(assignment.public.glob("test_*.py")),
        *sorted(assignment.public.glob("conftest.py")),
        *sorted(assignment.public.glob("hints.toml")),
        *sorted(assignment.private.rglob("*.py")),
        *sorted(assignment.private.parent.glob("*.py")),
        *sorted(ENGINE.glob("grading/*.py")),
        *sorted(ENGINE.glob("sandbox/*.py")),
        *sorted(ENGINE.glob("kit/*.py")),
    ]
    return {
        "graders": fingerprint(*(path.read_bytes().replace(b"\r\n", b"\n") for path in graders)),
        "settings": fingerprint(msgspec.json.encode(assignment.settings)),
        "seed": seed_fingerprint(seed),
    }
