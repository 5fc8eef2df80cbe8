"""What is where in an output folder, and keeping it apart from the submissions."""

from pathlib import Path

from autograder.errors import InputError
from autograder.intake.entries import Download, Entry, Stray
from autograder.intake.listing import disk_name
from autograder.intake.names import CODE

MARKER, DATABASE = "logitlab.json", "records.sqlite"
RESULTS, FEEDBACK, KEPT, UPLOADS = "results", "feedback", "kept", "uploads"
GRADES, REPORT, UPLOAD, CHANGES = "grades.csv", "report.html", "upload.csv", "upload-changes.csv"


def refuse_mixing(submissions: Path, out: Path) -> None:
    submissions, out = submissions.resolve(), out.resolve()
    # Files there before the first run may be a student's, and would be taken for output.
    is_ours = (out / MARKER).exists() or (out / DATABASE).exists()
    occupied = out.is_relative_to(submissions) and not is_ours and any(out.glob("[!.]*"))
    surrounds = any(submissions.is_relative_to(out / folder) for folder in (RESULTS, FEEDBACK))
    if submissions == out or occupied or surrounds:
        raise InputError("The output would be mixed with the submissions. Choose another --out.")


def without_output(download: Download, submissions: Path, out: Path) -> Download:
    """`download`, less this run's output folder and those of other runs, if they lie inside it."""
    submissions, out = submissions.resolve(), out.resolve()
    inside = out.is_relative_to(submissions)
    own = disk_name(out.relative_to(submissions).parts[0]) if inside else None
    entries, strays = [], [each for each in download.strays if each.name != f"{own}/"]
    for entry in download.entries:
        if not _is_output(entry, own):
            entries.append(entry)
        elif entry.student != own:
            reason = "is the output of another run, not a student"
            strays.append(Stray(f"{entry.student}/", reason, may_be_work=False))
    if not entries:
        raise InputError(f"{submissions} holds no submissions.")
    return Download(download.lms, entries, strays)


def _is_output(entry: Entry, own: str | None) -> bool:
    awaits_output = entry.student == own and not entry.members
    marked = awaits_output or any(file.name == MARKER for file in entry.members)
    in_folder = all("/" in file.download_name for file in entry.members)
    return marked and in_folder and not any(CODE.search(file.name) for file in entry.members)
