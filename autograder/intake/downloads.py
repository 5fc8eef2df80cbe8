"""Opening what an instructor points at, and recognising how it is laid out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.errors import InputError
from autograder.intake import layouts, scan
from autograder.intake.entries import Download, Entry, Lms, Member
from autograder.intake.gradescope import METADATA, gradescope
from autograder.intake.layouts import Claims, Items
from autograder.intake.library import Library
from autograder.intake.limits import MAX_NAME_LENGTH, Budget, Refusal
from autograder.intake.listing import disk_name, file_member, list_folder, list_zip, open_zip
from autograder.intake.names import CODE, JUNK, ZIP, is_paperwork, without_extension
from autograder.text import shorten

# Canvas's naming is the loosest, so it comes last and loses a tie.
NAMINGS: dict[Lms, layouts.Layout] = {
    Lms.MOODLE: layouts.moodle,
    Lms.BLACKBOARD: layouts.blackboard,
    Lms.BRIGHTSPACE: layouts.brightspace,
    Lms.CANVAS: layouts.canvas,
}
# Found at the top of one student's zip, and not of a class's.
OWN_WORK = {"manifest.json", "__zip_filename__", "assignments/", "src/", "assignment.toml"}
FEW = 4  # more top-level scripts or folders than this suggest a class
MAX_WRAPPERS = 8  # folders around the download that hold nothing else


@contextmanager
def open_download(path: Path, assignment: str, ignore: Path | None = None) -> Iterator[Download]:
    """The students in a download, a folder or a single file. Read their files inside the block."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                download = _from_folder(path, assignment, ignore)
            else:
                download = _from_file(path, assignment, stack)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
        except Refusal as refusal:
            raise InputError(str(refusal)) from refusal
        if not download.entries:
            raise InputError(" ".join([f"{path} holds no submissions.", *download.unmatched[:3]]))
        yield download


def _from_folder(path: Path, assignment: str, ignore: Path | None) -> Download:
    name = disk_name(path.resolve().name)
    members = list(list_folder(path))
    if ignore and (inner := ignore.resolve()).is_relative_to(path.resolve()):
        prefix = f"{disk_name(inner.relative_to(path.resolve()).as_posix())}/"
        inside = [member for member in members if member.path.startswith(prefix)]
        if not any(CODE.search(member.path) for member in inside):  # or it is someone's work
            members = [member for member in members if not member.path.startswith(prefix)]
    items = _items(members)
    # One student's folder out of a Moodle or Brightspace download still says whose it is.
    return (
        _from_lms({f"{name}/": members})
        or _from_clones(name, items, assignment, least=1)
        or _recognise(name, items, assignment)[0]
        or _from_names(items)
    )


def _from_file(path: Path, assignment: str, stack: ExitStack) -> Download:
    member = file_member(path)
    alone = {member.name: [member]}
    named = _from_lms(alone)
    if not ZIP.search(member.name) or (named and named.lms is not Lms.CANVAS):
        return named or _from_names(alone)
    try:
        archive = stack.enter_context(open_zip(path, str(path)))
    except Refusal:
        if named:
            return named
        raise
    name = without_extension(member.name)
    download, items = _recognise(name, _items(list_zip(archive)), assignment)
    if named:  # a course's code can make another system's download look like Canvas's file
        foreign = (Lms.MOODLE, Lms.BLACKBOARD, Lms.BRIGHTSPACE)
        return download if download and download.lms in foreign else named
    if download or not items:
        return download or _from_names(items)
    students = _students_with_code(items)
    own = {f"{assignment}.py", f"{assignment}.ipynb", f"{assignment}/", *OWN_WORK}
    if len(students) > 1 and own.isdisjoint(items) and not _is_one_program(items):
        return _from_names(items)
    note = f"{member.name} was read as one student's work. If it is a class, unpack it."
    notes = (note,) if len(students) > FEW else ()
    return Download(Lms.FOLDER, [Entry(name, members=(member,), notes=notes)], [])


def _recognise(name: str, items: Items, assignment: str) -> tuple[Download | None, Items]:
    """Look for a known layout, through wrapper folders. Also gives the items inside them."""
    for _ in range(MAX_WRAPPERS):
        if METADATA in items:
            return _gather(Lms.GRADESCOPE, items, gradescope(items)), items
        # A lone clone in here is more likely one student's work than a class of one.
        if download := _from_lms(items) or _from_clones(name, items, assignment, least=2):
            return download, items
        wrapper = next(iter(items), "")
        if len(items) != 1 or not wrapper.endswith("/"):
            break
        name, items = wrapper[:-1], _items(items[wrapper])
    return None, items


def _from_names(items: Items) -> Download:
    return _gather(Lms.FOLDER, items, layouts.plain(items))


def _from_clones(name: str, items: Items, assignment: str, least: int) -> Download | None:
    clones = sum(any(file.path == ".git/" for file in files) for files in items.values())
    if clones < least or not 0 < len(layouts.plain(items)) < 2 * clones:
        return None
    return _from_lms(items) or _gather(
        Lms.REPOSITORIES, items, layouts.repositories(items, name, assignment)
    )


def _from_lms(items: Items) -> Download | None:
    short = {item: files for item, files in items.items() if len(item) <= MAX_NAME_LENGTH}
    options = ((lms, layout(short)) for lms, layout in NAMINGS.items())
    lms, claims = max(options, key=lambda option: len(option[1]))
    others = [item for item in items if item not in claims and not is_paperwork(item)]
    trusted = len(claims) - len(_disputed(claims))
    return _gather(lms, items, claims) if trusted and trusted >= len(others) else None


def _students_with_code(items: Items) -> set[str]:
    return {
        entry.student
        for (entry,) in layouts.plain(items).values()
        if any(CODE.search(file.path) or ZIP.search(file.path) for file in entry.members)
    }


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


def _gather(lms: Lms, items: Items, claims: Claims) -> Download:
    claims = {item: found for item, found in claims.items() if all(e.student for e in found)}
    disputed = set() if lms is Lms.GRADESCOPE else _disputed(claims)
    attempts = defaultdict(list)
    for item in sorted(claims.keys() - disputed):
        for entry in claims[item]:
            attempts[entry.student].append(entry)
    reason = {
        Lms.FOLDER: "does not look like a student's work",
        Lms.REPOSITORIES: "does not look like a student's work",
        Lms.GRADESCOPE: f"has no submitter in {METADATA}",
    }.get(lms, f"is not named as {lms.title()} names a submission")
    unmatched = [f"{shorten(item, 200)} {reason}." for item in items.keys() - {*claims, METADATA}]
    unmatched += [f"{item} has the same id as a file with another name." for item in disputed]
    entries = [_latest(attempts[student]) for student in sorted(attempts)]
    return Download(lms, entries, sorted(unmatched))


def _latest(parts: list[Entry]) -> Entry:
    """One student's items as one entry. Without a time for each, none is known to be older."""
    notes = []
    times = {part.submitted_at for part in parts}
    if len(times) > 1 and None not in times:
        latest = max(filter(None, times), key=datetime.timestamp)
        parts = [part for part in parts if part.submitted_at == latest]
        notes.append(f"The latest of {len(times)} attempts counts.")
    files = (file for part in parts for file in part.members if not file.path.endswith("/"))
    return replace(
        parts[0],
        late=any(part.late for part in parts),
        members=tuple(sorted(files, key=lambda file: file.path)),
        notes=tuple(dict.fromkeys([*(note for part in parts for note in part.notes), *notes])),
    )
