"""What an earlier release stored must open whole. Never regenerate the files in `stored/`."""

import shutil

from harness import RIGHT, ROOT, Desk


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
