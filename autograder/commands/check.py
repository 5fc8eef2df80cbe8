import argparse
import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from autograder.course import Assignment, Course, find_course
from autograder.errors import InputError
from autograder.grading.sandboxes import open_sandbox
from autograder.results import Result, Verdict
from autograder.student.own_work import assignment_of, saved_work, work_file
from autograder.text import printable

if TYPE_CHECKING:
    from autograder.grading.judge import Judge


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", nargs="?", help="default: the first that is not finished")
    parser.add_argument("--file", type=Path, metavar="PATH", help="a .py, notebook, zip or folder")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--watch", action="store_true", help="check again on every save")


def run(arguments: argparse.Namespace) -> int:
    assignments = _candidates(find_course(arguments.course), arguments)
    for assignment in assignments:
        is_last = assignment is assignments[-1]
        # The child starts first, so that it imports NumPy while this process imports pytest.
        with contextlib.closing(open_sandbox(assignment, many=False)) as sandbox:
            from autograder.grading.judge import public_judge

            judge = public_judge(assignment, sandbox)
            result = _check(judge, arguments, briefly_if_passed=not is_last)
            if arguments.watch and (is_last or not _passes(result)):
                _watch(judge, arguments)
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


def _check(judge: "Judge", arguments: argparse.Namespace, *, briefly_if_passed: bool) -> Result:
    from autograder.report.screen import show_check, show_progress
    from autograder.report.terminal import console

    result = judge.grade("", saved_work(judge.assignment, arguments.file))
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


def _watch(judge: "Judge", arguments: argparse.Namespace) -> None:
    import watchfiles

    from autograder.report.terminal import console

    screen = console(stderr=arguments.json)
    # Many editors save by replacing the file, so it is the folder that must be watched.
    path = arguments.file or work_file(judge.assignment)
    changes = watchfiles.watch(
        path if path.is_dir() else path.parent,
        watch_filter=lambda _, name: name.lower().endswith((".py", ".ipynb", path.name.lower())),
        recursive=False,
        yield_on_timeout=True,
        rust_timeout=200,
    )
    next(changes)  # from here on, no save can be missed
    while True:
        screen.print("\nWatching for changes. Ctrl-C stops.", style="dim")
        next(filter(None, changes))
        screen.clear()
        try:
            _check(judge, arguments, briefly_if_passed=False)
        except InputError as error:
            screen.print(printable(str(error)))
