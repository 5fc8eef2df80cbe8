"""Differences between the student's Python and NumPy and those of the grader."""

import builtins
import functools
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from autograder.running.wire import Cause, Failed
from autograder.work import Target, Work

PYTHON = "{}.{}".format(*sys.version_info)
ADDED_IN = re.compile(r"added in Python (3\.\d+)")
MISSING_NAME = re.compile(
    r"'(?P<owner>\w+)'(?: object)? has no attribute '(?P<attribute>\w+)'"
    r"|cannot import name '(?P<imported>\w+)' from '(?P<source>\w+)'"
    r"|name '(?P<builtin>\w+)' is not defined"
)
# The names that each Python added to the modules and types that compute.
NEW_NAMES = {
    "3.12": """int.is_integer itertools.batched math.sumprod random.binomialvariate
        typing.TypeAliasType typing.override""",
    "3.13": """copy.replace enum.EnumDict math.fma re.PatternError statistics.kde
        statistics.kde_random typing.NoDefault typing.ReadOnly typing.TypeIs warnings.deprecated""",
    "3.14": """complex.from_number decimal.IEEEContext float.from_number functools.Placeholder
        heapq.heapify_max heapq.heappop_max heapq.heappush_max heapq.heappushpop_max
        heapq.heapreplace_max operator.is_none operator.is_not_none""",
    "3.15": """builtins.frozendict builtins.sentinel math.fmax math.fmin math.integer math.isnormal
        math.issubnormal math.signbit re.prefixmatch typing.TypeForm""",
}
# How an older NumPy warns of a use that a newer one may refuse, and that use.
DEPRECATED: dict[str, Callable[[], object]] = {
    "Conversion of an array with ndim > 0": lambda: float(np.ones(1)),
    "Calling np.sum(generator)": lambda: np.sum(x for x in [1]),  # type: ignore[call-overload]
    "Calling nonzero on 0d arrays": lambda: np.where(True),
    "The truth value of an empty array": lambda: bool(np.ones(0)),
    "scalars to be interpreted as an index": lambda: [0, 1][np.True_],  # type: ignore[call-overload]
    "`newshape` keyword argument": lambda: np.reshape([1], newshape=1),  # type: ignore[call-overload]
    "Arrays of 2-dimensional vectors": lambda: np.cross([1, 0], [0, 1]),
}


class NewSyntax(NamedTuple):
    python: str | None  # the version that added it; None for an error in every version
    message: str


def as_numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def is_newer(first: str, second: str) -> bool:
    return as_numbers(first) > as_numbers(second)


def this_machine() -> Target:
    errors = {}
    for warning, use in DEPRECATED.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                use()
        except (TypeError, ValueError) as error:
            errors[warning] = type(error).__name__, str(error)
    return Target(PYTHON, np.__version__, " ".join(dir(np)), errors)


@functools.lru_cache(maxsize=4)
def syntax_errors(source: str, python: str) -> dict[int, NewSyntax]:
    """The lines that this version cannot parse. Ruff knows every version, and Python only one."""
    options = ["--isolated", "--no-cache", "--select=E9", "--output-format=json", "--ignore-noqa"]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "ruff", "check", *options]
        + [f"--target-version=py{python.replace('.', '')}", "-"],
        input=source.encode(errors="replace"),
        capture_output=True,
        check=False,
    )
    found: dict[int, NewSyntax] = {}
    for error in json.loads(done.stdout or b"[]"):
        added, line = ADDED_IN.search(error["message"]), error["location"]["row"]
        if line not in found or not added:
            found[line] = NewSyntax(added[1] if added else None, error["message"])
    return found


def syntax_beyond(target: Target, work: Work) -> dict[str, dict[int, str]]:
    """For each module, the lines that this Python can parse and the grader's cannot."""
    if not is_newer(PYTHON, target.python):
        return {}
    return {
        module: {
            line: error.message
            for line, error in syntax_errors(source, target.python).items()
            if error.python
        }
        for module, source in {"": work.source, **work.siblings}.items()
    }


def python_that_has(failure: Failed, grader: str) -> tuple[str, str] | None:
    """If the failure is a name that only a newer Python has: that version, and the name."""
    if failure.cause is not Cause.RAISED or not (found := MISSING_NAME.search(failure.text)):
        return None
    owner = found["owner"] or found["source"] or "builtins"
    name = f"{owner}.{found['attribute'] or found['imported'] or found['builtin']}"
    for python, names in NEW_NAMES.items():
        if name in names.split() and is_newer(python, grader):
            return python, name.removeprefix("builtins.")
    return None


class Imitation:
    """Makes this machine's libraries fail where the grader's would, as far as we can tell."""

    def __init__(self, target: Target | None) -> None:
        self._hidden: dict[str, set[str]] = {}
        self._errors: dict[str, tuple[str, str]] = {}
        if target is None:
            return
        for python, names in NEW_NAMES.items():
            for name in names.split() if is_newer(python, target.python) else ():
                module, _, attribute = name.partition(".")
                self._hidden.setdefault(module, set()).add(attribute)
        if target.numpy != np.__version__:
            self._hidden["numpy"] = set(dir(np)) - set(target.numpy_names.split())
            self._errors = target.numpy_errors

    def restrict(self, module: ModuleType) -> ModuleType:
        """A copy without what the grader lacks. The libraries themselves may need those names."""
        if not (hidden := self._hidden.get(module.__name__)):
            return module

        def attribute(name: str) -> Any:
            if name in hidden:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return getattr(module, name)

        copy = ModuleType(module.__name__)
        vars(copy).update({k: v for k, v in vars(module).items() if k not in hidden})
        vars(copy)["__getattr__"] = attribute
        if names := getattr(module, "__all__", None):
            vars(copy)["__all__"] = [name for name in names if name not in hidden]
        return copy

    def raise_if_expired(self, warning: Warning) -> None:
        for words, (kind, text) in self._errors.items():
            if words in str(warning):
                raise getattr(builtins, kind, TypeError)(text)
