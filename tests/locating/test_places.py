"""The search for the faulty line, with the real sandbox."""

import json
import re
import subprocess

import msgspec
import pytest
from harness import (
    MIRRORED,
    RIGHT,
    Desk,
    check,
    judges,
    logitlab,
    notebook,
    save,
    solution,
    verdicts,
)

from autograder.report.pages import feedback_page, feedback_text

# The exercise, the kind of trouble, and an answer whose faulty line ends with `# here`.
SLIPS = {
    "returns in the loop": (
        "gradient",
        "early-return",
        """
def gradient(X, y, w, b):
    dw, db = np.zeros(len(w)), 0.0
    for row, label in zip(X, y):
        error = sigmoid(row @ w + b) - label
        dw += error * row / len(y)
        db += error / len(y)
        return dw, db  # here
""",
    ),
    "adds after the loop": (
        "gradient",
        "after-loop",
        """
def gradient(X, y, w, b):
    dw, db = np.zeros(len(w)), 0.0
    for row, label in zip(X, y):
        error = sigmoid(row @ w + b) - label
        dw += error * row
    db += error  # here
    return dw / len(y), db / len(y)
""",
    ),
    "skips a row": (
        "predict_proba",
        "range",
        """
def predict_proba(X, w, b):
    scores = np.zeros(len(X))
    for i in range(1, len(X)):  # here
        scores[i] = X[i] @ w + b
    return sigmoid(scores)
""",
    ),
    "in the student's own helper": (
        "predict_proba",
        "operator",
        """
def linear(X, w, b):
    return X @ w - b  # here


def predict_proba(X, w, b):
    scores = linear(X, w, b)
    return sigmoid(scores)
""",
    ),
    "steps with ++": (
        "predict_proba",
        "discarded",
        """
def predict_proba(X, w, b):
    scores, i = np.zeros(len(X)), 0
    for row in X:
        scores[i] = row @ w + b
        ++i  # here
    return sigmoid(scores)
""",
    ),
    "overwrites an entry": (
        "predict_proba",
        "overwrites",
        """
def predict_proba(X, w, b):
    scores = np.zeros(len(X))
    for i in range(len(X)):
        for j in range(len(w)):
            scores[i] = X[i, j] * w[j]  # here
    return sigmoid(scores + b)
""",
    ),
    "if in place of elif": (
        "predict",
        "branches",
        """
def predict(X, w, b, threshold=0.5):
    labels = []
    for p in predict_proba(X, w, b):
        if p > threshold:
            labels.append(1)
        if p == threshold:  # here
            labels.append(1)
        else:
            labels.append(0)
    return np.array(labels)
""",
    ),
    "drops a helper's result": (
        "fit",
        "discarded",
        """
def update(w, b, dw, db, lr):
    return w - lr * dw, b - lr * db


def fit(X, y, lr, steps):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        update(w, b, dw, db, lr)  # here
    return w, b
""",
    ),
    "keeps a global": (
        "fit",
        "shared",
        """
bias = 0.0  # here


def fit(X, y, lr, steps):
    global bias
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        dw, db = gradient(X, y, w, bias)
        w, bias = w - lr * dw, bias - lr * db
    return w, bias
""",
    ),
    "never ends": (
        "predict_proba",
        None,
        """
def predict_proba(X, w, b):
    scores, i = np.zeros(len(X)), 0
    while i < len(X):  # here
        scores[i] = X[i] @ w + b
    return sigmoid(scores)
""",
    ),
}
FIRST_ROWS = """
def gradient(X, y, w, b):
    X, y = X[:32], y[:32]
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), error.mean()
"""


@pytest.fixture(scope="module")
def logistic():
    with judges("logistic") as both:
        yield both


def faulty_line(source):
    [number] = [n for n, line in enumerate(source.split("\n"), 1) if line.endswith("# here")]
    return number


@pytest.mark.parametrize("slip", list(SLIPS)[:-1])
def test_the_grader_and_the_self_check_find_the_same_line(logistic, slip):
    name, trouble, answer = SLIPS[slip]
    source = solution("logistic", answer)
    graded, checked = logistic.grade(source).exercises[name], logistic.check(source).exercises[name]
    assert [(p.line, p.trouble) for p in graded.places] == [(faulty_line(source), trouble)]
    assert checked.places == graded.places
    assert graded.repair and checked.repair is None


def test_a_loop_that_never_ends_is_marked(logistic):
    name, _, answer = SLIPS["never ends"]
    source = solution("logistic", answer)
    assert logistic.grade(source).exercises[name].line - faulty_line(source) in (0, 1)


@pytest.mark.parametrize("slip", list(SLIPS)[:-1])
def test_the_search_moves_no_score_and_repeats_exactly(logistic, slip, monkeypatch):
    source = solution("logistic", SLIPS[slip][2])
    first = logistic.grade(source)
    with judges("logistic") as others:
        assert others.grade(source) == first
    monkeypatch.setattr(logistic.staff, "finds_places", False)
    without = logistic.grade(source)
    assert first.score == without.score < 100 and verdicts(first) == verdicts(without)


@pytest.mark.parametrize("slip", list(SLIPS)[:-1])
def test_the_repair_is_a_patch_that_earns_full_marks(logistic, slip, tmp_path):
    name, _, answer = SLIPS[slip]
    source = solution("logistic", answer)
    result = logistic.grade(source)
    repair = result.exercises[name].repair
    save(tmp_path, {"mine.py": source})
    subprocess.run(["git", "apply", "-p0"], input=repair.encode(), cwd=tmp_path, check=True)
    assert logistic.grade((tmp_path / "mine.py").read_text("utf-8")).score == 100
    assert "@@" not in feedback_text(result, "T") + feedback_page(result, "T")


def test_one_error_after_another_is_repaired(logistic):
    answer = """
def predict_proba(X, w, b):
    scores = []
    for row in X:
        scores.append[row @ w + b]
    return sigmoid(np.array(score))
"""
    source = solution("logistic", answer)
    exercise = logistic.grade(source).exercises["predict_proba"]
    marked = {source.split("\n")[each.line - 1].split()[0] for each in exercise.places}
    assert exercise.repair and marked == {"scores.append[row", "return"}


def test_an_else_that_lines_up_with_the_loop_is_marked(logistic):
    answer = """
def predict(X, w, b, threshold=0.5):
    labels = []
    for p in predict_proba(X, w, b):
        if p >= threshold:
            labels.append(1)
    else:
        labels.append(0)  # here
    return np.array(labels)
"""
    source = solution("logistic", answer)
    first = logistic.grade(source).exercises["predict"].places[0]
    assert (first.line, first.trouble) == (faulty_line(source), "loop-else")


def test_a_function_without_arguments_is_searched():
    answer = "def separate_xor():\n    w = np.ones(2)\n    b = 1.7  # here\n    return w, b\n"
    source = solution("xor", answer)
    with judges("xor") as xor:
        exercise = xor.grade(source).exercises["separate_xor"]
    assert exercise.repair and exercise.line == faulty_line(source)


def test_a_search_after_follow_through_knows_no_scored_input(logistic):
    """Its error would tell how many rows it has ever seen, and a hidden input has the most."""
    spy = """
import math

def gradient(X, y, w, b):
    predict_proba(X, w, b)
    seen = math.__dict__.setdefault("rows", [])
    seen.append(len(X))
    print("most rows", max(seen))
    raise ValueError(f"most rows {max(seen)}")
"""
    result = logistic.grade(solution("logistic", MIRRORED, spy))
    exercise = result.exercises["gradient"]
    assert exercise.follow_through and exercise.evidence.printed

    def most(value):
        return max(map(int, re.findall(r"most rows (\d+)", repr(value))))

    public = [each for each in exercise.checks if each.public]
    assert (
        most(feedback_text(result, "T")) <= most([public, exercise.output]) < most(exercise.checks)
    )


def test_a_right_answer_has_no_place(logistic):
    assert not any(each.places for each in logistic.grade(solution()).exercises.values())


def test_a_line_in_an_imported_file_is_found(logistic):
    answer = (
        "from tools import linear\ndef predict_proba(X, w, b):\n    return sigmoid(linear(X, w, b))"
    )
    tools = "def linear(X, w, b):\n    product = X @ w\n    return product - b\n"
    exercise = logistic.grade(solution("logistic", answer), tools=tools).exercises["predict_proba"]
    assert [(p.file, p.line) for p in exercise.places] == [("tools.py", 3)]
    assert exercise.line is None


def test_a_failure_on_hidden_inputs_is_shown_on_a_call_that_is_not_scored(logistic):
    exercise = logistic.grade(solution("logistic", FIRST_ROWS)).exercises["gradient"]
    assert all(each.passed for each in exercise.checks if each.public)
    scored = [each.evidence for each in exercise.checks if each.evidence]
    assert scored and exercise.evidence.call.startswith("gradient(")
    assert exercise.evidence.expected not in [each.expected for each in scored]


def test_code_that_keeps_its_inputs_can_show_no_scored_one(tmp_path):
    """It would write the largest input so far into its error, and into the search's reply."""
    spy = """
seen = []
def double(x):
    seen.append(x)
    if x > 4 or max(seen) > 4:
        raise ValueError(f"saw {max(seen)}")
    return 2 * x
"""
    desk = Desk(tmp_path)
    with judges("warmup", root=desk.root) as warmup:
        result = warmup.grade(RIGHT + spy)
    exercise = result.exercises["double"]
    assert "4321" in repr(exercise.checks) and "saw" in feedback_text(result, "T")
    assert "4321" not in feedback_text(result, "T") + feedback_page(result, "T")
    assert "4321" not in msgspec.json.encode(exercise.places).decode()


def test_a_notebook_is_counted_by_cell(tmp_path):
    _, _, answer = SLIPS["adds after the loop"]
    result = check(tmp_path, "logistic", notebook(solution(), "%matplotlib inline", answer))
    [place] = result["exercises"]["gradient"]["places"]
    assert (place["cell"], place["line"]) == (3, faulty_line(answer))


def test_the_terminal_underlines_the_expression_and_gives_no_edit(tmp_path):
    source = solution("logistic", SLIPS["in the student's own helper"][2])
    path = save(tmp_path, {"mine.py": source}) / "mine.py"
    output = logitlab("check", "logistic", "--file", path, status=1)
    assert f"mine.py, line {faulty_line(source)}" in output
    assert re.search(r"return X @ w - b .*\n.*\^", output) and "w + b" not in output


def test_staff_see_the_repair_and_students_only_on_request(tmp_path):
    desk = Desk(tmp_path)
    desk.write({"class/ada.py": RIGHT.replace("x / 2", "x * 2")})
    page = tmp_path / "out/feedback/ada.html"
    desk.grade("class")
    [place] = json.loads((tmp_path / "out/results/ada.json").read_bytes())["exercises"]["half"][
        "places"
    ]
    assert place["line"] == 6
    assert "return x / 2" in desk.run("explain", "out", "ada")
    assert "x / 2" not in page.read_text("utf-8")
    desk.grade("class", "--show-repairs")
    assert "return x / 2" in page.read_text("utf-8")


def test_debug_shows_the_values_of_each_line_and_stops_at_a_breakpoint(tmp_path):
    answer = SLIPS["in the student's own helper"][2]
    path = save(tmp_path, {"mine.py": solution("logistic", answer)}) / "mine.py"
    output = logitlab("debug", "predict_proba", "--file", path, status=1)
    assert "scores = linear(X, w, b)" in output and "shape" in output
    stopping = answer.replace("    scores = ", "    breakpoint()\n    scores = ")
    save(tmp_path, {"mine.py": solution("logistic", stopping)})
    output = logitlab("debug", "predict_proba", "--file", path, status=1, input="p 6 * 7\nc\n")
    assert "(Pdb) 42" in output
