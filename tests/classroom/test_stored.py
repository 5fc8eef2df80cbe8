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
