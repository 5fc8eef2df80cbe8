import argparse
from dataclasses import replace
from pathlib import Path

from autograder.classroom.run import Options, grade_class, print_summary
from autograder.course import find_course
from autograder.errors import InputError, SandboxUnavailable

DEMO_SEED = 0  # a demonstration has no need of the course's secret


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", nargs="?", help="default: the first")
    parser.add_argument("--out", type=Path, default=Path("logitlab-demo"), metavar="DIR")
    parser.add_argument("--students", type=int, default=200, metavar="N", help="default: 200")


def run(arguments: argparse.Namespace) -> int:
    from autograder.authoring.samples import write_class

    course = find_course(arguments.course).for_staff()
    assignment = course.select([arguments.assignment] if arguments.assignment else [])[0]
    if arguments.students < 1:
        raise InputError("--students must be 1 or more.")
    submissions, out = arguments.out / "submissions", arguments.out / "graded"
    write_class(assignment, submissions, arguments.students)
    print(f"Made up a class of {arguments.students} from model-written answers, in {submissions}")
    options = Options(assignment, submissions, out, seed=DEMO_SEED)
    try:
        summary = grade_class(options)
    except SandboxUnavailable:
        print("This system has no sandbox. The demo runs only our own code, so it goes on without.")
        summary = grade_class(replace(options, confined=False))
    print_summary(summary)
    return summary.exit_code
