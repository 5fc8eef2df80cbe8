"""What a check receives as `student`. It behaves as the student's module would."""

import dis
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NoReturn

import numpy as np
import pytest

from autograder.checks.expected import Compute
from autograder.checks.transcript import Case, Observation
from autograder.checks.trial import Batch, CheckFailed, Trial
from autograder.errors import CourseError
from autograder.results import Evidence
from autograder.running.failures import rebuild
from autograder.running.runner import Outcome, pack_call
from autograder.running.wire import REFUSALS, Cause, Effects, Options, arguments_of, unpack_call
from autograder.values.compare import Expected, alike
from autograder.values.shapes import Shape, as_part, joined, members, shape_of, shape_problem, split
from autograder.values.tree import Opaque, decode, walk

MAX_PRINTED = 100_000  # by one direct call, for `capsys`
USUAL_FLOAT_ERRORS = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}
CATCHABLE = REFUSALS | {Cause.RAISED, Cause.NOT_STARTED}


class StudentModule:
    """One object serves a whole pytest session, so that fixtures of any scope can hold it."""

    _trial: Trial

    def __getitem__(self, name: str) -> "StudentFunction":
        _require_own(self._trial, name)
        return StudentFunction(self, name)

    def __getattr__(self, name: str) -> "StudentFunction":
        if name.startswith("__") or "_trial" not in vars(self):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: object) -> None:
        self._trial.refuse(f"sets student.{name}, which cannot reach the student's own process.")

    def __dir__(self) -> NoReturn:
        self._trial.refuse("lists the student's names. A check can only call its exercise.")


def attach(student: StudentModule, trial: Trial) -> None:
    vars(student)["_trial"] = trial


def _require_own(trial: Trial, name: str) -> None:
    if name != trial.check.exercise:
        trial.refuse(
            f"is marked for {trial.check.exercise} but uses {name}. "
            "A check may call only its own exercise, so that a mistake is charged once."
        )


class StudentFunction:
    def __init__(self, module: StudentModule, name: str) -> None:
        self._module, self.__name__ = module, name

    @property
    def _trial(self) -> Trial:
        _require_own(self._module._trial, self.__name__)
        return self._module._trial

    def __getattr__(self, name: str) -> NoReturn:
        self._trial.refuse(f"reads {self.__name__}.{name}. A check can only call its exercise.")

    __doc__ = property(lambda self: self.__getattr__("__doc__"))

    def __call__(
        self, /, *arguments: Any, shapes: Sequence[Shape] | None = None, **named: Any
    ) -> Any:
        """The student's result as it is, or as arrays if it must have `shapes`."""
        trial = self._trial
        trial.batches = None
        payload = _payload(trial, arguments, named)
        is_lenient = shapes is not None or trial.check.is_lenient
        if shapes is None:
            slot = trial.slot()
            if is_lenient:
                shapes = self._recall(slot, lambda f: _shapes_from(f, arguments, named))
        errors: Any = np.geterr()
        options = Options(MAX_PRINTED, True, None if errors == USUAL_FLOAT_ERRORS else errors)
        (outcome,) = trial.send([payload], options)
        trial.last_call, trial.payload = (arguments, named, outcome), payload
        trial.note_edits(arguments, named, outcome)
        values = [*arguments, *named.values()]
        if effects := outcome.effects:
            # Under our rules a changed argument is charged by its own check, and by no other.
            if not (is_lenient and trial.check.kind == "formula") or trial.exercise.edits_arguments:
                _change_arguments(trial, values, effects.edited)
            _repeat(trial, effects, lambda: trial.show_call(arguments, named))
        trial.has_raw_result |= shapes is None or outcome.failure is not None
        if failure := outcome.failure:
            failed = trial.crash(trial.show_call(arguments, named), failure)
            if failure.cause not in CATCHABLE:
                trial.abort(failed)
            trial.raised.append((error := rebuild(failure), failed))
            raise error
        if trial.is_on_reference and (name := _first_opaque(outcome.value)):
            trial.refuse(f"gets a {name} from the reference, and only plain values can come back.")
        if trial.is_on_reference and values and not trial.check.is_lenient:
            right = Expected(decode(outcome.sent, sys.maxsize))
            trial.calls.append(Case("", trial.check, arguments_of(payload), right, payload))
        if shapes is None:
            return _as_returned(outcome, values)
        parts = split(outcome.value, shapes)
        if problem := shape_problem(parts, shapes, trial.exercise.returns):
            raise CheckFailed(Evidence(finding=problem))
        return outcome.value if type(outcome.value) in (int, bool) else joined(parts)

    def matches(
        self,
        cases: Iterable[Any],
        oracle: Callable[..., Any] | None = None,
        *,
        tolerance: float | None = None,
        relative: bool = False,
    ) -> None:
        """Each case, a tuple of arguments, gives what `oracle` gives (default: the reference)."""
        self._judge(Batch(self._prepare(cases, oracle, tolerance, 0.0 if relative else 1.0)))

    def satisfies(
        self, cases: Iterable[Any], demand: Callable[[Any, Any], Any], expectation: str
    ) -> None:
        """Each case gives a result of the right shape that meets `demand(actual, expected)`."""
        if getattr(demand, "__closure__", True):  # what it closes over may change later
            self._trial.batches = None
        self._judge(
            Batch(self._prepare(cases, None, None, 1.0, has_one_answer=False), demand, expectation)
        )

    def from_reference(self, compute: Compute) -> Any:
        """Data computed once from the reference function. For a public check it is handed out."""
        return self._recall(self._trial.slot(), compute)

    def last_result(self) -> Any:
        """Of the last direct call, also if it did not have the shapes that were asked for."""
        return self._trial.last_call[2].value if self._trial.last_call else None

    def note(self, *, actual: Any, expected: Any, passed: bool) -> None:
        """Give the diagnosis a value to recognise known mistakes by."""
        trial = self._trial
        trial.batches = None
        case = Case(trial.slot(), trial.check, (), Expected(expected))
        trial.observations.append(Observation(case, members(actual), passed))

    def _recall(self, slot: str, compute: Compute, *, afresh: bool = False) -> Any:
        trial = self._trial
        try:
            afresh = afresh or trial.is_on_reference
            return trial.expectations.recall(slot, trial.check, compute, afresh=afresh)
        except CourseError as error:
            trial.abort(error)
        except Exception as error:
            trial.refuse(_no_expected_value(self.__name__, error))

    def _prepare(
        self,
        cases: Iterable[Any],
        oracle: Callable[..., Any] | None,
        tolerance: float | None,
        floor: float,
        *,
        has_one_answer: bool = True,
    ) -> list[Case]:
        trial, slot = self._trial, self._trial.slot()
        payloads = [_payload(trial, c if isinstance(c, tuple) else (c,), {}) for c in cases]
        if not payloads:
            trial.refuse("has no cases.")
        inputs = [arguments_of(payload) for payload in payloads]  # copies, which nothing can change
        if oracle:
            try:
                values = [oracle(*arguments_of(payload)) for payload in payloads]
            except Exception as error:
                trial.refuse(_no_expected_value(self.__name__, error))
        else:
            if trial.last_call and trial.check.public:
                self._require_same_inputs(slot, inputs)
            values = self._recall(slot, lambda f: [f(*each) for each in inputs], afresh=True)
        if len(values) != len(inputs):
            trial.abort(CourseError(f"{trial.check.id} does not fit the handout's numbers."))
        if name := _first_opaque(unpack_call(pack_call(values)).arguments):
            trial.refuse(f"expects a {name}, and only plain values can come back.")
        return [
            Case(
                f"{slot}.{i}",
                trial.check,
                inputs[i],
                Expected(value, tolerance, floor),
                payload,
                has_one_answer,
            )
            for i, (value, payload) in enumerate(zip(values, payloads, strict=True))
        ]

    @np.errstate(all="ignore")
    def _require_same_inputs(self, slot: str, inputs: list[tuple[Any, ...]]) -> None:
        """Cases may be made of an earlier result, and a handout has numbers for one set only."""
        stored = self._recall(f"{slot} inputs", lambda _: inputs, afresh=True)
        if stored is not None and not alike(as_part(inputs), as_part(stored), 1e-6):
            pytest.skip("Only grading can tell the right result for these inputs.")

    def _judge(self, batch: Batch) -> None:
        trial = self._trial
        if trial.is_on_reference and trial.batches is not None:
            trial.batches = None if _may_be_caught() else [*trial.batches, batch]
        trial.judge(batch)


def _payload(trial: Trial, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> bytes:
    payload = pack_call(arguments, keywords)
    if trial.is_on_reference:
        call = unpack_call(payload)
        if name := _first_opaque([*call.arguments, *call.keywords.values()]):
            trial.refuse(f"passes a {name}, and only plain values can be passed to student code.")
    return payload


def _first_opaque(value: Any) -> str | None:
    return next((each.name for each in walk(value) if isinstance(each, Opaque)), None)


def _no_expected_value(name: str, error: Exception) -> str:
    return (
        f"has no expected value, because the right answer raised {error!r}. To test for an "
        f"exception, call student.{name}(...) itself inside `pytest.raises`."
    )


def _shapes_from(
    function: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> list[Shape] | None:
    """None unless the reference returns nothing but arrays and numbers."""
    try:
        value = function(*arguments, **keywords)
    except Exception:
        return None
    each = value if isinstance(value, tuple) else [value]
    if each and all(isinstance(x, np.ndarray | np.generic | float | int) for x in each):
        return [shape_of(part) for part in members(value)]
    return None


def _may_be_caught() -> bool:
    """Whether a `try` or a `with` stands between pytest and the call of `matches`."""
    frame = sys._getframe().f_back
    while frame and not frame.f_globals.get("__name__", "").startswith("_pytest."):
        handlers = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
        if any(each.start <= frame.f_lasti < each.end for each in handlers):
            return True
        frame = frame.f_back
    return False


def _change_arguments(trial: Trial, values: list[Any], edited: Mapping[int, Any]) -> None:
    """The check sees the change. It is undone afterwards, so that no other check does."""
    for position, new in edited.items():
        if 0 <= position < len(values):
            _overwrite(values[position], new, trial.undo)


def _overwrite(target: Any, new: Any, undo: list[Callable[[], None]]) -> Any:
    """Make `target` equal `new` in place, at every depth. Returns what now has that value."""
    if isinstance(target, np.ndarray):
        if not (
            isinstance(new, np.ndarray) and new.shape == target.shape and target.flags.writeable
        ):
            return new
    elif type(target) is not type(new) or not isinstance(target, list | tuple | dict | set | deque):
        return new
    elif isinstance(target, dict):
        new = {key: _overwrite(target.get(key), each, undo) for key, each in new.items()}
    elif isinstance(target, tuple):
        return tuple(_overwrite(*pair, undo) for pair in zip(target, new, strict=False))
    elif isinstance(target, list) and len(target) == len(new):
        seen: set[int] = set()  # a list may hold one row many times
        new = [
            each if id(old) in seen or seen.add(id(old)) else _overwrite(old, each, undo)  # type: ignore[func-returns-value]
            for old, each in zip(target, new, strict=True)
        ]
    before = copy(target)
    undo.append(lambda: _fill(target, before))
    _fill(target, new)
    return target


def _fill(target: Any, contents: Any) -> None:
    if isinstance(target, np.ndarray):
        target[...] = contents
    else:
        target.clear()
        (target.update if isinstance(target, dict | set) else target.extend)(contents)


def _repeat(trial: Trial, effects: Effects, call: Callable[[], str]) -> None:
    sys.stdout.write(effects.printed)
    sys.stderr.write(effects.printed_errors)
    for described in effects.warnings:
        if isinstance(warning := rebuild(described, UserWarning), Warning):
            try:
                warnings.warn(warning, stacklevel=3)
            except Warning as error:  # the check turns warnings into errors
                trial.raised.append((error, trial.crash(call(), described)))
                raise


def _as_returned(outcome: Outcome, arguments: list[Any]) -> Any:
    """The value, sharing memory with an argument if the student's did."""
    value, view = outcome.value, outcome.effects and outcome.effects.view
    if not view or not 0 <= view.position < len(arguments):
        return value
    base = arguments[view.position]
    if view.offset is None:
        return value if isinstance(base, Iterator) else base
    try:  # NumPy checks that it lies inside
        if base.dtype == value.dtype and base.flags.c_contiguous:
            return np.ndarray(value.shape, base.dtype, base, view.offset, view.strides)
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    return value
