"""What an output folder holds: a record for each student, and what earlier runs left."""

from typing import TypeVar

import msgspec
from msgspec import Struct, field

from autograder.classroom.adjustments import Adjustment
from autograder.classroom.policy import Policy
from autograder.errors import InputError
from autograder.lms.gradebook import Gradebook
from autograder.lms.handin import Handin
from autograder.results import FORMAT, Result, Status

T = TypeVar("T")


class StoredResult(Result, kw_only=True):
    """A result, with what a later run needs to carry it forward without the download."""

    handin: Handin
    file_notes: list[str] = []  # the part of `notes` that came from reading the submission
    page: str = ""  # fingerprint of the feedback page that we wrote
    layout: str = ""  # fingerprint of the code that rendered it


class LastScore(Struct, array_like=True):
    """Enough of a record to say later whether its score moved, and why."""

    status: Status
    score: float | None
    final: float | None
    excused: bool
    fingerprints: dict[str, str]


class FolderState(Struct, kw_only=True):
    format: int = FORMAT
    assignment: str
    seed: str | None = None  # only a seed given by hand; the course's own is never copied here
    seed_fingerprint: str = ""
    policy: Policy = field(default_factory=Policy)
    gradebook: Gradebook | None = None
    column: str | None = None
    adjustments: list[Adjustment] = []
    sheets: dict[str, tuple[str, str]] = {}  # option -> the path given, and its fingerprint
    uploaded: dict[str, list[str]] = {}  # gradebook cell -> every value that we offered for it
    files: dict[str, list[str]] = {}  # class-wide output -> fingerprints of our last two versions
    archives: dict[str, str] = {}  # feedback archive -> fingerprint of what went into it
    marks: dict[str, LastScore] = {}  # as the last finished run left them


class _Versioned(Struct):
    format: int


def encode(value: StoredResult | FolderState) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def decode(content: bytes, shape: type[T], name: object) -> T | None:
    """None if `content` is damaged, or is somebody else's."""
    try:
        version = msgspec.json.decode(content, type=_Versioned).format
        if version > FORMAT:
            raise InputError(
                f"{name} has format {version}, from a newer logitlab; this one knows {FORMAT}. "
                "Upgrade logitlab, or choose another --out."
            )
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
