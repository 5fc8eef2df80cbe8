"""What a file's name says about it."""

import re

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Canvas renames a file whose name the student has used before.
RESUBMITTED = re.compile(rf"-(?:[0-9]{{1,2}}|{UUID})(?=(?:\.\w+)?$)")

# Editors and browsers add ".txt" or ".json", and Canvas then puts its mark before that.
MARK = r"(?:-[0-9a-f-]{1,36}| ?\([0-9]{1,3}\))?"
CODE = re.compile(rf"\.(?:py|ipynb){MARK}(?:\.(?:py|ipynb|txt|json))?\Z", re.IGNORECASE)
ZIP = re.compile(rf"\.zip(?:-{UUID})?\Z", re.IGNORECASE)
MAY_BE_READ = re.compile(rf"{CODE.pattern}|{ZIP.pattern}|\.txt\Z|\A[^.]*\Z", re.IGNORECASE)
OTHER_ARCHIVE = re.compile(r"\.(?:rar|7z|tgz|tar(?:\.(?:gz|bz2|xz))?)\Z", re.IGNORECASE)
DOCUMENT = re.compile(r"\.(?:pdf|docx?|odt|rtf|pages|txt|html?|png|jpe?g|pyc)\Z", re.IGNORECASE)
# What staff keep beside a class's work.
PAPERWORK = re.compile(
    r"\A\.|\Areadme(?:\.txt)?\Z|\.(?:csv|tsv|xlsx?|ods|md|json|ya?ml|toml|log)\Z", re.IGNORECASE
)

COPY_PREFIX = re.compile(r"\A(?:copy[ _]of[ _])+")
COPY_MARKS = re.compile(r"[-( ].*", re.DOTALL)

# Left by tools, or installed: never the student's work, and often most of the files.
JUNK = re.compile(
    r"""(?:\A|/)(?:
        \.(?:git|hg|svn|venv|conda|pixi|tox|idea|vscode|history|Trash|DS_Store)
      | \.(?:ipynb_checkpoints|virtual_documents|(?:mypy|pytest|ruff)_cache|_[^/]*)
      | __MACOSX | __pycache__ | Thumbs\.db | desktop\.ini | node_modules
      | (?:site|dist)-packages | lib(?:64)?/python[23]\.[0-9]+t?
    )(?:/|\Z)""",
    re.VERBOSE,
)
OUTSIDE = re.compile(r"\A/|\A[A-Za-z]:/|(?:\A|/)\.\.(?:/|\Z)")


def without_extension(name: str) -> str:
    """Only a known extension goes, so `ann.lee` and `ann.kim` stay apart."""
    for kind in (CODE, ZIP, OTHER_ARCHIVE, DOCUMENT):
        if match := kind.search(name):
            return name[: match.start()] or name
    return name


def plain_stem(name: str) -> str:
    """`Copy of Utils (1)-2.py` was once `utils`."""
    return COPY_MARKS.sub("", COPY_PREFIX.sub("", without_extension(name).lower()))


def is_paperwork(name: str) -> bool:
    return bool(PAPERWORK.search(name)) and not CODE.search(name)
