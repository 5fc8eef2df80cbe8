"""The course's secret seed, and fingerprints of everything else that a grade depends on."""

import hashlib
import importlib.metadata
import secrets
import sys
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock

from autograder.course.archive import grading_paths
from autograder.course.model import COURSE_FILE, ENGINE, Assignment, Course, bundled_course
from autograder.errors import CourseError
from autograder.files import fingerprint, write_atomically

SEED_FILE = Path("solutions/.seed")
GRADING_CODE = (
    *(
        f"{name}/*.py"
        for name in ("values", "locating", "running", "checks", "diagnosis", "grading", "kit")
    ),
    *("scoring.py", "course/reference.py"),
)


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
    text = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not text.isdecimal():
        raise CourseError(f"{path} must hold one whole number, the course's seed, as UTF-8 text.")
    return int(text)


def seed_fingerprint(seed: int) -> str:
    return hashlib.sha256(b"logitlab seed %d" % seed).hexdigest()[:16]


def fingerprints(assignment: Assignment, seed: int) -> dict[str, str]:
    """If these and the submission are unchanged, so is the grade."""
    settings, course = assignment.public / "assignment.toml", assignment.root / COURSE_FILE
    files = {
        path.relative_to(assignment.root).as_posix(): path
        for path in grading_paths(assignment)
        if path not in (settings, course)
    }
    files |= {str(n): path for n, path in enumerate(sorted(_engine_paths()))}
    graders = [
        part
        for name, path in files.items()
        for part in (name.encode(errors="replace"), _content(path))
    ]
    versions = f"{sys.version_info[:2]} {importlib.metadata.version('numpy')}"
    return {
        "graders": fingerprint(versions.encode(), *graders),
        "settings": fingerprint(msgspec.json.encode(assignment.settings)),
        "seed": seed_fingerprint(seed),
    }


def _engine_paths() -> list[Path]:
    return [path for pattern in GRADING_CODE for path in ENGINE.glob(pattern)]


def _content(path: Path) -> bytes:
    """Line endings mean nothing in code, and git may change them."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in (".py", ".toml") else content
