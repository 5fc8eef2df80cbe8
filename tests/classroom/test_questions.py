"""Each open question is asked, says what happens by default, and goes once it is settled."""

import re
import shutil

import pytest
from harness import PARTLY, RIGHT, SETTINGS, ZERO, Desk, canvas_export, logitlab, results_in

from autograder.classroom.drawing import Drawing
from autograder.classroom.folder import open_folder
from autograder.classroom.students import Roll

STUB = "def double(x):\n    raise NotImplementedError\n"
WORKSHEET = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,"
    "Last modified (submission),Last modified (grade)\n"
)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def asked(desk):
    """Each student's topics, drawn from the folder alone."""
    with open_folder(desk.root / "out", "warmup") as (records, outputs):
        roll = Roll(records.state, records.attempts.values(), records.decisions)
        questions = Drawing(records, outputs, roll).finish().view.questions
    return sorted(f"{each.student or ''} {each.topic}".strip() for each in questions)


def decide(desk, sheet):
    desk.write({"decide.csv": sheet})
    return desk.run("grade", "warmup", "--out", "out", "--adjustments", "decide.csv")


def brightspace(student, day, file):
    return f"{student}-9 - Name {student} - May {day}, 2032 1000 AM - {file}"


def test_zeros_and_later_uploads(desk):
    files = {
        brightspace(1, 1, "warmup.py"): STUB,
        brightspace(2, 20, "warmup.py"): PARTLY,
        **{brightspace(3, 1, "warmup.py"): RIGHT, brightspace(3, 9, "report.pdf"): "%PDF"},
        **{brightspace(4, 1, "warmup.py"): RIGHT, brightspace(4, 2, "warmup.ipynb"): '{"cel'},
        **{brightspace(5, 1, "warmup.py"): RIGHT, brightspace(5, 2, "warmup.py"): PARTLY},
        **{brightspace(6, 1, "warmup.py"): RIGHT, brightspace(6, 2, "warmup.py"): STUB},
        **{brightspace(7, 1, "a.py"): RIGHT, brightspace(7, 1, "b.py"): PARTLY},
        "whose.py": RIGHT,
    }
    desk.zip("d.zip", files)
    shown = desk.grade("d.zip", "--due", "2032-05-05", "--late-penalty", "10")
    assert asked(desk) == ["1 zero", "2 zero", "4 later", "5 earlier", "7 review", "stray"]
    assert "the penalty took 60 to 0.\n      If nobody acts: The final score is 0." in shown
    assert "".join(desk.grades("final", "days_late").values()) == "0|00|15100|0100|060|0100|0|0"

    later = re.search(r"write (\d+) under `ignore`", shown)[1]
    assert "def half" not in desk.run("explain", "out", "5", "--attempt", later)
    assert "def half" in desk.run("explain", "out", "5", "--attempt", str(int(later) - 1))
    (desk.root / "d.zip").unlink()
    shown = decide(
        desk,
        "student,accept,extension,ignore,file\n"
        f"1,zero\n2,,15\n4,later\n5,,,{later}\n7,,,,b.py\nwhose.py,stray\n",
    )
    assert "Open questions" not in shown
    assert "No question is open." in desk.read("out/report.html")
    assert list(desk.grades("final").values()) == ["0", "60", "100", "100", "100", "100", "60"]
    assert "(your extension; the class had until 2032-05-05 23:59)" in desk.read(
        "out/feedback/2.html"
    )

    desk.write({"1.py": ZERO})
    assert "write `zero-12` under `accept`" in desk.grade("1.py"), "new work is asked about again"


def test_a_renamed_file_is_uploaded_for_one_student(desk):
    rows = {"1": ("Ann", "ann", "A", ""), "2": ("Bo", "bo", "A", ""), "3": ("Cy", "cy", "A", "")}
    desk.write({"class/ann.py": PARTLY, "class/cy.py": RIGHT, "export.csv": canvas_export(rows)})
    desk.grade("class", "--gradebook", "export.csv")
    (desk.root / "class/ann.py").rename(desk.root / "class/bo.py")
    shown = desk.grade("class", "--gradebook", "export.csv")
    assert "Ann (ann): This work is gone from its place, and the same came as bo." in shown
    assert desk.uploaded() == {"2": "12", "3": "20"}
    assert asked(desk) == ["ann renamed", "ann withdrawn"]
    decide(desk, "student,ignore,accept\nann,1,withdrawn\n")
    assert asked(desk) == ["ann missing"]
    desk.write({"class/ann.py": RIGHT})
    desk.grade("class")
    assert (desk.uploaded(), asked(desk)) == ({"1": "20"}, [])


def test_work_that_goes_back_to_an_earlier_version_is_asked_about(desk):
    for source in (ZERO, PARTLY, ZERO):
        desk.write({"class/ann.py": source, "class/warmup.py": RIGHT})
        desk.grade("class")
    assert desk.grades("final")["ann"] == "60"
    assert asked(desk) == ["ann earlier", "warmup unmatched"]


def test_two_files_of_one_student_at_once_are_not_ordered_by_guess(desk):
    desk.write({"class/ann.py": RIGHT, "class/7.py": PARTLY})
    desk.write({"export.csv": canvas_export({"7": ("Ann", "ann", "A", "3")})})
    assert "one must be chosen" in desk.grade("class", "--gradebook", "export.csv")
    assert "the gradebook holds 3" in decide(desk, "student,ignore\nann,1\n")
    assert desk.uploaded() == {}
    decide(desk, "student,ignore,replace\nann,1,3.00\n")
    assert (desk.uploaded(), asked(desk)) == ({"7": "20"}, [])


def test_a_likely_match_counts_only_once_it_is_confirmed(desk):
    for user in ("kwu-1", "boak"):
        desk.write({f"repos/hw-{user}/warmup.py": RIGHT, f"repos/hw-{user}/.git/HEAD": ""})
    desk.write({"roster.csv": "github_username,name\nkwu,Kim Wu\nboak,Bo Oak\n"})
    assert "The likely match is Kim Wu (kwu)." in desk.grade("repos", "--gradebook", "roster.csv")
    assert desk.table("out/upload.csv")[1] == ["kwu", "Kim Wu", ""]
    decide(desk, "student,match\nkwu-1,kwu\n")
    assert desk.table("out/upload.csv")[1:] == [["kwu", "Kim Wu", "100"]]
    assert (list(desk.grades("final")), asked(desk)) == (["boak", "kwu-1"], [])


@pytest.mark.parametrize("heading", ["Group", "Ryhmä"])
def test_a_group_and_its_members(desk, heading):
    members = {1: "Red: 1", 2: "Red: 1", 3: "Red: 1", 4: "Red: 1", 5: "Blue"}
    rows = [
        f"Participant {n},Name {'abcdef'[n]},,{group},,100,-,-\n" for n, group in members.items()
    ]
    desk.write({"sheet.csv": WORKSHEET.replace("Group", heading) + "".join(rows)})
    desk.zip("d.zip", {"Red 1_5_assignsubmission_file/warmup.py": PARTLY})
    shown = desk.grade("d.zip", "--gradebook", "sheet.csv")
    if heading != "Group":
        assert "write `1;2;3;4` under `match`" in shown
        assert desk.table("out/upload.csv")[1:] == []
    desk.write({"mail/2.py": RIGHT, "mail/5.py": RIGHT})
    desk.write({"decide.csv": "student,match,bonus\n5,1;2;3;4,5\nName d,,-20\n"})
    shown = desk.grade("mail", "--gradebook", "sheet.csv", "--adjustments", "decide.csv")
    uploaded = {row[0][-1]: row[4] for row in desk.table("out/upload.csv")[1:]}
    assert uploaded == {"1": "65", "2": "100", "3": "40", "4": "65"}
    assert "its id may mean Red 1 or Name f" in shown, "5 is a group's number and a student's"


def test_adjustments_keep_their_share_and_the_moves_follow_the_upload(desk):
    rows = {
        str(n): (name, name.lower(), "A", "") for n, name in enumerate(["Al", "Bo", "Cy", "Di"])
    }
    desk.write({"class/al.py": RIGHT, **{f"class/{n}.py": PARTLY for n in ("bo", "cy", "di")}})
    desk.write({"a.csv": "student,score\nbo,90\n", "b.csv": "student,Half,bonus\ncy,20,\nal,,10\n"})
    desk.write({"export.csv": canvas_export(rows, maximum=50)})
    words = ("--gradebook", "export.csv", "--adjustments", "a.csv", "--adjustments", "b.csv")
    desk.grade("class", *words)
    assert desk.uploaded() == {"0": "55", "1": "45", "2": "40", "3": "30"}
    assert desk.grades("half", "total")["cy"] == "20|80"
    assert "20 / 40, set by staff" in desk.read("out/feedback/cy.html")

    desk.write({"assignments/warmup/assignment.toml": SETTINGS.replace("60", "10")})
    shown = desk.grade("class", *words)
    assert desk.uploaded() == {"0": "60", "1": "45", "2": "30", "3": "10"}
    assert list(desk.uploaded("upload-changes.csv")) == ["0", "2", "3"]
    assert "Di (di): from 30 to 10, as the points or other settings changed." in shown
    assert "(bo): from" not in shown
    assert "Score: 90 of 100, now 45 of 50" in desk.read("out/report.html")

    desk.write({"bo.py": RIGHT})
    assert "Staff set a score before this attempt arrived" in desk.grade("bo.py")


def test_a_deleted_record_drops_a_student_until_their_work_is_given_again(desk):
    desk.write({"class/ann.py": ZERO, "class/bo.py": RIGHT, "ann.py": PARTLY})
    desk.grade("class")
    desk.grade("ann.py")
    (desk.root / "out/results/ann.json").unlink()
    assert "Dropped ann" in desk.grade("class/bo.py")
    assert [path.name for path in desk.root.glob("out/feedback/*")] == ["bo.html"]
    shutil.rmtree(desk.root / "out/results")
    assert "Ran the graders on 0" in desk.grade("class")
    assert desk.grades("final") == {"ann": "60", "bo": "100"}


def test_a_layout_replaces_a_wrong_reading_and_an_ignored_name_has_no_row(desk):
    desk.zip("hw.zip", {"warmup.py": RIGHT, "ann.py": PARTLY})
    desk.grade("hw.zip")
    assert desk.grades("final") == {"hw": "100"}
    shown = desk.grade("hw.zip", "--layout", "class")
    assert desk.grades("final") == {"ann": "60", "warmup": "100"}
    assert "write 3 under `ignore`" in shown
    decide(desk, "student,ignore\nwarmup,3\n")
    assert (desk.grades("final"), asked(desk)) == ({"ann": "60"}, [])
    desk.zip("hw.zip", {"bo.py": ZERO})
    desk.grade("hw.zip", "--layout", "class")
    assert desk.grades("final") == {"ann": "60", "bo": "0"}


def test_an_untouched_handout_comes_with_no_other_files(tmp_path):
    logitlab("release", "logistic", "xor", "--out", tmp_path / "class/ann")
    next(tmp_path.glob("class/ann/*.zip")).unlink()
    logitlab("grade", "logistic", tmp_path / "class", "--out", tmp_path / "out")
    [record] = results_in(tmp_path / "out").values()
    assert (record["status"], record["notes"]) == ("not attempted", [])
