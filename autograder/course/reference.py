"""The course's own code: the reference, its known mistakes and other right answers."""

import ast
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.course.model import Assignment
from autograder.errors import CourseError
from autograder.results import Verdict
from autograder.work import Work

VERDICTS = {"wrong": Verdict.WRONG, "fragile": Verdict.FRAGILE, "right": Verdict.PASSED}
PLACES = ("mistakes.py", "mistakes/*.py", "right_answers.py", "right_answers/*.py")


@dataclass(frozen=True)
class Variant:
    """One function written another way. It may call the reference's other functions."""

    exercise: str
    id: str
    verdict: Verdict
    advice: str
    definition: str
    preamble: str  # its file's imports and undecorated helpers
    place: str

    def function(self, reference: ModuleType) -> Callable[..., Any]:
        namespace = dict(vars(reference))
        exec(compile(f"{self.preamble}\n{self.definition}", self.place, "exec"), namespace)
        return namespace[self.exercise]


def read_source(path: Path) -> tuple[str, ast.Module]:
    try:
        source = path.read_text(encoding="utf-8-sig")
        return source, ast.parse(source, path)
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: {error.msg}") from error
    except (OSError, ValueError) as error:
        raise CourseError(f"{path} cannot be read: {error}") from error


def reference_work(assignment: Assignment) -> Work:
    return Work("reference", read_source(assignment.solution)[0])


def load_reference(assignment: Assignment) -> ModuleType:
    module = ModuleType("reference")
    code = compile(read_source(assignment.solution)[1], assignment.solution, "exec")
    try:
        with contextlib.redirect_stdout(None):
            exec(code, vars(module))
    except Exception as error:
        raise CourseError(f"{assignment.solution} fails to load: {error!r}") from error
    for name in assignment.exercises:
        if not callable(getattr(module, name, None)):
            raise CourseError(f"{assignment.solution} does not define the exercise {name}.")
    return module


def read_variants(assignment: Assignment) -> list[Variant]:
    order = {name: place for place, name in enumerate(assignment.exercises)}
    return [
        variant
        for pattern in PLACES
        for path in sorted(
            assignment.private.glob(pattern), key=lambda path: (order.get(path.stem, -1), path)
        )
        for variant in _read(path, assignment.private.parent)
    ]


def _read(path: Path, solutions: Path) -> list[Variant]:
    source, tree = read_source(path)
    lines = source.split("\n")
    marked: list[tuple[ast.FunctionDef, Verdict, str]] = []
    shared: list[str] = []
    for node in tree.body:
        match node:
            case ast.FunctionDef(
                decorator_list=[ast.Call(ast.Name(label), [ast.Constant(str(name))])]
            ) if label in VERDICTS:
                marked.append((node, VERDICTS[label], name))
            case ast.ImportFrom("autograder.kit") | ast.Expr(ast.Constant()):
                pass
            case _:
                shared.append(ast.unparse(node))
    variants = []
    for node, verdict, name in marked:
        advice = ast.get_docstring(node) or ""
        # Without its advice, the definition reads as a student's would.
        skipped = range(node.body[0].lineno - 1, node.body[0].end_lineno or 0) if advice else ()
        kept = [lines[i] for i in range(node.lineno - 1, node.end_lineno or 0) if i not in skipped]
        place = f"{path.relative_to(solutions).as_posix()}:{node.lineno}"
        advice = " ".join(advice.split())
        variants.append(
            Variant(node.name, name, verdict, advice, "\n".join(kept), "\n".join(shared), place)
        )
    return variants
