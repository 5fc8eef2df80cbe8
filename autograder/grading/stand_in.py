"""What a check receives as `student`: it sends calls off, and judges what comes back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, Protocol

from autograder.errors import CourseError
from autograder.grading.checks import Check
from autograder.grading.compare import (
    TOLERANCE,
    Expected,
    Part,
    Shape,
    members,
    shape_of,
    shape_problem,
    show,
    split,
)
from autograder.grading.key import Key
from autograder.grading.observations import Arguments, Case, CheckFailed, Record, Row
from autograder.results import Evidence
from autograder.sandbox import wire
from autograder.sandbox.plain import pack
from autograder.sandbox.session import Outcome
from autograder.sandbox.wire import Failed


class Runner(Protocol):
    def call(self, name: str, cases: list[bytes], *, listen: bool = False) -> list[Outcome]: ...


class Absent:
    """`student` while fixtures are set up, which happens once and not for each submission."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise CourseError(f"A fixture calls student.{name}. Only a test's own body may do that.")


class Student:
    def __init__(self, function: "Function") -> None:
        self._function = function

    def __getitem__(self, name: str) -> "Function":
        check = self._function.check
        if name != check.exercise:
            raise CourseError(
                f"{check.id} is marked for {check.exercise} but calls {name}. "
                "A check may call only its own exercise, so that a mistake is charged once."
            )
        return self._function

    __getattr__ = __getitem__


class Function:
    """One of the student's functions, during one check."""

    def __init__(self, check: Check, key: Key, runner: Runner, record: Record) -> None:
        self.check = check
        self._key, self._runner, self._record = key, runner, record
        self._name = check.exercise
        self._names = key.assignment.exercises[self._name].returns
        self._uses = 0
        self.last_call: tuple[Arguments, Any] | None = None

    def __call__(self, *arguments: Any, shapes: Sequence[Shape] | None = None) -> Any:
        """The student's result, once it is known to have the reference's shapes, or `shapes`."""
        wanted = shapes or self.from_reference(
            lambda reference: [shape_of(part) for part in members(reference(*arguments))]
        )
        (outcome,) = self._send([arguments], [_encode(arguments)])
        if isinstance(outcome, Failed):
            raise CheckFailed(self._evidence(arguments, outcome), failure=outcome)
        self.last_call = arguments, outcome.value
        parts = split(outcome.value, wanted)
        if problem := shape_problem(parts, wanted, self._names):
            raise CheckFailed(Evidence(problem))
        return tuple(parts) if len(parts) > 1 else parts[0]

    def matches(
        self,
        cases: Iterable[Any],
        oracle: Callable[..., Any] | None = None,
        *,
        tolerance: float = TOLERANCE,
        relative: bool = False,
    ) -> None:
        """Each case, a tuple of arguments, gives what `oracle` gives (default: the reference)."""
        prepared = self._prepare(cases, oracle, tolerance, 0.0 if relative else 1.0)
        self._judge(prepared, lambda case, parts: case.expected.accepts(parts))

    def satisfies(
        self, cases: Iterable[Any], demand: Callable[[Any, Any], Any], expectation: str
    ) -> None:
        """Each case gives a result of the right shape that meets `demand(actual, expected)`."""

        def accepts(case: Case, parts: list[Part]) -> bool:
            if shape_problem(parts, case.expected.shapes, self._names):
                return False
            return bool(demand(tuple(parts) if len(parts) > 1 else parts[0], case.expected.value))

        self._judge(self._prepare(cases, None, TOLERANCE, 1.0), accepts, expectation)

    def from_reference(self, compute: Callable[[Callable[..., Any]], Any]) -> Any:
        """Data computed once from the reference function. For a public check it is handed out."""
        return self._key.recall(self._slot(), self.check, compute)

    def note(self, *, actual: Any, expected: Any, passed: bool) -> None:
        """Give the diagnosis a value to recognise known mistakes by."""
        case = Case(self._slot(), self.check, (), Expected(expected))
        self._record.rows.append(Row(case, members(actual), passed))

    def complete(self, evidence: Evidence) -> None:
        """Add the last call to a failure that the test raised itself."""
        if self.last_call and not evidence.call:
            evidence.call = self._show_call(self.last_call[0])
            evidence.got = evidence.got or show(self.last_call[1])

    def _slot(self) -> str:
        self._uses += 1
        return f"{self.check.id} {self._uses}"

    def _prepare(
        self,
        cases: Iterable[Any],
        oracle: Callable[..., Any] | None,
        tolerance: float,
        floor: float,
    ) -> list[Case]:
        slot = self._slot()
        if slot not in self._key.cases:
            inputs = [each if isinstance(each, tuple) else (each,) for each in cases]
            if not inputs:
                raise CourseError(f"{self.check.id} has no cases.")
            payloads = [_encode(arguments) for arguments in inputs]
            values = (
                [oracle(*arguments) for arguments in inputs]
                if oracle
                else self._key.recall(slot, self.check, lambda f: [f(*each) for each in inputs])
            )
            if len(values) != len(inputs):
                raise self._key.stale()
            self._key.cases[slot] = [
                Case(
                    f"{slot}.{i}", self.check, inputs[i], Expected(value, tolerance, floor), payload
                )
                for i, (value, payload) in enumerate(zip(values, payloads, strict=True))
            ]
        return self._key.cases[slot]

    def _judge(
        self, cases: list[Case], accepts: Callable[[Case, list[Part]], bool], expectation: str = ""
    ) -> None:
        outcomes = self._send([case.arguments for case in cases], [case.payload for case in cases])
        failing: list[tuple[Row, Outcome]] = []
        for case, outcome in zip(cases, outcomes, strict=False):
            if isinstance(outcome, Failed):
                row = Row(case, outcome, False)
            else:
                parts = split(outcome.value, case.expected.shapes)
                row = Row(case, parts, accepts(case, parts))
            self._record.rows.append(row)
            if not row.passed:
                failing.append((row, outcome))
        if not failing:
            return
        row, outcome = min(
            failing, key=lambda pair: (not _is_fatal(pair[1]), len(pair[0].case.payload))
        )
        evidence = self._evidence(row.case.arguments, outcome)
        evidence.expected = expectation or show(row.case.expected.value)
        if isinstance(row.output, Failed):
            raise CheckFailed(evidence, failure=row.output)
        if expectation:
            problem = shape_problem(row.output, row.case.expected.shapes, self._names)
            evidence.problem = problem or f"The result should be {expectation}."
        else:
            evidence.problem = row.case.expected.problem(row.output, self._names)
        raise CheckFailed(evidence)

    def _send(self, inputs: list[Arguments], payloads: list[bytes]) -> list[Outcome]:
        record, public = self._record, self.check.public
        outcomes = self._runner.call(self._name, payloads, listen=public)
        for arguments, outcome in zip(inputs, outcomes, strict=False):
            if isinstance(outcome, Failed):
                record.was_refused |= outcome.cause is wire.Cause.REFUSED
                continue
            record.has_returned = True
            if outcome.edited and public not in record.edited:
                names = dict(enumerate(self._key.parameters(self._name)))
                name = names.get(outcome.edited[0], "argument")
                problem = f"It changes the caller's `{name}`."
                record.edited[public] = Evidence(problem, self._show_call(arguments))
        return outcomes

    def _evidence(self, arguments: Arguments, outcome: Outcome) -> Evidence:
        call = self._show_call(arguments)
        if isinstance(outcome, Failed):
            return Evidence(outcome.summary(), call, line=outcome.line)
        return Evidence("", call, show(outcome.value))

    def _show_call(self, arguments: Arguments) -> str:
        shown = [show(each) for each in arguments]
        names = self._key.parameters(self._name)
        if 1 < len(shown) <= len(names):
            shown = [f"{name}={text}" for name, text in zip(names, shown, strict=False)]
        return f"{self._name}({', '.join(shown)})"


def _encode(arguments: Arguments) -> bytes:
    return wire.encode([pack(each) for each in arguments])


def _is_fatal(outcome: Outcome) -> bool:
    return isinstance(outcome, Failed) and outcome.cause in wire.FATAL
