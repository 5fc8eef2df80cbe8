"""A class of awkward files, all with the same right answers, through the real command."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

from harness import ROOT, notebook, save, zipped
from test_files import UNREADABLE, VENV
from test_sources import COLAB


def test_every_awkward_file_gets_its_row(tmp_path):
    right = (ROOT / "solutions/logistic/solution.py").read_text(encoding="utf-8")
    stub = (ROOT / "assignments/logistic/logistic.py").read_text(encoding="utf-8")
    other = right + "\ndef sigmoid(z):\n    return z\n"
    head, first, *rest = right.split("\n\n\n")
    timed = f"%%time\n{first}"
    commented = COLAB + "\n".join(f"# {line}" for line in timed.split("\n"))
    cells = ["!pip install numpy", "%matplotlib inline", "%%bash\nls -l", head, timed, *rest]
    kernel = {"kernelspec": {"name": "conda-base-py"}}
    handout = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for folder in ("assignments", "autograder")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".ipynb", ".toml")
    }
    graded = {
        "bare.py": right,
        "windows.py": f"\ufeff# θ 梯度\n{right}".replace("    ", "\t").replace("\n", "\r\n"),
        "utf16.py": right.encode("utf-16"),
        "Σοφία 李/作业.py": right,
        "chrome/logistic (1).py": right,
        "upper/Logistic.PY": right,
        "safari/logistic-2.py": right,
        "notepad/logistic.py.txt": right,
        "jupyter/hw.ipynb": notebook(*cells, metadata=kernel),
        "colab.py": "\n\n".join(["!pip install numpy", head, commented, *rest]),
        "exact.zip": zipped({"logistic.py": right, "draft.py": other}),
        "mac.zip": zipped(
            {"hw/a.py": right, "__MACOSX/hw/._a.py": "\0", "hw/.ipynb_checkpoints/a.py": other}
        ),
        "backslashes.zip": zipped({"hw\\logistic.py": right}),
        "venv.zip": zipped({"a.py": right, **VENV}),
        "nested.zip": zipped({"hw.zip": zipped({"a.py": right})}),
        "handout.zip": zipped({**handout, "mine.py": right}),
        "split.zip": zipped(
            {"a.py": "\n\n".join([head, "from b import *", *rest]), "b-1.py": f"{head}\n{first}"}
        ),
    }
    unreadable = {f"bad{n}": files for n, files in enumerate(UNREADABLE.values())}
    folder = save(tmp_path / "class", graded)
    save(folder, {"stub.py": stub, "untouched.zip": zipped(handout), "absent/.DS_Store": ""})
    save(folder / "rivals", {"a.py": right, "b.py": other})
    for student, files in unreadable.items():
        save(folder / student, files)
    (folder / "link.py").symlink_to(folder / "bare.py")

    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = ["grade", "logistic", folder, "--out", tmp_path / "out", "--seed", "1"]
    run = subprocess.run(
        [sys.executable, "-m", "autograder", *command],
        env=os.environ | ascii_locale,
        cwd=ROOT,
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr.decode(errors="replace")

    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = {row["student"]: row for row in csv.DictReader(sheet)}
    full_marks = [Path(name.partition("/")[0]).stem for name in graded]
    assert {student: row["status"] for student, row in rows.items()} == {
        **dict.fromkeys(full_marks, "graded"),
        **dict.fromkeys([*unreadable, "link"], "unreadable"),
        **dict.fromkeys(["stub", "untouched"], "not attempted"),
        "absent": "not submitted",
        "rivals": "needs review",
    }
    assert [name for name in full_marks if rows[name]["total"] != rows[name]["max"]] == []
    assert json.loads((tmp_path / "out/results/chrome.json").read_bytes())["file"] == (
        "logistic (1).py"
    )
