import argparse
from pathlib import Path

from autograder.authoring.package import package_files
from autograder.course import find_course
from autograder.course.seed import course_seed
from autograder.errors import InputError
from autograder.files import write_atomically, zip_bytes, zip_holds
from autograder.platforms.packaged import SETTINGS_FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.zip")
    parser.add_argument("--seed", type=int, metavar="N", help="default: the course's secret")
    parser.add_argument(
        "--visibility",
        choices=["after_published", "after_due_date", "visible", "hidden"],
        default="after_published",
        help="when Gradescope shows scores and hidden verdicts (default: after_published)",
    )


def run(arguments: argparse.Namespace) -> int:
    course, out = find_course(arguments.course).for_staff(), arguments.out
    assignment = course.assignment(arguments.assignment)
    if out.exists() and not zip_holds(out, SETTINGS_FILE):
        raise InputError(f"{out} exists, and is not an earlier package. Choose another name.")
    seed = course_seed(course) if arguments.seed is None else arguments.seed
    if seed < 0:
        raise InputError("--seed cannot be negative.")
    files = package_files(assignment, seed, arguments.visibility)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, zip_bytes(files))
    print(f"Wrote {out}. It holds the solutions and the seed: keep it from students.")
    print(f"Upload it to Gradescope as the autograder, or: otter run SUBMISSION -a {out}")
    return 0
