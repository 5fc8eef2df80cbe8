"""The wheel, installed away from the checkout."""

import csv
import os
import sys
import zipfile

from harness import ROOT, run


def test_the_wheel_carries_the_course_and_works_anywhere(tmp_path):
    uv, python = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "venv/bin/python"
    run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    outside = [name for name in names if not name.startswith("autograder/")]
    assert [name for name in outside if "dist-info" not in name] == ["otter/logitlab_entry.py"]
    assert not [name for name in names if name.endswith(".seed")]
    run(*uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(*uv, "pip", "install", "--python", python, wheel)

    installed = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert not {"matplotlib", "sklearn", "pandas", "IPython", "distributed"} & installed

    def logitlab(*words):
        variables = {key: value for key, value in os.environ.items() if "PYTHON" not in key}
        return run(python.with_name("logitlab"), *words, cwd=tmp_path, env=variables)

    assert "report.html" in logitlab("demo")
    with (tmp_path / "logitlab-demo/graded/grades.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 200 and len({row["total"] for row in rows}) > 10
    assert {row["status"] for row in rows} == {"graded", "not attempted", "unreadable"}
    assert "Give students" in logitlab("release", "xor", "--out", "handout")
    assert not list(tmp_path.glob("handout/**/bundled"))
    assert "Wrote" in logitlab("package", "xor", "--out", "package.zip")
    assert not list(tmp_path.glob("venv/**/.seed"))
