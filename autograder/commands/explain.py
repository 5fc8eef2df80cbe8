"""`logitlab explain`: what staff need to settle a regrade request. Runs no student code."""

import argparse
from pathlib import Path

from autograder.classroom.explanation import attempt_listing, explanation, find_record
from autograder.report.terminal import console
from autograder.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="DIR", help="the folder that `grade` wrote")
    parser.add_argument("student", metavar="STUDENT", help="an id from grades.csv, or a name")
    parser.add_argument("--attempt", type=int, metavar="N", help="show the code of this attempt")


def run(arguments: argparse.Namespace) -> int:
    screen, record = console(), find_record(arguments.out, arguments.student)
    lines = explanation(record)
    if arguments.attempt is not None:
        lines = attempt_listing(arguments.out, record, arguments.attempt)
    for line, style in lines:
        screen.print(printable(line), style=style, soft_wrap=True)
    return 0
