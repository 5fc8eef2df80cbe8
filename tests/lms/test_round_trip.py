"""Made-up classes, from each system's download to its upload, through the real command."""

import ast
import io
import json
import zipfile

import pytest
from harness import PARTLY, RIGHT, ZERO, Desk

LATE_POLICY = ("--due", "2031-03-04 23:59", "--late-penalty", "10")


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def notebook(source):
    cell = {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def test_canvas(desk):
    desk.zip("own.zip", {"warmup.py": ZERO})
    download = {
        "quillmira_48213_9001_warmup-1.py": RIGHT,
        "núñezjosé_LATE_48214_9002_warmup.ipynb": notebook(PARTLY),
        "bergasa_48215_9003_work.zip": (desk.root / "own.zip").read_bytes(),
        "wukim_48216_9004_linked.py": RIGHT,
        "stray.py": RIGHT,
    }
    desk.zip("submissions.zip", download)
    export = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (301),Warm-up (302),Final Score\n"
        "    Points Possible,,,,,10.00,20.00,(read only)\n"
        '"Quill, Mira",48213,007,mquill,A,8.50,,85.00\n'
        '"Núñez, José",48214,008,jnunez,A,,{},\n'
        '"Berg, Åsa",48215,009,aberg,A,,,\n'
        '"Wu, Kim",48216,010,kwu,A,,17.00,\n'
        '"Lee, Sam",48217,011,slee,A,,,\n'
        '"Student, Test",49999,,3f9a,A,,,\n'
    )
    desk.write({"export.csv": export.format("")})
    shown = desk.grade("submissions.zip", "--gradebook", "export.csv", *LATE_POLICY)

    assert desk.table("out/upload.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Warm-up (302)"],
        ["    Points Possible", "", "", "", "", "20"],
        ["Quill, Mira", "48213", "007", "mquill", "A", "20"],
        ["Núñez, José", "48214", "008", "jnunez", "A", "12"],
        ["Berg, Åsa", "48215", "009", "aberg", "A", "0"],
    ]
    assert desk.grades("final", "status", "late") == {
        "48213": "100|graded|",
        "48214": "60|graded|yes",
        "48215": "0|graded|",
        "48216": "100|graded|",
        "48217": "|not submitted|",
    }
    for text in (shown, desk.read("out/report.html")):
        assert "stray.py" in text
        assert "the gradebook holds 17, which logitlab did not write" in text

    feedback = desk.members("out/feedback-canvas.zip")
    script, book, archive, *_ = download
    assert set(feedback) == {script, book, archive, "wukim_48216_9004_feedback-linked.py"}
    assert b"100 / 100" in feedback[script]
    assert not ast.parse(feedback[script]).body
    assert "60 / 100" in "".join(json.loads(feedback[book])["cells"][0]["source"])
    assert zipfile.ZipFile(io.BytesIO(feedback[archive])).namelist() == ["feedback.html"]

    # A week on: our 12 is in Canvas, and two students have sent a file by email.
    desk.write({"export.csv": export.format("12.00"), "mail/jnunez.py": RIGHT, "mail/011.py": ZERO})
    desk.grade("mail", "--gradebook", "export.csv", "--late-mark-days", "1")
    uploaded = {row[1]: row[-1] for row in desk.table("out/upload.csv")[2:]}
    assert uploaded == {"48213": "20", "48214": "18", "48215": "0", "48217": "0"}
    assert list(desk.grades("final")) == ["011", "48213", "48214", "48215", "48216"]
    assert len(list(desk.root.glob("out/[fr]*/*"))) == 10
    assert "100 / 100" in desk.members("out/feedback-canvas.zip")[book].decode()


def test_moodle(desk):
    folders = ["Mira Quill_70412_assignsubmission_file", "José Núñez_70413_assignsubmission_file"]
    desk.zip("ML-Warm-up-55.zip", {f"{folder}/warmup.py": RIGHT for folder in folders})
    worksheet = (
        "\ufeffID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),"
        "Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
        'Teilnehmer/in70412,Mira Quill,Entwurf,{},"15,00","Dienstag, 4. März 2031, 21:07",-,Gut\n'
        'Teilnehmer/in70413,José Núñez,Abgegeben,{},"15,00","Mittwoch, 5. März 2031, 09:00",-,\n'
    )
    absent = 'Teilnehmer/in70414,Åsa Berg,Keine Abgabe,,"15,00",-,-,\n'
    desk.write(
        {
            "worksheet.csv": worksheet.format("", "") + absent,
            "filled.csv": worksheet.format("15", "13.5").lstrip("\ufeff"),
        }
    )
    shown = desk.grade("ML-Warm-up-55.zip", "--gradebook", "worksheet.csv", *LATE_POLICY)
    assert desk.table("out/upload.csv") == desk.table("filled.csv")
    assert desk.grades("total", "final") == {"70412": "100|100", "70413": "100|90", "70414": "|"}
    assert "(70412): Moodle lists this submission as a draft" in shown
    assert desk.members("out/feedback-moodle.zip") == {
        f"{folder}/feedback.html": (desk.root / f"out/feedback/{student}.html").read_bytes()
        for folder, student in zip(folders, ["70412", "70413"], strict=True)
    }


def test_blackboard(desk):
    def attempt(user, time, source):
        prefix = f"Warm_up_{user}_attempt_2031-03-{time}"
        return {f"{prefix}.txt": f"Name: Some One ({user})\n", f"{prefix}_warmup.py": source}

    first = attempt("m_quill", "03-10-00-00", ZERO)
    later = attempt("m_quill", "06-10-00-00", RIGHT) | attempt("007", "04-23-59-30", PARTLY)
    desk.zip("early.zip", first)
    desk.zip("all.zip", first | later)
    column = "Warm-up [Total Pts: 50 Score] |5512"
    (desk.root / "gc.xls").write_text(
        f"Last Name\tFirst Name\tUsername\tAvailability\t{column}\n"
        "Quill\tMira\tm_quill\tYes\tNeeds Grading\nNúñez\tJosé\t007\tYes\t\nBerg\tÅsa\tab\tYes\t\n",
        encoding="utf-16",
    )
    expected = [
        ["Last Name", "First Name", "Username", column],
        ["Quill", "Mira", "m_quill", "40"],
        ["Núñez", "José", "007", "30"],
    ]
    desk.grade("all.zip", "--gradebook", "gc.xls", *LATE_POLICY)
    assert desk.table("out/upload.csv") == expected
    assert "older attempt" in desk.grade("early.zip")
    assert desk.table("out/upload.csv") == expected


def test_brightspace(desk):
    desk.zip(
        "Warm-up Download.zip",
        {
            "501-88 - Mira Quill - Mar 4, 2031 907 PM - warmup.py": PARTLY,
            "502-88 - Sam Lee - Mar 4, 2031 908 PM - warmup.py": RIGHT,
        },
    )
    column = "Warm-up Points Grade <Numeric MaxPoints:10>"
    desk.write(
        {
            "export.csv": f"OrgDefinedId,Last Name,First Name,{column},End-of-Line Indicator\n"
            "#007,Quill,Mira,,#\n#502,Wu,Kim,,#\n#008,Lee,Sam,,#\n#009,Lee,Sam,,#\n"
        }
    )
    shown = desk.grade("Warm-up Download.zip", "--gradebook", "export.csv")
    assert desk.table("out/upload.csv") == [
        ["OrgDefinedId", column, "End-of-Line Indicator"],
        ["#007", "6", "#"],
    ]
    assert "(502): This work matches no single row" in shown
    assert desk.grades("total", "name") == {
        "008": "|Sam Lee",
        "009": "|Sam Lee",
        "501": "60|Mira Quill",
        "502": "100|Sam Lee",
        "502 (gradebook)": "|Kim Wu",
    }


def test_gradescope(desk):
    metadata = """submission_1:
  :submitters:
  - {":name": Mira Quill, ":sid": '007', ":email": mq@example.edu}
  - {":name": Kim Wu, ":sid": '010', ":email": kw@example.edu}
  :created_at: 2031-03-05 05:30:00.000000000 Z
"""
    desk.zip("export.zip", {"submission_metadata.yml": metadata, "submission_1/warmup.py": RIGHT})
    desk.write(
        {
            "roster.csv": "Name,Email\nMira Quill,MQ@example.edu\nKim Wu,kw@example.edu\n",
            "extra.csv": "student,extension\nkw@example.edu,1\n",
        }
    )
    words = ("export.zip", "--gradebook", "roster.csv", "--adjustments", "extra.csv", *LATE_POLICY)
    assert "--timezone" in desk.grade(*words, status=2)
    desk.grade(*words, "--timezone", "America/New_York")
    assert [row[-1] for row in desk.table("out/upload.csv")] == ["warmup", "90", "100"]


def test_repositories_and_their_roster(desk):
    for user, source in {"MQuill": RIGHT, "k-wu": PARTLY}.items():
        clone = f"warmup-submissions/warmup-{user}"
        desk.write({f"{clone}/warmup.py": source, f"{clone}/.git/HEAD": ""})
    desk.write({"roster.csv": "identifier,github_username\n007,mquill\n008,k-wu\n009,\n"})
    desk.grade("warmup-submissions", "--gradebook", "roster.csv")
    uploaded = {row[0]: row[-1] for row in desk.table("out/upload.csv")[1:]}
    assert uploaded == {"007": "100", "008": "60", "009": ""}


def test_a_plain_roster_with_awkward_people(desk):
    desk.write(
        {
            "class/007.py": RIGHT,
            "class/Ann.py": ZERO,
            "class/ann.py": PARTLY,
            "class/=1+1.py": "",
            "roster.csv": 'student,name\n007,"Núñez, José"\nAnn,=SUM(A1)\nann,<b>Ann</b>\n'
            "7,@here\n../up,\x1b[2JEve\n",
        }
    )
    shown = desk.grade("class", "--gradebook", "roster.csv")
    assert desk.grades("total", "status", "name") == {
        "007": "100|graded|Núñez, José",
        "Ann": "0|graded|'=SUM(A1)",
        "ann": "60|graded|<b>Ann</b>",
        "7": "|not submitted|'@here",
        "../up": "|not submitted|\\x1b[2JEve",
        "'=1+1": "|unreadable|",
    }
    assert desk.table("out/upload.csv")[1:3] == [
        ["007", "Núñez, José", "100"],
        ["Ann", "'=SUM(A1)", "0"],
    ]
    assert json.loads(desk.read("out/results/007.json"))["score"] == 100
    for folder in ("results", "feedback"):
        assert len({path.name.lower() for path in (desk.root / "out" / folder).iterdir()}) == 6
    assert "<b>Ann" not in desk.read("out/report.html")
    assert "\x1b" not in shown + desk.run("explain", "out", "../up")
