"""What an earlier release stored must open whole. Never regenerate the files in `stored/`."""

import shutil

from harness import RIGHT, ROOT, SETTINGS, Desk


def test_a_graded_folder_of_format_1_is_carried_forward(tmp_path):
    desk = Desk(tmp_path)
    shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "out")
    assert "def double" in desk.run("explain", "out", "007")
    desk.write({"cy.py": RIGHT})
    desk.grade("cy.py")
    expected = {"ann": "100|100|Ann", "007": "60|75|Bo", "cy": "100|100|Cy"}
    assert desk.grades("total", "final", "name") == expected


def test_a_course_and_a_submission_of_format_1_work_unchanged(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/course-format-1.zip", tmp_path)
    shutil.copy(ROOT / "tests/stored/submission-format-1.zip", tmp_path / "ann.zip")
    desk = Desk(tmp_path)
    desk.run("grade", "scale", "ann.zip", "--out", "out")
    assert desk.grades("double", "quadruple") == {"ann": "0|40"}
    shutil.unpack_archive(tmp_path / "ann.zip", tmp_path / "own")
    assert "You square each entry" in desk.run("check", "scale", "--file", "own/scale.py", status=1)
    desk.run("release", "--out", "handout")
    desk.run("package", "scale", "--out", "package.zip")
    assert desk.grades("total") == {"ann": "40"}


def test_a_term_of_format_1_keeps_its_late_file_its_marks_and_its_upload(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/canvas-term-format-1.zip", tmp_path)
    desk = Desk(tmp_path)
    before, upload = desk.grades("total", "final", "status", "late"), desk.read("out/upload.csv")
    shown = desk.grade(
        "submissions.zip", "--gradebook", "export.csv", "--adjustments", "adjust.csv"
    )
    assert desk.grades("total", "final", "status", "late") == before
    assert before["11"] == "100|100|graded|", "the file sent by hand is not displaced"
    assert desk.read("out/upload.csv") == upload
    assert "moved" not in shown
    assert "the gradebook holds 7" in shown
    assert "Oral exam." in desk.read("out/feedback/15.html")
    assert not (tmp_path / "out/kept").exists()

    desk.write({"more.csv": "student,file\njray,b.py\n"})
    desk.write({"assignments/warmup/assignment.toml": SETTINGS.replace("40", "60")})
    desk.grade("submissions.zip", "--adjustments", "adjust.csv", "--adjustments", "more.csv")
    assert desk.grades("final")["15"] == "60", "an override keeps its share"
    assert desk.uploaded() == {"12": "8", "13": "10"}
    assert desk.read("out/uploads/upload-1.csv") == upload
