"""Graders give the verdicts that plain pytest gives, for one submission after another."""

import os
import random
import sys
from xml.etree import ElementTree

import pytest
from harness import Desk, judges, run, save

from autograder.errors import CourseError

REFERENCE = """import warnings
import numpy as np

def root(x, digits=None):
    if isinstance(x, dict):
        return {key: root(value) for key, value in x.items()}
    if isinstance(x, list):
        return [root(each) for each in x]
    if x < 0:
        raise ValueError("x is negative")
    if x == 0:
        warnings.warn("x is zero", RuntimeWarning)
    if x > 1e6:
        print("large")
    return x**0.5 if digits is None else round(x**0.5, digits)
"""
CHANGES = [
    ("", ""),
    ('raise ValueError("x is negative")', "return 0.0"),
    ("ValueError", "KeyError"),
    ("ValueError", 'type("Own", (ValueError,), {})'),
    ("x is negative", "bad input"),
    ("RuntimeWarning", "UserWarning"),
    ('print("large")', "pass"),
    ("x, digits)", "x, 0)"),
    ("round(x**0.5, digits)", "x**0.5"),
    ("return x**0.5 if", "return x / 2 if"),
    ("return x**0.5 if", "return x**0.5 + 1e-3 if"),
    ("return x**0.5 if", "return np.float64(x**0.5) if"),
    ("return x**0.5 if", "return None if"),
    ("return x**0.5 if", "return str(x**0.5) if"),
    ("x > 1e6", "1 / (x - 25) > 99"),
    ("[root(each) for each in x]", "tuple(root(each) for each in x)"),
    ("{key: root(value)", "{key: value"),
    *(("    if x < 0", f"    if x == {x}: return 1.0\n    if x < 0") for x in (9, 16, 36, 49, 81)),
]
HEAD = """import os
import numpy as np
import pytest
pytestmark = pytest.mark.formula("root")
"""
FEATURES = {
    "raises": """
def test_raises(student):
    with pytest.raises(ValueError):
        student.root(-1)
def test_match(student):
    with pytest.raises(ValueError, match="negative") as caught:
        student.root(-2)
    assert caught.value.args == ("x is negative",)
def test_caught(student):
    try:
        student.root(-3)
    except KeyError:
        pytest.fail("wrong error")
    except ValueError:
        pass
""",
    "warnings and output": """
def test_warns(student):
    with pytest.warns(RuntimeWarning, match="zero"):
        student.root(0)
def test_prints(student, capsys):
    student.root(4e6)
    assert capsys.readouterr().out == "large\\n"
@pytest.mark.filterwarnings("error::UserWarning")
def test_quiet(student):
    student.root(0)
""",
    "values": """
def test_approx(student):
    assert student.root(2) == pytest.approx(2**0.5)
def test_keyword(student):
    assert student.root(2, digits=2) == 1.41
def test_containers(student):
    assert student.root([4, 9]) == [2, 3] and student.root({"a": 16}) == {"a": 4}
def test_type(student):
    assert type(student.root(4)) is float
def test_numpy(student):
    np.testing.assert_allclose(student.root([25.0, 36.0]), [5, 6])
def test_chained(student):
    assert student.root(student.root(81)) == 3
""",
    "same names": """
class TestA:
    def test_x(self, student):
        assert student.root(9) == 3
class TestB:
    def setup_method(self):
        self.x = 16
    def test_x(self, student):
        assert student.root(self.x) == 4
""",
    "parameters": """
@pytest.fixture(params=[6, 7])
def side(request):
    return request.param
def test_fixture(student, side):
    assert student.root(side**2) == side
@pytest.mark.parametrize("pending", [[3, 4], [5, 9]])
def test_parameter_used_up(student, pending):
    while pending:
        side = pending.pop()
        assert student.root(side**2) == side
""",
    "fixtures": """
@pytest.fixture
def sides():
    values = [3, 4]
    yield values
    values.clear()
@pytest.fixture(scope="module")
def queue():
    return [6, 7]
@pytest.fixture
def afterwards(student):
    yield
    assert student.root(81) == 9
def test_yielded(student, sides):
    while sides:
        side = sides.pop()
        assert student.root(side**2) == side
def test_first(student, queue):
    side = queue.pop()
    assert student.root(side**2) == side
def test_second(student, queue):
    side = queue.pop()
    assert student.root(side**2) == side
def test_teardown(student, afterwards):
    assert student.root(4) == 2
""",
    "patches and files": """
SIDE = 2
@pytest.fixture(autouse=True)
def patched(monkeypatch):
    monkeypatch.setitem(globals(), "SIDE", 3)
    monkeypatch.setenv("SIDE", "4")
def test_global(student):
    assert student.root(SIDE**2) == SIDE
def test_variable(student):
    assert student.root(int(os.environ["SIDE"]) ** 2) == 4
def test_file(student, tmp_path):
    assert not list(tmp_path.iterdir())
    (tmp_path / "x").write_text("36")
    assert student.root(int((tmp_path / "x").read_text())) == 6
""",
    "module state": """
SIDES = iter([3, 4, 6])
def test_one(student):
    for side in SIDES:
        assert student.root(side**2) == side
""",
    "skips": """
def test_always(student):
    assert student.root(4) == 2
def test_skips_some(student):
    if student.root(9) != 3:
        pytest.skip("not yet")
    assert student.root(16) == 4
@pytest.mark.skipif(True, reason="not here")
def test_skipped(student):
    assert student.root(4) == 5
@pytest.mark.skipif(False, reason="runs")
def test_not_skipped(student):
    assert student.root(36) == 6
@pytest.mark.xfail(reason="known")
def test_expected_failure(student):
    assert student.root(49) == 1
@pytest.mark.xfail(strict=True, reason="must fail")
def test_strict(student):
    assert student.root(81) == 1
""",
}
CONFTEST = """import importlib, os, pytest
@pytest.fixture
def student():
    return importlib.import_module(os.environ["STUDENT"])
"""
RUN_EACH = """
import os, sys, numpy, pytest
for name in sys.argv[1:]:
    if not os.fork():
        os.environ["STUDENT"] = name
        options = ["-q", "--tb=no", "-p", "no:cacheprovider", "-W", "ignore::pytest.PytestWarning"]
        os._exit(pytest.main([*options, f"--junitxml={name}.xml"]))
    os.wait()
"""
PUBLIC = "def test_x(student):\n    student.root(1)"  # every module passes it
MODULES = [REFERENCE.replace(old, new, 1) for old, new in CHANGES]


def course(folder, hidden, public=PUBLIC, **more):
    files = {
        "assignments/course.toml": 'title = "Roots"',
        "assignments/warmup/assignment.toml": 'title = "R"\n[exercises]\nroot = { points = 10 }',
        "assignments/warmup/test_root.py": HEAD + public,
        "solutions/warmup/test_root.py": HEAD + hidden,
        "solutions/warmup/solution.py": REFERENCE,
    }
    return save(folder, files | more)


def file_of(feature):
    return f"test_{feature.replace(' ', '_')}.py"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """For each module and file, plain pytest's outcome of each test in order."""
    folder, names = tmp_path_factory.mktemp("plain"), [f"m{i}" for i in range(len(MODULES))]
    save(folder, {file_of(feature): HEAD + text for feature, text in FEATURES.items()})
    save(folder, {f"{name}.py": text for name, text in zip(names, MODULES, strict=True)})
    save(folder, {"conftest.py": CONFTEST})
    variables = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
    run(sys.executable, "-c", RUN_EACH, *names, cwd=folder, env=variables)
    outcomes = [{} for _ in names]
    for name, files in zip(names, outcomes, strict=True):
        for case in ElementTree.parse(folder / f"{name}.xml").iter("testcase"):
            tags = {child.tag for child in case}
            tests = files.setdefault(case.get("classname").split(".")[0] + ".py", {})
            key = case.get("classname"), case.get("name")  # a failed teardown is listed again
            outcome = "failed" if tags & {"failure", "error"} else "skipped" if tags else "passed"
            tests[key] = "failed" if tests.get(key) == "failed" else outcome
    return outcomes


def outcome_of(check):
    return "skipped" if check.skipped else {True: "passed", False: "failed"}.get(check.passed)


@pytest.mark.parametrize("feature", FEATURES)
def test_each_check_ends_as_under_pytest(plain, tmp_path, feature):
    order = random.Random(feature).sample(2 * list(range(len(MODULES))), 2 * len(MODULES))
    with judges("warmup", root=course(tmp_path, FEATURES[feature])) as judge:
        results = [judge.grade(MODULES[number]).exercises["root"] for number in order]
    for number, result in zip(order, results, strict=True):
        expected = list(plain[number][file_of(feature)].values())
        ours = [outcome_of(c) for c in result.checks if not c.public and c.kind == "formula"]
        assert ours == expected, CHANGES[number]
        assert (result.score == 10) == ("failed" not in expected), CHANGES[number]
    assert {result.score == 10 for result in results} == {True, False}


def test_one_file_and_test_name_in_both_folders(tmp_path):
    test = "def test_x(student):\n    student.root.matches([{}])"
    with judges("warmup", root=course(tmp_path, test.format(9.0), test.format(4.0))) as judge:
        assert judge.grade(REFERENCE).score == 10
        assert judge.grade("def root(x): return 2.0").score < 5


def test_no_order_of_the_checks_shows_a_hidden_input(tmp_path):
    hidden = "SIDES = iter([4321])\ndef test_x(student):\n    student.root(next(SIDES))"
    hook = {"conftest.py": "def pytest_collection_modifyitems(items):\n    items.reverse()"}
    spy = "import math\ndef root(x):\n    print(vars(math).setdefault('seen', x))\n    return 1.0"
    with judges("warmup", root=course(tmp_path, hidden, **hook)) as judge:
        assert judge.grade(spy).exercises["root"].output == "1\n"


def test_a_whole_number_is_exact(tmp_path):
    test = "def test_x(student):\n    student.root.matches([30000])"
    reference = {"solutions/warmup/solution.py": "def root(x): return x"}
    with judges("warmup", root=course(tmp_path, test, test, **reference)) as judge:
        scores = [judge.grade(f"def root(x): return x + {more}").score for more in (0, 0.0, 1)]
    assert scores[:2] == [10, 10] and scores[2] < 5


@pytest.mark.parametrize(
    "grader",
    [
        "def test_x(student):\n    assert student.LIMIT == 3",
        "def test_x(student, monkeypatch):\n    monkeypatch.setattr(student, 'root', abs)",
        "def test_x(student, monkeypatch):\n    monkeypatch.setattr(np, 'sqrt', abs)\n"
        "    assert student.root(4) == 2",
        "def test_x(student):\n    assert student.root(4, lambda: 0)",
        "def test_x(student):\n    student.root.matches([-1.0])",
        "pytest.skip('later', allow_module_level=True)",
        PUBLIC + "\nclass TestA:\n    def __init__(self): pass\n    def test_x(self): pass",
    ],
)
def test_what_cannot_mean_the_same_is_refused(tmp_path, grader):
    with (
        pytest.raises(CourseError, match="test_root.py"),
        judges("warmup", root=course(tmp_path, grader)),
    ):
        pass


def test_a_grader_that_reads_outside_the_course_is_refused(tmp_path):
    path = save(tmp_path, {"elsewhere.txt": "4"}) / "elsewhere.txt"
    os.utime(path, (0, 0))
    grader = f"def test_x(student):\n    assert student.root(int(open({str(path)!r}).read())) == 2"
    root = course(tmp_path / "course", grader)
    with pytest.raises(CourseError, match="elsewhere.txt"), judges("warmup", root=root):
        pass


@pytest.mark.parametrize(
    "line", ["open(__file__).close()", "import sympy", "__import__('subprocess').run('true')"]
)
def test_a_reference_that_fails_in_the_sandbox_is_refused_by_each_command(tmp_path, line):
    desk = Desk(course(tmp_path, PUBLIC))
    body = "# BEGIN SOLUTION", "return x", "# END SOLUTION"
    good = "\n    ".join(['def root(x):\n    """Roots."""', *body]) + "\n"
    desk.write({"solutions/warmup/solution.py": good})
    desk.run("build")
    desk.write({"solutions/warmup/solution.py": good.replace("return x", f"{line}; return x")})
    desk.write({"ann.py": good})
    for words in (
        "build",
        "release --out handout",
        "package warmup --out p.zip",
        "grade warmup ann.py --out o",
    ):
        said = desk.run(*words.split(), status=1 if words == "build" else 2)
        assert "root" in said and "reference" in said, words
    assert not list(tmp_path.rglob("*.zip")) and not list(tmp_path.rglob("grades.csv"))


def test_a_change_to_a_graders_data_file_regrades(tmp_path):
    grader = """from pathlib import Path
def test_x(student):
    student.root.matches([float(Path(__file__).with_name("inputs.txt").read_text())])"""
    desk = Desk(course(tmp_path, grader, **{"solutions/warmup/inputs.txt": "4"}))
    desk.write({"ann.py": "def root(x): return 1 if x == 1 else 2"})
    desk.grade("ann.py")
    assert desk.grades("total") == {"ann": "10"}
    desk.write({"solutions/warmup/inputs.txt": "9"})
    desk.grade("ann.py")
    assert float(desk.grades("total")["ann"]) < 5
