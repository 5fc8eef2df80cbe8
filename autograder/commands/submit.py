import argparse
import hashlib
from datetime import datetime
from pathlib import Path

from autograder.course import find_course
from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.messages import words
from autograder.results import Verdict
from autograder.student import hand_in
from autograder.student.own_work import files_with_work, saved_work, work_file
from autograder.student.self_check import self_check
from autograder.text import listed, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment")
    parser.add_argument("--file", type=Path, metavar="PATH", help="default: your stub or notebook")
    parser.add_argument(
        "--out", type=Path, metavar="FILE.zip", help="default: ASSIGNMENT-submission.zip"
    )


def run(arguments: argparse.Namespace) -> int:
    course = find_course(arguments.course)
    assignment = course.assignment(arguments.assignment)
    path = arguments.file or work_file(assignment)
    out = arguments.out or Path(f"{assignment.name}-submission.zip")
    if out.suffix.lower() != ".zip":
        raise InputError(f"--out must name a .zip file, not {out}.")
    work = saved_work(assignment, path)
    with self_check(assignment) as judge:
        from autograder.report.screen import show_progress
        from autograder.report.terminal import console

        result = judge.grade("", work)
    files = hand_in.contents(assignment, path, work)
    archive = hand_in.pack(assignment, work, files)
    write_atomically(out, archive)

    screen = console()
    show_progress(screen, result)
    statuses = {name: each.status for name, each in result.exercises.items()}
    warnings = [printable(words(error)) for error in result.syntax_errors]
    if stubs := [name for name in statuses if statuses[name] is Verdict.NOT_STARTED]:
        warnings.append(f"Not started, and so worth nothing: {listed(stubs)}.")
    if failing := [n for n in statuses if n not in stubs and statuses[n] is not Verdict.PASSED]:
        warnings.append(f"Not passing yet: {listed(failing)}.")
    if not arguments.file and (others := files_with_work(assignment)[1:]):
        warnings.append(f"{others[0].name} holds work too, but is older. To pack it, use --file.")
    for warning in warnings:
        screen.print(f"Warning: {warning}", style="yellow")
    receipt = {
        "file": str(out.resolve()),
        "holds": f"{', '.join(files)} (reopened and verified)",
        "made": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}",
        "sha256": hashlib.sha256(archive).hexdigest(),
    }
    screen.print("\nReceipt", style="bold")
    for label, text in receipt.items():
        screen.print(printable(f"  {label:<8}{text}"), soft_wrap=True)
    screen.print(
        f"\nIt is not handed in yet. Upload it to {course.settings.upload_to}.", soft_wrap=True
    )
    return 0
