"""Packs a student's work into a zip, and proves that the zip will be graded as that work."""

import hashlib
import json
import tempfile
from pathlib import Path

from autograder.course import Assignment
from autograder.errors import InputError
from autograder.files import zip_bytes
from autograder.student.handout import handout_version
from autograder.student.own_work import read
from autograder.work import Work

MANIFEST = "manifest.json"
# `otter run` refuses a zip with two scripts at its top, so modules go into a folder.
MODULES = "imported"


def contents(assignment: Assignment, path: Path, work: Work) -> dict[str, bytes]:
    suffix = path.suffix.lower()
    if suffix in (".py", ".ipynb") and path.is_file():
        files = {f"{assignment.name}{suffix}": path.read_bytes()}
    else:
        files = {assignment.stub.name: work.source.encode()}
    for module, source in work.siblings.items():
        is_package = any(other.startswith(f"{module}.") for other in work.siblings)
        name = module.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        files[f"{MODULES}/{name}"] = source.encode()
    return files


def pack(assignment: Assignment, work: Work, files: dict[str, bytes]) -> bytes:
    manifest = {
        "format": 1,
        "assignment": assignment.name,
        "handout": handout_version(assignment.root),
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    archive = zip_bytes({**files, MANIFEST: json.dumps(manifest, indent=2).encode()})
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "trial.zip")
        trial.write_bytes(archive)
        found = read(assignment, trial)
    if (found.source, found.siblings) != (work.source, work.siblings):
        raise InputError(
            "Nothing was written: the zip would not be read as the work that was checked. "
            f"Put all your functions into {assignment.stub.name}, and submit again."
        )
    return archive
