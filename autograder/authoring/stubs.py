"""Makes a stub from a solution, and stops if any of the solution could slip through."""

import ast
import difflib
import io
import re
import tokenize

from autograder.course import Assignment
from autograder.course.reference import read_source
from autograder.errors import CourseError
from autograder.running.parsing import lines_of

BEGIN, END = "# BEGIN SOLUTION", "# END SOLUTION"
LIKENESS = 0.75


def make_stub(assignment: Assignment) -> str:
    source, tree = read_source(assignment.solution)
    lines = source.split("\n")
    regions = _regions(assignment, source)
    secret = {number for region in regions for number in region}
    dropped: set[int] = set()
    raises: dict[int, str] = {}
    for node in tree.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        span = lines_of(node)
        inside = [region for region in regions if region[0] in span]
        if node.name in assignment.exercises:
            _require_hidden_body(assignment, node, secret)
            first = inside[0][0]
            raises[first] = " " * node.body[0].col_offset + "raise NotImplementedError"
        elif inside:
            dropped.update(span)  # once an exercise, and no longer in the settings
    kept = [
        raises.get(number, line)
        for number, line in enumerate(lines, 1)
        if number in raises or not (number in secret or number in dropped)
    ]
    text = re.sub(r"\n{4,}", "\n\n\n", "\n".join(kept))
    return text.rstrip("\n") + "\n"


def unlisted_exercises(assignment: Assignment) -> list[str]:
    source, tree = read_source(assignment.solution)
    starts = [region[0] for region in _regions(assignment, source)]
    return [
        node.name
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name not in assignment.exercises
        if any(start in lines_of(node) for start in starts)
    ]


def _regions(assignment: Assignment, source: str) -> list[range]:
    """Line numbers from each BEGIN to its END."""
    regions: list[range] = []
    opened: int | None = None
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type != tokenize.COMMENT:
            continue
        number, line = token.start[0], token.line.strip()
        where = f"{assignment.solution}, line {number}"
        if line == (END if opened else BEGIN):
            if opened:
                regions.append(range(opened, number + 1))
            opened = None if opened else number
        elif line in (BEGIN, END):
            raise CourseError(f"{where}: {line!r} is out of turn. Markers come in pairs.")
        elif _resembles_a_marker(token.string):
            raise CourseError(
                f"{where}: {token.string!r} looks like a marker, but is not one. "
                f"Write {BEGIN!r} or {END!r} on a line of its own."
            )
    if opened:
        raise CourseError(f"{assignment.solution}, line {opened}: no {END!r} closes this marker.")
    return regions


def _resembles_a_marker(comment: str) -> bool:
    letters = re.sub("[^a-z]", "", comment.lower())
    forms = ["beginsolution", "endsolution", "solutionbegin", "solutionend", "startsolution"]
    is_close = difflib.get_close_matches(letters, forms, cutoff=LIKENESS)
    return bool(is_close) or letters.startswith(tuple(forms))


def _require_hidden_body(assignment: Assignment, node: ast.FunctionDef, secret: set[int]) -> None:
    """Starter code may stand before the markers, but the answer itself may not."""
    answers = [node.body[-1], *(each for each in ast.walk(node) if isinstance(each, ast.Return))]
    for each in answers:
        if each.lineno not in secret or node.lineno in secret:
            raise CourseError(
                f"{assignment.solution}, line {each.lineno}: the body of {node.name}, and only the "
                f"body, must stand between {BEGIN!r} and {END!r}."
            )
