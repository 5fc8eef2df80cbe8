"""The rules of docs/architecture.md, checked on the source."""

import ast
import re

from kit import ROOT

from autograder.course import Course

LAYERS = [
    {"errors", "files", "results", "text", "work", "__version__"},
    {"course", "intake", "report"},
    {"sandbox", "lms"},
    {"grading"},
    {"kit", "classroom", "student", "platforms"},
    {"authoring", "standalone"},
    {"commands", "pytest_plugin"},
    {"cli"},
    {"__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
SOURCES = [path for path in (ROOT / "autograder").rglob("*.py") if path.stat().st_size]


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("autograder"):
            yield from node.module.split(".")[1:2] or [alias.name for alias in node.names]


def test_imports_flow_one_way():
    upwards = [
        (path.name, part)
        for path in SOURCES
        for own in [path.relative_to(ROOT / "autograder").with_suffix("").parts[0]]
        for part in imported_parts(path)
        if part != own and LEVEL[part] >= LEVEL[own]
    ]
    assert upwards == []


def test_the_engine_knows_no_exercise_by_name():
    names = [name for each in Course(ROOT).assignments for name in each.exercises if "_" in name]
    mentions = re.compile(rf"\b({'|'.join(names)})\b")
    assert [path.name for path in SOURCES if mentions.search(path.read_text("utf-8"))] == []
