"""An exception of the student's code as data, and as an exception again inside a check."""

import errno
import sys

from autograder.results import Finding
from autograder.running.rules import (
    REFUSED_EVENTS,
    STUDENT_FILE,
    RefusedAction,
    RefusedImport,
    module_of,
)
from autograder.running.wire import MAX_LISTED, MAX_TEXT, Cause, Failed
from autograder.text import shorten
from autograder.values.tree import TooLarge

# Raising one of these would steer pytest, so a student's is passed on as a plain exception.
STEERING = ("KeyboardInterrupt", "GeneratorExit", "SkipTest", "BdbQuit")


class Missing(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


def describe(error: BaseException, exercise: str = "") -> Failed:
    line, function = _last_student_frame(error)
    kind = type(error).__name__
    try:
        cause, text = Cause.RAISED, str(error)
    except Exception:
        text = ""
    if isinstance(error, Missing):
        cause = Cause.MISSING
    elif isinstance(error, TooLarge):
        cause = Cause.TOO_LARGE
    elif isinstance(error, SyntaxError) and (error.filename or "").startswith(STUDENT_FILE):
        cause, text, line = Cause.SYNTAX, error.msg, error.lineno
        if sibling := module_of(error.filename or ""):
            text, line = f"{text} ({sibling}.py, line {error.lineno})", None
    elif isinstance(error, NotImplementedError) and function == exercise:
        cause = Cause.NOT_STARTED
    elif isinstance(error, RefusedImport):
        cause, kind, text = Cause.REFUSED_IMPORT, error.name or "", error.allowed
    elif isinstance(error, RefusedAction):
        cause, text = Cause.REFUSED_ACTION, error.action
    elif _comes_from_the_file_system(error):
        cause, text = Cause.REFUSED_ACTION, "files"
    elif isinstance(error, MemoryError):
        cause = Cause.MEMORY
    bases = [_clean(f"{each.__module__}.{each.__name__}") for each in type(error).__mro__[:-1]]
    return Failed(cause, _clean(kind), _clean(text), line, _clean(function), bases[-MAX_LISTED:])


def _comes_from_the_file_system(error: BaseException) -> bool:
    """A library may look for a file before it opens it, and so fail without being refused."""
    if not isinstance(error, PermissionError | FileNotFoundError):
        return False
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    is_own = frame and frame.tb_frame.f_code.co_filename.startswith(STUDENT_FILE)
    return not is_own or error.errno in (errno.EPERM, errno.ENOENT)


def _clean(text: str) -> str:
    return shorten(text, MAX_TEXT).encode(errors="replace").decode()


def _last_student_frame(error: BaseException) -> tuple[int | None, str]:
    line, function = None, ""
    frame = error.__traceback__
    while frame:
        code = frame.tb_frame.f_code
        if code.co_filename.startswith(STUDENT_FILE):
            function = code.co_name
        if code.co_filename == STUDENT_FILE:
            line = frame.tb_lineno
        frame = frame.tb_next
    return line, function


def failure_finding(failure: Failed) -> Finding:
    variant = ""
    if failure.cause is Cause.REFUSED_ACTION and failure.text in REFUSED_EVENTS.values():
        variant = f"/{failure.text}"
    elif failure.cause is Cause.RAISED and not failure.text:
        variant = "/bare"
    return Finding(failure.cause + variant, {"error": failure.error, "text": failure.text})


def rebuild(failure: Failed, fallback: type[BaseException] = Exception) -> BaseException:
    """An exception of the same class and text, for `pytest.raises` and `pytest.warns` to see.

    Only classes of NumPy and the standard library are looked up, and none of their code runs.
    """
    known = [each for each in map(_known_class, failure.bases) if each]
    bases = tuple(k for k in known if not any(o is not k and issubclass(o, k) for o in known))
    try:
        kind = bases[0] if len(bases) == 1 and bases[0].__name__ == failure.error else None
        # These print their argument as it is, so they can be the very class.
        if not (kind and kind.__str__ is BaseException.__str__):
            members = {"__str__": lambda self: failure.text}
            kind = type(failure.error, tuple(dict.fromkeys(bases)) or (fallback,), members)
        error = kind.__new__(kind)
    except (TypeError, ValueError):
        error = fallback()
    error.args = (failure.text,) if failure.text else ()
    return error


def _known_class(path: str) -> type[BaseException] | None:
    module, _, name = path.rpartition(".")
    root = module.partition(".")[0]
    if name in STEERING or not (root == "numpy" or root in sys.stdlib_module_names):
        return None
    found = vars(sys.modules.get(module, sys)).get(name)
    if isinstance(found, type) and issubclass(found, Exception | SystemExit):
        return found if found.__name__ == name else None
    return None
