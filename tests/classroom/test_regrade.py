"""Running `logitlab grade` again into the same folder, and `logitlab explain`."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import zipfile

import psutil
import pytest
from filelock import FileLock
from harness import PARTLY, RIGHT, SETTINGS, ZERO, Desk

WRONG_FOR_LARGE = RIGHT.replace("2 * x", "min(2 * x, 1000)")
HIDDEN = "solutions/warmup/test_warmup_hidden.py"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("graded"))
    desk.write(
        {
            "class/ann.py": RIGHT,
            "class/bob.py": PARTLY,
            "class/cy.py": WRONG_FOR_LARGE,
            "class/di/one.py": RIGHT,
            "class/di/two.py": PARTLY,
            "roster.csv": "student,name\nann,Ann Ash\nbob,Bob Birch\ncy,\ndi,\neve,\n",
        }
    )
    desk.grade("class", "--seed", "5", "--gradebook", "roster.csv")
    return desk


@pytest.fixture
def desk(graded_once, tmp_path):
    return Desk(shutil.copytree(graded_once.root, tmp_path / "desk"))


def test_with_nothing_changed_nothing_is_loaded_or_written(desk):
    before = desk.snapshot()
    shown = desk.grade("class", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split()[-1] for line in shown.splitlines() if line.startswith("import time")}
    assert "msgspec" in imported
    assert not imported & {"numpy", "sympy", "pytest", "autograder.grading.pool"}
    assert "Ran the graders on 0 submissions" in shown
    assert desk.snapshot() == before


def test_one_late_file_keeps_every_other_row(desk):
    before = desk.grades("total", "status")
    assert (before["di"], before["eve"]) == ("|needs review", "|not submitted")
    desk.write({"eve.py": PARTLY})
    shown = desk.grade("eve.py")
    assert "Ran the graders on 1 submission." in shown
    assert "Kept 4 earlier submissions" in shown
    assert "eve: from not submitted to 60, as the submission changed." in shown
    assert desk.grades("total", "status") == before | {"eve": "60|graded"}
    assert desk.table("out/upload.csv")[-1] == ["eve", "", "60"]


def test_stale_rows_are_regraded_from_their_stored_code(desk):
    desk.write({"assignments/warmup/assignment.toml": SETTINGS.replace("60", "10")})
    shown = desk.grade("class/ann.py")
    assert "Bob Birch (bob): from 60 to 10, as the points or other settings changed." in shown
    assert "(bob)</a>: from 60 to 10" in desk.read("out/report.html")
    assert set(desk.grades("max").values()) == {"50"}


def test_adjustments_survive_a_regrade(desk):
    desk.write(
        {
            "adjust.csv": "student,excused,score,comment,file\n"
            "Ann Ash,yes,,,\nbob,,75,See me <soon>,\ndi,,,,two.py\neve,,0,,\n"
        }
    )
    shown = desk.grade("class", "--adjustments", "adjust.csv")
    assert "Ran the graders on 1 submission." in shown
    assert "(bob): from 60 to 75, as the adjustments changed." in shown

    desk.write({HIDDEN: desk.read(HIDDEN).replace("4321.0", "43.0"), "adjust.csv": "edited"})
    shown = desk.grade("class")
    assert "to 100, as the graders changed." in shown
    assert "adjust.csv has changed" in shown
    assert desk.grades("total", "final") == {
        "ann": "100|",
        "bob": "60|75",
        "cy": "100|100",
        "di": "60|60",
        "eve": "|0",
    }
    desk.grade("class", "--gradebook", "roster.csv")
    assert [row[-1] for row in desk.table("out/upload.csv")[1:]] == ["EX", "75", "100", "60", "0"]
    assert "See me &lt;soon&gt;" in desk.read("out/feedback/bob.html")


@pytest.mark.parametrize(
    ("files", "words", "cause"),
    [
        ({}, ["--seed", "6"], "--new-seed"),
        ({}, ["--due", "04/03/2031"], "may be 03 April or 04 March"),
        ({}, ["--timezone", "Mars/Olympus"], "no time zone"),
        ({}, ["--gradebook", "nowhere.csv"], "nowhere.csv"),
        ({"a.csv": "student,score\nann,1\nzed,2"}, ["--adjustments", "a.csv"], "row 3: no student"),
        ({"a.csv": "student,score\nann,1\nann,2"}, ["--adjustments", "a.csv"], "row 2 too"),
        ({"a.csv": "student,score\nann,850"}, ["--adjustments", "a.csv"], "outside 0 to 100"),
        ({"a.csv": "student,half\nann,41"}, ["--adjustments", "a.csv"], "outside 0 to 40"),
        ({"a.csv": "student,ignore\nann,2"}, ["--adjustments", "a.csv"], "has no attempt 2"),
        ({"a.csv": "student,match\nann,zed"}, ["--adjustments", "a.csv"], "not one row"),
        (
            {"a.csv": "student,bonus\nann,1", "b.csv": "student,bonus\nAnn Ash,2"},
            ["--adjustments", "a.csv", "--adjustments", "b.csv"],
            "b.csv, row 2: 'Ann Ash' is in a.csv, row 2 too",
        ),
        ({}, ["--due", "2031-03-04 10:00 +60:00"], "cannot be read as a date"),
        ({"solutions/.seed": "12".encode("utf-16")}, ["--new-seed"], "as UTF-8 text"),
        ({"out/logitlab.json": '{"format": 3}'}, [], "from a newer logitlab"),
        ({"out/records.sqlite": "lost" * 999}, [], "records.sqlite is damaged"),
        ({"out/records.sqlite": ""}, [], "missing or empty"),
        ({"out/logitlab.json": '{"format": 1, "assignment": "xor"}'}, [], "grades of 'xor'"),
    ],
)
def test_bad_input_is_refused_before_anything_changes(desk, files, words, cause):
    desk.write({"class/ann.py": ZERO, **files})
    before = desk.snapshot()
    assert cause in desk.grade("class", "--late-penalty", "5", *words, status=2)
    assert desk.snapshot() == before


def test_a_new_seed_regrades_everyone_when_asked(desk):
    assert "Ran the graders on 3 submissions" in desk.grade("class", "--new-seed")
    assert (
        desk.read("solutions/.seed").strip().encode()
        not in (desk.root / "out/records.sqlite").read_bytes()
    )


def test_a_second_run_at_once_is_refused(desk):
    with FileLock(desk.root / "out/.logitlab.lock"):
        assert "Another run" in desk.grade("class", status=2)


def test_a_folder_of_someone_elses_files_is_refused(desk):
    desk.write({"mine/grades.csv": "precious"})
    assert "is in the way" in desk.grade("class", out="mine", status=2)
    assert [path.read_bytes() for path in (desk.root / "mine").iterdir()] == [b"precious"]
    assert "mixed with the submissions" in desk.grade("class", out="class", status=2)


def test_edited_and_damaged_files_are_kept_and_written_again(desk):
    before = desk.grades("total")
    edited = ["grades.csv", "results/bob.json", "feedback/bob.html"]
    desk.write({f"out/{name}": name for name in [*edited, "results/notes.json"]})
    (desk.root / "out/feedback/ann.html").unlink()
    assert "not as logitlab left it, so it was moved to kept/grades-" in desk.grade("class")
    assert desk.grades("total") == before
    kept = [path.read_text(encoding="utf-8") for path in desk.root.glob("out/kept/*")]
    assert sorted(kept) == sorted(edited)
    assert desk.read("out/results/notes.json") == "results/notes.json"
    assert "Ann Ash" in desk.read("out/feedback/ann.html")


def test_output_among_the_submissions_is_not_a_student(desk):
    before = desk.grades("total")
    shutil.copytree(desk.root / "out", desk.root / "class/old")
    shutil.move(desk.root / "out", desk.root / "class/out")
    assert "old/ is the output of another run" in desk.grade("class", out="class/out")
    assert desk.grades("total", out="class/out") == before


def test_a_grader_fault_is_no_zero_and_is_tried_again(desk):
    broken = (
        '\n\n@pytest.mark.formula("double")\ndef test_broken(student):\n    """Breaks."""\n'
        "    if student.double(600.0) == 1000 and pathlib.Path('outage').exists():\n"
        "        raise KeyError('our own bug')\n"
    )
    desk.write({HIDDEN: f"import pathlib\n{desk.read(HIDDEN)}{broken}", "outage": ""})
    assert "our own bug" in desk.grade("class", status=1)
    assert desk.grades("half", "total", "final", "status")["cy"] == "|||grader fault"
    (desk.root / "outage").unlink()
    assert "Ran the graders on 1 submission." in desk.grade("class/ann.py")
    assert desk.grades("status", "notes")["cy"] == "graded|"


def test_a_full_disk_is_named_and_damages_nothing(desk):
    resource = pytest.importorskip("resource")
    desk.write({"adjust.csv": "student,score\nbob,70\n"})
    page = desk.read("out/feedback/bob.html")
    size = len(page) // 2

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    shown = desk.grade("class", "--adjustments", "adjust.csv", preexec_fn=fill_up, status=2)
    assert "Cannot write" in shown
    assert desk.read("out/feedback/bob.html") == page
    assert not list(desk.root.glob("out/**/*.partial"))
    assert "(bob): from 60 to 70" in desk.grade("class", "--adjustments", "adjust.csv")
    assert not (desk.root / "out/kept").exists()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_and_leaves_no_process(tmp_path, stop):
    desk = Desk(tmp_path)
    slow = "import time\n" + PARTLY.replace("return", "time.sleep(0.03)\n    return")
    desk.write({f"class/a{n}.py": RIGHT for n in range(2)})
    desk.write({f"class/b{n}.py": slow for n in range(6)})
    words = desk.command("grade", "warmup", "class", "--out", "out", "--jobs", "1")
    with subprocess.Popen(words, cwd=desk.root, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not list(desk.root.glob("out/results/*.json")):
            time.sleep(0.01)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
    patience = time.monotonic() + 30
    while left := [child for child in children if is_alive(child)]:
        assert time.monotonic() < patience, f"{left} outlived the run"
        time.sleep(0.02)
    finished = len(list(desk.root.glob("out/results/*.json")))
    again = re.search(r"Ran the graders on (\d) submission", desk.grade("class"))
    assert 0 < int(again[1]) <= 8 - finished < 8
    assert list(desk.grades("total").values()) == ["100"] * 2 + ["60"] * 6


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_explain_shows_the_file_the_hidden_call_and_the_loss(graded_once):
    shown = graded_once.run("explain", "out", "cy")
    lost = 100 - json.loads(graded_once.read("out/results/cy.json"))["score"]
    assert "return min(2 * x, 1000)" in shown
    assert "4321" in shown
    assert f"lost {lost:g}" in shown
    assert "4321" not in graded_once.read("out/feedback/cy.html")
    assert "60 / 100" in graded_once.run("explain", "out", "Birch, Bob")
    assert "No student" in graded_once.run("explain", "out", "zed", status=2)


def test_output_inside_a_wrapped_download_is_never_a_student(tmp_path):
    desk = Desk(tmp_path)
    desk.write({"download/hw/Mira Quill_70412_assignsubmission_file/warmup.py": RIGHT})
    for _ in range(2):
        desk.grade("download", "--seed", "1", out="download/graded")
        assert desk.grades("total", out="download/graded") == {"70412": "100"}


def test_output_in_a_students_folder_never_drops_the_student(tmp_path):
    desk = Desk(tmp_path)
    desk.write({"class/ann/notes.txt": "see the zip", "class/bob/warmup.py": RIGHT})
    with zipfile.ZipFile(desk.root / "class/ann/work.zip", "w") as archive:
        archive.writestr("warmup.py", RIGHT)
    assert "mixed with the submissions" in desk.grade("class", out="class/ann", status=2)
    for _ in range(2):
        desk.grade("class", "--seed", "1", out="class/ann/out")
        assert desk.grades("total", out="class/ann/out") == {"ann": "100", "bob": "100"}
