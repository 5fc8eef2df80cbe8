"""Writes a handout into a folder that may already hold one, and someone's work."""

import itertools
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import msgspec

from autograder.errors import InputError
from autograder.files import fingerprint, write_atomically
from autograder.work import Target

MANIFEST = "handout.json"
FORMAT = 1
MAX_HANDOUT_BYTES = 256 << 20


class Manifest(msgspec.Struct):
    format: int
    version: str
    files: dict[str, str]  # fingerprints, as handed out
    work: list[str]  # the files that students edit
    grader: Target | None = None


@dataclass
class Changes:
    written: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # work, which stays as it is
    new_stubs: dict[str, str] = field(default_factory=dict)  # for work whose stub has changed
    set_aside: dict[str, str] = field(default_factory=dict)  # other edited files, and their copy


def read_manifest(content: bytes) -> Manifest:
    try:
        manifest = msgspec.json.decode(content, type=Manifest)
    except msgspec.MsgspecError as error:
        raise InputError(f"{MANIFEST} is damaged: {error}") from error
    if manifest.format > FORMAT:
        raise InputError("That handout is of a newer format. Unpack it, and copy your work over.")
    for name in manifest.files:
        if PurePosixPath(name).is_absolute() or ".." in name or set(name) & set("\\:"):
            raise InputError(f"{MANIFEST} names a file outside the handout: {name}")
    return manifest


def handout_version(root: Path) -> str | None:
    path = root / MANIFEST
    return read_manifest(path.read_bytes()).version if path.exists() else None


def grader_of(root: Path) -> Target | None:
    """The versions that will grade the work, if `root` is a handout that names them."""
    path = root / MANIFEST
    return read_manifest(path.read_bytes()).grader if path.exists() else None


def read_handout(path: Path) -> dict[str, bytes]:
    """The files of a handout, zipped or not, each checked against its manifest."""
    try:
        root: Path | zipfile.Path = path
        if not path.is_dir():
            archive = zipfile.ZipFile(path)
            if sum(member.file_size for member in archive.infolist()) > MAX_HANDOUT_BYTES:
                raise InputError(f"{path} unpacks to more than {MAX_HANDOUT_BYTES >> 20} MB.")
            root = zipfile.Path(archive)
        top = next((each for each in (root, *root.iterdir()) if (each / MANIFEST).exists()), None)
        if top is None:
            raise InputError(f"{path} is not a handout: it has no {MANIFEST}.")
        content = (top / MANIFEST).read_bytes()
        expected = read_manifest(content).files
        files = {name: (top / name).read_bytes() for name in expected}
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not a whole handout: {error}") from error
    if changed := [name for name in files if fingerprint(files[name]) != expected[name]]:
        raise InputError(f"In {path}, {changed[0]} is not as it was handed out. Download it again.")
    return {**files, MANIFEST: content}


def take_up(files: dict[str, bytes], folder: Path) -> Changes:
    """Only what an earlier handout wrote, and no one has edited since, is ever lost."""
    new, changes = read_manifest(files[MANIFEST]), Changes()
    old = (
        read_manifest((folder / MANIFEST).read_bytes()).files
        if (folder / MANIFEST).exists()
        else {}
    )
    for name, handed_out in new.files.items():
        path = folder / name
        present = fingerprint(path.read_bytes()) if path.exists() else None
        if present == handed_out:
            continue
        if present not in (None, old.get(name)):
            if name not in new.work:
                changes.set_aside[name] = path.rename(_free(path, "{name}.{n}.bak")).name
            else:
                changes.edited.append(name)
                if old.get(name) == handed_out:
                    continue
                path = _free(path, "{stem}-new{n}{suffix}")
                changes.new_stubs[name] = path.name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, files[name])
        changes.written.append(name)
    for name in old.keys() - new.files.keys():
        if (path := folder / name).exists() and fingerprint(path.read_bytes()) == old[name]:
            path.unlink()
    write_atomically(folder / MANIFEST, files[MANIFEST])
    return changes


def _free(path: Path, pattern: str) -> Path:
    names = (
        pattern.format(name=path.name, stem=path.stem, suffix=path.suffix, n=n)
        for n in itertools.count(1)
    )
    return next(each for each in map(path.with_name, names) if not each.exists())
