"""What student code may use, refused with a reason and alike on every system.

These refusals teach, and let the self-check predict the grade. The walls are in `confine`.
"""

import _thread
import contextlib
import importlib
import pkgutil
import sys
import threading
from collections.abc import Collection
from functools import partial
from typing import Any

STUDENT_FILE = "<submission>"

# Windows, jokes, packaging tools and whatever exists only to use a file or the network.
LEFT_OUT = frozenset(
    """
    aifc antigravity audioop cgi cgitb chunk compileall crypt curses dbm distutils ensurepip
    ftplib http idlelib imaplib imghdr lib2to3 mailbox mailcap msilib nis nntplib ossaudiodev
    poplib pydoc pydoc_data readline rlcompleter smtpd smtplib sndhdr spwd sqlite3 ssl sunau
    telnetlib test this tkinter turtle turtledemo urllib venv webbrowser wsgiref xmlrpc zipapp
    """.split()  # noqa: SIM905
)
STANDARD = frozenset(
    name for name in sys.stdlib_module_names - LEFT_OUT if not name.startswith("_")
) | {"__future__", "_thread"}
# The standard library imports these only when it first needs them.
IMPORTED_LATE = ("_ast_unparse", "_colorize", "_pylong", "_strptime")
TOOLING = frozenset({"conftest", "distutils", "f2py", "setup", "test", "tests"})

REFUSED_EVENTS = {
    **dict.fromkeys(["open", "os.listdir", "os.scandir", "os.remove", "os.mkdir"], "files"),
    **dict.fromkeys(["_thread.start_new_thread", "_thread.start_joinable_thread"], "threads"),
    **dict.fromkeys(
        ["os.fork", "os.system", "os.exec", "os.posix_spawn", "os.kill", "subprocess.Popen"],
        "processes",
    ),
    "socket.__new__": "network",
    "builtins.input": "input",
}


class RefusedAction(PermissionError):
    """Like the next, it is of the class that a student's own `except` clause expects."""

    def __init__(self, action: str) -> None:
        super().__init__(f"not allowed in graded code: {action}")
        self.action = action


class RefusedImport(ModuleNotFoundError):
    def __init__(self, name: str, imports: Collection[str]) -> None:
        super().__init__(f"No module named {name!r}", name=name)
        self.allowed = ", ".join(imports)


def may_import(root: str, imports: Collection[str]) -> bool:
    return root in STANDARD or any(root == name.partition(".")[0] for name in imports)


def enforce() -> None:
    """Refuse files, threads and the like for the rest of this process's life."""

    def audit(event: str, _: tuple[Any, ...]) -> None:
        if event not in REFUSED_EVENTS:
            return
        frame = sys._getframe().f_back
        while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
            if frame.f_code.co_filename.startswith(STUDENT_FILE):
                raise RefusedAction(REFUSED_EVENTS[event])
            frame = frame.f_back

    sys.addaudithook(audit)
    if sys.version_info < (3, 12):  # which was the first to announce a new thread
        refuse = partial(sys.audit, "_thread.start_new_thread")
        vars(threading)["_start_new_thread"] = vars(_thread)["start_new_thread"] = refuse


def preload(imports: Collection[str]) -> None:
    """Import all that is allowed, because a confined process cannot open a file."""
    for name in [*sorted(STANDARD), *IMPORTED_LATE]:
        with contextlib.suppress(ImportError):  # some exist only on other systems or versions
            _import_tree(name)
    for name in imports:
        _import_tree(name)


def _import_tree(name: str) -> None:
    package = importlib.import_module(name)
    for found in pkgutil.iter_modules(getattr(package, "__path__", [])):
        if not found.name.startswith("_") and found.name not in TOOLING:
            with contextlib.suppress(Exception):  # as it would fail for the student too
                _import_tree(f"{name}.{found.name}")


def file_of(module: str) -> str:
    """The file name under which one of the student's modules is compiled."""
    return f"{STUDENT_FILE} {module}".strip()


def module_of(file: str) -> str:
    return file.removeprefix(STUDENT_FILE).strip()
