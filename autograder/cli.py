"""The `logitlab` command. Each subcommand is a module of `commands`, imported only when used."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from pathlib import Path

from autograder import __version__
from autograder.errors import InputError
from autograder.text import printable

COMMANDS = {
    "demo": "make a sample class, grade it and say where the report is",
    "check": "run the public checks on your work",
    "debug": "run a failing call, and show the values that each line makes",
    "hint": "show the next hint for an exercise",
    "lab": "draw pictures with your own functions",
    "submit": "pack your work into a zip to hand in",
    "update": "take up a corrected handout and keep your work",
    "grade": "grade a class",
    "explain": "show one student's file, failing calls and lost points",
    "release": "write the students' handout",
    "package": "write one zip for Gradescope and for `otter run`",
    "init": "copy the course, to make it your own",
    "new": "start a new assignment",
    "build": "regenerate stubs and public numbers",
    "audit": "grade the graders",
}


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="logitlab", description="Autograded exercises on logistic regression."
    )
    course_help = "the course folder (default: the one you are in, else the bundled course)"
    parser.add_argument("--version", action="version", version=f"logitlab {__version__}")
    parser.add_argument("--course", type=Path, metavar="DIR", help=course_help)
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        if not (Path(__file__).parent / "commands" / f"{name}.py").exists():
            continue  # the handout's engine has only the students' commands
        command = choices.add_parser(name, help=summary, description=summary)
        if name in words:
            module = importlib.import_module(f"autograder.commands.{name}")
            module.add_arguments(command)
            command.add_argument(
                "--course", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=course_help
            )
            command.set_defaults(run=module.run)
    return parser.parse_args(words or ["--help"])


def main() -> int:
    # Our arrays are tiny: BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # what the imports make stays, so collecting would only cost time
    atexit.register(gc.freeze)  # or the exit would walk through it once more
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = parse(sys.argv[1:])
        return int(arguments.run(arguments))
    except (InputError, OSError) as error:
        print(f"logitlab: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
