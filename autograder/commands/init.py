import argparse
import shutil
from pathlib import Path

from autograder.course import find_course
from autograder.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the copy goes")


def run(arguments: argparse.Namespace) -> int:
    course, folder = find_course(arguments.course).for_staff(), arguments.folder
    parts = ("assignments", "solutions")
    for part in parts:
        if (folder / part).exists():
            raise InputError(f"{folder / part} exists already. Choose a new folder.")
        if folder.resolve().is_relative_to(course.root / part):
            raise InputError(f"{folder} is inside the course that would be copied.")
    for part in parts:
        # No hidden files: a new course gets a seed of its own.
        ignore = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(
            course.root / part, folder / part, ignore=ignore, copy_function=shutil.copyfile
        )
    print(f"Copied the course to {folder}. Commands run in that folder now use it.")
    print("Keep solutions/ from students. Next: edit it, or `logitlab new NAME`.")
    return 0
