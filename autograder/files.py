"""Writing and fingerprinting files."""

import hashlib
import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo


def write_atomically(path: Path, content: bytes) -> None:
    """A reader, or a run after a kill, sees the old file or the new one, never a part."""
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def fingerprint(*parts: bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(len(part).to_bytes(8, "big"))
        digest.update(part)
    return digest.hexdigest()[:16]


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            zip_member(archive, name, content)
    return buffer.getvalue()


def zip_member(archive: "ZipFile", name: str, content: bytes) -> "ZipInfo":
    """The date is fixed, so that the same files give the same bytes."""
    import zipfile

    member = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
    member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return member


def zip_holds(path: Path, member: str) -> bool:
    import zipfile

    return zipfile.is_zipfile(path) and zipfile.Path(path, member).exists()
