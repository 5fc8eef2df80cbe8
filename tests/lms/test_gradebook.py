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
from autograder.lms.moodle import read_time
from autograder.lms.roster import likely_matches, match_enrollments
from autograder.lms.upload import Obstacle, cell_for, upload_sheet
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
Last Name,First Name,Username,Student ID,Logistic [Total Pts: 20 Score] |55,\
Quiz [Total Pts: 5 Score] |56
Quill,Mira,11,007,Needs Grading,4.50
Núñez,José,12,008,12.50,3.00
"""
BRIGHTSPACE = """\
OrgDefinedId,Last Name,First Name,LOGISTIC Points Grade <Numeric MaxPoints:20 Weight:5>,\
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


def upload(gradebook, standing, ours=()):
    """The grades in the sheet, and the obstacles, if everyone has this standing."""
    cells = {r.ids[0]: cell_for(gradebook, r, standing, 100, ours) for r in gradebook.enrollments}
    content = upload_sheet(gradebook, {row: c.upload for row, c in cells.items()}, is_full=True)
    rows = table(content.decode())[len(gradebook.heading) :]
    return [row[gradebook.grade_at] for row in rows], [cell.obstacle for cell in cells.values()]


@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_reads_the_same_however_it_was_saved(read, kind, how):
    gradebook = read(RESAVED[how](table(EXPORTS[kind])))
    assert (gradebook.lms, gradebook.maximum) == (kind.split()[0], 20)
    assert [enrollment.ids[0] for enrollment in gradebook.enrollments] == ["11", "12"]
    assert "Núñez" in gradebook.enrollments[1].name
    assert upload(gradebook, Standing(final=82.5)) == (["16.5"], [None, Obstacle.CONFLICT])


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
        (CANVAS.replace("regression (", "regression II ("), "no single column"),
        (CANVAS.replace("Quiz (", "logistic ("), "no single column"),
        (BRIGHTSPACE.replace("LOGISTIC", "Essay"), "no single column"),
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
    times = [read_time(enrollment.submitted) for enrollment in read(export).enrollments]
    assert [time and time.isoformat() for time in times] == ["2031-03-04T21:07:00", None]


def test_only_our_own_earlier_value_is_replaced(read):
    assert upload(read(CANVAS), Standing(final=100), ["12.5"]) == (["20", "20"], [None, None])
    assert upload(read(CANVAS), Standing(), ["12.5"]) == ([], [None, Obstacle.WITHDRAWN])


def test_an_excusal_is_uploaded_only_where_the_lms_takes_it(read):
    assert upload(read(CANVAS), Standing(excused=True))[0] == ["EX"]
    assert upload(read(MOODLE), Standing(excused=True)) == ([], [Obstacle.EXCUSAL] * 2)


def test_a_locked_grade_is_left_alone(read):
    locked = read(MOODLE.replace("Yes", "No"))
    assert upload(locked, Standing(final=62.5)) == ([], [Obstacle.LOCKED, None])


def test_moodle_gets_no_grade_that_it_would_skip(read):
    assert upload(read(MOODLE), Standing(final=105), ["12.5"]) == (
        ["20"] * 2,
        [Obstacle.CAPPED] * 2,
    )
    assert upload(read(CANVAS), Standing(final=105))[0] == ["21"]


@pytest.mark.parametrize(
    "words", ["- Good", "+1 for style ", "=) nice", "@Mira (see p. 2)", "e\u0301"]
)
def test_moodle_gets_its_other_cells_back_unchanged(read, words):
    export = MOODLE.replace("- Good", f"{words},{words}").replace("comments\n", "comments,Notes\n")
    content = upload_sheet(read(export), {"11": "0"}, is_full=True)
    assert table(content.decode()) == table(export.replace("Red,,", "Red,0,"))[:2]


def test_a_name_is_never_passed_on_as_a_formula(read):
    roster = read("id,name,phone,note\n1,=cmd(),+44 20,- ok\n2,@SUM(A1),,-2+3|x\n")
    assert [row.cells[1:4] for row in roster.enrollments] == [
        ["'=cmd()", "+44 20", "- ok"],
        ["'@SUM(A1)", "", "'-2+3|x"],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Hélène Côté", "Zoë Aß", "João Gonçalves", "Søren Ærø", "Þór"])
def test_a_short_roster_keeps_its_accents(read, name, encoding):
    [row] = read(f"student,name\nx,{name}\n".encode(encoding)).enrollments
    assert row.name == name


@pytest.mark.parametrize(
    ("status", "due", "dates"),
    [
        ("Submitted - 2 days 1 hour late - ", "-", []),
        ("Draft - Extension granted until: Monday, 3 May 2032, 5:00 PM - ", "", ["05-03 17:00"]),
        ("Abgegeben - Verlängert bis: Montag, 3. Mai 2032, 17:00", "", ["05-03 17:00"]),
        ("Submitted", "Tuesday, May 4, 2032, 9:00 AM", ["05-04 09:00"]),
    ],
)
def test_moodle_gives_a_students_own_dates(read, status, due, dates):
    export = MOODLE.replace("Group,", "Status,Due date,").replace("Red,", f'"{status}","{due}",')
    assert [f"{read_time(text):%m-%d %H:%M}" for text in read(export).enrollments[0].due] == dates


def enrollments(gradebook, *handins):
    found = match_enrollments(gradebook, handins)
    return [[enrollment.ids[0] for enrollment in rows] for rows in found]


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


@pytest.mark.parametrize(
    ("export", "folder", "rows"),
    [
        (MOODLE.replace("Red", "R&D: 1/2"), "Ramp;D 12", ["11", "12"]),
        (MOODLE.replace("Red", "team_x"), "team x", ["11", "12"]),
        (MOODLE.replace("Red,,", "A/2,,").replace("Red", "A2"), "A2", []),
        (MOODLE.replace("Group", "Ryhmä"), "Red", []),
        (MOODLE, "Blue", []),
        (MOODLE, "Red-José Núñez", ["12"]),
        (MOODLE.replace("Núñez", "D'Arc"), "José DArc", ["12"]),
        (MOODLE.replace("Núñez", "D’Arc"), "José DArc", ["12"]),
        (MOODLE.replace("José Núñez", ""), "Participant", ["12"]),
        (MOODLE.replace("José Núñez", ""), "Blue", []),
    ],
)
def test_a_moodle_number_alone_matches_nobody(read, export, folder, rows):
    assert enrollments(read(export), Handin(student="12", name=folder, lms="moodle")) == [rows]


def test_an_internal_number_is_not_a_rosters_id(read):
    handin = Handin(student="12", name="Kim Wu", lms="moodle")
    assert enrollments(read("id\n11\n12\n"), handin) == [[]]


def test_likely_matches_are_only_offered(read):
    roster = read("login,name\nkwu,Kim Wu\njnunez,José Núñez\n1234,\nmquill,\n")
    handins = [Handin(student=each) for each in ("kwu-2", "MQuil", "1235", "01234", "zed")]
    handins.append(Handin(student="9", name="Jose Nunez", lms="brightspace"))
    assert not any(enrollments(roster, *handins))
    found = [[row.ids[0] for row in rows] for rows in likely_matches(handins, roster.enrollments)]
    assert found == [["kwu"], ["mquill"], [], ["1234"], [], ["jnunez"]]
