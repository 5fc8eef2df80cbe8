"""Opening what an instructor points at, and recognising how it is laid out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from autograder.errors import InputError
from autograder.intake import layouts, scan
from autograder.intake.attempts import as_attempts
from autograder.intake.choose import choose_work
from autograder.intake.entries import Download, Entry, Lms, Member, Stray
from autograder.intake.layouts import METADATA, Claims, Items
from autograder.intake.library import Library
from autograder.intake.limits import MAX_NAME_LENGTH, Budget, Refusal
from autograder.intake.listing import disk_name, file_member, list_folder, list_zip, open_zip
from autograder.intake.names import CODE, JUNK, ZIP, is_paperwork, plain_stem, without_extension
from autograder.text import shorten

ONE_STUDENT, CLASS = "student", "class"
LAYOUTS = (ONE_STUDENT, CLASS, *(lms.value for lms in Lms if lms is not Lms.FOLDER))
# Found at the top of one student's zip, and not of a class's.
OWN_WORK = {"manifest.json", "__zip_filename__", "assignments/", "src/", "assignment.toml"}
BRIGHTSPACE_COMMENTS = "index.html"
FEW = 4  # more top-level scripts or folders than this suggest a class
MAX_WRAPPERS = 8  # folders around the download that hold nothing else


@dataclass(frozen=True)
class DownloadReader:
    assignment: str
    functions: Collection[str] = ()
    known: Mapping[str, str] = field(default_factory=dict)  # the gradebook's ids, with their names
    layout: str | None = None  # one of LAYOUTS; None: recognise it

    @contextmanager
    def open(self, path: Path, ignore: Path | None = None) -> Iterator[Download]:
        """The attempts in a download, a folder or one file. Read their files inside the block."""
        with ExitStack() as stack:
            try:
                if path.is_dir():
                    download = self._from_folder(path, ignore)
                else:
                    download = self._from_file(path, stack)
            except OSError as error:
                raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
            except Refusal as refusal:
                raise InputError(str(refusal)) from refusal
            if not download.entries:
                strays = (f"{stray.name} {stray.reason}." for stray in download.strays[:3])
                raise InputError(" ".join([f"{path} holds no submissions.", *strays]))
            yield download

    def _from_folder(self, path: Path, ignore: Path | None) -> Download:
        name = disk_name(path.resolve().name)
        members = list(list_folder(path))
        if ignore and (inner := ignore.resolve()).is_relative_to(path.resolve()):
            prefix = f"{disk_name(inner.relative_to(path.resolve()).as_posix())}/"
            inside = [member for member in members if member.path.startswith(prefix)]
            if not any(CODE.search(member.path) for member in inside):  # or it is someone's work
                members = [member for member in members if not member.path.startswith(prefix)]
        if self.layout == ONE_STUDENT:
            return self._from_lms({f"{name}/": members}) or self._from_names({f"{name}/": members})
        items = _items(members)
        if self.layout:
            return self._as_told(name, items)
        # One student's folder out of a Moodle or Brightspace download still says whose it is.
        return (
            self._from_lms({f"{name}/": members})
            or self._from_clones(name, items, least=1)
            or self._recognise(name, items)[0]
            or self._from_names(items)
        )

    def _from_file(self, path: Path, stack: ExitStack) -> Download:
        member = file_member(path)
        alone, name = {member.name: [member]}, without_extension(member.name)
        is_zip = ZIP.search(member.name)
        if self.layout not in (None, ONE_STUDENT):
            archive = stack.enter_context(open_zip(path, str(path))) if is_zip else None
            return self._as_told(name, _items(list_zip(archive)) if archive else alone)
        named = self._from_lms(alone)
        if self.layout or not is_zip or (named and named.lms is not Lms.CANVAS):
            return named or self._from_names(alone)
        try:
            archive = stack.enter_context(open_zip(path, str(path)))
        except Refusal:
            if named:
                return named
            raise
        download, items = self._recognise(name, _items(list_zip(archive)))
        if named:  # a course's code can make another system's download look like Canvas's file
            foreign = (Lms.MOODLE, Lms.BLACKBOARD, Lms.BRIGHTSPACE)
            return download if download and download.lms in foreign else named
        if download or not items:
            return download or self._from_names(items)
        students = _students_with_code(items)
        if name not in self.known and self._is_a_class(items, students):
            return self._from_names(items)
        note = (
            f"{member.name} was read as one student's work. "
            "If it is a class, grade it again with --layout class."
        )
        in_doubt = len(students) > FEW and name not in self.known
        entry = Entry(name, members=(member,), notes=(note,) if in_doubt else ())
        return Download(Lms.FOLDER, [entry], [])

    def _is_a_class(self, items: Items, students: list[Entry]) -> bool:
        if len({each.student for each in students}) < 2 or not OWN_WORK.isdisjoint(items):
            return False
        if any(each.student in self.known for each in students):
            return True
        others = [each for each in students if self.assignment != plain_stem(each.student)]
        if len(others) == len(students):
            return not _is_one_program(items)
        # One student's zip, or a class in which someone forgot to rename their file.
        workers = (each for each in others if self._holds_work(each))
        return len(list(islice(workers, 2))) == 2 and not _is_one_program(items)

    def _holds_work(self, entry: Entry) -> bool:
        with suppress(Refusal):
            work, _ = choose_work(entry, self.assignment, self.functions)
            return not scan.is_untouched(work.source, self.functions)
        return False

    def _as_told(self, name: str, items: Items) -> Download:
        *_, (name, innermost) = levels = list(_unwrapped(name, items))
        if self.layout == CLASS:
            return self._from_names(innermost)
        lms = Lms(self.layout or "")
        if lms is Lms.REPOSITORIES:
            claims = layouts.repositories(innermost, name, self.assignment)
            return self._gather(lms, innermost, claims)
        naming = _gradescope if lms is Lms.GRADESCOPE else self._namings()[lms]
        options = [self._gather(lms, level, naming(_short(level))) for _, level in levels]
        return max(options, key=lambda download: len(download.entries))

    def _recognise(self, name: str, items: Items) -> tuple[Download | None, Items]:
        """Look for a known layout, through wrapper folders. Also gives the items inside them."""
        for folder, level in _unwrapped(name, items):
            if METADATA in level:
                return self._gather(Lms.GRADESCOPE, level, _gradescope(level)), level
            # A lone clone in here is more likely one student's work than a class of one.
            if download := self._from_lms(level) or self._from_clones(folder, level, least=2):
                return download, level
        return None, level

    def _from_names(self, items: Items) -> Download:
        return self._gather(Lms.FOLDER, items, layouts.plain(items))

    def _from_clones(self, name: str, items: Items, least: int) -> Download | None:
        clones = sum(any(file.path == ".git/" for file in files) for files in items.values())
        if clones < least or not 0 < len(layouts.plain(items)) < 2 * clones:
            return None
        return self._from_lms(items) or self._gather(
            Lms.REPOSITORIES, items, layouts.repositories(items, name, self.assignment)
        )

    def _namings(self) -> dict[Lms, layouts.Layout]:
        """Canvas's naming is the loosest, so it comes last and loses a tie."""
        return {
            Lms.MOODLE: layouts.moodle,
            Lms.BLACKBOARD: layouts.blackboard,
            Lms.BRIGHTSPACE: layouts.brightspace,
            Lms.CANVAS: partial(layouts.canvas, known=self.known),
        }

    def _from_lms(self, items: Items) -> Download | None:
        short = _short(items)
        options = ((lms, naming(short)) for lms, naming in self._namings().items())
        lms, claims = max(options, key=lambda option: len(option[1]))
        others = [item for item in items if item not in claims and _may_be_work(item)]
        trusted = len(claims) - len(_disputed(claims))
        return self._gather(lms, items, claims) if trusted and trusted >= len(others) else None

    def _gather(self, lms: Lms, items: Items, claims: Claims) -> Download:
        claims = {item: found for item, found in claims.items() if all(e.student for e in found)}
        disputed = set() if lms is Lms.GRADESCOPE else _disputed(claims)
        parts = defaultdict(list)
        for item in sorted(claims.keys() - disputed):
            for entry in claims[item]:
                parts[entry.student].append(entry)
        reason = {
            Lms.FOLDER: "does not look like a student's work",
            Lms.REPOSITORIES: "does not look like a student's work",
            Lms.GRADESCOPE: f"has no submitter in {METADATA}",
        }.get(lms, f"is not named as {lms.title()} names a submission")
        unclaimed = items.keys() - {*claims, METADATA}
        strays = [Stray(shorten(item, 200), reason, _may_be_work(item)) for item in unclaimed]
        strays += [Stray(item, "has the same id as a file with another name") for item in disputed]
        entries = [e for who in sorted(parts) for e in as_attempts(parts[who], self.assignment)]
        return Download(lms, entries, sorted(strays))


def _gradescope(items: Items) -> Claims:
    from autograder.intake.gradescope import gradescope  # its libraries are slow to import

    return gradescope(items)


def _unwrapped(name: str, items: Items) -> Iterator[tuple[str, Items]]:
    """The items with their folder's name, and then those inside each folder that wraps them."""
    for _ in range(MAX_WRAPPERS):
        yield name, items
        wrapper = next(iter(items), "")
        if len(items) != 1 or not wrapper.endswith("/"):
            return
        name, items = wrapper[:-1], _items(items[wrapper])


def _short(items: Items) -> Items:
    return {item: files for item, files in items.items() if len(item) <= MAX_NAME_LENGTH}


def _may_be_work(item: str) -> bool:
    return not is_paperwork(item) and item != BRIGHTSPACE_COMMENTS


def _students_with_code(items: Items) -> list[Entry]:
    return [
        entry
        for (entry,) in layouts.plain(items).values()
        if any(CODE.search(file.path) or ZIP.search(file.path) for file in entry.members)
    ]


def _is_one_program(items: Items) -> bool:
    """Whether a few files import each other and share no function, as no two classmates' do."""
    members = (file for files in items.values() for file in files)
    files = [file.at(file.download_name) for file in members if CODE.search(file.name)]
    if len(files) > FEW:
        return False
    library = Library(Budget(), [])
    library.add(files)
    codes = list(filter(None, map(library.read, files)))
    names = [name for code in codes for name in dict(scan.definitions(code.source))]
    return len(names) == len(set(names)) and any(map(library.siblings, codes))


def _items(members: Iterable[Member]) -> Items:
    items: Items = {}
    for member in members:
        top, slash, rest = member.path.partition("/")
        if member.path and not JUNK.search(top):
            files = items.setdefault(top + slash, [])
            if rest or not slash:
                files.append(member.at(rest) if slash else member)
    return items


def _disputed(claims: Claims) -> set[str]:
    """Items whose id comes with two names. They are two people, or the id is none."""
    names = defaultdict(set)
    for entries in claims.values():
        for entry in entries:
            names[entry.student].add(entry.name)
    return {
        item
        for item, entries in claims.items()
        if any(len(names[entry.student]) > 1 for entry in entries)
    }
