"""The files that are drawn from the records. None destroys a file that we did not write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from autograder.classroom import file_names
from autograder.classroom.places import FEEDBACK, KEPT, RESULTS
from autograder.classroom.records import Records, Table
from autograder.errors import InputError
from autograder.files import fingerprint, write_atomically


class Written(Struct, array_like=True):
    versions: list[str]  # fingerprints of the contents that we may have left there
    inputs: str = ""  # a fingerprint of what it was drawn from; empty until it is written
    stamp: tuple[int, int] | None = None  # its size and time
    student: str | None = None  # whose record it is


class Outputs:
    """Files are queued, and `flush` writes them once the records know them as ours."""

    def __init__(self, root: Path, records: Records) -> None:
        self.root, self._records, self._prefix = root, records, f"{root}{os.sep}"
        self._table = Table(records.database, "outputs", Written)
        self._written = dict(self._table.items())
        self._queue: dict[str, tuple[bytes, Written]] = {}
        self._stems = {
            each.student: name.removeprefix(f"{RESULTS}/").removesuffix(".json")
            for name, each in self._written.items()
            if each.student is not None
        }

    def name_files(self, students: list[str]) -> None:
        """Give names to the files of new students, and remove the files of those who are gone."""
        for student in self._stems.keys() - students:
            self.remove(self.page_name(student))
            self.remove(self.record_name(student))
            del self._stems[student]
        new = sorted(set(students) - self._stems.keys())
        taken = set(map(file_names.folded, self._stems.values())) if new else set()
        for student in new:
            as_is = file_names.is_safe(student) and file_names.folded(student) not in taken
            self._stems[student] = student if as_is else file_names.escaped(student)
            taken.add(file_names.folded(self._stems[student]))
        for folder in (self.root, self.root / RESULTS, self.root / FEEDBACK):
            with explained(folder):
                folder.mkdir(exist_ok=True)
            for name in os.listdir(folder):  # noqa: PTH208 (much quicker for a large class)
                if name.startswith(".") and name.endswith(".partial"):  # left by a kill
                    (folder / name).unlink()

    def page_name(self, student: str) -> str:
        return f"{FEEDBACK}/{self._stems[student]}.html"

    def record_name(self, student: str) -> str:
        return f"{RESULTS}/{self._stems[student]}.json"

    def deleted_records(self) -> set[str]:
        """The students whose record we wrote, and someone has deleted."""
        return {
            each.student
            for name, each in self._written.items()
            if each.student is not None and each.inputs and not self._stamp(name)
        }

    def was_written(self, name: str) -> bool:
        return name in self._written and bool(self._written[name].inputs)

    def is_current(self, name: str, inputs: str) -> bool:
        written = self._written.get(name)
        return bool(written and written.inputs == inputs and self.is_untouched(name))

    def is_untouched(self, name: str) -> bool:
        if not (self.was_written(name) and (stamp := self._stamp(name))):
            return False
        written = self._written[name]
        if stamp != written.stamp:  # copying the folder does that too
            if self._present(name) != written.versions[-1]:
                return False
            written.stamp = stamp
            self._table.put(name, written)
        return True

    def queue(
        self, name: str, content: bytes, inputs: str = "", student: str | None = None
    ) -> None:
        version = fingerprint(content)
        if not self.is_current(name, inputs or version):
            self._queue[name] = content, Written([version], inputs or version, None, student)

    def adopt(self, name: str, versions: list[str], student: str | None = None) -> None:
        """Know these contents as ours."""
        self._written[name] = Written(versions, student=student)
        self._table.put(name, self._written[name])
        if student is not None:
            self._stems[student] = Path(name).stem

    def flush(self) -> None:
        queue, self._queue = self._queue, {}
        present = {name: self._keep_if_foreign(name, new) for name, (_, new) in queue.items()}
        for name, (_, new) in queue.items():
            self.adopt(name, list(filter(None, [present[name], *new.versions])), new.student)
        self._records.commit()
        for name, (content, new) in queue.items():
            if [present[name]] != new.versions:
                with explained(path := self.root / name):
                    if not path.parent.exists():
                        path.parent.mkdir()
                    write_atomically(path, content)
            new.stamp, self._written[name] = self._stamp(name), new
            self._table.put(name, new)

    def remove(self, name: str) -> None:
        if name in self._written:
            self._keep_if_foreign(name)
            (self.root / name).unlink(missing_ok=True)
            del self._written[name]
            self._table.delete(name)

    def set_aside_if_edited(self, name: str) -> None:
        if name in self._written and not self.is_untouched(name):
            self._keep_if_foreign(name)

    def kept(self) -> list[str]:
        return sorted(f"{KEPT}/{path.name}" for path in (self.root / KEPT).glob("[!.]*"))

    def _stamp(self, name: str) -> tuple[int, int] | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            status = os.stat(self._prefix + name)  # noqa: PTH116 (several times quicker)
            return status.st_size, status.st_mtime_ns
        return None

    def _present(self, name: str) -> str:
        return fingerprint((self.root / name).read_bytes()) if self._stamp(name) else ""

    def _keep_if_foreign(self, name: str, new: Written | None = None) -> str:
        """Returns the fingerprint of what is there afterwards."""
        ours = [each for w in (self._written.get(name), new) if w for each in w.versions]
        if not (found := self._present(name)) or found in ours:
            return found
        path = self.root / name
        with explained(kept := self.root / KEPT / f"{path.stem}-{found}{path.suffix}"):
            kept.parent.mkdir(exist_ok=True)
            path.replace(kept)
        return ""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error.strerror) from error


def cannot_write(path: Path, reason: object) -> InputError:
    return InputError(
        f"Cannot write {path}: {reason}. Finished results are safe. "
        "Fix that and run the same command again to go on."
    )
