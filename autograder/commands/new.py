import argparse
import keyword
import re
import sys

from autograder.authoring.build import plan_build
from autograder.authoring.templates import template
from autograder.course import Assignment, find_course
from autograder.course.model import ENGINE
from autograder.errors import InputError

TAKEN = sys.stdlib_module_names | {"autograder", "numpy", "pytest", "submission", *keyword.kwlist}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="students will hand in NAME.py")


def run(arguments: argparse.Namespace) -> int:
    course, name = find_course(arguments.course).for_staff(), arguments.name
    if course.root.is_relative_to(ENGINE):
        raise InputError(
            "There is no course here. Make one with `logitlab init DIR`, and go there."
        )
    if not re.fullmatch(r"(?!test_|lab_)[a-z][a-z0-9_]*", name) or name in TAKEN:
        raise InputError(f"{name!r} cannot be a module's name. Use a-z, 0-9 and _, as in `linear`.")
    new = Assignment(course.root, name)
    if new.public.exists() or new.private.exists():
        raise InputError(f"The assignment {name} exists already.")
    files = {
        new.public / "assignment.toml": "new_settings.toml",
        new.public / "README.md": "new_lesson.md",
        new.public / "hints.toml": "new_hints.toml",
        new.public / f"test_{name}.py": "new_public.py",
        new.solution: "new_solution.py",
        new.private / f"test_{name}_hidden.py": "new_hidden.py",
        new.private / "mistakes.py": "new_mistakes.py",
        new.private / "right_answers.py": "new_right_answers.py",
    }
    print("Wrote a small working assignment. Replace its exercise with yours in:")
    for path, source in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(template(source, name=name).encode())
        print(f"  {path.relative_to(course.root).as_posix()}")
    for path, text in plan_build(new).outdated.items():
        path.write_bytes(text.encode())
    print(f"Then run `logitlab build {name}` and `logitlab audit {name}`.")
    return 0
