"""Scripts and notebooks as one Python text."""

import json

import pytest
from harness import notebook, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from test_files import FUNCTIONS, WORK

from autograder.intake import scan
from autograder.intake.choose import Refusal, read_work
from autograder.intake.limits import MAX_CODE_BYTES
from autograder.intake.sources import join_cells, read_source

COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def read(text):
    return read_source(text.encode(), "a.py")[:2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_newlines_change_nothing(encoding, newline):
    text = f"# θ 梯度\n{WORK}"
    assert read_source(text.replace("\n", newline).encode(encoding), "a.py")[:2] == (text, {})


@pytest.mark.parametrize(("comment", "encoding"), [("é", "cp1252"), ("梯度", "gbk")])
def test_a_legacy_encoding_costs_only_the_comment(comment, encoding):
    source = read_source(f"# {comment}\n{WORK}".encode(encoding), "a.py").code
    assert source.partition("\n")[2] == WORK


@pytest.mark.parametrize(
    "text",
    [
        notebook(WORK, metadata={"kernelspec": {"name": "conda-base-py"}, "plot": float("nan")}),
        notebook(WORK, "", "%%bash\nls", "%%html\n<b>", "#@title Data\n%%writefile a.csv\n1,2"),
        notebook("".join(f"  {line}" for line in WORK.splitlines(True))),
        notebook(WORK.replace("\n", "\r\n") + "\0"),
        json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": WORK}]}]}),
    ],
)
def test_a_notebook_gives_its_python(text):
    assert read(text) == (WORK, {})


def test_lines_for_the_loader_are_left_alone():
    source, *_ = join_cells(["!pip install x\n%matplotlib inline", "%%time\n  x = 1", "# \ud800"])
    assert source == "!pip install x\n%matplotlib inline\n\n\n%%time\nx = 1\n\n\n# \ufffd\n"


def test_written_modules_become_siblings():
    cells = ["%%writefile lib/a.py\nold", "%%writefile lib/a.py\nx", "%%writefile -a lib/a.py\ny"]
    assert join_cells(cells)[1] == {"lib.a": "x\ny\n"}


def test_colab_export_gets_its_cells_back_on_the_same_lines():
    commented = "".join(f"# {line}" for line in f"%%time\n{WORK}".splitlines(True))
    rest = f"\n{COLAB}# %%writefile u.py\n# x = 1\n\n{COLAB}if True:\n#   %time y = 1\n!ls\n"
    source, written = read(COLAB + commented + rest)
    assert source == f"{COLAB}%%time\n{WORK}\n{COLAB}\n\n\n{COLAB}if True:\n  %time y = 1\n!ls\n"
    assert written == {"u": "x = 1\n"}


def test_a_picture_in_a_colab_export_is_not_code():
    source, _ = read(f'"""![a](data:image/png;base64,{"A" * MAX_CODE_BYTES})"""\n{WORK}')
    assert source == f'"""![a](data:image/)"""\n{WORK}'


def test_jupyter_export_gets_its_cells_back():
    body = WORK + "s = 'it\\'s' + \"\\n\"\n"
    script = f"get_ipython().run_cell_magic('time', '', {body!r})\n"
    source, _ = read(script + "get_ipython().run_cell_magic('bash', '', 'ls')\n")
    assert source.strip() == f"%%time \n{body}".strip()


@pytest.mark.parametrize(
    "piece", ['"', '\\"""', " ", "\n", "#\n", ":import (", "raise NotImplementedError(", "# %%a\n"]
)
def test_repetitive_text_gets_through(piece):
    """A pattern that backtracks would not finish on this."""
    source, _ = read(f"{COLAB}def fit():\n " + piece * (200_000 // len(piece)))
    assert scan.defined(join_cells([source])[0], FUNCTIONS) == {"fit"}
    assert not scan.is_untouched(source, FUNCTIONS)
    assert scan.imports(source) <= {"import"}


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    file=st.sampled_from([("a.ipynb", notebook(WORK).encode()), ("a.zip", zipped({"a.py": WORK}))]),
    edits=st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 255)), max_size=4),
)
def test_damage_gives_clean_text_or_a_refusal(tmp_path_factory, file, edits):
    name, content = file[0], bytearray(file[1])
    for place, value in edits:
        content[place % len(content)] = value
    path = tmp_path_factory.getbasetemp() / "damaged" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    try:
        work, _ = read_work(path, "logistic", FUNCTIONS)
    except Refusal as refusal:
        assert name in str(refusal) or "points outside" in str(refusal)
    else:
        assert b"\0" not in work.source.encode()
