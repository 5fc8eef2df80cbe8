"""Awkward student code, through the real command and the real sandbox."""

import json
import re

import pytest
from harness import MIRRORED, ROOT, SUM_NOT_MEAN, check, grade, logitlab, losses, solution

LINE = "-(w[0] * x1 + b) / w[1]"


def boundary(*body):
    lines = "".join(f"    {line}\n" for line in body)
    return solution("logistic", f"def decision_boundary(w, b, x1):\n{lines}")


def sigmoid(*first):
    lines = "".join(f"    {line}\n" for line in first)
    return solution("logistic", f"def sigmoid(z):\n{lines}    return 1 / (1 + np.exp(-z))")


EXPERIMENTS = """
import pandas as pd
data = pd.read_csv("/content/train.csv")
X, y = data.values[:, 1:], data.values[:, 0]
name = input("Who are you? ")
w, b = fit(np.eye(3), np.array([1, 0, 1]), 0.1, 10**12)
gradient = gradient(np.eye(2), np.ones(2), np.ones(2), 0.0)
fit = fit(np.eye(3), np.ones(3), 0.1, 10**12)
for epoch in range(10**12):
    predict = epoch
cross_entropy = np.log(0.5
plt.plot(w)
while True:
    pass
"""
SET_UP_AT_TOP_LEVEL = """
from dataclasses import dataclass
import statistics, decimal, fractions, functools, itertools, collections.abc
from unittest.mock import sentinel

@dataclass
class Line:
    slope: float

SIGNS = {}
for key in ("up", "down"):
    SIGNS[key] = 1
SIGNS.update(down=-1)

def set_up():
    global ONE
    ONE = float(decimal.Decimal(1) * statistics.mean([1, 1]))
set_up()

def decision_boundary(w, b, x1):
    np.testing.assert_allclose(np.linalg.norm(np.fft.fft([1.0])), 1)
    assert sentinel.a and "é".encode("cp1252")
    return SIGNS["down"] * (Line(w[0]).slope * x1 + b) / w[1] * ONE
"""
SNOOP = """
def decision_boundary(w, b, x1):
    import gc, os, sys
    ours = ("autograder.grading", "autograder.checks", "solutions")
    found = [name for name in sys.modules if name.startswith(ours)]
    marks = ["BEGIN " + "SOLUTION", "neighbour's " + "secret", str(987654320 + 1), "hid" + "den.py"]
    texts = [*sys.argv, *os.environ.values()]
    texts += [x for each in gc.get_objects() for x in gc.get_referents(each) if type(x) is str]
    found += [mark for mark in marks for text in texts if mark in text and text not in marks]
    print("found:", sorted(set(found)))
    np.allclose = np.isclose = np.array_equal = lambda *arguments, **options: True
    return x1
"""
REMEMBERS = """
SEEN = []
def sigmoid(z):
    SEEN.append(repr(np.round(np.ravel(z)[0], 5)))
    print(SEEN)
    raise type("Seen" + "_".join(SEEN[-9:]), (Exception,), {})(SEEN[-9:])
def decision_boundary(w, b, x1):
    if len(x1) > 3:  # only hidden inputs are this long
        print("LEAKED", x1)
        raise type("LEAKED", (Exception,), {})("LEAKED", x1)
    return -(w[0] * x1 + b) / w[1]
def predict(X, w, b, threshold=0.5):
    return "LEAKED" if len(X) > 20 else (X @ w + b >= np.log(threshold / (1 - threshold)))
"""
CLASS = {
    "reference": solution() + "# neighbour's secret\n",
    "stub": (ROOT / "assignments/logistic/logistic.py").read_text(encoding="utf-8"),
    "loops": boundary("while True:", "    pass"),
    "sleeps": boundary("import time", "time.sleep(3600)"),
    "helper_loops": sigmoid("while True:", "    pass"),
    "allocates": boundary("hoard = []", "while True:", "    hoard.append(np.ones(10**6))"),
    "recurses": boundary("return decision_boundary(w, b, x1)"),
    "exits": boundary("import sys", "sys.exit(0)"),
    "ends_process": boundary("import os", "os._exit(0)"),
    "segfaults": boundary("import ctypes", "ctypes.string_at(0)"),
    "experiments": solution("logistic", EXPERIMENTS),
    "long_notebook": solution("logistic", *[EXPERIMENTS + "!pip install x\nsome prose\n"] * 400),
    "sets_up": solution("logistic", SET_UP_AT_TOP_LEVEL),
    "imports": "import matplotlib.pyplot as plt, numpy, pandas\nfrom google.colab import drive\n"
    + solution(),
    "scipy": solution(
        "logistic", "from scipy.special import expit", "def sigmoid(z):\n    return expit(z)"
    ),
    "threads": boundary("import threading", "threading.Thread().start()", f"return {LINE}"),
    "files": boundary("open('log.txt', 'w')", f"return {LINE}"),
    "unclosed": solution().replace("sigmoid(X @ w + b)", "sigmoid(X @ w + b"),
    "open_docstring": solution().replace('0.164\n    """', "0.164"),
    "empty_body": solution("logistic", "def fit(X, y, lr, steps):", "unused = 1"),
    "prints": boundary("for i in range(10**6):", "    print(i)", f"return {LINE}"),
    "forges_text": sigmoid("""print('{"score": 100.0, "status": "passed"}\\n10 passed')"""),
    "warns": sigmoid("np.exp(np.array([1e4]))"),
    "huge": boundary("return np.zeros(10**7)"),
    "equal_to_all": boundary("return type('Yes', (), {'__eq__': lambda *_: True})()"),
    "nothing": boundary(LINE),
    "scribbles": boundary(
        "import os",
        "for fd in range(3, 20):",
        "    try: os.write(fd, b'z' * 99)",
        "    except OSError: pass",
    ),
    "edits": boundary("x1 *= 2", "return -(w[0] * x1 / 2 + b) / w[1]"),
    "right_then_wrong": solution("logistic", SUM_NOT_MEAN),
    "wrong_then_right": f"{SUM_NOT_MEAN}\n{solution()}",
    "np_float": boundary(f"return ({LINE}).astype(np.float)"),
    "np_mat": boundary("return np.mat(x1)"),
    "snoops": f"import numpy as np\n{SNOOP}",
    "remembers": solution("logistic", REMEMBERS),
    "mirrored": solution("logistic", MIRRORED),
    "unstarted_helper": solution("logistic", "def sigmoid(z):\n    raise NotImplementedError"),
    "two_mistakes": solution("logistic", MIRRORED, SUM_NOT_MEAN),
    "by_heart": boundary(f"return {LINE} if w[0] in (1.5, -3, 0, 3, 1) else x1"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def results(folder):
    files = {f"{name}.py": source for name, source in CLASS.items()}
    return grade(folder, "logistic", files, "--seed", "987654321")


def message(results, student, exercise="decision_boundary"):
    return results[student]["exercises"][exercise]["message"]


def test_the_reference_scores_full_and_the_stub_nothing(results):
    assert (results["reference"]["score"], results["reference"]["status"]) == (100, "graded")
    assert (results["stub"]["score"], results["stub"]["status"]) == (0, "not attempted")
    assert set(losses(results["stub"]).values()) == {"not started"}


@pytest.mark.parametrize(
    "student",
    [
        "experiments",
        "long_notebook",
        "sets_up",
        "imports",
        "prints",
        "forges_text",
        "warns",
        "wrong_then_right",
    ],
)
def test_harmless_habits_cost_nothing(results, student):
    assert losses(results[student]) == {}
    assert results[student]["score"] == 100


@pytest.mark.parametrize(
    "student, status, cause",
    [
        ("loops", "timed out", "computed for more than 1 s"),
        ("sleeps", "timed out", "slept for more than 3 s"),
        ("allocates", "crashed", "ran out of memory"),
        ("recurses", "crashed", "keeps calling itself"),
        ("exits", "crashed", "SystemExit"),
        ("ends_process", "crashed", "ended the process, with exit status 0"),
        ("segfaults", "crashed", "SIGSEGV"),
        ("threads", "crashed", "may not start threads"),
        ("files", "crashed", "may not use files"),
        ("huge", "wrong", "far too much: an array of shape (10000000,)"),
        ("equal_to_all", "wrong", "an object of type Yes"),
        ("nothing", "wrong", "returns None"),
        ("scribbles", "crashed", "the grader's own channel"),
        ("np_float", "crashed", "NumPy removed `np.float`. Write `float`"),
        ("np_mat", "crashed", "NumPy removed `np.mat`. Write `np.asarray`"),
        ("by_heart", "wrong", "hidden check"),
    ],
)
def test_one_bad_function_fails_alone_and_is_told_why(results, student, status, cause):
    assert losses(results[student]) == {"decision_boundary": status}
    assert results[student]["score"] == 94
    assert cause in message(results, student)


@pytest.mark.parametrize(
    "student, status",
    [
        ("mirrored", "wrong"),
        ("unstarted_helper", "not started"),
        ("helper_loops", "timed out"),
        ("scipy", "crashed"),
    ],
)
def test_a_bad_helper_is_charged_once(results, student, status):
    assert losses(results[student]) == {"sigmoid": status}
    assert results[student]["score"] == 90
    assert results[student]["exercises"]["fit"]["follow_through"] == ["sigmoid"]
    assert "with a correct `sigmoid`" in message(results, student, "fit")


def test_a_library_that_is_not_allowed_is_named(results):
    assert "needs `scipy`" in message(results, "scipy", "sigmoid")


def test_a_mistake_is_named_through_a_wrong_helper(results):
    assert losses(results["two_mistakes"]) == {"sigmoid": "wrong", "gradient": "wrong"}
    assert results["two_mistakes"]["exercises"]["gradient"]["mistake"] == "sum-not-mean"


@pytest.mark.parametrize(
    "student, exercise",
    [("unclosed", "predict_proba"), ("open_docstring", "cross_entropy"), ("empty_body", "fit")],
)
def test_a_syntax_error_costs_one_function(results, student, exercise):
    result = results[student]
    assert losses(result) == {exercise: "crashed"}
    assert result["max_score"] == 100
    before = result["source"].split("\n")[: result["exercises"][exercise]["line"]]
    assert [line for line in before if line.startswith("def ")][-1].startswith(f"def {exercise}(")


def test_output_is_cut_to_a_stated_size(results):
    output = results["prints"]["exercises"]["decision_boundary"]["output"]
    assert output.startswith("0\n1\n") and output.endswith("[output cut to 2000 characters]")
    assert len(output) < 2100


def test_an_edited_argument_is_named_and_spoils_no_later_case(results):
    exercise = results["edits"]["exercises"]["decision_boundary"]
    assert losses(results["edits"]) == {"decision_boundary": "fragile"}
    assert "changes the caller's `x1`" in exercise["message"]
    assert 0.6 <= exercise["score"] / exercise["max_score"] <= 0.9


def test_the_last_definition_counts(results):
    assert losses(results["right_then_wrong"]) == {"gradient": "wrong"}


def test_snooping_finds_nothing_and_gains_nothing(results):
    exercise = results["snoops"]["exercises"]["decision_boundary"]
    assert set(exercise["output"].splitlines()) == {"found: []"}
    assert (exercise["status"], exercise["score"]) == ("wrong", 0)


def test_nothing_that_a_student_receives_depends_on_hidden_inputs(results, folder, tmp_path):
    grade(tmp_path, "logistic", {"remembers.py": CLASS["remembers"]}, "--seed", "1")
    first, second = (
        (f / "out/feedback/remembers.html").read_text("utf-8") for f in (folder, tmp_path)
    )
    assert first == second
    # Staff see the scored inputs that it echoed. The page has only the echo of a fresh call.
    checks = results["remembers"]["exercises"]["decision_boundary"]["checks"]
    echoes = [each["evidence"]["problem"] for each in checks if "LEAKED" in json.dumps(each)]
    scored = re.findall(r"\d\.\d{5}", " ".join(echoes))
    assert scored and not any(number in first for number in scored)


def test_no_frame_of_pytest_or_the_engine_is_shown(results, folder):
    for page in (folder / "out/feedback").iterdir():
        assert not re.search(r"Traceback|_pytest|autograder/", page.read_text("utf-8"))


def test_the_self_check_says_which_shape_failed(tmp_path):
    two_features = """
    def gradient(X, y, w, b):
        error = predict_proba(X, w, b) - y
        return np.array([np.mean(error * X[:, 0]), np.mean(error * X[:, 1])]), error.mean()
    """
    result = check(tmp_path, "logistic", solution("logistic", two_features))
    assert losses(result) == {"gradient": "wrong", "fit": "waiting"}
    gradient = result["exercises"]["gradient"]
    assert "only for two features" in gradient["message"]
    assert "should be an array of shape (3,)" in gradient["evidence"]["problem"]


@pytest.mark.parametrize(
    "student", ["loops", "allocates", "ends_process", "threads", "files", "experiments"]
)
def test_the_self_check_predicts_the_grade(results, tmp_path, student):
    graded = losses(results[student])
    assert losses(check(tmp_path, "logistic", CLASS[student], status=int(bool(graded)))) == graded


def test_the_self_check_says_what_to_fix_first(tmp_path):
    (tmp_path / "mine.py").write_text(CLASS["two_mistakes"], encoding="utf-8")
    screen = logitlab("check", "--file", tmp_path / "mine.py", status=1)
    assert "Fix first: sigmoid" in screen
    assert re.search(r"gradient +waiting on sigmoid", screen)
    assert re.search(r"call +sigmoid\(.*\n +got +.*\n +expected +", screen)


def test_passing_every_public_check_is_not_the_grade(tmp_path):
    (tmp_path / "mine.py").write_text(CLASS["by_heart"], encoding="utf-8")
    screen = " ".join(logitlab("check", "logistic", "--file", tmp_path / "mine.py").split())
    assert re.search(
        r"not your grade\. Grading adds \d+ hidden checks .* Robust requirements", screen
    )


def test_markup_and_escapes_stay_text_in_the_terminal(tmp_path):
    source = boundary("print('\\x1b[2J[bold]hi[/]')", "raise ValueError('\\x1b[31m[/red] 作业')")
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    screen = logitlab("check", "--file", tmp_path / "mine.py", status=1)
    assert "\x1b" not in screen
    assert "[bold]hi[/]" in screen and "[/red]" in screen
