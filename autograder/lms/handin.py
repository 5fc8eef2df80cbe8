"""What an LMS said about one submission, kept for the runs that no longer have its download."""

from datetime import datetime

from msgspec import Struct


class Handin(Struct, kw_only=True, omit_defaults=True):
    student: str
    name: str = ""
    aliases: list[str] = []
    lms: str = ""  # empty for a plain folder or file
    submitted_at: datetime | None = None
    late: bool = False
    download_names: list[str] = []
    notes: list[str] = []
    absent: bool = False  # known from the gradebook alone

    @property
    def ids(self) -> list[str]:
        return [self.student, *self.aliases]
