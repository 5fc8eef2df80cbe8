"""The files of a folder or a zip, listed without being read.

A path that ends in "/" stands for a folder with nothing to list, being empty or junk. It
keeps a student who handed in nothing in the class, and shows which folders are repositories.
"""

import errno
import io
import os
import stat
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NoReturn

from autograder.intake.entries import DAMAGE, Member
from autograder.intake.limits import MAX_NAME_LENGTH, MAX_ZIP_DEPTH, Budget, OverLimit, Refusal
from autograder.intake.names import JUNK, OUTSIDE, ZIP
from autograder.text import shorten

LINK = "it is a link, and links are never followed"
ENCRYPTED_FLAG = 0x1
UTF8_FLAG = 0x800
ZIP_RECORD = b"PK\x01\x02"  # starts each line of a zip's table of contents


def disk_name(name: str) -> str:
    """The same text in every locale, and on macOS, which stores accents apart."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def file_member(path: Path) -> Member:
    """A file that the user named, so a link is followed here alone."""
    name = disk_name(path.name)
    return _on_disk(name, str(path), path.stat())


def list_folder(root: Path, *, recursive: bool = True) -> Iterator[Member]:
    pending = [("", str(root))]
    while pending:
        prefix, folder = pending.pop()
        try:
            with os.scandir(folder) as scan:
                found = list(scan)
        except OSError as error:
            if not prefix:
                raise
            yield _unreadable(f"{prefix}*.py", error.strerror or "its folder cannot be opened")
            continue
        if prefix and not found:
            yield Member(prefix, prefix)
        for item in found:
            path = prefix + disk_name(item.name)
            is_folder = item.is_dir(follow_symlinks=False)
            if JUNK.search(path) or (is_folder and not recursive):
                yield Member(f"{path}/", f"{path}/")
            elif is_folder:
                pending.append((f"{path}/", item.path))
            else:
                try:
                    yield _on_disk(path, item.path, item.stat(follow_symlinks=False))
                except OSError as error:  # an editor's temporary file may be gone by now
                    yield _unreadable(path, error.strerror or "it is gone")


def open_zip(file: Path | IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except DAMAGE as error:
        raise Refusal(f"{name} is damaged, or is not a zip.") from error


def list_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    junk = set()
    for info in archive.infolist():
        path = _zip_name(info)
        if match := JUNK.search(path):
            junk.add(path[: match.end()].rstrip("/") + "/")
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield _unreadable(path, LINK)
        elif info.flag_bits & ENCRYPTED_FLAG:
            yield _unreadable(path, "its zip is encrypted with a password")
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # `zipfile` lacks Deflate64, and unpacks bzip2 and LZMA without any bound.
            yield _unreadable(path, "its zip uses an unusual compression; make an ordinary zip")
        elif path:
            size = max(info.file_size, info.compress_size)  # both are work to get through
            yield Member(path, path, size, partial(archive.open, info), crc=info.CRC)
    yield from (Member(path, path) for path in sorted(junk))


def unpack(
    members: Iterable[Member], budget: Budget, problems: list[str], depth: int = 0
) -> Iterator[Member]:
    """The files of one submission, with each zip among them standing as a folder."""
    for member in members:
        if len(member.path) > MAX_NAME_LENGTH:
            name = shorten(member.path, 60)
            raise OverLimit(f"{name} has a name of over {MAX_NAME_LENGTH:,} characters.")
        if not depth:
            budget.files.spend(1)
            _stay_inside(member)
        if member.path.endswith("/"):
            continue
        if not ZIP.search(member.path):
            yield member
            continue
        try:
            inner = _zip_members(member, budget, depth + 1)
        except OverLimit:
            raise
        except Refusal as refusal:
            problems.append(str(refusal))
        else:
            yield from unpack(inner, budget, problems, depth + 1)


def _zip_members(member: Member, budget: Budget, depth: int) -> list[Member]:
    if depth > MAX_ZIP_DEPTH:
        raise Refusal(f"{member.path} is past the limit of {MAX_ZIP_DEPTH} zips within each other.")
    budget.opened.spend(1)
    budget.unpacked.spend(member.size)
    content = member.read()
    # Counted first, as `zipfile` reads the whole table at once, however long it is.
    budget.files.spend(content.count(ZIP_RECORD))
    inner = list(list_zip(open_zip(io.BytesIO(content), member.path)))
    if all(file.path.endswith("/") for file in inner):
        raise Refusal(f"{member.path} is a zip with no work in it.")
    return [_stay_inside(file).at(f"{member.path}/{file.path}") for file in inner]


def _stay_inside(member: Member) -> Member:
    if OUTSIDE.search(member.path):
        name = shorten(member.path, 200)
        raise OverLimit(f"The zip member {name} points outside the submission.")
    return member


def _zip_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/").removeprefix("./"))


def _on_disk(path: str, location: str, status: os.stat_result) -> Member:
    if stat.S_ISREG(status.st_mode):
        return Member(path, path, status.st_size, partial(io.FileIO, location))
    return _unreadable(path, LINK if stat.S_ISLNK(status.st_mode) else "it is not a plain file")


def _unreadable(path: str, reason: str) -> Member:
    return Member(path, path, 0, partial(_fail, reason))


def _fail(reason: str) -> NoReturn:
    raise OSError(errno.EINVAL, reason)
