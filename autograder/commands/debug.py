import argparse
from pathlib import Path

from autograder.course import find_course
from autograder.student.own_work import owner_of, saved_work


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exercise", help="a function's name, such as the one that `check` shows")
    parser.add_argument("--file", type=Path, metavar="PATH", help="a .py, notebook, zip or folder")


def run(arguments: argparse.Namespace) -> int:
    from autograder.student.debugging import debug

    assignment = owner_of(find_course(arguments.course), arguments.exercise)
    return 0 if debug(assignment, arguments.exercise, saved_work(assignment, arguments.file)) else 1
