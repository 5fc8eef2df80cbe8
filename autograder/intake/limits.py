"""What one submission may cost, and how one is refused."""

from collections.abc import Iterable

from autograder.results import Status

MB = 2**20

MAX_CODE_BYTES = 256 * 2**10  # the work and its siblings together, as UTF-8
MAX_FILE_BYTES = 32 * MB  # one script or notebook, with its pictures
MAX_NOTEBOOK_VALUES = 1_000_000  # in its JSON; each takes far more memory than its text
MAX_UNPACKED_BYTES = 256 * MB  # all that is read, inner zips included
MAX_FILES = 100_000  # at every depth; room for a zipped virtual environment
MAX_OPENED_FILES = 500  # scripts, notebooks and zips
MAX_SEARCHED_BYTES = 8 * MB  # the code in all of them
MAX_ZIP_DEPTH = 3
MAX_NAME_LENGTH = 1000


class Refusal(Exception):
    """There is nothing to grade. The message names the cause for a person."""

    def __init__(self, message: str, status: Status = Status.UNREADABLE) -> None:
        super().__init__(message)
        self.status = status


class OverLimit(Refusal):
    """Refuses the whole submission, where a plain `Refusal` may concern just one of its files."""


def check_code_size(name: str, sources: Iterable[str]) -> None:
    if sum(len(source.encode()) for source in sources) > MAX_CODE_BYTES:
        raise Refusal(f"{name} is past the limit of {MAX_CODE_BYTES // 1024} KB of code.")


class Allowance:
    def __init__(self, limit: int, unit: str) -> None:
        self.limit = self.left = limit
        self.unit = unit

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise OverLimit(f"The submission is past the limit of {self.limit:,} {self.unit}.")


class Budget:
    def __init__(self) -> None:
        self.files = Allowance(MAX_FILES, "files")
        self.opened = Allowance(MAX_OPENED_FILES, "scripts, notebooks and zips")
        self.unpacked = Allowance(MAX_UNPACKED_BYTES, "bytes unpacked")
        self.searched = Allowance(MAX_SEARCHED_BYTES, "characters of code in all its files")
