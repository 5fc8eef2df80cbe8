"""Opening what an instructor points at, and recognising how it is laid out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from autograder.errors import InputError
from autograder.intake import layouts
from autograder.intake.entries import Download, Entry, Lms, Member
from autograder.intake.gradescope import METADATA, gradescope
from autograder.intake.layouts import Claims, Items
from autograder.intake.limits import MAX_NAME_LENGTH, Refusal
from autograder.intake.listing import disk_name, file_member, list_folder, list_zip, open_zip
from autograder.intake.names import CODE, JUNK, ZIP, is_paperwork, without_extension
from autograder.text import counted, shorten

# Canvas's naming is the loosest, so it comes last and loses a tie.
NAMINGS: dict[Lms, layouts.Layout] = {
    Lms.MOODLE: layouts.moodle,
    Lms.BLACKBOARD: layouts.blackboard,
    Lms.BRIGHTSPACE: layouts.brightspace,
    Lms.CANVAS: layouts.canvas,
}
# Found at the top of one student's zip, and not of a class's.
OWN_WORK = {"manifest.json", "__zip_filename__", "assignments/", "src/", "assignment.toml"}
MAX_WRAPPERS = 8  # folders around the download that hold nothing else


@contextmanager
def open_download(path: Path, assignment: str) -> Iterator[Download]:
    """The students in a download, a folder or a single file. Read their files inside the block."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                download = _from_folder(path, assignment)
            else:
                download = _from_file(path, assignment, stack)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
        except Refusal as refusal:
            raise InputError(str(refusal)) from refusal
        if not download.entries:
            raise InputError(" ".join([f"{path} holds no submissions.", *download.unmatched[:3]]))
        yield download


def _from_folder(path: Path, assignment: str) -> Download:
    name = disk_name(path.resolve().name)
    items = _items(list_folder(path))
    # One student's folder out of a Moodle or Brightspace download still says whose it is.
    if own := _from_lms({f"{name}/": [member for files in items.values() for member in files]}):
        return own
    return _recognise(name, items, assignment)[0] or _gather(
        Lms.FOLDER, items, layouts.plain(items)
    )


def _from_file(path: Path, assignment: str, stack: ExitStack) -> Download:
    member = file_member(path)
    alone = {member.name: [member]}
    named = _from_lms(alone)
    single = named or _gather(Lms.FOLDER, alone, layouts.plain(alone))
    if not ZIP.search(member.name) or (named and named.lms is not Lms.CANVAS):
        return single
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
        return download or Download(Lms.FOLDER, [], [])
    if not _is_class(items, assignment):
        [entry] = single.entries or [Entry(name, members=(member,))]
        if sum(bool(CODE.search(item)) for item in items) > 3:
            note = f"{member.name} was read as one student's work. If it is a class, unpack it."
            entry = replace(entry, notes=(note,))
        return Download(Lms.FOLDER, [entry], [])
    return _gather(Lms.FOLDER, items, layouts.plain(items))


def _recognise(name: str, items: Items, assignment: str) -> tuple[Download | None, Items]:
    """Look for a known layout, through wrapper folders. Also gives the items inside them."""
    for _ in range(MAX_WRAPPERS):
        if METADATA in items:
            return _gather(Lms.GRADESCOPE, items, gradescope(items)), items
        if download := _from_lms(items):
            return download, items
        work = [item for item in items if not is_paperwork(item)]
        clones = [item for item in work if any(file.path == ".git/" for file in items[item])]
        if len(clones) > len(work) / 2 and layouts.plain(items):
            claims = layouts.repositories(items, name, assignment)
            return _gather(Lms.REPOSITORIES, items, claims), items
        if len(items) != 1 or not work or not work[0].endswith("/"):
            break
        name, items = work[0][:-1], _items(items[work[0]])
    return None, items


def _from_lms(items: Items) -> Download | None:
    short = {item: files for item, files in items.items() if len(item) <= MAX_NAME_LENGTH}
    options = ((lms, layout(short)) for lms, layout in NAMINGS.items())
    lms, claims = max(options, key=lambda option: len(option[1]))
    others = [item for item in items if item not in claims and not is_paperwork(item)]
    trusted = len(claims) - len(_disputed(claims))
    return _gather(lms, items, claims) if trusted and trusted >= len(others) else None


def _is_class(items: Items, assignment: str) -> bool:
    own = {f"{assignment}.py", f"{assignment}.ipynb", f"{assignment}/", *OWN_WORK}
    students = {
        entry.student
        for (entry,) in layouts.plain(items).values()
        if any(CODE.search(file.path) or ZIP.search(file.path) for file in entry.members)
    }
    return len(students) > 1 and own.isdisjoint(items)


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
        latest = max(time for time in times if time)
        parts = [part for part in parts if part.submitted_at == latest]
        notes.append(f"Graded the latest attempt, not {counted(len(times) - 1, 'earlier one')}.")
    files = (file for part in parts for file in part.members if not file.path.endswith("/"))
    return replace(
        parts[0],
        late=any(part.late for part in parts),
        members=tuple(sorted(files, key=lambda file: file.path)),
        notes=tuple(dict.fromkeys([*(note for part in parts for note in part.notes), *notes])),
    )
