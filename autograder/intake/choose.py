"""Which of a student's files is the work."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from autograder.intake import scan
from autograder.intake.entries import Entry, Member
from autograder.intake.library import ENGINE, Code, FolderLibrary, Library
from autograder.intake.limits import MAX_CODE_BYTES, MAX_FILES, Budget, OverLimit, Refusal
from autograder.intake.listing import file_member, list_folder, unpack
from autograder.intake.names import CODE, DOCUMENT, OTHER_ARCHIVE, ZIP, is_paperwork
from autograder.intake.scan import is_untouched
from autograder.results import Status
from autograder.text import listed_at_most
from autograder.work import Work

__all__ = ["Refusal", "choose_work", "is_untouched", "read_entry", "read_work"]

MOST_NAMED = 5  # files or problems that one message spells out
MAX_TEXTS = 20  # plain text files searched for pasted code
MAX_KEPT = 50  # names, and other candidates, of one attempt
PICTURES = (".png", ".jpg", ".jpeg", ".svg")


@dataclass
class Contents:
    """What one attempt holds."""

    work: Work | None = None
    refusal: Refusal | None = None  # why there is no `work`
    notes: list[str] = field(default_factory=list)
    others: list[Work] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    has_unread_code: bool = False


def choose_work(
    entry: Entry, assignment: str, functions: Collection[str]
) -> tuple[Work, list[str]]:
    """The work, and notes for staff beyond the entry's own."""
    return _choose(*_opened(entry), assignment, functions)


def read_entry(entry: Entry, assignment: str, functions: Collection[str]) -> Contents:
    """What `choose_work` gives or refuses with, and each file that staff could choose instead."""
    contents = Contents()
    try:
        files, library = _opened(entry)
        own = _without_handout(files, assignment)
        contents.names = [file.path for file in own[:MAX_KEPT]]
        try:
            contents.work, contents.notes = _choose(files, library, assignment, functions)
        finally:
            contents.has_unread_code = any(map(_may_be_code, own)) and bool(library.problems)
            if len(own) > 1:
                contents.others = list(islice(_candidates(own, library, functions), MAX_KEPT))
    except Refusal as refusal:
        contents.refusal = refusal
        contents.has_unread_code |= isinstance(refusal, OverLimit) or (
            not contents.names and refusal.status is Status.UNREADABLE
        )
    return contents


def _may_be_code(file: Member) -> bool:
    return not DOCUMENT.search(file.name) or bool(CODE.search(file.name))


def _candidates(
    files: list[Member], library: Library, functions: Collection[str]
) -> Iterator[Work]:
    with suppress(OverLimit):
        scripts = (library.read(file) for file in files if CODE.search(file.name))
        codes = [_holder(code, functions) for code in scripts if code]
        for code in [*codes, *_pasted(files, library, functions)]:
            with suppress(Refusal):
                work = library.work(code)
                if any(scan.defined(text, functions) for text in work.texts):
                    yield work


def _opened(entry: Entry) -> tuple[list[Member], Library]:
    library = Library(Budget(), [])
    files = list(unpack(entry.members, library.budget, library.problems))
    if not files and not library.problems:
        raise Refusal("No file was handed in.", Status.NOT_SUBMITTED)
    files.sort(key=lambda member: member.path)
    if len(files) > 1:
        library.add(files)
    return files, library


def _choose(
    files: list[Member], library: Library, assignment: str, functions: Collection[str]
) -> tuple[Work, list[str]]:
    own, problems = _without_handout(files, assignment), library.problems
    problems += [
        f"{file.path} is a kind of archive that is not opened; hand in a zip."
        for file in own
        if OTHER_ARCHIVE.search(file.name)
    ]
    scripts = (library.read(file) for file in own if CODE.search(file.name))
    codes = [_holder(code, functions) for code in scripts if code]
    if len(codes) == len(own) == 1 and not problems:
        return _finished(codes[0], library, functions, [])
    worked = _worked(codes, functions) or _pasted(own, library, functions)
    if worked:
        # A file of the right name may do nothing but gather the functions from other files.
        worked += [
            code
            for code in _exact(codes, assignment)
            if not scan.defined(code.source, functions)
            and len(set(library.siblings(code).values()).intersection(worked)) > 1
        ]
        best, notes = _among_worked(worked, library, assignment, functions)
    elif problems or not codes:  # the work may be in the file that could not be read
        raise Refusal(_first(problems) or f"No .py or .ipynb file is among {_paths(own)}.")
    else:
        best, notes = _among_unworked(codes, own, assignment, functions)
    return _finished(best, library, functions, notes)


def read_work(path: Path, assignment: str, functions: Collection[str]) -> tuple[Work, list[str]]:
    """One student's file, zip or folder. A bare file may import from its own folder."""
    try:
        if path.is_dir():
            members = tuple(islice(list_folder(path), MAX_FILES + 1))
        elif ZIP.search(path.name):
            members = (file_member(path),)
        else:
            member = file_member(path)
            return _only(member, FolderLibrary(path.parent, member), functions)
    except FileNotFoundError as error:
        raise Refusal(f"{path} does not exist.", Status.NOT_SUBMITTED) from error
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    return choose_work(Entry(path.name, members=members), assignment, functions)


def _worked(codes: Iterable[Code], functions: Collection[str]) -> list[Code]:
    return [code for code in codes if not is_untouched(code.source, functions)]


def _among_unworked(
    codes: list[Code], files: list[Member], assignment: str, functions: Collection[str]
) -> tuple[Code, list[str]]:
    stubs = [code for code in codes if scan.defined(code.source, functions)]
    options = _exact(stubs, assignment) or stubs or _exact(codes, assignment) or codes
    if not stubs and len(options) > 1:
        paths = _paths(code.member for code in codes)
        raise Refusal(f"No function of {assignment} is defined in {paths}.", Status.NOT_ATTEMPTED)
    others = [code.member for code in codes if code not in (*stubs, options[0])]
    others += [f for f in files if DOCUMENT.search(f.name) and not CODE.search(f.name)]
    note = f"No work was found, but {_paths(others)} came with {options[0].member.path}."
    return options[0], [note] if others else []


def _among_worked(
    worked: list[Code], library: Library, assignment: str, functions: Collection[str]
) -> tuple[Code, list[str]]:
    if len(worked) == 1:
        return worked[0], []
    siblings = {code: library.siblings(code).values() for code in worked}
    gists = {
        code: tuple(scan.gist(part.source) for part in (code, *siblings[code])) for code in worked
    }
    names = {code: scan.defined(code.source, functions) for code in worked}
    # A module that supplies a few functions to another file is a part of that file's work.
    helpers = {
        helper
        for code in worked
        for helper in siblings[code]
        if helper in names
        and names[helper] != names[code]
        and len(names[helper]) <= len(names[code])
    }
    rivals = (
        _exact(worked, assignment) or [code for code in worked if code not in helpers] or worked
    )
    best = rivals[0]
    if any(gists[code] != gists[best] for code in rivals):
        paths = _paths(code.member for code in rivals)
        raise Refusal(f"{paths} hold different work; one must be chosen.", Status.NEEDS_REVIEW)
    others = [c.member for c in worked if gists[c] != gists[best] and c not in siblings[best]]
    note = f"Graded {best.member.path}; different work is in {_paths(others)}." if others else ""
    return best, [note] if note else []


def _exact(codes: list[Code], assignment: str) -> list[Code]:
    for name in (f"{assignment}.py", f"{assignment}.ipynb"):
        named = [code for code in codes if code.member.name == name]
        if named := named or [code for code in codes if code.member.original == name]:
            return named
    return []


def _holder(code: Code, functions: Collection[str]) -> Code:
    """`code`, unless it is a notebook that keeps all its work in one `%%writefile` cell."""
    if code.written and not scan.defined(code.source, functions):
        holders = [source for source in code.written.values() if scan.defined(source, functions)]
        if len(holders) == 1:
            return Code(code.member, holders[0], code.written)
    return code


def _pasted(files: list[Member], library: Library, functions: Collection[str]) -> list[Code]:
    """Code that was saved as plain text, or under a name with no extension."""
    texts = [
        file
        for file in files
        if (file.name.lower().endswith(".txt") or "." not in file.name)
        and not CODE.search(file.name)
        and not is_paperwork(file.name)
        and file.size <= MAX_CODE_BYTES
    ]
    # Most such files are not code, so their faults are worth naming only when there is no other.
    reader = library if len(texts) == len(files) else Library(library.budget, [])
    texts.sort(key=lambda file: "." not in file.name)
    return _worked(filter(None, map(reader.read, texts[:MAX_TEXTS])), functions)


def _only(member: Member, library: Library, functions: Collection[str]) -> tuple[Work, list[str]]:
    if code := library.read(member):
        return _finished(_holder(code, functions), library, functions, [])
    raise Refusal(library.problems[-1])


def _finished(
    code: Code, library: Library, functions: Collection[str], notes: list[str]
) -> tuple[Work, list[str]]:
    work = library.work(code)
    if not any(scan.defined(text, functions) for text in work.texts):
        notes.append(f"{work.file} seems to define none of the assignment's functions.")
    if library.problems:
        notes.append(_first(library.problems))
    return work, notes


def _without_handout(files: list[Member], assignment: str) -> list[Member]:
    """Students zip the whole handout. Its engine, checks, labs and other tasks are not the work."""
    if len(files) == 1:
        return files
    lessons = {file.folder for file in files if file.name == "assignment.toml"}
    has_engine = any(f"/{file.path}".endswith(f"/{ENGINE}/cli.py") for file in files)

    def is_ours(file: Member) -> bool:
        if has_engine and f"/{ENGINE}/" in f"/{file.path}":
            return True
        parent, _, lesson = file.folder.rpartition("/")
        if parent in lessons and lesson in ("tests", "data"):
            return True
        return file.folder in lessons and (
            file.name.startswith(("test_", "lab_", "conftest."))
            or file.name.endswith(PICTURES)
            or (lesson != assignment and file.name in (f"{lesson}.py", f"{lesson}.ipynb"))
        )

    return [file for file in files if not is_ours(file)] or files


def _paths(members: Iterable[Member]) -> str:
    return listed_at_most([member.path for member in members] or ["no files"], MOST_NAMED)


def _first(problems: list[str]) -> str:
    distinct = list(dict.fromkeys(problems))
    rest = len(distinct) - MOST_NAMED
    return " ".join(distinct[:MOST_NAMED]) + (f" And {rest} more." if rest > 0 else "")
