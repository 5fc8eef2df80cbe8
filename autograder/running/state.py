"""State that outlives a call: that of the process, and whatever a function can reach."""

import contextvars
import decimal
import functools
import hashlib
import pickle
import random
import sys
import warnings
from collections.abc import Callable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from autograder.running.program import nested_code

WRAPPERS = (FunctionType, staticmethod, classmethod, type(functools.cache(int)))


class ProcessState:
    """What code can change outside its own module, as it is now.

    The random generators and the contents of imported modules are slow to copy, hence optional.
    """

    def __init__(self, *, with_random: bool, with_modules: bool = False) -> None:
        self._context = contextvars.copy_context()  # NumPy keeps its error state in there
        self._decimal = decimal.getcontext().copy()
        self._streams = sys.stdin, sys.stdout, sys.stderr
        self._warnings = list(warnings.filters), warnings.showwarning
        self._recursion = sys.getrecursionlimit()
        self._tracers = sys.gettrace(), sys.getprofile()
        self._random = (random.getstate(), np.random.get_state()) if with_random else None
        modules = list(sys.modules.values()) if with_modules else []
        self._modules = [(vars(m), dict(vars(m))) for m in modules if type(m) is ModuleType]

    def restore(self) -> contextvars.Context:
        """Returns a new context to run in, which holds the rest of the state."""
        for contents, saved in self._modules:
            contents.update(saved)
        sys.stdin, sys.stdout, sys.stderr = self._streams
        filters, warnings.showwarning = self._warnings
        if warnings.filters != filters:
            warnings.resetwarnings()
            warnings.filters.extend(filters)  # type: ignore[attr-defined]
        sys.setrecursionlimit(self._recursion)
        if (sys.gettrace(), sys.getprofile()) != self._tracers:
            sys.settrace(self._tracers[0])
            sys.setprofile(self._tracers[1])
        if self._random:
            random.setstate(self._random[0])
            np.random.set_state(self._random[1])
        context = self._context.copy()
        context.run(decimal.setcontext, self._decimal.copy())
        return context


def digest(value: object, is_own: Callable[[str], bool]) -> bytes | None:
    """A digest of all that `value` can reach, or None if a part of it cannot be described.

    It looks into the functions, classes and modules of the files for which `is_own` holds.
    """
    hasher = hashlib.blake2b()
    try:
        _Describer(SimpleNamespace(write=hasher.update), is_own).dump(value)
    except Exception:
        return None
    return hasher.digest()


class _Describer(pickle.Pickler):
    """Its output is only hashed, so it need not be loadable."""

    def __init__(self, sink: Any, is_own: Callable[[str], bool]) -> None:
        super().__init__(sink, protocol=5)
        self._is_own = is_own

    def reducer_override(self, value: Any) -> Any:
        if value is int:
            return NotImplemented
        if isinstance(value, FunctionType) and self._is_own(value.__code__.co_filename):
            contents: Any = _function_state(value)
        elif isinstance(value, type | ModuleType):
            module = sys.modules.get(value.__module__) if isinstance(value, type) else value
            is_own = self._is_own(getattr(module, "__file__", None) or "")
            contents = {
                name: each
                for name, each in (vars(value).items() if is_own else ())
                if isinstance(each, FunctionType) or not name.startswith(("__", "_abc", "pytest"))
            }
        elif isinstance(value, property):
            contents = value.fget, value.fset
        elif isinstance(value, WRAPPERS):
            contents = getattr(value, "__wrapped__", None)  # a library's own cache is no state
        else:
            return NotImplemented
        return int, (id(value),), contents or None


def _function_state(function: FunctionType) -> object:
    names = {name for code in nested_code(function.__code__) for name in code.co_names}
    return (
        function.__defaults__,
        function.__kwdefaults__,
        {name: each for name, each in vars(function).items() if name != "pytestmark"},
        [cell.cell_contents for cell in function.__closure__ or ()],
        [
            (name, function.__globals__[name])
            for name in sorted(names & function.__globals__.keys())
        ],
    )
