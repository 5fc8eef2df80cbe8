"""From `release` to a graded hand-in, in a new environment and in a real kernel."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import zipfile

import nbformat
import pytest
from harness import LOGITLAB, MIRRORED, ROOT, blocks, grade, logitlab, losses, run, save, solution
from nbclient import NotebookClient

STUB = "assignments/logistic/logistic.py"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    out = tmp_path_factory.mktemp("staff") / "handout"
    logitlab("release", "--out", out)
    return next(out.glob("handout-*.zip"))


@pytest.fixture
def handout(released, tmp_path):
    shutil.unpack_archive(released, tmp_path / "Mes études")
    return tmp_path / "Mes études" / released.stem


def write_sigmoid(handout, body):
    path = handout / STUB
    text = path.read_text(encoding="utf-8")
    path.write_text(
        re.sub(r"raise NotImplementedError|return 1 / .*", body, text, count=1), "utf-8"
    )


def test_a_student_installs_fixes_and_submits(handout, tmp_path):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    run(*uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(*uv, "pip", "install", "--python", tmp_path / "venv/bin/python", ".", cwd=handout)
    installed = [path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")]
    assert not {"sympy", "otter", "matplotlib"} & set(installed)

    def student(line, status=0):
        command, *words = shlex.split(line)
        variables = {"HOME": str(tmp_path), "LANG": "C.UTF-8"}
        return run(
            tmp_path / "venv/bin" / command, *words, cwd=handout, env=variables, status=status
        )

    assert str(ROOT) not in student(
        "python -P -c 'import sys, autograder; print(sys.path, autograder)'"
    )
    check, hint, submit = blocks("docs/students.md", "sh")[0].splitlines()
    assert "Start with sigmoid" in student(check, 1)
    assert "Hint 1 of" in (first := student(hint)) and "Hint 2" not in first
    assert "Hint 2 of" in student(hint)

    write_sigmoid(handout, "return 1 / (1 + np.exp(z))")
    assert "mirror" in json.loads(student(f"{check} --json", 1))["exercises"]["sigmoid"]["mistake"]
    failing = student("pytest -q assignments/logistic -k sigmoid", 1)
    assert "expected" in failing and "autograder" not in failing
    write_sigmoid(handout, "return 1 / (1 + np.exp(-z))")
    assert "1 of 10 pass" in student(check, 1)
    assert "passed" in student("pytest -q assignments/logistic -k sigmoid")

    receipt = student(submit)
    assert "Not started" in receipt and "predict_proba" in receipt and "sha256" in receipt
    assert "invalid choice" in student("logitlab grade", 2)
    archive = handout / "logistic-submission.zip"
    manifest = json.loads(zipfile.Path(archive, "manifest.json").read_bytes())
    assert handout.name.endswith(manifest["handout"]) and "logistic.py" in manifest["sha256"]
    whole_folder = shutil.make_archive(tmp_path / "all", "zip", handout.parent)
    files = {"ann.zip": archive.read_bytes(), "ben.zip": (tmp_path / whole_folder).read_bytes()}
    assert [each["score"] for each in grade(tmp_path, "logistic", files).values()] == [10, 10]


def test_the_handout_holds_nothing_private(handout):
    paths = [path for path in handout.rglob("*") if path.is_file()]
    assert not [
        p for p in paths if re.search("solution|hidden|mistakes|seed$", str(p.relative_to(handout)))
    ]
    assert not [p for p in paths if b"BEGIN SOLUTION" in p.read_bytes()]
    for name in ("theory", "xor"):
        numbers = json.loads((handout / f"assignments/{name}/expected.json").read_bytes())
        assert not re.search(
            "question_|test_xor_network|test_separate", " ".join(numbers["reference"])
        )
        assert not [k for k, v in numbers["mistakes"].items() if v and k.startswith("question_")]
    assert len((handout / "README.md").read_text("utf-8").splitlines()) <= 40


def test_an_earlier_assignment_can_be_imported_and_is_packed(handout, tmp_path):
    own = "def cascade(X, W1, b1, w2, b2):\n    return sigmoid(sigmoid(X @ W1 + b1) @ w2 + b2)"
    xor = solution("xor", "from logistic import sigmoid", own)
    save(handout, {STUB: solution() + "while True: pass", "assignments/xor/xor.py": xor})
    assert "It imports logistic.py" in logitlab("check", "xor", cwd=handout)
    logitlab("submit", "xor", cwd=handout)
    files = {"both.zip": (handout / "xor-submission.zip").read_bytes(), "alone.py": xor}
    results = grade(tmp_path, "xor", files)
    assert (losses(results["both"]), losses(results["alone"])) == ({}, {"cascade": "crashed"})


def test_watch_checks_again_on_save(handout):
    command = [*LOGITLAB, "check", "logistic", "--watch"]
    with subprocess.Popen(
        command, cwd=handout, stdout=subprocess.PIPE, encoding="utf-8"
    ) as watcher:

        def screen():
            return "".join(iter(watcher.stdout.readline, "Watching for changes. Ctrl-C stops.\n"))

        try:
            assert "0 of 10 pass" in screen()
            write_sigmoid(handout, "return 1 / (1 + np.exp(-z))")
            assert "1 of 10 pass" in screen()
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 130


def test_a_corrected_handout_keeps_the_work(handout, tmp_path):
    write_sigmoid(handout, "return 1 / (1 + np.exp(-z))")
    save(handout, {"assignments/logistic/README.md": "my notes", "mine.txt": "mine"})
    work = (handout / STUB).read_bytes()
    logitlab("init", course := tmp_path / "course")
    for name in ("logistic", "softmax"):
        path = course / f"solutions/{name}/solution.py"
        path.write_text(path.read_text("utf-8").replace('"""', '"""Corrected. ', 1), "utf-8")
    logitlab("build", "logistic", "softmax", cwd=course)
    logitlab("release", "logistic", "softmax", "--out", tmp_path / "new", cwd=course)

    report = logitlab("update", next(tmp_path.glob("new/*.zip")), cwd=handout)
    assert (handout / STUB).read_bytes() == work and "logistic-new1.py" in report
    assert "Corrected" in (handout / "assignments/softmax/softmax.py").read_text("utf-8")
    assert (handout / "assignments/logistic/README.md.1.bak").read_text("utf-8") == "my notes"
    assert (handout / "mine.txt").exists()
    assert "1 of 10 pass" in logitlab("check", "logistic", cwd=handout, status=1)
    assert "not a" in logitlab("update", handout / "mine.txt", cwd=handout, status=2)


def test_release_leaves_a_foreign_folder_alone(tmp_path):
    save(tmp_path, {"README.md": "mine"})
    assert "other files" in logitlab("release", "xor", "--out", tmp_path, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["README.md"]


def outputs(notebook, marker):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and marker in cell.source]
    return [json.dumps(cell.outputs) for cell in cells]


def worked_notebook(handout):
    """Two exercises: a sigmoid that is first wrong and then fixed, and one that calls it."""
    notebook = nbformat.read(handout / "assignments/logistic/logistic.ipynb", 4)
    code = nbformat.v4.new_code_cell
    first = next(
        i for i, cell in enumerate(notebook.cells) if cell.source.startswith("def sigmoid")
    )
    notebook.cells[first:-2] = [
        code(MIRRORED),
        code('grader.check("sigmoid")'),
        code("def predict_proba(X, w, b):\n    print('<b>')\n    return sigmoid(X @ w + b)"),
        code('grader.check("predict_proba")'),
        code("%%time\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))"),
        code('grader.check("sigmoid")'),
        code('grader.check("predict_proba")'),
    ]
    return notebook


def test_a_notebook_diagnoses_exports_and_is_graded(handout, tmp_path):
    folder, notebook = handout / "assignments/logistic", worked_notebook(handout)
    nbformat.write(notebook, folder / "logistic.ipynb")
    unsaved = nbformat.v4.new_code_cell("def predict(X, w, b):\n    return 0")
    notebook.cells += [unsaved, nbformat.v4.new_code_cell(notebook.cells[-1].source)]
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()

    wrong, fixed = outputs(notebook, 'check("sigmoid")')
    waiting, freed = outputs(notebook, 'check("predict_proba")')
    diagnosis = json.loads(
        logitlab(
            "check",
            "--file",
            save(tmp_path, {"m.py": solution("logistic", MIRRORED)}) / "m.py",
            "--json",
            status=1,
        )
    )
    assert diagnosis["exercises"]["sigmoid"]["message"][:30] in wrong
    assert "Fix `sigmoid` first" in waiting and "<b>" not in waiting
    assert "passed!" in fixed and "passed!" in freed
    assert "Nothing was exported" in outputs(notebook, "grader.export")[1]

    (export,) = folder.glob("logistic_*.zip")
    assert ".OTTER_LOG" not in zipfile.ZipFile(export).namelist()
    files = {"zip.zip": export.read_bytes(), "bare.ipynb": (folder / "logistic.ipynb").read_bytes()}
    assert [each["score"] for each in grade(tmp_path, "logistic", files).values()] == [18, 18]


STAND_IN_FOR_COLAB = """
import shutil, subprocess, sys, types
colab = sys.modules["google.colab"] = types.ModuleType("google.colab")
colab.files = types.SimpleNamespace(upload=lambda: shutil.copy({zip!r}, "."))
sys.modules.setdefault("google", types.ModuleType("google")).colab = colab
subprocess.run = lambda words, check: print("would run:", *words[1:])
"""


def test_the_first_cell_sets_up_from_an_uploaded_zip(handout, released, tmp_path):
    notebook = worked_notebook(handout)
    setup = next(cell for cell in notebook.cells if "set_up_colab" in cell.source)
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell(STAND_IN_FOR_COLAB.format(zip=str(released)))
    )
    notebook.cells.insert(-2, nbformat.v4.new_code_cell(setup.source))  # running it twice is fine
    (content := tmp_path / "content").mkdir()
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": content}}).execute()
    assert f"pip install -q {content / released.stem}[colab]" in outputs(notebook, "set_up")[0]
    assert "passed!" in outputs(notebook, 'check("sigmoid")')[1]
    assert "Download .ipynb" in outputs(notebook, "grader.export")[0]


def test_a_console_that_is_not_utf8(handout):
    write_sigmoid(handout, "return 1 / print('σ 作业')")
    variables = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert "\\u03c3" in logitlab("check", "logistic", cwd=handout, env=variables, status=1)
