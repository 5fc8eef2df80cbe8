"""Whole downloads, with made-up students."""

import unicodedata
from datetime import UTC, datetime
from functools import partial

import pytest
from harness import notebook, save, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from test_files import FUNCTIONS, HELPER, MAIN, OTHER, WORK

from autograder.errors import InputError
from autograder.intake import layouts
from autograder.intake.choose import Refusal, choose_work
from autograder.intake.downloads import DownloadReader
from autograder.intake.entries import Lms, Member


def opened(path, **hints):
    """The download, and the source or status of each student's last attempt."""
    with DownloadReader("logistic", FUNCTIONS, **hints).open(path) as download:
        sources = {}
        for entry in download.entries:
            try:
                sources[entry.student] = choose_work(entry, "logistic", FUNCTIONS)[0].source
            except Refusal as refusal:
                sources[entry.student] = refusal.status
    return download, sources


def strays(download):
    return [f"{each.name} {each.reason}." for each in download.strays]


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def download(request, tmp_path):
    def download(files, **hints):
        if request.param == "folder":
            return opened(save(tmp_path / "class", files), **hints)
        if request.param == "wrapped zip":
            files = {f"class/{name}": content for name, content in files.items()}
            files["__MACOSX/class/._ann.py"] = ""
        return opened(save(tmp_path, {"class.zip": zipped(files)}) / "class.zip", **hints)

    return download


def test_plain_class(download):
    files = {f"{name}.py": WORK for name in ("ann", "Ann", "ánn", "007", "7", "a.lee", "=a, b")}
    files |= {"ann.ipynb": notebook(WORK), "bo/src/hw.py": OTHER, "cy.zip": zipped({"a.py": WORK})}
    files |= {"a.kim": WORK, "di.pdf": "%PDF", "ed/.DS_Store": "", "roster.csv": "", "._x.py": ""}
    found, sources = download(files)
    assert found.lms is Lms.FOLDER
    assert sources == {
        **dict.fromkeys(("ann", "Ann", "ánn", "007", "7", "a.lee", "=a, b", "cy"), WORK),
        **{"a.kim": "unreadable", "bo": OTHER, "di": "unreadable", "ed": "not submitted"},
    }
    assert strays(found) == ["roster.csv does not look like a student's work."]


@pytest.mark.parametrize("suffix", ["2031_11_04", "04_11_2031", "2031_101_hw", "1_2_final"])
def test_numbers_in_plain_names_are_not_canvas_ids(download, suffix):
    found, sources = download({f"ann_{suffix}.py": WORK, f"bo_{suffix}.py": OTHER})
    assert (found.lms, sources) == (Lms.FOLDER, {f"ann_{suffix}": WORK, f"bo_{suffix}": OTHER})


def test_canvas(download):
    found, sources = download(
        {
            "quillmira_LATE_48213_9917342_logistic-2.py": WORK,
            "quillmira_LATE_48213_9917343_logistic-1.ipynb": notebook(OTHER),
            "李雷_late_48214_9917344_48213_9917342_hw.py": OTHER,
            "team_1_48215_9917345_hw.zip": zipped({"a.py": WORK}),
            "ruizana_48216_text.html": "<p>Sorry</p>",
            "oak_bo48217_question_55_9917346_hw.py": WORK,
            "LATE_anon_aB3dE_9917347_hw.py": WORK,
            "stray.py": WORK,
        },
        known={"48215": "Kim Wu"},
    )
    assert found.lms is Lms.CANVAS
    assert sources == {
        **dict.fromkeys(("48213", "48215", "48217", "aB3dE"), WORK),
        **{"48214": OTHER, "48216": "unreadable"},
    }
    assert [entry.student for entry in found.entries if entry.late] == ["48213", "48214", "aB3dE"]
    member = found.entries[0].members[1]
    assert (found.entries[0].name, member.path) == ("quillmira", "logistic-2.py")
    assert member.download_name.endswith("quillmira_LATE_48213_9917342_logistic-2.py")
    assert strays(found) == ["stray.py is not named as Canvas names a submission."]


def test_moodle(download):
    found, sources = download(
        {
            "Mira Quill_70412_assignsubmission_file/src/hw.py": WORK,
            "Mira Quill_70412_assignsubmission_onlinetext/onlinetext.html": "Hello",
            "Mira Quill_70413_assignsubmission_file_/hw.py": OTHER,
            ". Ana_70414_assignsubmission_file_hw_1_2_a.py": WORK,
            "Default group_assignsubmission_file/hw.py": WORK,
            "Team A_9_assignsubmission_file/hw.py": WORK,
            "Bo Oak_9_assignsubmission_file/hw.py": WORK,
        }
    )
    assert (found.lms, found.entries[0].name) == (Lms.MOODLE, "Mira Quill")
    assert sources == {"70412": WORK, "70413": OTHER, "70414": WORK, "Default group": WORK}
    assert ["same id" in line for line in strays(found)] == [True, True]


def test_a_name_with_no_id_is_nobody(download):
    found, sources = download({f"{who}_assignsubmission_file/a.py": WORK for who in ("", "Bo_9")})
    assert (sources, len(strays(found))) == ({"9": WORK}, 1)


def test_blackboard(download):
    receipt = "Name: Mira (Mia) Quill (m_quill)\r\nComments:\r\nName: Bo Oak (quill)\r\n"
    found, sources = download(
        {
            "Lab_2_m_quill_attempt_2031-03-04-21-07-55.txt": receipt,
            "Lab_2_m_quill_attempt_2031-03-04-21-07-55_hw.py": WORK,
            "Lab_2_m_quill_attempt_2031-03-03-23-00-00_logistic.py": OTHER,
            "Lab_2_b_quill_Versuch_2031-03-04-10-00-00_hw.py": OTHER,
            "Lab_2_ana_attempt_2031-03-04-10-00-00.txt": "Name: Ana Ruiz (ana)\n",
        }
    )
    assert found.lms is Lms.BLACKBOARD
    assert sources == {"m_quill": WORK, "b_quill": OTHER, "ana": "not submitted"}
    mira = found.entries[-1]
    assert (mira.name, mira.submitted_at) == ("Mira (Mia) Quill", datetime(2031, 3, 4, 21, 7, 55))
    assert [entry.student for entry in found.entries[-2:]] == ["m_quill"] * 2


def test_brightspace(download):
    found, sources = download(
        {
            "50771-88104 - Mira Quill - Mar 4, 2031 907 PM - hw - Copy.py": WORK,
            "50771-88104 - Mira Quill - Mar 4, 2031 1205 PM - logistic.py": OTHER,
            "50772-88104 - Bo - Oak 20310042 - Mar 4, 2031 12:05 AM/hw.py": OTHER,
            "50773-88104 - Ana Ruiz - 4 mars 2031 21h07 - hw.py": WORK,
            "50773-88104 - Ana Ruiz - 5 mars 2031 21h07 - hw.py": OTHER,
            "index.html": "",
        }
    )
    assert (found.lms, len(strays(found))) == (Lms.BRIGHTSPACE, 1)
    assert sources == {"50771": WORK, "50772": OTHER, "50773": "needs review"}
    assert [(entry.name, entry.submitted_at) for entry in found.entries] == [
        ("Mira Quill", datetime(2031, 3, 4, 12, 5)),
        ("Mira Quill", datetime(2031, 3, 4, 21, 7)),
        ("Bo - Oak 20310042", datetime(2031, 3, 4, 0, 5)),
        ("Ana Ruiz", None),
    ]


EXPORT = """---
submission_1:
  :submitters:
  - :name: Mira Quill
    :sid: 007
    :email: mira@example.edu
  - :name: !binary |-
      Sm9zw6k=
    :sid:
    :email: jose@example.edu
  :created_at: &1 2031-03-04 21:07:55.000000000 Z
  :results: {tests: [{name: sigmoid, score: 1.0}]}
submission_2:
  :submitters:
  - :name: Bo Oak
    :sid: none
    :email: bo@example.edu
  :created_at: *1
submission_3:
  :submitters:
  - :name: Bo Oak
    :sid: none
    :email: bo2@example.edu
  :created_at: 2031-03-04 13:07:55.000000000 -08:00
"""


def test_gradescope(download):
    files = {"submission_metadata.yml": EXPORT, "submission_1/a.py": WORK}
    found, sources = download(files | {"submission_2/a.py": OTHER, "submission_9/a.py": WORK})
    assert found.lms is Lms.GRADESCOPE
    assert sources == {
        **{"007": WORK, "jose@example.edu": WORK},
        **{"bo@example.edu": OTHER, "bo2@example.edu": "not submitted"},
    }
    assert found.entries[0].aliases == ("007", "mira@example.edu")
    assert found.entries[-1].name == "José"
    assert {e.submitted_at for e in found.entries} == {datetime(2031, 3, 4, 21, 7, 55, tzinfo=UTC)}
    assert strays(found) == ["submission_9/ has no submitter in submission_metadata.yml."]


@pytest.mark.parametrize("metadata", ["", "[", "a: b", "a: {created_at: soon}"])
def test_damaged_gradescope_metadata_is_named(download, metadata):
    with pytest.raises(InputError, match="submission_metadata.yml"):
        download({"submission_metadata.yml": metadata, "submission_1/a.py": WORK})


def test_repositories(download):
    files = {f"hw-1-{user}/.git/HEAD": "" for user in ("ann-lee", "ann-kim", "bo")}
    files |= {"hw-1-ann-lee/a.py": WORK, "hw-1-ann-kim/a.py": OTHER, "scores.csv": ""}
    found, sources = download(files)
    assert found.lms is Lms.REPOSITORIES
    assert sources == {"ann-lee": WORK, "ann-kim": OTHER, "bo": "not submitted"}


def test_a_lone_clone_takes_its_prefix_from_the_folder(tmp_path):
    files = {"HW-1-ann-lee/.git/HEAD": "", "HW-1-ann-lee/a.py": WORK}
    assert opened(save(tmp_path / "hw-1-submissions", files))[1] == {"ann-lee": WORK}


OTTER = "logistic_2031_11_04T21_17_55_123456"
CLASSMATES = {"bo_1001_2001_a.py": WORK, "cy_1002_2002_a.py": WORK}


@pytest.mark.parametrize(
    ("name", "content", "student"),
    [
        ("ann.py", WORK, "ann"),
        ("quillmira_LATE_48213_9917342_hw.py", WORK, "48213"),
        ("quillmira_48213_9917342_hw.zip", zipped(CLASSMATES), "48213"),
        ("Lab 2_mquill_attempt_2031-03-04-21-07-55_hw.py", WORK, "mquill"),
        ("CS_31_1_A-Lab-7.zip", zipped({"Bo_9_assignsubmission_file/a.py": WORK}), "9"),
        ("ann.zip", zipped({"hw/logistic.py": WORK, "hw/plots.py": "x = 1"}), "ann"),
        ("ann.zip", zipped({"repo/.git/HEAD": "", "repo/hw.py": WORK}), "ann"),
        ("ann.zip", zipped({"hw.py": f"import util\n{WORK}", "util.py": "x = 1"}), "ann"),
        (f"{OTTER}.zip", zipped({"hw.ipynb": notebook(WORK), "__zip_filename__": ""}), OTTER),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[:20],
)
def test_a_single_file_is_one_student(tmp_path, name, content, student):
    [(found, source)] = opened(save(tmp_path, {name: content}) / name)[1].items()
    assert found == student
    assert source.endswith(WORK)


@pytest.mark.parametrize(
    ("names", "hints", "students"),
    [
        (["logistic", "ann", "bo"], {}, ["ann", "bo", "logistic"]),
        (["logistic", "draft"], {}, ["hw"]),
        (["logistic", "logistic (1)", "Copy of logistic"], {}, ["hw"]),
        (["logistic", "ann"], {"known": {"ann": ""}}, ["ann", "logistic"]),
        (["logistic", "draft", "old"], {"known": {"hw": ""}}, ["hw"]),
        (["logistic", "ann"], {"layout": "class"}, ["ann", "logistic"]),
        (["ann", "bo"], {"layout": "student"}, ["hw"]),
        (["a_1001_2001_x", "b", "c"], {"layout": "canvas"}, ["1001"]),
        (
            ["a_1001_2001_x", "b_1002_2002_x"],
            {"layout": "class"},
            ["a_1001_2001_x", "b_1002_2002_x"],
        ),
    ],
)
def test_a_zip_is_one_student_or_a_class(tmp_path, names, hints, students):
    content = zipped({f"{name}.py": WORK for name in names})
    assert list(opened(save(tmp_path, {"hw.zip": content}) / "hw.zip", **hints)[1]) == students


def test_two_canvas_downloads_in_one_folder_are_attempts(download):
    files = {
        **{"a_1001_5_hw.py": OTHER, "a_1001_6_notes.pdf": "", "a_LATE_1001_9_hw-1.py": WORK},
        **{"b_1002_7_part-1.py": OTHER, "b_1002_8_part-2.py": WORK},
    }
    found, sources = download(files)
    assert sources == {"1001": WORK, "1002": "needs review"}
    assert [(each.serial, each.late) for each in found.entries] == [
        (6, False),
        (9, True),
        (8, False),
    ]


def test_brightspace_may_put_an_id_before_the_name(download):
    name = "61-7 - X0042 - Jo Ek-Ray- 9 April 2032 1105 AM - hw.py"
    found, sources = download({name: WORK, "index.html": ""})
    [entry] = found.entries
    assert (sources, entry.name, entry.aliases[-1]) == ({"61": WORK}, "Jo Ek-Ray", "X0042")
    assert entry.submitted_at == datetime(2032, 4, 9, 11, 5)
    assert not found.strays[0].may_be_work


def test_importing_a_classmate_merges_nobody(download):
    _, sources = download({"ann.py": MAIN + HELPER, "utils.py": WORK})
    assert sources == {"ann": MAIN + HELPER, "utils": WORK}


def test_a_member_that_points_outside_affects_one_student(tmp_path):
    files = {"ann/../bo/logistic.py": OTHER, "bo/a.py": WORK, "../cy.py": WORK}
    found, sources = opened(save(tmp_path, {"class.zip": zipped(files)}) / "class.zip")
    assert (sources, len(strays(found))) == ({"ann": "unreadable", "bo": WORK}, 1)


@pytest.mark.parametrize("raw", [unicodedata.normalize("NFD", "José").encode(), b"Jos\x82"])
def test_names_in_zips_from_macos_and_windows(tmp_path, raw):
    content = zipped({"X" * len(raw) + ".py": WORK, "bo.py": WORK}).replace(b"X" * len(raw), raw)
    assert list(opened(save(tmp_path, {"c.zip": content}) / "c.zip")[1]) == ["José", "bo"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "No such file"), ("bad.zip", "not a zip"), ("sheets", "no submissions.*a.csv")],
)
def test_an_unusable_download_is_an_input_error(tmp_path, name, cause):
    save(tmp_path, {"bad.zip": "text", "sheets/a.csv": ""})
    with pytest.raises(InputError, match=cause):
        opened(tmp_path / name)


CANVAS = partial(layouts.canvas, known={"42": "Quill, Mira", "9917342": "Oak, Bo", "12345": ""})
PIECES = ["_", "-", " - ", "12345", "7", "LATE", "question", "anon", "text.html", "é", "a.py"]
PIECES += ["_attempt_2031-01-01-00-00-00", "Mar 5, 2032 100 AM", "_assignsubmission_file_"]


@pytest.mark.parametrize(
    ("layout", "prefix", "student"),
    [
        (CANVAS, "quillmira_48213_9917342_", "48213"),
        (CANVAS, "quillmira_42_9917342_", "42"),
        (CANVAS, "quill_mira48213_question_55_9917342_", "48213"),
        (layouts.moodle, "Mira Quill_70412_assignsubmission_file_", "70412"),
        (layouts.blackboard, "Lab_mquill_attempt_2031-03-04-21-07-55_", "mquill"),
        (layouts.brightspace, "50771-88104 - Mira Quill - Mar 4, 2031 907 PM - ", "50771"),
    ],
)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(file=st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_no_file_name_changes_whose_it_is(layout, prefix, student, file):
    name = prefix + file
    [entry] = layout({name: [Member(name, name)]})[name]
    assert (entry.student, entry.members[0].path, entry.late) == (student, file, False)
