"""Watches the checks while they run on the reference, for what we could not repeat faithfully."""

import contextlib
import os
import re
import site
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.checks.trial import Trial
from autograder.course import Assignment
from autograder.course.model import ENGINE
from autograder.running.rules import may_import

MAY_PATCH = re.compile(rb"patch|setattr|\b(np|numpy|math|random)(\.\w+)+\s*=[^=]")
PATCHED_BY_PYTEST = ("warnings", "_py_warnings", "sys")
SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/etc", "/usr/share", "/usr/lib")

_listeners: list[Callable[[str], None]] = []
_is_hooked = False


def forbid_patches(trial: Trial) -> None:
    """A library that the check patches would stay as it is in the student's process."""
    assignment = trial.expectations.assignment
    conftests = [folder / "conftest.py" for folder in trial.check.path.parents]
    files = [trial.check.path, *(c for c in conftests if c.is_relative_to(assignment.root))]
    if not any(MAY_PATCH.search(path.read_bytes()) for path in files if path.exists()):
        return
    before = [
        (name, vars(module), attribute, value)
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and name not in PATCHED_BY_PYTEST
        if may_import(name.partition(".")[0], assignment.settings.imports)
        for attribute, value in vars(module).items()
        if callable(value) or type(value) is float
    ]

    def compare() -> None:
        for name, contents, attribute, value in before:
            if contents.get(attribute) is not value:
                trial.refuse(
                    f"patches {name}.{attribute}, which cannot reach the student's own process."
                )

    trial.before_sending = compare


@contextlib.contextmanager
def files_read(assignment: Assignment) -> Iterator[set[Path]]:
    """The files that the graders open, other than those of Python or of their own making."""
    global _is_hooked
    if not _is_hooked:  # an audit hook cannot be taken away again
        sys.addaudithook(_audit)
        _is_hooked = True
    opened: set[str] = set()

    def note(path: str) -> None:
        frame = sys._getframe().f_back
        while frame and not assignment.is_graders_file(frame.f_code.co_filename):
            if frame.f_globals.get("__name__", "").startswith(("_pytest.", "autograder.running")):
                return
            frame = frame.f_back
        if frame:
            opened.add(os.path.abspath(path))  # noqa: PTH100

    found: set[Path] = set()
    start = time.time() - 0.02  # file systems read a coarser clock
    _listeners.append(note)
    try:
        yield found
    finally:
        _listeners.remove(note)
    libraries = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    others = [ENGINE, *map(Path, [*libraries, *SYSTEM_FOLDERS])]
    for path in map(Path, opened):
        is_library = path.suffix == ".pyc" or any(map(path.is_relative_to, others))
        if not is_library and path.is_file() and path.stat().st_mtime < start:
            found.add(path)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _listeners and isinstance(arguments[0], str | bytes | os.PathLike):
        _listeners[-1](os.fsdecode(arguments[0]))
