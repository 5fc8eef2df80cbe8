"""A download as a list of students and their files."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import IO

from autograder.intake.limits import MAX_UNPACKED_BYTES, MB, Refusal
from autograder.intake.names import MAY_BE_READ

# What `zipfile` raises for a damaged archive.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class Lms(StrEnum):
    FOLDER = "folder"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
    REPOSITORIES = "repositories"


@dataclass(frozen=True, slots=True)
class Member:
    """One file. It can be read for as long as its download is open."""

    path: str  # as handed in, with "/" between folders
    download_name: str  # its full name inside the download
    size: int = 0  # no less than its length
    open: Callable[[], IO[bytes]] = field(default=io.BytesIO, compare=False, repr=False)
    original: str = ""  # its likely name before the LMS added a mark of resubmission
    crc: int | None = None  # if its zip says it

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    def at(self, path: str, original: str = "") -> "Member":
        return Member(path, self.download_name, self.size, self.open, original, self.crc)

    def checksum(self) -> int | None:
        """None if it cannot be read, or is of a kind whose contents are never looked at."""
        if not MAY_BE_READ.search(self.name):
            return None
        try:
            return zlib.crc32(self.read()) if self.crc is None else self.crc
        except Refusal:
            return None

    def read(self, limit: int = MAX_UNPACKED_BYTES) -> bytes:
        """The contents, or a `Refusal`. Never more than `size`, which a zip may misstate."""
        if self.size > limit:
            raise Refusal(f"{self.path} is larger than the limit of {limit // MB} MB.")
        content = io.BytesIO()
        try:
            with self.open() as stream:
                while piece := stream.read(min(MB, self.size - content.tell())):
                    content.write(piece)
        except OSError as error:
            raise Refusal(f"{self.path} cannot be read: {error.strerror or error}.") from error
        except DAMAGE as error:
            raise Refusal(f"{self.path} is damaged inside its zip.") from error
        return content.getvalue()


@dataclass(frozen=True, slots=True)
class Entry:
    """One attempt of one student."""

    student: str  # from the LMS's naming, never from inside a submission; any text
    name: str = ""
    aliases: tuple[str, ...] = ()  # other exact identifiers that the LMS gave
    submitted_at: datetime | None = None  # naive when the LMS gives no zone
    late: bool = False  # Canvas's mark
    members: tuple[Member, ...] = ()
    notes: tuple[str, ...] = ()  # doubts, for staff
    serial: int | None = None  # Canvas's number of the upload, which is higher for a later one


@dataclass(frozen=True, order=True)
class Stray:
    """Something in a download that belongs to no student."""

    name: str
    reason: str
    may_be_work: bool = True


@dataclass
class Download:
    lms: Lms
    entries: list[Entry]  # by student, and a student's oldest first
    strays: list[Stray]
