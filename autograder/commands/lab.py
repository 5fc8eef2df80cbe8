"""`logitlab lab`: list the labs, or save one's picture and print its notes."""

import argparse
from pathlib import Path

from autograder.course import Course, find_course
from autograder.errors import InputError
from autograder.files import write_atomically
from autograder.student.labs import assignment_with_lab, labs_of, run_lab
from autograder.student.own_work import saved_work
from autograder.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the lab (default: list them)")
    parser.add_argument(
        "--data", type=Path, metavar="FILE", help="a data set, for the labs that can read one"
    )
    parser.add_argument(
        "--file", type=Path, metavar="PATH", help="your work (default: the assignment's own file)"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE.png", help="the picture (default: lab-NAME.png)"
    )


def run(arguments: argparse.Namespace) -> int:
    course = find_course(arguments.course)
    if arguments.name is None:
        list_labs(course)
        return 0
    assignment = assignment_with_lab(course, arguments.name)
    out: Path = arguments.out or Path(f"lab-{arguments.name}.png")
    if out.suffix.lower() != ".png" or out.is_dir():
        raise InputError(f"--out must name a file that ends in .png, and {out} does not.")
    work = saved_work(assignment, arguments.file)
    png, text = run_lab(assignment, arguments.name, work, arguments.data)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, png)
    print(f"Saved the picture as {printable(str(out.resolve()))}\n\n{text}")
    return 0


def list_labs(course: Course) -> None:
    for assignment in course.assignments:
        if labs := labs_of(assignment):
            print(assignment.name)
            for name, summary in labs.items():
                print(f"  {name:<11} {summary}")
    print("\nRun one with `logitlab lab NAME`.")
