"""The output folder. Every write is atomic, and none destroys a file that we did not write."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.classroom import file_names
from autograder.classroom.records import FolderState, StoredResult, decode, encode
from autograder.errors import InputError
from autograder.files import fingerprint, write_atomically

STATE, LOCK = "logitlab.json", ".logitlab.lock"
RESULTS, FEEDBACK, KEPT = "results", "feedback", "kept"
GRADES, REPORT, UPLOAD = "grades.csv", "report.html", "upload.csv"


def read_record(path: Path) -> StoredResult | None:
    return decode(path.read_bytes(), StoredResult, path)


def record_paths(root: Path) -> list[Path]:
    return sorted(path for path in (root / RESULTS).glob("*.json") if path.is_file())


@contextmanager
def open_store(root: Path, assignment: str) -> Iterator["Store"]:
    """The folder, for this run alone."""
    if root.exists() and not root.is_dir():
        raise InputError(f"--out must be a folder, but {root} is a file.")
    if not (root / STATE).exists():
        _refuse_strangers(root)
    root.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(root / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another run is grading into {root}. Wait for it to end.") from None
    with held:
        yield Store(root, _read_state(root, assignment))


def _refuse_strangers(root: Path) -> None:
    outputs = [root / GRADES, root / REPORT, root / UPLOAD]
    for folder in (root / RESULTS, root / FEEDBACK):
        outputs.extend(folder.iterdir() if folder.is_dir() else [folder])
    if taken := next((path for path in outputs if path.exists()), None):
        raise InputError(
            f"{taken} is in the way, and {root} has no {STATE} to show that logitlab wrote it. "
            "Move it, or choose another --out."
        )


def _read_state(root: Path, assignment: str) -> FolderState:
    path = root / STATE
    if not path.exists():
        return FolderState(assignment=assignment)
    state = decode(path.read_bytes(), FolderState, path)
    if state is None:
        raise InputError(f"{path} is damaged, or not ours. Restore it, or choose another --out.")
    if state.assignment != assignment:
        raise InputError(
            f"{root} holds the grades of {state.assignment!r}. "
            f"Choose another --out for {assignment!r}."
        )
    return state


class Store:
    def __init__(self, root: Path, state: FolderState) -> None:
        self.root = root
        self.state = state
        self.attention: list[str] = []
        self._stems: dict[str, str] = {}  # student -> the name of their files
        self._taken: set[str] = set()
        self._pages: dict[str, str] = {}  # student with a record -> fingerprint of their page

    def scan(self) -> Iterator[StoredResult]:
        """Every stored record. Must run to its end before anything is written."""
        for path in record_paths(self.root):
            record = read_record(path)
            if record and self._is_named_for(path.stem, record.student):
                self._claim(record.student, path.stem)
                self._pages[record.student] = record.page
                yield record
            else:
                self.attention.append(f"{RESULTS}/{path.name} is damaged or not ours: not used.")

    def prepare(self, students: Collection[str]) -> None:
        """Save the state, make the folders, and name the files of students who have none yet."""
        self.save_state()
        for folder in (self.root, self.root / RESULTS, self.root / FEEDBACK):
            with _explained(folder):
                folder.mkdir(exist_ok=True)
            for left_by_a_kill in folder.glob(".[0-9]*.partial"):
                left_by_a_kill.unlink()
        for student in sorted(set(students) - set(self._stems)):
            as_is = file_names.is_safe(student) and file_names.folded(student) not in self._taken
            self._claim(student, student if as_is else file_names.escaped(student))

    def page_href(self, student: str) -> str:
        return f"{FEEDBACK}/{self._stems[student]}.html"

    def page_path(self, student: str) -> Path:
        return self.root / self.page_href(student)

    def load(self, student: str) -> StoredResult | None:
        return read_record(self._record_path(student)) if student in self._pages else None

    def save(self, record: StoredResult, page: bytes) -> None:
        """The page goes first, so that a record on disk always has its page."""
        student = record.student
        record.page = fingerprint(page)
        self._replace(self.page_path(student), page, [self._pages.get(student, "")])
        if student not in self._pages:
            self._keep_if_foreign(self._record_path(student), [])
        self._write(self._record_path(student), encode(record))
        self._pages[student] = record.page

    def remove(self, student: str) -> None:
        self._keep_if_foreign(self.page_path(student), [self._pages.pop(student)])
        self.page_path(student).unlink(missing_ok=True)
        self._record_path(student).unlink()

    def publish(self, files: dict[str, bytes]) -> None:
        """Write class-wide files, after the state that will know them for ours."""
        ours = self.state.files
        for name, content in files.items():
            self.check(name)
            path = self.root / name
            present = [fingerprint(path.read_bytes())] if path.exists() else []
            ours[name] = list(dict.fromkeys([*present, fingerprint(content)]))
        self.save_state()
        for name, content in files.items():
            self._replace(self.root / name, content, ours[name])

    def check(self, name: str) -> None:
        """Move a class-wide file out of the way, if it is not as we left it."""
        self._keep_if_foreign(self.root / name, self.state.files.get(name, []))

    def save_state(self) -> None:
        path, content = self.root / STATE, encode(self.state)
        if not path.exists() or path.read_bytes() != content:
            self._write(path, content)

    def _record_path(self, student: str) -> Path:
        return self.root / RESULTS / f"{self._stems[student]}.json"

    def _is_named_for(self, stem: str, student: str) -> bool:
        return student not in self._stems and (
            file_names.folded(stem) == file_names.folded(student)
            or stem == file_names.escaped(student)
        )

    def _claim(self, student: str, stem: str) -> None:
        self._stems[student] = stem
        self._taken.add(file_names.folded(stem))

    def _replace(self, path: Path, content: bytes, ours: Collection[str]) -> None:
        if not (path.is_file() and path.read_bytes() == content):
            self._keep_if_foreign(path, ours)
            self._write(path, content)

    def _keep_if_foreign(self, path: Path, ours: Collection[str]) -> None:
        if not path.exists() or (found := fingerprint(path.read_bytes())) in ours:
            return
        kept = Path(KEPT, f"{path.stem}-{found}{path.suffix}")
        with _explained(self.root / kept):
            (self.root / KEPT).mkdir(exist_ok=True)
            path.replace(self.root / kept)
        self.attention.append(
            f"{path.relative_to(self.root)} was not as logitlab left it, so it is kept as {kept}."
        )

    def _write(self, path: Path, content: bytes) -> None:
        with _explained(path):
            write_atomically(path, content)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Finished results are safe. "
            "Fix that and run the same command again to go on."
        ) from error
