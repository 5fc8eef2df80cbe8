import argparse
import time
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from autograder.course import Assignment, Course, find_course
from autograder.errors import InputError
from autograder.messages import in_words
from autograder.results import Result, Verdict
from autograder.student.own_work import assignment_of, saved_work
from autograder.student.self_check import self_check
from autograder.text import printable
from autograder.work import Work

if TYPE_CHECKING:
    from autograder.grading.judge import Judge

POLL_SECONDS = 0.15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", nargs="?", help="default: the first that is not finished")
    parser.add_argument("--file", type=Path, metavar="PATH", help="a .py, notebook, zip or folder")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--watch", action="store_true", help="check again on every save")


def run(arguments: argparse.Namespace) -> int:
    assignments = _candidates(find_course(arguments.course), arguments)
    for assignment in assignments:
        is_last = assignment is assignments[-1]
        with self_check(assignment) as judge:
            work = saved_work(assignment, arguments.file)
            result = _check(judge, work, arguments, briefly_if_passed=not is_last)
            if arguments.watch and (is_last or not _passes(result)):
                _watch(judge, arguments, work)
        if not _passes(result):
            return 1
    return 0


def _candidates(course: Course, arguments: argparse.Namespace) -> list[Assignment]:
    if arguments.assignment:
        return [course.assignment(arguments.assignment)]
    if arguments.file:
        return [assignment_of(course, arguments.file)]
    here = Path.cwd()
    return [each for each in course.assignments if each.public == here] or course.assignments


def _passes(result: Result) -> bool:
    return all(each.status is Verdict.PASSED for each in result.exercises.values())


def _check(
    judge: "Judge", work: Work, arguments: argparse.Namespace, *, briefly_if_passed: bool
) -> Result:
    from autograder.report.screen import show_check, show_progress
    from autograder.report.terminal import console

    result = in_words(judge.grade("", work))
    is_brief = briefly_if_passed and _passes(result)
    if arguments.json:
        if not is_brief:
            print(_ascii_json(result), flush=True)
    elif is_brief:
        show_progress(console(), result)
    else:
        show_check(console(), result, judge.key.hidden_checks)
    return result


def _ascii_json(result: Result) -> str:
    import json  # its escapes are valid JSON on a console of any encoding

    return json.dumps(msgspec.to_builtins(result))


def _watch(judge: "Judge", arguments: argparse.Namespace, checked: Work) -> None:
    """Polling sees every way of saving, imported files too, on network drives and in WSL."""
    from autograder.report.terminal import console

    def current() -> Work | str:
        time.sleep(POLL_SECONDS)
        try:
            return saved_work(judge.assignment, arguments.file)
        except (InputError, OSError) as error:
            return printable(str(error))

    screen = console(stderr=arguments.json)
    shown: Work | str = checked
    while True:
        screen.print("\nWatching for changes. Ctrl-C stops.", style="dim")
        # Two equal readings, so that a file is not checked while it is half written.
        while (found := current()) == shown or found != current():
            pass
        shown = found
        screen.clear()
        if isinstance(found, Work):
            _check(judge, found, arguments, briefly_if_passed=False)
        else:
            screen.print(found)
