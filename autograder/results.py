"""The one record of a grade, from which every screen, page and sheet is rendered."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

FORMAT = 1

Kind = Literal["formula", "robust"]


class Verdict(StrEnum):
    """What became of one exercise."""

    PASSED = "passed"
    FRAGILE = "fragile"
    WRONG = "wrong"
    NOT_STARTED = "not started"
    MISSING = "missing"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    WAITING = "waiting"  # self-check only: a helper that it calls must be fixed first
    FAULT = "grader fault"


UNWRITTEN = frozenset({Verdict.NOT_STARTED, Verdict.MISSING})


class Status(StrEnum):
    """What became of one submission."""

    GRADED = "graded"
    NOT_ATTEMPTED = "not attempted"
    NOT_SUBMITTED = "not submitted"
    UNREADABLE = "unreadable"
    NEEDS_REVIEW = "needs review"
    FAULT = "grader fault"


class Place(Struct, frozen=True, omit_defaults=True):
    line: int
    module: str = ""  # a key of `Result.siblings`, or empty for the work itself


class Finding(Struct, frozen=True, omit_defaults=True):
    """One thing to tell a person, as data. `autograder.messages` has the words for each id."""

    id: str
    parameters: dict[str, Any] = {}
    mistake: str | None = None  # set if this is a cause, and not only an observation
    places: tuple[Place, ...] = ()
    detail: "Finding | None" = None  # a finding that this one quotes


class Location(Struct, frozen=True, kw_only=True):
    """Where the trouble is, counted as the student's editor does. Columns start at 0."""

    file: str
    cell: int | None = None  # of a notebook, counting cells of every kind from 1
    line: int
    end_line: int
    column: int
    end_column: int  # just after the last character
    module: str = ""  # a key of `Result.siblings`, or empty for the work itself
    source_line: int  # `line`, in that module's stored text
    trouble: str  # its kind
    message: str = ""  # the words for `trouble`


class Evidence(Struct, frozen=True, omit_defaults=True):
    """One failure. Any part may be empty."""

    problem: str = ""  # the words for `finding`
    call: str = ""
    got: str = ""
    expected: str = ""
    line: int | None = None
    finding: Finding | None = None
    printed: str | None = None  # by this call; None if that is not known


class CheckResult(Struct, omit_defaults=True):
    title: str
    kind: Kind
    public: bool
    passed: bool | None  # None: not run because of an earlier failure, or skipped
    # For a hidden check this holds scored inputs, so it is for staff alone.
    evidence: Evidence | None = None
    skipped: bool = False  # by the check itself, with `skip` or `xfail`


class ExerciseResult(Struct, kw_only=True):
    """Students may see every field except `repair` and a hidden check's `evidence`.

    `message`, `next_step` and `why` stay empty until `autograder.messages` fills them in.
    """

    score: float
    max_score: float
    status: Verdict
    mistake: str | None = None
    findings: list[Finding] = []  # the diagnosis
    steps: list[Finding] = []  # what to do next
    message: str = ""
    evidence: Evidence | None = None  # the smallest failing public call
    next_step: str = ""
    credit: Finding | None = None  # how a partial score came about
    why: str = ""  # the words for `credit`
    is_marked: bool = True  # False: only the form of the answer was checked
    question: str = ""  # that such an answer was for, if it is wrong
    places: list[Location] = []  # the best first; empty if nothing is known
    line: int | None = None  # of the first of them in `Result.source`
    repair: str | None = None  # for staff: a unified diff after which the exercise passes
    output: str = ""  # what it printed during the public checks, cut short
    follow_through: list[str] = []  # helpers that the reference answered
    waiting_on: list[str] = []
    signature: str | None = None  # equal for students with the same unnamed wrong outputs
    checks: list[CheckResult] = []
    unaided: list[CheckResult] = []  # with follow-through: the checks as they were without it


class Standing(Struct, kw_only=True):
    """The score after the class's policy and adjustments."""

    final: float | None = None  # None: nothing to upload
    excused: bool = False
    total: float | None = None  # the raw score, with the exercises that staff have set
    exercises: dict[str, float] = {}  # the scores that staff have set
    late: bool = False
    days_late: int | None = None  # None: not known
    submitted_at: datetime | None = None
    due: datetime | None = None  # for this student
    extended_from: datetime | None = None  # the class's due date, if theirs is later
    reasons: list[str] = []  # why `final` differs from the raw score, for the student
    comment: str = ""


class Result(Struct, kw_only=True):
    format: int = FORMAT
    student: str
    score: float | None  # raw; None when nothing could be graded, which is not a zero
    max_score: float
    status: Status
    exercises: dict[str, ExerciseResult] = {}
    assignment: str = ""
    name: str = ""
    reason: Finding | None = None  # why the graders gave no score
    message: str = ""  # why nothing was graded; the words for `reason`, if there is one
    syntax_errors: list[Finding] = []  # all of them, also those that cost nothing
    notes: list[str] = []  # for staff: what needs a person's attention
    standing: Standing | None = None
    file: str = ""
    source: str = ""
    siblings: dict[str, str] = {}
    cells: list[tuple[int, int, int]] = []  # as in `Work`
    likeness: str | None = None  # equal for files that differ only in names and layout
    # Fingerprints of what the grade depends on: "submission", "graders", "settings", "seed".
    fingerprints: dict[str, str] = {}
