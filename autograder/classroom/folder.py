"""Opens an output folder for one run."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from autograder.classroom.migration import migrate
from autograder.classroom.outputs import Outputs, cannot_write, explained
from autograder.classroom.places import DATABASE, FEEDBACK, GRADES, MARKER, REPORT, RESULTS, UPLOAD
from autograder.classroom.records import Records
from autograder.errors import InputError
from autograder.files import write_atomically

FORMAT = 2
LOCK = ".logitlab.lock"
DAMAGE = (sqlite3.DatabaseError, zlib.error, msgspec.DecodeError)


class Marker(msgspec.Struct):
    """Says whose folder this is, in a way that every release can read."""

    format: int
    assignment: str = ""


@contextmanager
def open_folder(root: Path, assignment: str) -> Iterator[tuple[Records, Outputs]]:
    """The folder, for this run alone. What is not committed by the end of the block is undone."""
    if root.exists() and not root.is_dir():
        raise InputError(f"--out must be a folder, but {root} is a file.")
    if not (root / MARKER).exists():
        _refuse_strangers(root)
    root.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(root / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another run is grading into {root}. Wait for it to end.") from None
    with held:
        marker = _read_marker(root, assignment)
        with open_records(root, assignment) as records:
            outputs = Outputs(root, records)
            if records.is_new and marker and marker.format == FORMAT:
                raise InputError(
                    f"{root / DATABASE} is missing or empty, and it held the attempts and "
                    "decisions. Restore it, or choose another --out."
                )
            if records.is_new and marker:
                migrate(root, records, outputs)
            yield records, outputs


@contextmanager
def open_records(root: Path, assignment: str) -> Iterator[Records]:
    path = root / DATABASE
    is_made_now = not path.exists()
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            if (
                not path.stat().st_size
            ):  # one transaction, so that a refused first run stores nothing
                database.execute("BEGIN")
            yield Records(database, assignment)
    except sqlite3.OperationalError as error:
        raise cannot_write(path, error) from error
    except DAMAGE as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from error
    finally:
        if is_made_now and path.exists() and not path.stat().st_size:
            path.unlink()


def mark_as_ours(root: Path, assignment: str) -> None:
    """To be called once the records are committed."""
    path, content = root / MARKER, msgspec.json.encode(Marker(FORMAT, assignment)) + b"\n"
    if not path.exists() or path.read_bytes() != content:
        with explained(path):
            write_atomically(path, content)


def _refuse_strangers(root: Path) -> None:
    outputs = [root / GRADES, root / REPORT, root / UPLOAD]
    for folder in (root / RESULTS, root / FEEDBACK):
        outputs.extend(folder.iterdir() if folder.is_dir() else [folder])
    if taken := next((path for path in outputs if path.exists()), None):
        raise InputError(
            f"{taken} is in the way, and {root} has no {MARKER} to show that logitlab wrote it. "
            "Move it, or choose another --out."
        )


def _read_marker(root: Path, assignment: str) -> Marker | None:
    path = root / MARKER
    if not path.exists():
        return None
    try:
        marker = msgspec.json.decode(path.read_bytes(), type=Marker)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise InputError(
            f"{path} is damaged, or not ours. Restore it, or choose another --out."
        ) from None
    if marker.format > FORMAT:
        raise InputError(
            f"{path} has format {marker.format}, from a newer logitlab; this one knows {FORMAT}. "
            "Upgrade logitlab, or choose another --out."
        )
    if marker.assignment != assignment:
        raise InputError(
            f"{root} holds the grades of {marker.assignment!r}. "
            f"Choose another --out for {assignment!r}."
        )
    return marker
