"""`logitlab grade`: a class, from the LMS's download to the sheet to upload."""

import argparse
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from autograder.classroom.policy import Policy
from autograder.classroom.run import Options, grade_class, print_summary
from autograder.course import find_course
from autograder.intake.downloads import LAYOUTS
from autograder.lms.values import EXAMPLE_TIME, parse_number, parse_time

MAX_JOBS = 1024
MAX_GRACE_MINUTES = 7 * 24 * 60
MAX_LATE_MARK_DAYS = 100
T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT")
    submissions = "a folder, an LMS download or a file; leave it out to change only the settings"
    # With nargs="?", Python 3.11 would not find it after an option.
    add("submissions", type=Path, metavar="[SUBMISSIONS]", help=submissions).required = False
    add("--out", type=Path, required=True, metavar="DIR", help="where the results go")
    add("--layout", choices=LAYOUTS, help="what SUBMISSIONS holds (default: recognise it)")
    add("--jobs", type=_between(int, 1, MAX_JOBS), metavar="N", help="default: all usable cores")
    add("--no-sandbox", action="store_true", help="run the students' code unconfined")
    add("--scheduler", metavar="ADDRESS", help="grade on the Dask cluster at this address")
    add(
        "--new-seed",
        action="store_true",
        help="allow a seed other than the one DIR was graded with",
    )

    add = parser.add_argument_group("remembered in DIR until given again").add_argument
    add("--seed", type=_between(int, 0, 2**256), metavar="N", help="default: the course's secret")
    add("--gradebook", type=Path, metavar="FILE", help="the LMS's export, or a plain roster")
    add("--column", metavar="TITLE", help="the gradebook's column for this assignment")
    add(
        "--adjustments",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="extensions, excusals, overrides and more; repeat it for several sheets",
    )
    add(
        "--show-repairs",
        action=argparse.BooleanOptionalAction,
        help="let students see the edit that makes an exercise pass (default: only its place)",
    )

    def policy(flag: str, read: Callable[[str], object], metavar: str, text: str) -> None:
        add(flag, type=_explaining(read), default=argparse.SUPPRESS, metavar=metavar, help=text)

    policy("--due", _due, "TIME", f'such as "{EXAMPLE_TIME}", or none')
    policy("--timezone", _zone, "ZONE", "of the times that name none, such as Europe/Berlin")
    policy(
        "--late-penalty",
        _between(lambda text: parse_number(text.removesuffix("%")), 0, 100),
        "PERCENT",
        "of the maximum, for each day begun (default: 0)",
    )
    policy(
        "--grace",
        _between(parse_number, 0, MAX_GRACE_MINUTES),
        "MINUTES",
        "work is not late until these have passed (default: 0)",
    )
    policy(
        "--late-mark-days",
        _between(int, 0, MAX_LATE_MARK_DAYS),
        "N",
        "the days to charge for Canvas's LATE mark, which has no time (default: 0)",
    )


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    summary = grade_class(
        Options(
            assignment=find_course(arguments.course).for_staff().assignment(arguments.assignment),
            submissions=arguments.submissions,
            out=arguments.out,
            layout=arguments.layout,
            jobs=arguments.jobs,
            confined=not arguments.no_sandbox,
            scheduler=arguments.scheduler,
            seed=arguments.seed,
            new_seed=arguments.new_seed,
            gradebook=arguments.gradebook,
            column=arguments.column,
            adjustments=arguments.adjustments,
            shows_repairs=arguments.show_repairs,
            policy={name: given[name] for name in Policy.__struct_fields__ if name in given},
        )
    )
    print_summary(summary)
    return summary.exit_code


def _explaining(read: Callable[[str], T]) -> Callable[[str], T]:
    """argparse would replace a ValueError's message with one that names no cause."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return checked


def _between(read: Callable[[str], float], least: int, most: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := read(text)) <= most:
            raise argparse.ArgumentTypeError(f"{text} is outside {least} to {most:g}.")
        return value

    return number


def _due(text: str) -> datetime | None:
    return None if text.lower() == "none" else parse_time(text, deadline=True)


def _zone(text: str) -> str:
    try:
        return ZoneInfo(text).key
    except (ZoneInfoNotFoundError, OSError, ValueError) as error:
        raise ValueError(f"{text!r} is no time zone. Write it like America/New_York.") from error
