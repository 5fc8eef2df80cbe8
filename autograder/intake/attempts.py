"""Which of one student's items in a download were handed in together."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from autograder.intake.entries import Entry
from autograder.intake.names import without_extension


def as_attempts(parts: list[Entry], assignment: str) -> list[Entry]:
    """Oldest first. Without a time or a number for each part, none is known to be older."""
    if len(parts) == 1:
        return [_joined(parts)]
    times = {part.submitted_at for part in parts}
    if None not in times:
        ordered = sorted(filter(None, times), key=datetime.timestamp)
        return [_joined([part for part in parts if part.submitted_at == time]) for time in ordered]
    return [_joined(each) for each in _canvas_versions(parts, assignment)]


def _canvas_versions(parts: list[Entry], assignment: str) -> list[list[Entry]]:
    """Two downloads in one folder hold `hw.py` and `hw-1.py`, which is its later version."""
    if any(part.serial is None for part in parts):
        return [parts]
    versions = defaultdict(list)
    for part in parts:
        versions[part.members[0].original].append(part)
    attempts: list[list[Entry]] = []
    present: dict[str, Entry] = {}
    for part in sorted(parts, key=lambda part: part.serial or 0):
        file = part.members[0]
        # Otherwise the number may be the student's own, as in `part-1.py` and `part-2.py`.
        is_marked = without_extension(file.original) == assignment or any(
            each.members[0].path == file.original for each in versions[file.original]
        )
        name = file.original if is_marked else file.path
        if name in present:
            attempts.append(list(present.values()))
        present[name] = part
    return [*attempts, list(present.values())]


def _joined(parts: list[Entry]) -> Entry:
    if len(parts) == 1 and len(files := parts[0].members) == 1 and files[0].name:
        return parts[0]
    members = (file for part in parts for file in part.members if file.name)
    return replace(
        parts[0],
        late=any(part.late for part in parts),
        members=tuple(sorted(members, key=lambda file: file.path)),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        serial=max((part.serial for part in parts if part.serial is not None), default=None),
    )
