"""The words are apart from the findings, so the two must be kept in step."""

import ast
import re
import string

from harness import ROOT

from autograder.messages import catalogue


def finding_ids():
    for path in (ROOT / "autograder").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("Finding"), [ast.Constant(name), *_]):
                    yield name


def test_each_finding_has_words():
    ids = set(finding_ids())
    assert len(ids) > 20 and ids <= catalogue().keys()


def test_each_format_is_one_that_the_catalogue_describes():
    header = (ROOT / "autograder/messages/english.toml").read_text("utf-8").partition("\n[")[0]
    parts = [part for text in catalogue().values() for part in string.Formatter().parse(text)]
    assert {spec for _, _, spec, _ in parts if spec} <= set(re.findall(r"\w+", header))
