"""Keeping the output folder and the submissions apart."""

from pathlib import Path

from autograder.classroom.store import FEEDBACK, RESULTS, STATE
from autograder.errors import InputError
from autograder.intake.entries import Download, Entry
from autograder.intake.listing import disk_name
from autograder.intake.names import CODE


def without_output(download: Download, submissions: Path, out: Path) -> Download:
    """`download`, less this run's output folder and those of other runs, if they lie inside it."""
    submissions, out = submissions.resolve(), out.resolve()
    inside = out.is_relative_to(submissions)
    # Files there before the first run may be a student's, and would be taken for output.
    occupied = inside and not (out / STATE).exists() and any(out.glob("[!.]*"))
    surrounds = any(submissions.is_relative_to(out / folder) for folder in (RESULTS, FEEDBACK))
    if submissions == out or occupied or surrounds:
        raise InputError("The output would be mixed with the submissions. Choose another --out.")
    own = disk_name(out.relative_to(submissions).parts[0]) if inside else None
    entries, unmatched = [], [line for line in download.unmatched if not line.startswith(f"{own}/")]
    for entry in download.entries:
        if not _is_output(entry, own):
            entries.append(entry)
        elif entry.student != own:
            unmatched.append(f"{entry.student}/ is the output of another run, not a student.")
    if not entries:
        raise InputError(f"{submissions} holds no submissions.")
    return Download(download.lms, entries, unmatched)


def _is_output(entry: Entry, own: str | None) -> bool:
    awaits_output = entry.student == own and not entry.members
    marked = awaits_output or any(file.name == STATE for file in entry.members)
    in_folder = all("/" in file.download_name for file in entry.members)
    return marked and in_folder and not any(CODE.search(file.name) for file in entry.members)
