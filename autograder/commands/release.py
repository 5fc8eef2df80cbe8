import argparse
from pathlib import Path

from autograder.authoring.release import handout_files
from autograder.course import find_course
from autograder.errors import InputError
from autograder.files import write_atomically, zip_bytes
from autograder.student.handout import MANIFEST, handout_version, take_up
from autograder.text import listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ASSIGNMENT", help="default: all")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="new, or an earlier handout"
    )


def run(arguments: argparse.Namespace) -> int:
    course, out = find_course(arguments.course).for_staff(), arguments.out
    if out.exists() and any(out.iterdir()) and not (out / MANIFEST).exists():
        raise InputError(f"{out} holds other files than a handout. Choose a new or empty folder.")
    assignments = course.select(arguments.assignments)
    files = handout_files(course, assignments)
    out.mkdir(parents=True, exist_ok=True)
    earlier = handout_version(out)
    changes = take_up(files, out)
    # The version is in the folder's name, so unpacking a corrected zip overwrites no one's work.
    name = f"handout-{handout_version(out)}"
    if earlier:
        (out / f"handout-{earlier}.zip").unlink(missing_ok=True)
    write_atomically(
        out / f"{name}.zip", zip_bytes({f"{name}/{path}": files[path] for path in files})
    )
    print(f"Released {listed(each.name for each in assignments)} to {out}; no secret was found.")
    if edited := [*changes.edited, *changes.set_aside]:
        print(f"Edits in that folder are kept, and are not in the zip: {listed(edited)}.")
    print(f"Give students {out / name}.zip")
    return 0
