"""The rules of docs/architecture.md, checked on the source."""

import re
import sys
from pathlib import Path

from harness import ROOT, run

from autograder.course import Course

SOURCES = list((ROOT / "autograder").rglob("*.py"))


def test_imports_flow_one_way_and_in_no_cycle():
    assert "0 broken" in run(Path(sys.executable).with_name("lint-imports"), "--no-cache", cwd=ROOT)


def test_the_engine_knows_no_exercise_by_name():
    names = [name for each in Course(ROOT).assignments for name in each.exercises if "_" in name]
    mentions = re.compile(rf"\b({'|'.join(names)})\b")
    assert [path.name for path in SOURCES if mentions.search(path.read_text("utf-8"))] == []
