"""The labs, lessons and hints, as a student meets them."""

import io
import random
import re
import sys
import zipfile

import nbformat
import pytest
from harness import ROOT, logitlab
from nbclient import NotebookClient
from PIL import Image

from autograder.course import Course
from autograder.errors import InputError
from autograder.student.labs import MAX_DATA_BYTES, assignment_with_lab, labs_of, run_lab
from autograder.work import Work

COURSE = Course(ROOT)
LABS = [name for assignment in COURSE.assignments for name in labs_of(assignment)]
each_assignment = pytest.mark.parametrize("assignment", COURSE.assignments, ids=lambda a: a.name)


def text_of(path):
    return path.read_text(encoding="utf-8")


def notes(name, changes="", data=None):
    """Run a lab on the reference, with `changes` appended; return its text on one line."""
    assignment = assignment_with_lab(COURSE, name)
    work = Work("mine.py", f"{text_of(assignment.solution)}\n{changes}\n")
    png, text = run_lab(assignment, name, work, data)
    assert Image.open(io.BytesIO(png)).width > 600
    return " ".join(text.split())


# For each lab: numbers in its notes, and what must hold of them for the notes to be true.
CLAIMS = {
    "saturation": (r"sizes (\S+) for cross-entropy and (\S+) for", lambda *n: n == (0.98, 0.038)),
    "boundary": (r"from (\d+)% right to (\d+)%.* gets (\d+)%", lambda a, b, c: max(a, c) < 60 < b),
    "digits": (r"reads (\S+)%", lambda right: right > 90),
    "curves": (
        r"(\d+)% against (\d+)%.*?" * 4,
        lambda *n: n[0] > n[1] and n[2] < n[3] and n[4] >= n[5] and n[6] < n[7],
    ),
    "xor": (r"line gets (\d) of 4.*network gets (\d) of 4", lambda *n: n == (4, 4)),
    "scaling": (r"(\d+)% after 25.*between (\d+)%", lambda scaled, raw: scaled > 90 and raw < 50),
    "penalties": (r"L2 keeps (\d+).*L1 keeps (\d+)", lambda *n: n == (15, 3)),
    "spam": (r"filter blocks (\d+)% of ham.*against (\d+)%", lambda a, b: a > 20 and b < 5),
    "credit": (r"riskier in (\d+)%.*raw columns, in (\d+)%", lambda a, b: a > 75 and b < 65),
}


@pytest.mark.parametrize("name", LABS)
def test_the_reference_draws_what_the_notes_claim(name):
    text = notes(name)
    pattern, holds = CLAIMS[name]
    assert holds(*map(float, re.search(pattern, text).groups())), text
    assert re.search("Data: .*(generated|scikit-learn ships|XOR points)", text)


@pytest.mark.parametrize("name", LABS)
def test_an_untouched_stub_is_named(name):
    assignment = assignment_with_lab(COURSE, name)
    stub = "".join(
        f"def {exercise}(*arguments):\n    raise NotImplementedError\n"
        for exercise in assignment.exercises
    )
    with pytest.raises(InputError, match=rf"`\w+`, which is not written.*check {assignment.name}"):
        run_lab(assignment, name, Work("stub.py", stub), None)


def test_the_picture_comes_from_the_students_function(capsys):
    halved = """
def squared_error_dz(z, y):
    print("debugging")
    f = sigmoid(z)
    z *= 0
    return list((f - y) * f * (1 - f))
"""
    assert "0.019 for squared error" in notes("saturation", halved)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("def sigmoid(z): raise NotImplementedError", "`sigmoid`, which is not written yet"),
        ("def gradient(X, y, w, b): return 1 / 0", "`gradient`, which failed. It raised ZeroDiv"),
        ("def fit(*_): raise SystemExit(0)", "`fit`, which failed. It raised SystemExit"),
        ("def fit(*_): return np.ones(2)", "`fit`, which failed. It should return 2 values"),
        (
            "def fit(*_): return np.ones((2, 1)), 0",
            r"shape \(2,\), and is an array of shape \(2, 1\)",
        ),
        ("def fit(*_): return np.ones(2), np.nan", "`fit`, which returned NaN"),
        ("def predict(*_): pass", "`predict`, which failed. It returned None"),
        ("def predict(*_): return 'yes'", "`predict`, which failed. .*, and is a string"),
        ("def fit(X, y:\n    pass", "`fit`, which failed. Python cannot read"),
    ],
)
def test_a_broken_function_is_named(changes, message):
    with pytest.raises(InputError, match=f"{message}.*`logitlab check logistic`"):
        notes("boundary", changes)


def test_names_that_were_not_on_offer_are_refused():
    with pytest.raises(InputError, match="`top_features`, which did not return 6 of the names"):
        notes("credit", "def top_features(w, names, k): return list(range(k))")


@pytest.mark.parametrize("name", ["scaling", "credit"])
def test_a_right_answer_may_overflow_on_raw_columns(name):
    plain = """
import math
def l2_gradient(X, y, w, b, lam):
    slopes = np.array([1 / (1 + math.exp(-z)) for z in X @ w + b]) - y
    return X.T @ slopes / len(y) + lam * w, slopes.mean()
"""
    assert "overflowed" in notes(name, plain)


def made_up_messages():
    return [
        *(f'ham\t"lunch at {hour}, in the café' for hour in range(20)),
        *(f"spam\twin $\\prize$ of £{amount} now" for amount in range(12)),
        "spam\twin $\\prize$ of £0 now",
    ]


def made_up_loans():
    code = random.Random(0).randint
    return [
        "laufkont laufzeit moral hoehe sparkont beszeit alter kredit",
        *(
            f"{code(1, 4)} {code(6, 48)} {code(0, 4)} {code(300, 9000)} 1 2 30 {int(row >= 12)}"
            for row in range(40)
        ),
    ]


@pytest.mark.parametrize(
    ("name", "lines", "separator", "expected"),
    [
        ("spam", made_up_messages(), "\t", r"32 different messages \(12 spam\).*Almeida"),
        ("credit", made_up_loans(), " ", r"40 loans \(12 bad\).*Grömping"),
    ],
)
def test_a_data_file_reads_the_same_after_a_spreadsheet(tmp_path, name, lines, separator, expected):
    path = tmp_path / "data"
    path.write_text("\n".join(lines), encoding="utf-8")
    clean = notes(name, data=path)
    assert re.search(expected, clean)
    rows = [line.replace('"', '""').replace(separator, '";"') for line in lines]
    path.write_bytes("".join(f'"{row}"\r\n;;\r\n' for row in rows).encode("utf-16"))
    assert notes(name, data=path) == clean


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("spam", None, "no such file"),
        ("spam", [], "at least 10 different messages"),
        ("spam", made_up_loans(), "line 1 is not `ham` or `spam`.*SMSSpamCollection"),
        ("spam", ["x" * (MAX_DATA_BYTES + 1)], "larger than"),
        ("credit", made_up_messages(), "does not name the column.*SouthGermanCredit.asc"),
        ("credit", made_up_loans()[:15], "at least 10 good loans"),
        ("credit", [*made_up_loans(), "1 2 3"], "line 42 has 3 values for 8 columns"),
        ("credit", [*made_up_loans(), "1 6 0 1.049 1 2 30 1"], "line 42 has '1.049' for `hoehe`"),
        ("credit", [*made_up_loans(), "1 6 0 900 1 2 30 2"], "line 42 has '2' for `kredit`"),
        ("xor", [], "reads no file"),
    ],
)
def test_a_wrong_data_file_is_explained(tmp_path, name, content, message):
    path = tmp_path / "data"
    if content is not None:
        path.write_text("\n".join(content), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        notes(name, data=path)


def test_the_downloaded_zip_is_explained(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("SMSSpamCollection", "\n".join(made_up_messages()))
    with pytest.raises(InputError, match="unpack it first"):
        notes("spam", data=tmp_path / "download.zip")


@pytest.mark.parametrize("library", ["matplotlib", "sklearn"])
def test_a_missing_library_says_what_to_install(monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(InputError, match=r'`pip install "\.\[labs\]"` in the handout folder'):
        notes("xor")


def test_the_command_lists_labs_and_saves_a_picture(tmp_path):
    assert set(LABS) <= set(logitlab("lab", cwd=tmp_path).split())
    shown = logitlab("lab", "xor", "--file", COURSE.assignment("xor").solution, cwd=tmp_path)
    assert str(tmp_path / "lab-xor.png") in shown and "Warning" not in shown
    assert Image.open(tmp_path / "lab-xor.png").format == "PNG"


def test_the_command_refuses_wrong_usage_and_keeps_the_work(tmp_path):
    mine = tmp_path / "xor.py"
    mine.write_text("# my work", encoding="utf-8")
    for words, message in [(["xr"], "Choose: boundary"), (["xor", "--out", mine], "ends in .png")]:
        assert message in logitlab("lab", *words, cwd=tmp_path, status=2)
    assert text_of(mine) == "# my work"


def test_a_notebook_shows_the_lab_from_its_live_cells(tmp_path):
    cells = [
        "from autograder.student.labs import show_lab\nshow_lab('xor')",
        text_of(COURSE.assignment("xor").solution),
        "show_lab('xor')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}}).execute()
    assert "logitlab check xor" in notebook.cells[0].outputs[0].text
    picture, text = notebook.cells[2].outputs
    assert "image/png" in picture.data
    assert "What to look for" in text.text


@each_assignment
def test_every_exercise_has_two_or_three_hints(assignment):
    assert assignment.hints.keys() == assignment.exercises.keys()
    assert {len(hints) for hints in assignment.hints.values()} <= {2, 3}


@each_assignment
def test_a_lesson_names_its_own_figures_and_labs(assignment):
    lesson = text_of(assignment.public / "README.md")
    figures = {path.name for path in assignment.public.glob("*.png")}
    assert set(re.findall(r"!\[.+\]\((.+)\)", lesson)) == figures
    assert set(re.findall(r"\blab (\w+)", lesson)) == labs_of(assignment).keys()
    assert "Hung-yi Lee" in lesson
