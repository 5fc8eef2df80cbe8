"""What goes to the gradebook now, so that it undoes no mark that was made there since."""

from collections.abc import Iterable

from msgspec import Struct

from autograder.classroom.outcomes import Outcome
from autograder.classroom.outputs import Outputs
from autograder.classroom.places import CHANGES, UPLOAD, UPLOADS
from autograder.classroom.records import Records, Table
from autograder.lms.gradebook import Gradebook
from autograder.lms.upload import Cell, Obstacle, cell_for, upload_sheet
from autograder.text import counted, format_number


class UploadLog(Struct, kw_only=True):
    """Rows are known by an enrollment's first id."""

    ours: dict[str, list[str]] = {}  # a column and row -> the values that we offered, in order
    export: str = ""  # the fingerprint of the export that the rest is about
    values: dict[str, str] = {}  # as the last finished run left them
    changed: list[str] | None = None  # by the last change since that export, if there was one
    withdrawn: dict[str, str] = {}  # offered since that export, and no longer
    is_partial: bool = False  # upload.csv holds only the changed rows
    sheets: int = 0  # how many were offered in all; each is kept


def upload_log(records: Records) -> Table[UploadLog]:
    return Table(records.database, "upload_log", UploadLog)


def offered_sheets(records: Records) -> Table[bytes]:
    return Table(records.database, "offered_sheets", bytes, is_large=True)


class Upload:
    """Making one notes in the records what is offered."""

    def __init__(self, records: Records, outcomes: Iterable[Outcome], *, has_export: bool) -> None:
        """`has_export`: this run was given a gradebook."""
        self._records, self.gradebook = records, records.state.gradebook
        self._log = upload_log(records).get("") or UploadLog()
        self.cells: dict[str, Cell] = {}
        self.is_new = False  # this run has something to import
        if self.gradebook:
            self._fill(self.gradebook, outcomes)
            self._offer(self.gradebook)
            self._log.is_partial = self._log.changed is not None and not has_export
            upload_log(records).put("", self._log)

    def _fill(self, gradebook: Gradebook, outcomes: Iterable[Outcome]) -> None:
        max_score, target = self._records.state.max_score, gradebook.target
        self.cells = {row.ids[0]: Cell("", "") for row in gradebook.enrollments}
        for outcome in outcomes:
            student = outcome.student
            for row in student.enrollments:
                ours = self._log.ours.get(f"{target}/{row.ids[0]}", [])
                replaceable = [*ours, *student.adjustment.replaceable]
                cell = cell_for(gradebook, row, outcome.standing, max_score, replaceable)
                if student.may_be_misnamed:
                    cell.upload = ""
                    cell.obstacle = Obstacle.WITHDRAWN if cell.held in ours else None
                self.cells[row.ids[0]] = cell

    def _offer(self, gradebook: Gradebook) -> None:
        log, export, target = self._log, self._records.state.exports[-1], gradebook.target
        values = {row: cell.upload for row, cell in self.cells.items() if cell.upload}
        is_fresh = log.export != export
        if is_fresh:
            log.changed, log.withdrawn = None, {}
        elif values != log.values:
            log.changed = [row for row, value in values.items() if log.values.get(row) != value]
            earlier = log.withdrawn | log.values
            log.withdrawn = {row: value for row, value in earlier.items() if row not in values}
        self.is_new = is_fresh or values != log.values
        log.export, log.values = export, values
        for row, cell in self.cells.items() if self.is_new else ():
            ours = log.ours.get(key := f"{target}/{row}", [])
            # Once the gradebook has shown a value of ours, an older one there is someone's choice.
            ours = ours[ours.index(cell.held) :] if is_fresh and cell.held in ours else ours
            # Someone else's grade stays theirs, even while it happens to equal ours.
            if cell.upload and cell.is_ours:
                log.ours[key] = [*(each for each in ours if each != cell.upload), cell.upload]
        for row, value in log.withdrawn.items():
            if (gone := self.cells.get(row)) and not gone.obstacle:
                gone.held, gone.obstacle = value, Obstacle.WITHDRAWN
        if self.is_new:
            log.sheets += 1
            offered_sheets(self._records).put(str(log.sheets), self._sheet(log.changed))

    def _sheet(self, rows: list[str] | None) -> bytes:
        assert self.gradebook
        values = self._log.values
        chosen = values if rows is None else {row: values[row] for row in rows}
        return upload_sheet(self.gradebook, chosen, is_full=rows is None)

    @property
    def only_rows(self) -> list[str] | None:
        """The rows of upload.csv, if it does not hold them all."""
        return self._log.changed if self._log.is_partial else None

    def queue_files(self, outputs: Outputs) -> list[str]:
        """Returns the names of those to import."""
        if not self.gradebook:
            return []
        files = {UPLOAD: self._sheet(self.only_rows)}
        if self._log.changed is not None and self.only_rows is None:
            files[CHANGES] = self._sheet(self._log.changed)
        else:
            outputs.remove(CHANGES)
        for name, content in files.items():
            outputs.queue(name, content)
        for number in range(1, self._log.sheets):
            if not outputs.was_written(name := f"{UPLOADS}/upload-{number}.csv"):
                outputs.queue(name, offered_sheets(self._records)[str(number)])
        return list(files)

    @property
    def description(self) -> list[str]:
        """Which column is filled, on what scale, and when to import which file."""
        if not (book := self.gradebook):
            return []
        log, own = self._log, format_number(self._records.state.max_score)
        scale = format_number(book.maximum) or own
        scaled = f" (scaled from {own})" if scale != own else ""
        place = f"for the column {book.column!r}, out of {scale}{scaled}"
        everything = f"{UPLOAD} holds {counted(len(log.values), 'grade')} {place}."
        if log.changed is None:
            return [
                everything,
                "Import it once. If anyone has graded in the LMS since the export, "
                "export again and give that file with --gradebook first.",
            ]
        changed = f"the {counted(len(log.changed), 'grade')} that changed last"
        earlier = (
            f"The earlier files are kept in {UPLOADS}/. If you have not imported "
            f"{UPLOADS}/upload-{log.sheets - 1}.csv and those before it, "
            "export the gradebook again and give it with --gradebook."
        )
        if self.only_rows is not None:
            return [f"{UPLOAD} holds only {changed}, {place}.", earlier]
        return [
            f"{everything} Import it only if nothing was imported or graded since this export.",
            f"Otherwise import {CHANGES}, which holds only {changed}.",
            earlier,
        ]
