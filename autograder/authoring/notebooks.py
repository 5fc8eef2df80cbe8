"""Makes an assignment's notebook, and its Otter tests, from the lesson and the stub."""

import ast
import base64
import mimetypes
import re

from nbformat import NotebookNode, v4, writes

from autograder.authoring.templates import template
from autograder.course import Assignment
from autograder.running.parsing import lines_of
from autograder.student.labs import labs_of

IMAGE = re.compile(r"(!\[[^\]]*\]\()([^):]+)\)")


def notebook(assignment: Assignment, stub: str) -> str:
    name = assignment.name
    cells = [
        _markdown(f"# {assignment.settings.title}\n\n{template('notebook_intro.md')}"),
        _code(template("notebook_setup.py", name=name)),
        *map(_markdown, _lesson(assignment)),
        _markdown("# Exercises"),
    ]
    lines, done = stub.split("\n"), 0
    for node in ast.parse(stub).body:
        if isinstance(node, ast.FunctionDef) and node.name in assignment.exercises:
            start = lines_of(node).start - 1
            if before := "\n".join(lines[done:start]).strip():
                cells.append(_code(before))
            done = node.end_lineno or start
            points = assignment.exercises[node.name].points
            cells += [
                _markdown(f"### `{node.name}` ({points:g} points)"),
                _code("\n".join(lines[start:done])),
                _code(f'grader.check("{node.name}")'),
            ]
    if rest := "\n".join(lines[done:]).strip():
        cells.append(_code(rest))
    for lab, summary in labs_of(assignment).items():
        cells += [_markdown(f"## Lab: {lab}\n\n{summary}"), _code(f'labs.show_lab("{lab}")')]
    cells += [
        _markdown(template("notebook_outro.md")),
        _code(template("notebook_export.py", name=name)),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that the same course gives the same handout
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    return f"{writes(document)}\n"


def otter_tests(assignment: Assignment) -> dict[str, str]:
    return {
        f"tests/{name}.py": template("notebook_test.py", name=assignment.name, exercise=name)
        for name in assignment.exercises
    }


def _lesson(assignment: Assignment) -> list[str]:
    """A cell for each section. Figures are embedded, since Colab cannot see the folder."""
    path = assignment.public / "README.md"
    text = path.read_text(encoding="utf-8-sig") if path.exists() else ""

    def embedded(match: re.Match[str]) -> str:
        data = base64.b64encode((assignment.public / match[2]).read_bytes()).decode()
        return f"{match[1]}data:{mimetypes.guess_type(match[2])[0]};base64,{data})"

    sections = re.split(r"^(?=## )", re.sub(r"\A# .*\n", "", text), flags=re.MULTILINE)
    return [IMAGE.sub(embedded, section) for section in sections if section.strip()]


def _markdown(text: str) -> NotebookNode:
    return v4.new_markdown_cell(text.strip())


def _code(text: str) -> NotebookNode:
    return v4.new_code_cell(text.strip())
