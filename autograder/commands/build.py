import argparse

from autograder.authoring.build import plan_build
from autograder.course import find_course
from autograder.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignments", nargs="*", metavar="ASSIGNMENT", help="default: all")


def run(arguments: argparse.Namespace) -> int:
    course = find_course(arguments.course).for_staff()
    # Every assignment is planned first, so that a bad marker leaves all files as they were.
    builds = {each.name: plan_build(each) for each in course.select(arguments.assignments)}
    for name, build in builds.items():
        print(f"{name}:" if build.outdated or build.problems else f"{name}: up to date")
        for path, text in build.outdated.items():
            was = "was stale; rewrote it" if path.exists() else "written"
            write_atomically(path, text.encode())
            print(f"  {path.relative_to(course.root).as_posix()} {was}")
        for line in build.problems:
            print(f"  to fix: {line}")
        for line in build.notes:
            print(f"  note: {line}")
    return int(any(build.problems for build in builds.values()))
