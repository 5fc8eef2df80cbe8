"""The author's guide, followed to the letter, and a course that its author changes."""

import re
import shlex

import pytest
from harness import ROOT, SUM_NOT_MEAN, blocks, grade, logitlab, losses, results_in, save, solution

from autograder.course import Course
from autograder.course.reference import read_variants
from autograder.results import Verdict


@pytest.fixture
def course(tmp_path):
    logitlab("init", tmp_path / "course")
    return tmp_path / "course"


def private(name):
    return (ROOT / "solutions/logistic" / name).read_text(encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_the_guide_adds_an_assignment_in_under_80_lines(tmp_path):
    start, finish = (block.splitlines() for block in blocks("docs/authors.md", "sh"))
    folder = tmp_path
    for line in start:
        command, *words = shlex.split(line)
        if command == "cd":
            folder /= words[0]
        else:
            logitlab(*words, cwd=folder)
    assert "1/1 100%" in logitlab("audit", "linear", "--seeds", "1", cwd=folder)  # as scaffolded

    written = blocks("docs/authors.md", "(?:toml|python)")
    files = dict(block.removeprefix("# ").split("\n", 1) for block in written)
    assert sum(text.count("\n") for text in files.values()) < 80
    save(folder, files)
    outputs = [logitlab(*shlex.split(line)[1:], cwd=folder) for line in finish]
    assert "survivor" not in outputs[1]
    scores = {each["score"] for each in results_in(folder / "logitlab-demo/graded").values()}
    assert {60, 100} <= scores  # a wrong `predict` costs its own 40 points only


def test_a_changed_course_names_what_went_stale_and_grading_follows(course, tmp_path):
    summed = "return X.T @ slopes, float(slopes.sum())"
    reference = course / "solutions/logistic/solution.py"
    edit(reference, "return X.T @ slopes / len(y), float(slopes.mean())", summed)
    settings = course / "assignments/logistic/assignment.toml"
    edit(settings, "decision_boundary = { points = 6 }\n", "")
    edit(settings, "sigmoid = { points = 10 }", "sigmoid = { points = 25 }")
    files = {"sums.py": solution("logistic", SUM_NOT_MEAN), "means.py": solution()}
    assert grade(tmp_path, "logistic", files, cwd=course, status=2) == {}

    stale = logitlab("audit", "logistic", "--seeds=1", "--no-mutants", cwd=course, status=1)
    assert "logistic.py is stale" in stale and "expected.json is stale" in stale
    assert "(gradient, sum-not-mean)" in stale
    built = logitlab("build", "logistic", cwd=course, status=1)
    assert "The reference fails test_logistic_hidden.py::test_gradient" in built
    assert "docstring of gradient" in built
    assert "decision_boundary is not in assignment.toml" in built
    assert "decision_boundary" not in (course / "assignments/logistic/logistic.py").read_text(
        "utf-8"
    )

    edit(course / "solutions/logistic/test_logistic_hidden.py", "combine=np.mean", "combine=np.sum")
    results = grade(tmp_path, "logistic", files, cwd=course)
    assert (results["sums"]["score"], results["sums"]["max_score"]) == (109, 109)
    assert losses(results["means"]) == {"gradient": "wrong"}


@pytest.mark.parametrize(
    "old, new",
    [
        ("# BEGIN SOLUTION", "# BEGIN SOLUTON"),
        ("# BEGIN SOLUTION", "### begin solution"),
        ("# END SOLUTION", "#END SOLN"),
        ("# END SOLUTION", "# BEGIN SOLUTION"),
        ("# BEGIN SOLUTION", "# Here goes."),
    ],
)
def test_a_bad_marker_stops_the_build_and_names_a_line(course, old, new):
    stub = course / "assignments/softmax/softmax.py"
    before = stub.read_bytes()
    edit(course / "solutions/softmax/solution.py", old, new)
    assert re.search(
        r"solution\.py, line [12]\d:", logitlab("build", "softmax", cwd=course, status=2)
    )
    assert stub.read_bytes() == before


def test_an_exercise_without_markers_stops_the_build(course):
    edit(
        course / "solutions/softmax/solution.py",
        "    # BEGIN SOLUTION\n    return np.eye(k)[labels]\n    # END SOLUTION",
        "    return np.eye(k)[labels]",
    )
    assert "the body of one_hot" in logitlab("build", "softmax", cwd=course, status=2)


def test_the_audit_finds_a_blind_spot(course):
    logitlab("new", "squares", cwd=course)
    for path in course.glob("*/squares/test_*.py"):
        path.write_text(
            re.sub(r"matches\(.*", "matches([[2.0]])", path.read_text("utf-8"))
            .replace("[[2.0]]", "[np.ones(1)]")
            .replace("import pytest", "import numpy as np, pytest"),
            "utf-8",
        )
    report = logitlab("audit", "squares", cwd=course, status=1)
    assert "square-of-mean) is listed as a mistake, but scores full marks" in report
    assert "survivor: mean_square: np.mean -> np.sum" in report


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("points = 10 }", "point = 10 }", "unknown field `point`"),
        (
            "[exercises]",
            "[exercises]\nmystery = { points = 1 }",
            "does not define the exercise mystery",
        ),
    ],
)
def test_bad_settings_are_named(course, old, new, cause):
    edit(course / "assignments/softmax/assignment.toml", old, new)
    assert cause in logitlab("build", "softmax", cwd=course, status=2)


def test_a_broken_grader_is_a_fault_and_never_a_zero(course, tmp_path):
    logitlab("new", "squares", cwd=course)
    hidden = course / "solutions/squares/test_squares_hidden.py"
    hidden.write_text(
        hidden.read_text("utf-8") + "    1 / float(student.mean_square(rng.normal(size=3)))\n",
        "utf-8",
    )
    right = "def mean_square(x):\n    return (x * x).mean()"
    files = {"zero.py": f"{right} * (len(x) != 3 or x[0] == -2)", "right.py": right}
    results = grade(tmp_path, "squares", files, cwd=course, status=1)
    assert (results["zero"]["status"], results["zero"]["score"]) == ("grader fault", None)
    assert results["right"]["score"] == 10


@pytest.mark.parametrize(
    "name, text, cause",
    [
        (
            "README.md",
            "```\n  def sigmoid(z):\n      return 1 / (1 + np.exp(-z))\n```",
            "definition of sigmoid",
        ),
        ("lab_x.py", "def f(X, w, b):\n    return sigmoid(X@w + b)", "predict_proba from"),
        ("data/old.txt", private("test_logistic_hidden.py"), "test_logistic_hidden.py"),
        ("data/old.txt", private("mistakes/fit.py"), "mistakes/fit.py"),
        ("data/key.txt", "question_ring: A", "the answer to question_ring"),
        ("data/notes.txt", "123456789012345", "the course's seed"),
        ("backup.zip", "PK", "not a kind of file"),
        ("logistic.py", solution(), "not what `logitlab build` writes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_release_refuses_to_give_anything_away(course, tmp_path, name, text, cause):
    save(course, {f"assignments/logistic/{name}": text, "solutions/.seed": "123456789012345\n"})
    assert cause in logitlab("release", "logistic", "--out", tmp_path / "out", cwd=course, status=2)
    assert not (tmp_path / "out").exists()


def test_the_catalogue_is_as_large_as_the_manual_says():
    variants = [
        each for assignment in Course(ROOT).assignments for each in read_variants(assignment)
    ]
    mistakes = {(each.exercise, each.id) for each in variants if each.verdict is not Verdict.PASSED}
    assert len(mistakes) >= 150
    assert sum(each.verdict is Verdict.PASSED for each in variants) >= 100


def test_the_bundled_course_passes_its_audit():
    assert "to fix" not in logitlab("audit", "--seeds=1", "--no-mutants", "--strict", cwd=ROOT)
