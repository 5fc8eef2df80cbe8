"""Scripts and notebooks as one Python text.

Lines that start with `!` or `%` stay as they are: the sandbox's loader deals with them.
"""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

import webencodings

from autograder.intake.limits import MAX_NOTEBOOK_VALUES, Refusal, check_code_size

# Cell magics that run their body in the notebook's own namespace.
PYTHON_MAGICS = {"time", "capture", "prun"}
CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n?")
DEFINED = re.compile(r"^def (\w{1,100})\(", re.MULTILINE)
MOST_IN_TEXT = 50
FIRST_INDENT = re.compile(r"^([ \t]*)[^#\s]", re.MULTILINE)
WRITTEN_MODULE = re.compile(r"""\s+(-a\s+|--append\s+)?["']?(?:\./|/content/)?([\w/]+)\.py\b""")

COLAB_MARK = "# Commented out IPython magic"
COLAB_CELL = re.compile(r"^# %%\w.*(?:\n#(?: .*)?$)*", re.MULTILINE)
COLAB_LINE = re.compile(r"^# (?=%[a-z]| +%)", re.MULTILINE)
PICTURE = re.compile(r"(?<=\]\(data:image/)[\w+]+;base64,[\w+/=]*")  # pasted into a text cell
COMMENT_SIGN = re.compile(r"^# ?", re.MULTILINE)

QUOTED = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
EXPORTED_CELL = re.compile(
    rf"^get_ipython\(\)\.run_cell_magic\('(\w+)', ({QUOTED}), ({QUOTED})\)$", re.MULTILINE
)
ESCAPE = re.compile(r"""\\([nt'"\\])""")

NOT_CODE = {
    "%pdf": "a PDF",
    "pk\x03\x04": "a zip or a Word document",
    "{\\rtf": "rich text",
    "<!doctype": "a web page",
    "<html": "a web page",
}
SURROGATE = re.compile("[\ud800-\udfff]")


class Source(NamedTuple):
    code: str
    written: dict[str, str]  # the modules that `%%writefile` cells make
    cells: list[tuple[int, int, int]] = []  # as in `Work`
    in_text_cells: dict[str, int] = {}  # likewise


def read_source(content: bytes, name: str) -> Source:
    """A file's content decides what it is."""
    # A byte that is not UTF-8 can only stand in a comment or a string, where it does no harm.
    text = _tidy(webencodings.decode(content, "utf-8", errors="replace")[0])
    start = text.lstrip()[:10].lower()
    if not start:
        raise Refusal(f"{name} is empty.")
    for signature, kind in NOT_CODE.items():
        if start.startswith(signature):
            raise Refusal(f"{name} is {kind}, not Python code or a notebook.")
    if start.startswith("{"):
        cells = _cells(text, name)
        code = [_tidy(cell) if kind == "code" else "" for kind, cell in cells]
        check_code_size(name, code)
        in_text_cells = {
            function: number
            for number, (kind, cell) in enumerate(cells, start=1)
            for function in (DEFINED.findall(cell)[:MOST_IN_TEXT] if kind != "code" else ())
        }
        return join_cells(code)._replace(in_text_cells=in_text_cells)
    if (b"\0" in content or "\ufffd" in text) and "def " not in text and "import " not in text:
        raise Refusal(f"{name} is not a text file.")
    if ";base64," in text:
        text = PICTURE.sub("", text)
    check_code_size(name, [text])
    return Source(*_restore_cells(text))


def join_cells(cells: Iterable[str]) -> Source:
    """Code cells as one source. A cell of another kind is given as empty, so that it counts."""
    written: dict[str, list[str]] = {}
    parts, starts, line = [], [], 1
    for number, cell in enumerate(map(_tidy, cells), start=1):
        python = _python_of(cell, written).lstrip("\n")
        if part := python.rstrip("\n"):
            starts.append((line, number, 1 + max(0, cell.count("\n") - python.count("\n"))))
            parts.append(part)
            line += part.count("\n") + 3
    return Source("\n\n\n".join(parts) + "\n", _joined(written), starts)


def _tidy(text: str) -> str:
    text = text.replace("\0", "").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else SURROGATE.sub("\ufffd", text)


def _cells(text: str, name: str) -> list[tuple[str, str]]:
    """The type and text of each."""
    if sum(map(text.count, ",[{")) > MAX_NOTEBOOK_VALUES:
        raise Refusal(
            f"{name} is past the limit of {MAX_NOTEBOOK_VALUES:,} JSON values; clear its outputs."
        )
    try:
        # Not nbformat: real notebooks break its schema in ways that do not touch their code.
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"{name} is a notebook that is cut short or damaged. Save it again."
        ) from error
    try:
        sheets = notebook.get("worksheets") or [notebook]  # format 3 had worksheets
        return [
            (cell.get("cell_type"), "".join(cell.get("source") or cell.get("input") or ""))
            for sheet in sheets
            for cell in sheet["cells"]
        ]
    except (AttributeError, KeyError, TypeError) as error:
        raise Refusal(f"{name} is JSON, but has no list of notebook cells.") from error


def _python_of(cell: str, written: dict[str, list[str]]) -> str:
    """The part of a cell that runs as Python. What it writes to a module joins `written`."""
    magic = CELL_MAGIC.match(cell)
    if not magic:
        return _dedent(cell)
    body = cell[magic.end() :]
    if magic[1] in PYTHON_MAGICS:
        return f"%%{magic[1]}{magic[2]}\n{_dedent(body)}"
    if magic[1] in ("writefile", "file") and (target := WRITTEN_MODULE.match(magic[2])):
        module = target[2].removesuffix("/__init__").replace("/", ".")
        if not target[1]:
            written.pop(module, None)
        written.setdefault(module, []).append(body.rstrip("\n") + "\n")
    return ""


def _dedent(cell: str) -> str:
    """As IPython does it: the indent of the first line of code leaves every line that has it."""
    first = FIRST_INDENT.search(cell)
    if not first or not first[1]:
        return cell
    indent = first[1]
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def _restore_cells(script: str) -> tuple[str, dict[str, str]]:
    """Bring back the code that Colab and Jupyter disable when they export a script."""
    written: dict[str, list[str]] = {}

    def from_colab(match: re.Match[str]) -> str:
        cell = COMMENT_SIGN.sub("", match[0])
        return _python_of(cell, written) or "\n" * cell.count("\n")

    def from_jupyter(match: re.Match[str]) -> str:
        return _python_of(f"%%{match[1]} {_unquote(match[2])}\n{_unquote(match[3])}", written)

    before, mark, after = script.partition(COLAB_MARK)
    if mark:
        script = before + mark + COLAB_LINE.sub("", COLAB_CELL.sub(from_colab, after))
    if "run_cell_magic" in script:
        script = EXPORTED_CELL.sub(from_jupyter, script)
    return script, _joined(written)


def _unquote(literal: str) -> str:
    return ESCAPE.sub(lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), literal[1:-1])


def _joined(written: dict[str, list[str]]) -> dict[str, str]:
    return {module: "".join(parts) for module, parts in written.items()}
