import argparse
from pathlib import Path

from autograder.course import find_course
from autograder.errors import InputError
from autograder.student.handout import handout_version, read_handout, take_up
from autograder.text import counted, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("handout", type=Path, help="the corrected handout, zipped or not")


def run(arguments: argparse.Namespace) -> int:
    root = find_course(arguments.course).root
    if handout_version(root) is None:
        raise InputError("Run this inside the handout folder that holds your work.")
    changes = take_up(read_handout(arguments.handout), root)
    lines = [f"Handout {handout_version(root)}: {counted(len(changes.written), 'file')} updated."]
    lines += [
        f"Your {name} is untouched. Its stub changed: compare it with {stub}, beside it."
        for name, stub in changes.new_stubs.items()
    ]
    lines += [
        f"You had edited {name}. Your copy is now {copy}."
        for name, copy in changes.set_aside.items()
    ]
    if any(name.startswith(("autograder/", "pyproject")) for name in changes.written):
        lines.append(f"The checker changed too. In {root}, repeat the README's install line.")
    print(printable("\n".join(lines)))
    return 0
