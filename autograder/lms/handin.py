"""What an LMS said about one submission."""

from datetime import datetime

from msgspec import Struct


class Handin(Struct, kw_only=True, omit_defaults=True):
    student: str
    name: str = ""
    aliases: list[str] = []
    lms: str = ""  # empty for a plain folder or file
    submitted_at: datetime | None = None
    late: bool = False
    serial: int | None = None  # Canvas's number of the upload
    download_names: list[str] = []
    notes: list[str] = []
    absent: bool = False  # known from the gradebook alone

    @property
    def ids(self) -> list[str]:
        return [self.student, *self.aliases]

    def is_known_to_precede(self, other: "Handin") -> bool:
        if self.lms != other.lms:
            return False
        if self.serial is not None and other.serial is not None:
            return self.serial < other.serial
        own, theirs = self.submitted_at, other.submitted_at
        return bool(own and theirs and own.timestamp() < theirs.timestamp())
