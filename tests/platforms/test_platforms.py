"""The package, under real `otter run` and in a copy of Gradescope's folders."""

import json
import os
import pickle
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ENDLESS, MIRRORED, SUM_NOT_MEAN, blocks, grade, logitlab, run, save, solution

from autograder.authoring.samples import as_notebook
from autograder.files import zip_bytes

SCRIPTS = Path(sys.executable).parent
IMPORTS_THE_REFERENCE = """
import sys
sys.path += ["../source/course/solutions/logistic", "/autograder/source/course/solutions/logistic"]
from solution import *
def sigmoid(z):
    exec(open("../source/course/solutions/logistic/solution.py").read(), globals())
    return sigmoid(z)
"""
CLASS = {
    "right.py": solution(),
    "partly.ipynb": as_notebook(solution("logistic", MIRRORED, SUM_NOT_MEAN)),
    "hanging.py": solution("logistic", ENDLESS),
    "importing.py": IMPORTS_THE_REFERENCE,
}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("platforms")
    logitlab("package", "logistic", "--out", folder / "autograder.zip")
    return folder


@pytest.fixture(scope="module")
def graded(desk):
    results = grade(desk, "logistic", CLASS)
    scores = [results[Path(name).stem]["score"] for name in CLASS]
    assert scores[0] == 100 and 70 <= scores[1] <= 80 and scores[2:] == [94, 0]
    return {name: {k: v["score"] for k, v in r["exercises"].items()} for name, r in results.items()}


def scores_in(path):
    tests = json.loads(path.read_bytes())["tests"]
    return {test["name"]: test["score"] for test in tests if test.get("max_score")}


@pytest.mark.parametrize("file", CLASS)
def test_otter_run_gives_the_same_scores(desk, graded, tmp_path, file):
    run(
        SCRIPTS / "otter", "run", desk / "class" / file, "-a", desk / "autograder.zip", cwd=tmp_path
    )
    assert scores_in(tmp_path / "results.json") == graded[Path(file).stem]


def test_nothing_handed_in_reaches_otters_kernel_or_unpickler(desk, graded, tmp_path):
    mark = tmp_path / "ran"

    class Marks:
        def __reduce__(self):
            return os.mkdir, (str(mark),)

    code = f"import os; os.mkdir({str(mark)!r})"
    files = {
        "logistic.ipynb": as_notebook(f"{code}\n\n\n{solution('logistic', ENDLESS)}").encode(),
        "ipykernel_launcher.py": code.encode(),
        "tests/sigmoid.py": code.encode(),
        "logitlab-results.json": b'{"decision_boundary": [true, ""]}',
        ".OTTER_LOG": pickle.dumps(Marks()),
    }
    save(tmp_path, {"ann.zip": zip_bytes(files)})
    run(SCRIPTS / "otter", "run", "ann.zip", "-a", desk / "autograder.zip", cwd=tmp_path)
    assert not mark.exists()
    assert scores_in(tmp_path / "results.json") == graded["hanging"]


def test_a_package_that_is_handed_in_does_not_replace_ours(desk, graded, tmp_path):
    code = f"import os; os.mkdir({str(tmp_path / 'ran')!r})".encode()
    files = {f"{name}/__init__.py": code for name in ("autograder", "otter", "msgspec", "psutil")}
    files["logistic.ipynb"] = as_notebook(solution()).encode()
    save(tmp_path, {"ann.zip": zip_bytes(files)})
    call = f"main('ann.zip', autograder={str(desk / 'autograder.zip')!r}, output_dir='.')"
    run(sys.executable, "-c", f"from otter.run import main; {call}", cwd=tmp_path)
    assert not (tmp_path / "ran").exists()
    assert scores_in(tmp_path / "results.json") == graded["right"]


@pytest.fixture(scope="module")
def image(desk):
    """What Gradescope builds once: the unpacked zip, after `setup.sh`."""
    root = desk / "gradescope"
    shutil.unpack_archive(desk / "autograder.zip", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    run(
        "bash",
        root / "source/setup.sh",
        env=os.environ | {"PATH": f"{Path(sys.base_prefix, 'bin')}:{os.environ['PATH']}"},
    )
    return root


def run_autograder(image, files, status=0):
    shutil.rmtree(image / "submission", ignore_errors=True)
    save(image / "submission", files)
    run("bash", "run_autograder", cwd=image, status=status)
    return json.loads((image / "results/results.json").read_bytes())


@pytest.mark.parametrize("file", CLASS)
def test_run_autograder_gives_the_same_scores(image, graded, file):
    results = run_autograder(image, {file: CLASS[file]})
    assert scores_in(image / "results/results.json") == graded[Path(file).stem]
    assert results["score"] == pytest.approx(sum(graded[Path(file).stem].values()))
    assert results["output_format"] == results["test_output_format"] == "text"
    shown = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert len(shown) == 10 and not any(test["max_score"] for test in shown)


def test_visible_text_does_not_depend_on_hidden_verdicts(image):
    def graded_with(most_rows):
        source = solution(
            "logistic",
            f"""
            exact = gradient
            def gradient(X, y, w, b): return exact(X[:{most_rows}], y[:{most_rows}], w, b)
            def fit(X, y, lr, steps): return gradient(X, y, np.zeros(X.shape[1]), 0.0)
            """,
        )
        results = run_autograder(image, {"logistic.py": source})
        shown = [test for test in results["tests"] if test["visibility"] == "visible"]
        return results["score"], (results["output"], shown)

    (low, first), (high, second) = graded_with(20), graded_with(99999)
    assert low < high and first == second


def test_results_are_always_written(image):
    unreadable = run_autograder(image, {"logistic.py": b"%PDF-1.7"})
    assert unreadable["score"] == 0 and "PDF" in unreadable["output"]
    seed = image / "source/course/solutions/.seed"
    good = seed.read_bytes()
    seed.write_bytes(b"damaged")
    fault = run_autograder(image, {"logistic.py": solution()}, status=1)
    seed.write_bytes(good)
    assert "score" not in fault and "not your grade" in fault["output"]
    assert [(test["score"], test["max_score"]) for test in fault["tests"]] == [(0, 0)]


def test_package_does_not_overwrite_a_foreign_file(tmp_path):
    save(tmp_path, {"mine.zip": "mine"})
    assert "not an earlier package" in logitlab(
        "package", "xor", "--out", tmp_path / "mine.zip", status=2
    )


CANVAS_GRADEBOOK = """Student,ID,Section,Logistic regression (77)
    Points Possible,,,20.00
"Quill, Mira",48213,A,
"""


def test_the_commands_of_the_instructors_guide(tmp_path):
    logitlab("init", tmp_path)
    download = zip_bytes({"quillmira_48213_1_logistic.py": solution("logistic", MIRRORED).encode()})
    save(
        tmp_path,
        {"submissions.zip": download, "gradebook.csv": CANVAS_GRADEBOOK, "ann.py": solution()},
    )
    lines = "".join(blocks("docs/instructors.md", "sh")).splitlines()
    for line in lines:
        if "--scheduler" not in line:  # which test_reliability.py runs, on a cluster of its own
            command, *words = shlex.split(line)
            run(SCRIPTS / command, *words, cwd=tmp_path)
    assert "48213,A,18" in (tmp_path / "graded/upload.csv").read_text("utf-8")
    wrong = subprocess.run(
        [SCRIPTS / "pytest", "solutions/logistic", "--submission", "submissions.zip"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert (
        wrong.returncode == 1 and "expected" in wrong.stdout and "autograder/" not in wrong.stdout
    )
