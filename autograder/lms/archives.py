"""Zips of feedback, laid out as Canvas and Moodle take them back."""

import json
import re
from collections.abc import Callable
from posixpath import splitext

from autograder.files import zip_bytes
from autograder.lms.handin import Handin

TAKE_FEEDBACK = ("canvas", "moodle")
PAGE_NAME = "feedback.html"
MOODLE_FOLDER = re.compile(r"[^/]*_\d+_assignsubmission_file_?(?=/)")


def _as_comments(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())


def _as_notebook(text: str) -> str:
    # A raw cell is shown as it is: nothing in it is run or rendered.
    cells = [{"cell_type": "raw", "metadata": {}, "source": text.splitlines(keepends=True)}]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


FROM_TEXT: dict[str, Callable[[str], str]] = {
    ".py": _as_comments,
    ".ipynb": _as_notebook,
    ".txt": str,
}


def member_name(handin: Handin, graded_file: str) -> str:
    """The name under which the LMS gives feedback to this student. Empty if there is none."""
    if handin.lms == "moodle":
        if folder := next(filter(None, map(MOODLE_FOLDER.search, handin.download_names)), None):
            return f"{folder[0]}/{PAGE_NAME}"
        number = next(filter(str.isdecimal, handin.ids), None)
        return f"{handin.name}_{number}_assignsubmission_file_/{PAGE_NAME}" if number else ""
    names = [name.rpartition("/")[2] for name in handin.download_names]
    usable = [name for name in names if _suffix(name) in (*FROM_TEXT, ".zip")]
    if not usable:
        return ""
    name = max(usable, key=lambda name: name.endswith(graded_file))
    # Canvas would take this for a submitted URL and ignore it.
    return re.sub(r"_(link[^_]*)$", r"_feedback-\1", name)


def member_content(name: str, page: Callable[[], bytes], text: Callable[[], str]) -> bytes:
    """Canvas shows feedback under the submitted file's name, so it must be of that file's type."""
    if convert := FROM_TEXT.get(_suffix(name)):
        return convert(text()).encode()
    return zip_bytes({PAGE_NAME: page()}) if _suffix(name) == ".zip" else page()


def _suffix(name: str) -> str:
    return splitext(name)[1].lower()
