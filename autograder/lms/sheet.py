"""Tables as spreadsheets save them, and as spreadsheets can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder.errors import InputError

MAX_SHEET_BYTES = 32 * 2**20
MAX_TITLE_ROWS = 20
DELIMITERS = ",;\t"
# Look-alikes of cp1252 are left out: a few accented names are too little to tell them apart.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "gb18030", "cp932", "cp949"),
]
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and the old .xls
FORMULA = re.compile(r"(?!-$|[-+]?\d+([.,]\d+)?$)(\s*[-=+@]|[\t\r])")
# A sign alone, as in "- good" or "+44 20", can call nothing and reach no other cell or program.
HARMFUL_FORMULA = re.compile(r"\s*(=|[-+@].*[(|!])", re.DOTALL)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]  # trimmed
    raw: list[str]  # as saved

    def __getitem__(self, column: int | None) -> str:
        """A column that the sheet lacks reads as empty."""
        return "" if column is None else self.cells[column]


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: list[str]
    rows: list[Row]

    def columns(self, *headings: str) -> list[int]:
        """Where these headings are, in the order asked for."""
        own = [plain(cell) for cell in self.header]
        return [at for heading in headings for at, cell in enumerate(own) if cell == plain(heading)]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def error(self, row: Row, problem: object) -> InputError:
        return InputError(f"{self.path}, row {row.number}: {problem}")


def plain(heading: str) -> str:
    """`heading` without the differences that carry no meaning: case, spacing and accents' form."""
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().replace("_", " ").split())


def read_sheet(path: Path, is_heading: Callable[[str], bool], wanted: str) -> Sheet:
    """The table under the row with the most known headings. `wanted` says what those are."""
    text = _read_text(path)
    csv.field_size_limit(MAX_SHEET_BYTES)
    known, _, start, delimiter = max(
        (
            (sum(is_heading(plain(cell)) for cell in row.cells), -row.number, row.number, delimiter)
            for delimiter in DELIMITERS
            for row in islice(_rows(path, text, delimiter, strict=False), MAX_TITLE_ROWS + 1)
        ),
        key=lambda candidate: candidate[:2],
    )
    if not known:
        raise InputError(f"{path} has no header row with {wanted}.")
    header, *rows = islice(_rows(path, text, delimiter, strict=True), start - 1, None)
    width = len(header.cells)
    sheet = Sheet(path, header.cells, [])
    for row in rows:
        if len(row.cells) > width:
            raise sheet.error(
                row,
                f"{row.cells[-1]!r} is under no heading. Give its column one, "
                f"or put quotes around a value that holds {delimiter!r}.",
            )
        if row.cells:
            padding = [""] * width
            sheet.rows.append(Row(row.number, (row.cells + padding)[:width], row.raw + padding))
    if sheet.rows and plain(next(filter(None, sheet.rows[-1].cells))) in ("total", "totals"):
        sheet.rows.pop()
    return sheet


def _read_text(path: Path) -> str:
    import chardet

    with path.open("rb") as file:
        content = file.read(MAX_SHEET_BYTES + 1)
    if len(content) > MAX_SHEET_BYTES:
        raise InputError(f"{path} is larger than {MAX_SHEET_BYTES // 2**20} MB.")
    if content.startswith(WORKBOOK_SIGNATURES):
        raise InputError(f'{path} is a workbook or a zip. Save the sheet as "CSV UTF-8".')
    found = chardet.detect(content, max_bytes=MAX_SHEET_BYTES, include_encodings=ENCODINGS)
    if not found["encoding"]:
        raise InputError(f'{path} cannot be read as text. Save the sheet as "CSV UTF-8".')
    if not (text := content.decode(found["encoding"], errors="replace")).strip():
        raise InputError(f"{path} is empty.")
    return text


def _rows(path: Path, text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    """Trimmed cells, less the empty ones that end a row."""
    lines = io.StringIO(text, newline="")
    number = 0
    try:
        for raw in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            number += 1
            cells = [_trimmed(cell) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            yield Row(number, cells, raw)
    except csv.Error as error:
        raise InputError(f"{path}, row {number + 1}: a quote is misplaced ({error}).") from error


def _trimmed(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).replace("\N{NO-BREAK SPACE}", " ").strip()


def passed_on(cell: str) -> str:
    """A cell of someone else's sheet: unchanged, unless a spreadsheet would run it."""
    return f"'{cell}" if HARMFUL_FORMULA.match(cell) else cell


def inert(cell: str) -> str:
    """`cell` in a form that a spreadsheet shows and does not run."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode("utf-8", errors="backslashreplace")
