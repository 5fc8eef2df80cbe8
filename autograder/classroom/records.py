"""The class's records: attempts, grades and decisions, in one SQLite file."""

import sqlite3
import zlib
from collections.abc import Collection
from functools import cached_property
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from autograder.classroom.attempts import Attempt, Candidate
from autograder.classroom.decisions import Decision
from autograder.classroom.state import FolderState
from autograder.files import fingerprint
from autograder.intake import scan
from autograder.report.grade_summary import GradeSummary, summarise
from autograder.results import Result
from autograder.work import Work

T = TypeVar("T")


class Table(Generic[T]):
    """Values of one type as JSON, by a number or a text."""

    def __init__(
        self, database: sqlite3.Connection, name: str, kind: type[T], *, is_large: bool = False
    ) -> None:
        self._database, self._name, self._is_large = database, name, is_large
        self._decode = msgspec.json.Decoder(kind).decode
        database.execute(f"CREATE TABLE IF NOT EXISTS {name} (key PRIMARY KEY, body BLOB NOT NULL)")

    def items(self) -> list[tuple[str, T]]:
        rows = self._database.execute(f"SELECT key, body FROM {self._name} ORDER BY rowid")
        return [(key, self._value(body)) for key, body in rows]

    def get(self, key: str) -> T | None:
        query = f"SELECT body FROM {self._name} WHERE key = ?"
        row = self._database.execute(query, [key]).fetchone()
        return self._value(row[0]) if row else None

    def __getitem__(self, key: str) -> T:
        if (value := self.get(key)) is None:
            raise sqlite3.DatabaseError(f"{key} is missing from the {self._name}")
        return value

    def put(self, key: str, value: T) -> None:
        """The file is not touched if it holds this value already."""
        body = msgspec.json.encode(value)
        self._database.execute(
            f"INSERT INTO {self._name} VALUES (?, ?) "
            "ON CONFLICT (key) DO UPDATE SET body = excluded.body WHERE body != excluded.body",
            [key, zlib.compress(body, 1) if self._is_large else body],
        )

    def delete(self, key: str) -> None:
        self._database.execute(f"DELETE FROM {self._name} WHERE key = ?", [key])

    def _value(self, body: bytes) -> T:
        return self._decode(zlib.decompress(body) if self._is_large else body)


class Grade(Struct, array_like=True):
    terms: dict[str, str]  # as in `FolderState`, when it was graded
    stamp: str  # a fingerprint of the full result
    summary: GradeSummary


class Records:
    """Nothing is stored until `commit`, and then all of it is."""

    def __init__(self, database: sqlite3.Connection, assignment: str) -> None:
        self.database = database
        self._states = Table(database, "state", FolderState)
        self._attempts = Table(database, "attempts", Attempt)
        self._works = Table(database, "works", Work, is_large=True)
        self._grades = Table(database, "grades", Grade)
        self._results = Table(database, "results", Result, is_large=True)
        self._decisions = Table(database, "decisions", Decision)
        stored = self._states.get("")
        self.is_new, self.state = stored is None, stored or FolderState(assignment=assignment)

    def save_state(self) -> None:
        self._states.put("", self.state)

    def commit(self) -> None:
        self.database.commit()

    @cached_property
    def attempts(self) -> dict[int, Attempt]:
        return {attempt.number: attempt for _, attempt in self._attempts.items()}

    @property
    def last_attempt(self) -> int:
        return len(self.attempts)

    def save_attempt(self, attempt: Attempt) -> None:
        self.attempts[attempt.number] = attempt
        self._attempts.put(str(attempt.number), attempt)

    def keep(self, student: str, work: Work, functions: Collection[str]) -> Candidate:
        """Store the code of one file."""
        code = fingerprint(msgspec.json.encode((work.source, work.siblings)))
        key = fingerprint(student.encode(), msgspec.json.encode(work))
        self._works.put(key, work)
        return Candidate(work.file, key, code, len(scan.written(work.texts, functions)))

    def work(self, candidate: Candidate) -> Work:
        return self._works[candidate.key]

    @cached_property
    def grades(self) -> dict[str, Grade]:
        return dict(self._grades.items())

    def save_grade(self, key: str, result: Result, terms: dict[str, str]) -> None:
        result = replace(result, student="", file="", source="", siblings={})
        stamp = fingerprint(msgspec.json.encode(result))
        self.grades[key] = grade = Grade(terms, stamp, summarise(result))
        self._results.put(key, result)
        self._grades.put(key, grade)

    def result(self, candidate: Candidate) -> Result:
        work, result = self.work(candidate), self._results[candidate.key]
        return replace(result, file=work.file, source=work.source, siblings=work.siblings)

    @cached_property
    def history(self) -> list[Decision]:
        """Every decision that was ever made, oldest first."""
        return [decision for _, decision in self._decisions.items()]

    @property
    def decisions(self) -> list[Decision]:
        """Those that hold now. A sheet's come first, so that it cannot undo any other."""
        holding = (each for each in self.history if not each.withdrawn_at)
        return sorted(holding, key=lambda each: not each.is_from_a_sheet)

    def save_decisions(self) -> None:
        for number, decision in enumerate(self.history, start=1):
            self._decisions.put(str(number), decision)
