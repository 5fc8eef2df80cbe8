"""Gradebooks as people save them, who sits in which row, and what goes into the upload."""

import csv
import io
import zipfile

import pytest

from autograder.errors import InputError
from autograder.lms import sheet
from autograder.lms.exports import read_gradebook
from autograder.lms.gradebook import Wanted
from autograder.lms.handin import Handin
from autograder.lms.moodle import submission_time
from autograder.lms.roster import match_enrollments
from autograder.lms.upload import make_upload
from autograder.results import Standing

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (301),Logistic regression (302),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Quill, Mira",11,007,mquill,A,8.50,,85.00
"Núñez, José",12,11,jnunez,A,9.00,12.50,90.00
"Student, Test",99,,3f9a,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Mira Quill,mq@example.edu,Red,,20.00,Yes,"Tuesday, 4 March 2031, 9:07 PM",-,- Good
Participant 12,José Núñez,jn@example.edu,Red,12.50,20.00,Yes,-,-,
"""
GERMAN = """\
ID,Vollständiger Name,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in11,Mira Quill,,"20,00","Dienstag, 4. März 2031, 21:07",-
Teilnehmer/in12,José Núñez,"12,50","20,00",-,-
"""
FRENCH = """\
Identifiant,Nom complet,Note,Note maximale,Dernière modification (travail remis),\
Dernière modification (note)
Participant11,Mira Quill,,"20,00",-,-
Participant12,José Núñez,"12,50","20,00",-,-
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,HW1 logistic [Total Pts: 20 Score] |55,\
Quiz [Total Pts: 5 Score] |56
Quill,Mira,11,007,Needs Grading,4.50
Núñez,José,12,008,12.50,3.00
"""
BRIGHTSPACE = """\
OrgDefinedId,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:20 Weight:5>,\
End-of-Line Indicator
#11,Quill,Mira,,#
#12,Núñez,José,12.5,#
"""
EXPORTS = {
    "canvas": CANVAS,
    "moodle": MOODLE,
    "moodle in German": GERMAN,
    "moodle in French": FRENCH,
    "blackboard": BLACKBOARD,
    "brightspace": BRIGHTSPACE,
}


def table(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def with_decimal_commas(rows):
    return [[c.replace(".", ",") if c[:1].isdigit() else c for c in row] for row in rows]


RESAVED = {
    "clean": saved,
    "byte-order mark": lambda rows: saved(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "European Excel": lambda rows: saved(with_decimal_commas(rows), "cp1252", delimiter=";"),
    "UTF-16 with tabs": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r"),
    "title rows": lambda rows: saved([["Grades"], ["Name", "ML 101"], [], *rows]),
    "separator hint": lambda rows: b"sep=;\r\n" + saved(rows, delimiter=";"),
    "padding": lambda rows: saved([[f"{c} " for c in [*row, ""]] for row in [*rows, ["", ""]]]),
    "totals": lambda rows: saved([*rows, ["Total", "23"]]),
}


@pytest.fixture
def read(tmp_path):
    def read(content, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gradebook(path, Wanted(column, ["logistic", "Logistic regression"]))

    return read


def grades(gradebook, upload):
    rows = table(upload.content.decode())[len(gradebook.heading) :]
    return [row[gradebook.grade_at] for row in rows]


@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_reads_the_same_however_it_was_saved(read, kind, how):
    gradebook = read(RESAVED[how](table(EXPORTS[kind])))
    upload = make_upload(gradebook, dict.fromkeys(["11", "12"], Standing(final=82.5)), 100, {})
    assert (gradebook.lms, gradebook.maximum) == (kind.split()[0], 20)
    assert [enrollment.ids[0] for enrollment in gradebook.enrollments] == ["11", "12"]
    assert "Núñez" in gradebook.enrollments[1].name
    assert grades(gradebook, upload) == ["16.5"]
    [conflict] = upload.attention
    assert "(12): conflict. The gradebook holds 12.5" in conflict


def workbook():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(workbook(), "is a workbook.*CSV UTF-8", id="xlsx"),
        ("", "is empty"),
        ("ann\nbob\n", "no header row"),
        ("student,name\n", "lists no students"),
        ("student,name\nann,Ann\nann,Other\n", "row 3: the id 'ann' is in row 2 too"),
        ("student,name\nann,Lee, Ann\n", "row 2: 'Ann' is under no heading"),
        ('student,name\nann,"Ann\nbob,Bob\n', "row 2: a quote is misplaced"),
        ("student,name\n,Ann\n", "row 2: it has no student id"),
        (CANVAS.replace("Logistic regression", "Lab"), r"(?s)--column.*Quiz \(301\).*Lab \(302\)"),
        (CANVAS.replace("20.00", "0.00"), "worth 0.00 points"),
        (CANVAS.replace("20.00", '"1,000"'), "thousands or decimals"),
        (CANVAS.replace("Points Possible", ""), "Points Possible"),
        (MOODLE.replace("Maximum Grade", "Scale"), "on a scale"),
    ],
)
def test_a_bad_gradebook_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_sheet_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_SHEET_BYTES", 100)
    with pytest.raises(InputError, match="larger than"):
        read(CANVAS)


@pytest.mark.parametrize("choice", ["quiz", "Quiz (301)", "301"])
def test_a_column_is_chosen_by_title_heading_or_id(read, choice):
    assert read(CANVAS, choice).maximum == 10


def test_a_roster_may_keep_names_under_student(read):
    found = read("Student,ID\nSam Lee,007\nSam Lee,008\n").enrollments
    assert [enrollment.label for enrollment in found] == ["Sam Lee (007)", "Sam Lee (008)"]


def test_an_id_that_became_a_decimal_is_still_the_id(read):
    enrollment = read(CANVAS.replace(",11,007", ",11.0,007")).enrollments[0]
    assert enrollment.ids[:2] == enrollment.cells[1:3] == ["11", "007"]


@pytest.mark.parametrize("export", [MOODLE, GERMAN])
def test_moodle_gives_the_time_of_submission(read, export):
    times = [submission_time(enrollment) for enrollment in read(export).enrollments]
    assert [time and time.isoformat() for time in times] == ["2031-03-04T21:07:00", None]


def test_only_our_own_earlier_value_is_replaced(read):
    written = {}
    make_upload(read(CANVAS), {"11": Standing(final=50), "12": Standing(final=62.5)}, 100, written)
    later = read(CANVAS.replace("8.50,,", '8.50,"10,00",'))
    upload = make_upload(later, dict.fromkeys(["11", "12"], Standing(final=100)), 100, written)
    # José's 12.5 was typed by hand. That it once equalled our score does not make it ours.
    assert grades(later, upload) == ["20"]
    assert [line.partition(":")[0] for line in upload.attention] == ["Núñez, José (12)"]

    withdrawn = make_upload(later, {"11": Standing()}, 100, written)
    assert grades(later, withdrawn) == []
    assert "still holds 10" in withdrawn.attention[0]


def test_an_excusal_is_uploaded_only_where_the_lms_takes_it(read):
    excused = {"11": Standing(excused=True)}
    canvas, moodle = read(CANVAS), read(MOODLE)
    assert grades(canvas, make_upload(canvas, excused, 100, {})) == ["EX"]
    upload = make_upload(moodle, excused, 100, {})
    assert grades(moodle, upload) == []
    assert "excused" in upload.attention[0]


def test_a_locked_grade_is_left_alone(read):
    gradebook = read(MOODLE.replace("Yes", "No"))
    upload = make_upload(gradebook, {"11": Standing(final=50)}, 100, {})
    assert grades(gradebook, upload) == []
    assert "locked" in upload.attention[0]


def test_moodle_gets_its_other_cells_back_unchanged(read):
    upload = make_upload(read(MOODLE), {"11": Standing(final=0)}, 100, {})
    assert table(upload.content.decode()) == table(MOODLE.replace("Red,,", "Red,0,"))[:2]


def enrollments(gradebook, *handins):
    found = match_enrollments(gradebook, handins)
    return [[enrollment.ids[0] for enrollment in found[handin.student]] for handin in handins]


def test_ids_match_exactly_and_the_lms_own_id_comes_first(read):
    ids = ["11", "007", "jnunez", "7", "JNUNEZ", "Quill, Mira"]
    found = enrollments(read(CANVAS), *(Handin(student=each) for each in ids))
    assert found == [["11"], ["11"], ["12"], [], [], []]
    assert enrollments(read(CANVAS), Handin(student="007", lms="canvas")) == [[]]


def test_emails_and_github_names_match_in_any_case(read):
    roster = read("identifier,github_username,email\n007,MQuill,\n008,,Jo@example.edu\n")
    found = enrollments(roster, Handin(student="mquill"), Handin(student="jo@EXAMPLE.edu"))
    assert found == [["MQuill"], ["008"]]


def test_a_name_matches_only_if_it_is_unique_on_both_sides(read):
    roster = read('id,name\n1,"Quill, Mira"\n2,Sam Lee\n3,Sam Lee\n4,Kim Wu\n5,José Núñez\n')
    names = {"4": "Mira Quill", "51": "Sam Lee", "52": "Kim Wu", "53": "Kim Wu", "5": "Jose Nunez"}
    handins = [Handin(student=id_, name=name, lms="brightspace") for id_, name in names.items()]
    assert enrollments(roster, *handins) == [["1"], [], [], [], []]


def test_a_moodle_group_fills_its_members_rows_whatever_its_number(read):
    assert enrollments(read(MOODLE), Handin(student="12", name="Red", lms="moodle")) == [
        ["11", "12"]
    ]
