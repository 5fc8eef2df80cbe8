"""What an author imports when writing checks, mistakes and right answers."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

from autograder.checks.trial import CheckFailed
from autograder.errors import CourseError
from autograder.results import Evidence, Finding
from autograder.text import printable
from autograder.values.compare import TOLERANCE, Expected
from autograder.values.shapes import members
from autograder.values.show import show

__all__ = ["assert_close", "fail", "fragile", "redraw", "right", "steady", "wrong"]

T = TypeVar("T")
DRAWS = 5000
WOBBLE = 1e-6  # the largest honest guard, and some ten times float32's rounding


def fail(problem: str, *, mistake: str | None = None) -> NoReturn:
    """Fail the check. In a public check, `mistake` names the cause and `problem` is its advice."""
    raise CheckFailed(Evidence(finding=Finding("text", {"text": printable(problem)}, mistake)))


def assert_close(*, actual: Any, expected: Any, tolerance: float | None = None) -> None:
    """For properties. Both sides may carry a right answer's error, hence the wider tolerance."""
    wanted, parts = Expected(expected, tolerance, usual=3 * TOLERANCE), members(actual)
    with np.errstate(all="ignore"):
        if not wanted.accepts(parts):
            finding = wanted.problem(parts)
            raise CheckFailed(Evidence(got=show(actual), expected=show(expected), finding=finding))


def redraw(draw: Callable[[], T], *, until: Callable[[T], Any]) -> T:
    for _ in range(DRAWS):
        if until(case := draw()):
            return case
    raise CourseError(f"No suitable input came of {DRAWS} draws.")


def steady(
    function: Callable[..., Any], draw: Callable[[], tuple[Any, ...]], *, at_least: float = 0.2
) -> tuple[Any, ...]:
    """Draw arguments on which `function` is fair to right answers and hard on wrong ones.

    Rounding the arguments must not move the result near the tolerance: where large terms cancel,
    float32 or a guard would fail. And each part must reach `at_least`, so that 0.1% shows.
    """
    noise = np.random.default_rng(0)

    def wobbled(argument: Any) -> Any:
        if isinstance(argument, np.ndarray) and argument.dtype.kind == "f":
            return argument * (1 + noise.choice([-WOBBLE, WOBBLE], argument.shape))
        return argument

    def is_steady(arguments: tuple[Any, ...]) -> bool:
        result = Expected(function(*arguments), TOLERANCE / 4)
        sizes = [np.abs(part).max() for part in result.parts if isinstance(part, np.ndarray)]
        return all(size >= at_least for size in sizes) and all(
            result.accepts(members(function(*map(wobbled, arguments)))) for _ in range(4)
        )

    return redraw(draw, until=is_steady)


def wrong(name: str) -> Callable[[T], T]:
    """Label a variant of an exercise. The engine reads the label from the file's text."""
    return lambda function: function


fragile = right = wrong
