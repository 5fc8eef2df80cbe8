"""One student's files, as people really name, save and pack them."""

import stat
import subprocess
import sys
import zipfile

import pytest
from harness import notebook, save, zipped

from autograder.intake import limits
from autograder.intake.choose import Refusal, choose_work, is_untouched, read_entry, read_work
from autograder.intake.downloads import DownloadReader
from autograder.results import Status

FUNCTIONS = ["sigmoid", "fit"]
WORK = "def sigmoid(z):\n    return 1\n\n\ndef fit(X):\n    return 2\n"
OTHER = WORK.replace("2", "3")
STUB = 'def sigmoid(z):\n    """We return this."""\n    raise NotImplementedError  # no return\n'
HELPER = "def sigmoid(z):\n    return 1\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def encrypted(files):
    content = bytearray(zipped(files))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def zip_link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def nested(content, depth):
    return zipped({"in.zip": nested(content, depth - 1)} if depth > 1 else {"a.py": content})


@pytest.fixture
def choose(tmp_path):
    def choose(files):
        save(tmp_path / "class" / "ann", files)
        with DownloadReader("logistic").open(tmp_path / "class") as download:
            return choose_work(download.entries[0], "logistic", FUNCTIONS)

    return choose


HANDOUT = {
    "kit/assignments/logistic/assignment.toml": "",
    "kit/assignments/logistic/logistic.py": STUB,
    "kit/assignments/logistic/logistic.ipynb": notebook(STUB),
    "kit/assignments/logistic/lab_fit.py": "def fit():\n    return 0\n",
    "kit/assignments/xor/assignment.toml": "",
    "kit/assignments/xor/xor.py": HELPER,
    "kit/autograder/cli.py": "def fit():\n    return 0\n",
}
VENV = {f"env/lib/python3.12/site-packages/p/m{n}.py": OTHER for n in range(600)}
UUID = "0a1b2c3d-0000-4000-8000-0123456789ab"


@pytest.mark.parametrize(
    "name",
    [
        *("logistic (1).py", "Logistic.PY", "logistic-2.py", "logistic.py.txt", "lab_2.py"),
        *("logistic.py-1.txt", f"logistic.py-{UUID}", "logistic.txt", "logistic", "a.ipynb"),
    ],
)
def test_the_sole_file_that_defines_the_functions_is_the_work(choose, name):
    work, notes = choose({name: WORK, "plot.py": "print(1)", "notes.txt": "", "old.py": STUB})
    assert (work.file, work.source, work.siblings, notes) == (name, WORK, {}, [])


@pytest.mark.parametrize(
    ("files", "file"),
    [
        ({"hw/a.py": WORK, "__MACOSX/hw/._a.py": b"\0\5", "hw/._a.py": OTHER}, "hw/a.py"),
        ({"a.py": WORK, ".ipynb_checkpoints/logistic.py": OTHER}, "a.py"),
        ({"hw\\": "", "hw\\a.py": WORK, "hw\\.venv\\b.py": OTHER}, "hw/a.py"),
        ({"a.py": WORK, zip_link("env/bin/python"): "/usr/bin/python", **VENV}, "a.py"),
        ({"in.zip": nested(WORK, 2)}, "in.zip/in.zip/a.py"),
        ({"a.py": WORK, "report.docx": zipped({"logistic.py": OTHER})}, "a.py"),
        ({"a.ipynb": notebook(WORK), ".OTTER_LOG": OTHER, "__zip_filename__": "x"}, "a.ipynb"),
        ({**HANDOUT, "kit/mine.py": WORK}, "kit/mine.py"),
        ({"a/logistic.py": WORK, "b/logistic.py": f"# mine\n{WORK}"}, "a/logistic.py"),
        ({"a.py": WORK, "b.ipynb": notebook(WORK)}, "a.py"),
    ],
)
def test_a_zip_gives_the_same_work_as_the_bare_file(choose, files, file):
    work, notes = choose({"hw.zip": zipped(files)})
    assert (work.file, work.source, notes) == (f"hw.zip/{file}", WORK, [])


@pytest.mark.parametrize(
    ("files", "file", "passed_over"),
    [
        ({"logistic.py": WORK, "logistic.ipynb": notebook(OTHER)}, "logistic.py", ".ipynb"),
        ({"logistic.ipynb": notebook(WORK), "a.py": OTHER}, "logistic.ipynb", "a.py"),
        ({"a.py": WORK, "logistic.ipynb": "{"}, "a.py", "logistic.ipynb"),
        ({"logistic.py": STUB, "a.py": STUB, "work.pdf": "%PDF"}, "logistic.py", "work.pdf"),
        ({"a.py": "print(1)\n"}, "a.py", "none of the assignment's functions"),
    ],
)
def test_staff_hear_of_what_was_passed_over(choose, files, file, passed_over):
    work, [note] = choose(files)
    assert work.file == file
    assert passed_over in note


def test_an_untouched_handout_gives_the_stub(choose):
    work, notes = choose(HANDOUT)
    assert (work.file, work.source, notes) == ("kit/assignments/logistic/logistic.py", STUB, [])


REFUSED = {
    "nothing": ({}, Status.NOT_SUBMITTED, "No file"),
    "rivals": ({"a.py": WORK, "b.py": OTHER}, Status.NEEDS_REVIEW, "a.py and b.py"),
    "two exact": ({"logistic.py": WORK, "v2/logistic.py": OTHER}, Status.NEEDS_REVIEW, "v2/"),
    "other task": ({"a.py": "x = 1", "b.py": "y = 1"}, Status.NOT_ATTEMPTED, "a.py and b.py"),
}
UNREADABLE = {
    "is empty": {"logistic.py": ""},
    "cut short": {"logistic.py": STUB, "hw.ipynb": notebook(WORK)[:-30]},
    "or damaged": {"a.ipynb": '{"a":' * 50_000},
    "no list of notebook cells": {"a.ipynb": '{"cells": [{"cell_type": "code", "source": 1}]}'},
    "JSON values": {"a.ipynb": "{" + "," * limits.MAX_NOTEBOOK_VALUES},
    "is a PDF": {"logistic.py": "%PDF-1.7"},
    "among hw.pdf": {"hw.pdf": "%PDF-1.7"},
    "web page": {"a.ipynb": f"<!DOCTYPE html>\n{WORK}"},
    "not a text file": {"a.py": bytes(range(256))},
    "encrypted": {"a.zip": encrypted({"logistic.py": WORK})},
    "not a zip": {"a.zip": zipped({"a.py": WORK})[:-10]},
    "inside its zip": {"a.zip": zipped({"a.py": WORK}, 0).replace(b"return 1", b"return 9")},
    "no work in it": {"a.zip": zipped({})},
    "unusual compression": {"a.zip": zipped({"a.py": WORK}, zipfile.ZIP_BZIP2)},
    "hand in a zip": {"a.rar": "Rar!", "logistic.py": STUB},
    "../a.py points outside": {"a.zip": zipped({"..\\a.py": WORK})},
    "/a.py points outside": {"a.zip": zipped({"/a.py": WORK, "logistic.py": WORK})},
    "is a link": {"a.zip": zipped({zip_link("logistic.py"): "../bob.py"})},
    "zips within": {"a.zip": nested(WORK, limits.MAX_ZIP_DEPTH + 1)},
    "KB of code": {"a.py": WORK + "#" * limits.MAX_CODE_BYTES},
    "that it imports": {"a.py": f"import b\n{WORK}", "b.py": "#" * limits.MAX_CODE_BYTES},
    "scripts, notebooks": {"a.zip": zipped({f"{n}.py": WORK for n in range(600)})},
    "100,000 files": {"a.zip": b"PK\x01\x02" * limits.MAX_FILES},
    "has a name of over": {"a.zip": zipped({"a/" * 600 + "a.py": WORK})},
}
REFUSED |= {cause: (files, Status.UNREADABLE, cause) for cause, files in UNREADABLE.items()}


@pytest.mark.parametrize(("files", "status", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_has_its_status_and_names_the_cause(choose, files, status, cause):
    with pytest.raises(Refusal) as refusal:
        choose(files)
    assert refusal.value.status is status
    assert cause in str(refusal.value)


@pytest.mark.parametrize(("name", "cause"), [("a.py", "32 MB"), ("in.zip", "bytes unpacked")])
def test_a_bomb_is_refused_by_its_stated_size(choose, name, cause):
    bomb = bytearray(zipped({name: WORK}))
    size_field = bomb.index(b"PK\x01\x02") + 24
    bomb[size_field : size_field + 4] = (2**31).to_bytes(4, "little")
    with pytest.raises(Refusal, match=cause):
        choose({"a.zip": bytes(bomb)})


@pytest.mark.parametrize("name", ["logistic.py", "folder"])
def test_a_link_is_never_followed(choose, tmp_path, name):
    outside = save(tmp_path / "outside", {"logistic.py": WORK})
    link = save(tmp_path / "class" / "ann", {}) / name
    link.symlink_to(outside if name == "folder" else outside / name)
    with pytest.raises(Refusal, match="links are never followed"):
        choose({})


def test_every_file_that_staff_could_pick_is_read(tmp_path):
    files = {"logistic.py": WORK, "new/b.py": OTHER, "plots.py": "x = 1", "c.txt": WORK}
    save(tmp_path, {"ann.zip": zipped(files)})
    with DownloadReader("logistic").open(tmp_path) as download:
        found = read_entry(download.entries[0], "logistic", FUNCTIONS)
    sources = {work.file.removeprefix("ann.zip/"): work.source for work in found.others}
    assert sources == {"logistic.py": WORK, "new/b.py": OTHER, "c.txt": WORK}


MAIN = "from utils import sigmoid\ndef fit(X):\n    return 2\n"


@pytest.mark.parametrize(
    ("files", "siblings"),
    [
        ({"utils.py": "import deep, os", "deep.py": "import utils", "x.py": "1"}, "deep utils"),
        ({"utils-1.py": "x = 1"}, "utils"),
        ({"utils.ipynb": notebook(HELPER)}, "utils"),
        ({"utils/__init__.py": "from . import a", "utils/a.py": "x = 1"}, "utils utils.a"),
        ({"utils.py": "from lib import (\n  a as b,\n)", "lib/a.py": "x = 1"}, "lib.a utils"),
        ({"utils.py": "import random, autograder", "random (1).py": "1"}, "utils"),
        ({"utils.py": "import autograder.cli", "autograder/cli.py": "1"}, "utils"),
    ],
)
def test_siblings_are_the_modules_that_the_work_imports(choose, tmp_path, files, siblings):
    work, notes = choose({"logistic.py": MAIN, **files})
    assert (sorted(work.siblings), notes) == (siblings.split(), [])
    assert read_work(tmp_path / "class/ann/logistic.py", "logistic", FUNCTIONS) == (work, [])


def test_a_worked_sibling_beats_a_stub_of_its_name(choose):
    files = {"logistic.py": MAIN, "utils.py": STUB, "utils.ipynb": notebook(HELPER)}
    assert choose(files)[0].siblings == {"utils": HELPER}


def test_a_helper_is_no_rival_of_the_file_that_imports_it(choose):
    work, notes = choose({"hw.py": MAIN, "utils.py": HELPER})
    assert (work.file, work.siblings, notes) == ("hw.py", {"utils": HELPER}, [])


def test_a_file_may_only_gather_the_functions(choose):
    front = "from a import *\nfrom b import *\n"
    work, notes = choose({"logistic.py": front, "a.py": HELPER, "b.py": "fit = lambda X: 2"})
    assert (work.file, sorted(work.siblings), notes) == ("logistic.py", ["a", "b"], [])


def test_a_notebook_may_write_its_work_to_a_file(choose):
    cells = notebook(f"%%writefile logistic.py\n{WORK}", "from logistic import *")
    assert choose({"hw.ipynb": cells})[0].source == WORK


@pytest.mark.parametrize(
    ("source", "untouched"),
    [
        (STUB, True),
        (f"{STUB}\nprint(1)\ndef helper():\n    return 1\n", True),
        ('def fit(\n    X,\n) -> None:\n    raise NotImplementedError(f"return {X}")', True),
        ("def fit(X):\n    return X\n    raise NotImplementedError\n", False),
        ("def fit(X):\n    if X:\n        raise NotImplementedError\n    print(X)\n", False),
        (STUB + WORK, False),
        (WORK + STUB, False),
    ],
)
def test_is_untouched(source, untouched):
    assert is_untouched(source, FUNCTIONS) is untouched


def test_read_work_takes_a_file_a_zip_or_a_folder(tmp_path):
    save(tmp_path, {"a.py": WORK, "logistic.py": OTHER, "a.zip": nested(WORK, 1), "d/b.py": WORK})
    for name in ("a.py", "a.zip", "d"):
        assert read_work(tmp_path / name, "logistic", FUNCTIONS)[0].source == WORK
    with pytest.raises(Refusal, match="does not exist"):
        read_work(tmp_path / "gone.py", "logistic", FUNCTIONS)


def test_the_self_check_imports_nothing_heavy():
    code = "import sys, autograder.intake.choose; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "autograder.intake.sources" in modules
    assert {"numpy", "yaml", "dateutil", "nbformat", "IPython"}.isdisjoint(modules)
