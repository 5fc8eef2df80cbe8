import argparse
import contextlib
import json
from pathlib import Path

from autograder.course import Course, find_course
from autograder.report.terminal import console
from autograder.student.own_work import owner_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exercise", help="a function's name, such as the one that `check` shows")


def run(arguments: argparse.Namespace) -> int:
    course, name = find_course(arguments.course), arguments.exercise
    owner = owner_of(course, name)
    hints = owner.hints.get(name, [])
    shown = min(_count_request(course, name), len(hints))
    screen = console()
    for number, hint in enumerate(hints[:shown], 1):
        screen.print(
            f"Hint {number} of {len(hints)}: {hint}", style="" if number == shown else "dim"
        )
    lesson = owner.public / "README.md"
    more = (
        "Ask again for the next." if shown < len(hints) else f"No more hints. The lesson: {lesson}"
    )
    screen.print(f"\n{more}", style="dim", soft_wrap=True)
    return 0


def _count_request(course: Course, name: str) -> int:
    path = _folder(course) / ".hints.json"
    asked = {}
    with contextlib.suppress(OSError, ValueError):
        asked = json.loads(path.read_bytes())
    asked[name] = asked.get(name, 0) + 1
    path.write_text(json.dumps(asked), encoding="utf-8")
    return asked[name]


def _folder(course: Course) -> Path:
    if course.is_handout:
        return course.root
    import platformdirs

    return platformdirs.user_data_path("logitlab", ensure_exists=True)
