"""File names for students, which work and stay apart on every file system."""

import re
import sys
import unicodedata

from autograder.files import fingerprint

MAX_NAME_BYTES = 200
# "~" marks an escaped name, so that none can equal a name that was kept as it is.
UNSAFE = re.compile(r'[<>:"/\\|?*~]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def is_safe(student: str) -> bool:
    encoded = student.encode(sys.getfilesystemencoding(), errors="replace")
    return (
        0 < len(encoded) <= MAX_NAME_BYTES
        and b"?" not in encoded
        and student.isprintable()
        and not UNSAFE.search(student)
    )


def escaped(student: str) -> str:
    readable = re.sub(r"[^A-Za-z0-9-]+", "_", student)[:40]
    return f"{readable}~{fingerprint(student.encode(errors='surrogatepass'))}"


def folded(name: str) -> str:
    """Equal for names that macOS or Windows would take for the same file."""
    return unicodedata.normalize("NFKD", name).upper().casefold()
