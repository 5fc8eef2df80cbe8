"""Searches a handout for anything private, in whatever file it may have been pasted."""

import ast
import json
import re
from collections.abc import Iterator

from autograder.authoring.stubs import make_stub
from autograder.course import Assignment, Course
from autograder.course.reference import read_source
from autograder.course.seed import seed_path
from autograder.intake import scan

SHORTEST_SECRET = 20  # characters; less code than this is anyone's
LEAKED_SHARE = 0.7
DEFINITION_INDENT = re.compile(r"^[ \t>]+(?=def )", re.MULTILINE)


def leaks(course: Course, files: dict[str, bytes]) -> Iterator[str]:
    """Covers every assignment of the course, also those that are not being released."""
    texts = {name: _text(name, content) for name, content in files.items()}
    if (path := seed_path(course)).exists() and len(seed := path.read_text("utf-8").strip()) > 8:
        yield from (f"{name} holds the course's seed." for name in texts if seed in texts[name])
    content = {name: text for name, text in texts.items() if not name.startswith("autograder/")}
    squeezed = {name: _squeeze(text) for name, text in content.items()}
    defined = {
        name: list(scan.definitions(DEFINITION_INDENT.sub("", text)))
        for name, text in content.items()
    }
    for assignment in course.assignments:
        for what, lines, share in _secrets(assignment):
            needed = share * sum(map(len, lines))
            for name in content:
                if sum(len(line) for line in lines if line in squeezed[name]) >= needed:
                    yield f"{name} holds {what}."
        keys = dict(_short_answers(assignment))
        for name, text in content.items():
            for function, is_stub in defined[name]:
                if function in assignment.exercises and not is_stub:
                    yield f"{name} holds a definition of {function} that is not the stub."
            for function, key in keys.items():
                if re.search(rf"{function}\W{{1,12}}{re.escape(key)}(?![\w ])", text):
                    yield f"{name} holds the answer to {function}."


def _text(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    return content.replace(b"\0", b"").decode(errors="replace")


def _squeeze(text: str) -> str:
    return re.sub(r"""[\s'"\\]""", "", text)


def _secrets(assignment: Assignment) -> Iterator[tuple[str, list[str], float]]:
    """Each private function's lines, and the share of them that gives it away."""
    public = _squeeze(make_stub(assignment))
    for path in sorted(
        [*assignment.private.rglob("*.py"), *assignment.private.parent.glob("*.py")]
    ):
        source, tree = read_source(path)
        source_lines = source.split("\n")
        is_solution = path == assignment.solution
        for node in tree.body:
            if not isinstance(node, ast.FunctionDef):
                continue
            body = node.body[bool(ast.get_docstring(node)) :]
            if not body:
                continue
            # Hidden checks resemble public ones, so only a whole copy of one counts.
            first = body[0].lineno if is_solution else node.lineno
            code = source_lines[first - 1 : node.end_lineno]
            lines = [_squeeze(line) for line in code if not line.lstrip().startswith("#")]
            lines = (
                [line for line in lines if line not in public] if is_solution else ["".join(lines)]
            )
            if sum(map(len, lines)) >= SHORTEST_SECRET:
                where = path.relative_to(assignment.root).as_posix()
                yield f"{node.name} from {where}", lines, LEAKED_SHARE if is_solution else 1.0


def _short_answers(assignment: Assignment) -> Iterator[tuple[str, str]]:
    for node in read_source(assignment.solution)[1].body:
        match node:
            case ast.FunctionDef(name, body=[*_, ast.Return(ast.Constant(str(answer)))]):
                yield name, answer
