"""A whole term in any order, against a simple model of who has what.

Commands run in forks of this process, so that one can be killed at any write. Each kind of answer
is graded once by the real judge, and that result then stands for every copy of it.
"""

import itertools
import json
import os
import shutil
import signal
import tempfile
import traceback
import warnings
from pathlib import Path

import pytest
from harness import PARTLY, RIGHT, SETTINGS, ZERO, Desk, canvas_export, judges
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from autograder.classroom import drawing, folder, outputs
from autograder.classroom.records import Records
from autograder.classroom.run import Options, grade_class
from autograder.course import Course
from autograder.grading import pool
from autograder.text import format_number

NAMES = {"101": "ann", "102": "bo", "103": "cy", "104": "di"}
SHARES = {RIGHT: (1, 1), PARTLY: (1, 0), ZERO: (0, 0)}  # of double and of half
PDF = "%PDF"
SETTINGS_FILE = "assignments/warmup/assignment.toml"

students = st.sampled_from(sorted(NAMES))
answers = st.sampled_from(list(SHARES))
kills = st.none() | st.integers(1, 14)
decisions = st.dictionaries(
    st.tuples(students, st.sampled_from(["score", "half", "bonus"])), st.sampled_from([5, 20, 35])
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    found = {}
    for points in (60, 110):
        desk = Desk(tmp_path_factory.mktemp("course"))
        desk.write({SETTINGS_FILE: SETTINGS.replace("60", str(points))})
        with judges("warmup", root=desk.root) as judge:
            found |= {(points + 40, source): judge.grade(source) for source in SHARES}
    return found


def run_in_a_fork(results, options, kill_at):
    """Returns whether it ran to its end."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pid = os.fork()
    if pid:
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return not status

    def grade_all(assignment, seed, works, **_):
        for key, work in works:
            result = results[assignment.max_score, work.source.partition("#")[0]]
            yield replace(result, student=key, source=work.source)

    steps = itertools.count(1)

    def fatal(function):
        def step(*arguments):
            if next(steps) == kill_at:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments)

        return step

    try:
        pool.grade_all, drawing.SECONDS_BETWEEN_SAVES = grade_all, 0
        outputs.write_atomically = folder.write_atomically = fatal(outputs.write_atomically)
        Records.commit = fatal(Records.commit)
        grade_class(options)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


class Term(RuleBasedStateMachine):
    def __init__(self, results):
        super().__init__()
        self.results, self.desk = results, Desk(Path(tempfile.mkdtemp()))
        self.numbers = itertools.count(5000)
        self.latest = {}  # in the LMS: a student -> the number and text of their last upload
        self.downloads, self.exports = [], []
        self.attempts = {student: [] for student in NAMES}  # number or None, and text
        self.misnamed = set()  # a student and a text
        self.decided = {}  # a student and a column -> the value, and the maximum at that time
        self.double = 60
        self.gradebook = dict.fromkeys(NAMES, "")
        self.by_hand = {}  # marks that the export in use shows
        self.offered = {}

    def teardown(self):
        shutil.rmtree(self.desk.root)

    @initialize(answer=answers, kill_at=kills)
    def begin(self, answer, kill_at):
        self.hand_in_and_download({"101": answer})
        self.see(0)
        self.desk.write({"export-0.csv": self.export_text()})
        self.exports.append("export-0.csv")
        self.command("download-0.zip", kill_at, gradebook="export-0.csv", is_fresh=True)

    @rule(uploads=st.dictionaries(students, answers | st.just(PDF), min_size=1))
    def hand_in_and_download(self, uploads):
        for student, answer in uploads.items():
            self.latest[student] = (number := next(self.numbers)), f"{answer}# {number}\n"
        files = {
            f"x_{student}_{number}_warmup.{'pdf' if PDF in text else 'py'}": text
            for student, (number, text) in self.latest.items()
        }
        self.desk.zip(f"download-{len(self.downloads)}.zip", files)
        self.downloads.append(dict(self.latest))

    @rule(data=st.data(), kill_at=kills)
    def grade_any_download(self, data, kill_at):
        at = data.draw(st.integers(0, len(self.downloads) - 1))
        self.see(at)
        export = data.draw(st.none() | st.sampled_from(self.exports))
        self.command(f"download-{at}.zip", kill_at, gradebook=export)

    def see(self, at):
        for student, upload in self.downloads[at].items():
            if upload not in (own := self.attempts[student]):
                later = (i for i, (number, _) in enumerate(own) if (number or 0) > upload[0])
                own.insert(next(later, len(own)), upload)

    @rule(student=students, answer=answers, by_login=st.booleans(), kill_at=kills)
    def grade_one_file(self, student, answer, by_login, kill_at):
        number = next(self.numbers)
        path = f"mail-{number}/{NAMES[student] if by_login else student}.py"
        self.desk.write({path: (text := f"{answer}# {number}\n")})
        self.attempts[student].append((None, text))
        self.command(path, kill_at)
        self.last_file = path, student, text

    @rule(pair=st.permutations(sorted(NAMES)), answer=answers, kill_at=kills)
    def grade_a_misnamed_file_and_rename_it(self, pair, answer, kill_at):
        self.grade_one_file(pair[0], answer, True, None)
        path, wrong, text = self.last_file
        renamed = Path(path).with_stem(NAMES[pair[1]])
        (self.desk.root / path).rename(self.desk.root / renamed)
        self.attempts[pair[1]].append((None, text))
        self.misnamed.add((wrong, text))
        self.command(renamed, kill_at)

    @rule(said=decisions, keep=st.booleans(), kill_at=kills)
    def give_sheets(self, said, keep, kill_at):
        said = ({key: value for key, (value, _) in self.decided.items()} if keep else {}) | said
        sheets = {"a.csv": "student,score,half,bonus\n", "b.csv": "student,score,half,bonus\n"}
        for ((student, column), value), name in zip(said.items(), itertools.cycle(sheets)):
            cells = [str(value) if each == column else "" for each in ("score", "half", "bonus")]
            sheets[name] += ",".join([NAMES[student], *cells]) + "\n"
        self.desk.write(sheets)
        self.decided = {
            key: old
            if (old := self.decided.get(key)) and old[0] == value
            else (value, self.maximum)
            for key, value in said.items()
        }
        self.command(None, kill_at, adjustments=list(sheets))

    @rule(kill_at=kills)
    def change_the_points(self, kill_at):
        self.double = 170 - self.double
        self.desk.write({SETTINGS_FILE: SETTINGS.replace("60", str(self.double))})
        self.command(None, kill_at)

    @rule(student=students)
    def mark_by_hand(self, student):
        self.gradebook[student] = f"1.{next(self.numbers) % 90 + 10}".rstrip("0")

    @precondition(lambda self: self.export_text() != self.read_export())
    @rule(kill_at=kills)
    def export_again(self, kill_at):
        self.exports.append(name := f"export-{len(self.exports)}.csv")
        self.desk.write({name: self.export_text()})
        os.utime(self.desk.root / name, (2e9 + len(self.exports),) * 2)
        self.by_hand = {who: held for who, held in self.gradebook.items() if self.is_by_hand(who)}
        self.command(None, kill_at, gradebook=name, is_fresh=True)

    def is_by_hand(self, student):
        held = self.gradebook[student]
        return held.startswith("1.") and held != self.offered.get(student)

    def export_text(self):
        rows = {who: (name.title(), name, "A", self.gradebook[who]) for who, name in NAMES.items()}
        return canvas_export(rows, maximum=1000)

    def read_export(self):
        return (self.desk.root / self.exports[-1]).read_bytes().decode()

    @property
    def maximum(self):
        return self.double + 40

    def counting(self, student):
        return next((text for _, text in self.attempts[student][::-1] if PDF not in text), None)

    def final(self, student):
        own = {column: said for (who, column), said in self.decided.items() if who == student}
        total = None
        if text := self.counting(student):
            double, half = SHARES[text.partition("#")[0]]
            total = double * self.double + own.get("half", [half * 40])[0]
        if "score" in own:
            total = round(own["score"][0] * self.maximum / own["score"][1], 2)
        return None if total is None else total + own.get("bonus", [0])[0]

    def to_upload(self, student):
        is_held_back = (student, self.counting(student)) in self.misnamed
        if student in self.by_hand or (is_held_back and (student, "score") not in self.decided):
            return None
        final = self.final(student)
        return None if final is None else format_number(final * 1000 / self.maximum)

    def command(self, submissions, kill_at, gradebook=None, adjustments=(), is_fresh=False):
        root = self.desk.root
        options = Options(
            Course(root).assignment("warmup"),
            submissions and root / submissions,
            root / "out",
            seed=1,
            gradebook=gradebook and root / gradebook,
            adjustments=[root / name for name in adjustments],
        )
        if not run_in_a_fork(self.results, options, kill_at):
            assert run_in_a_fork(self.results, options, None)
        before = self.desk.snapshot()
        assert run_in_a_fork(self.results, options, None)
        assert self.desk.snapshot() == before, "repeating a command changed something"
        assert not (root / "out/kept").exists()
        self.check_the_records()
        self.import_the_upload(bool(gradebook), is_fresh)

    def check_the_records(self):
        paths = list(self.desk.root.glob("out/results/*.json"))
        records = {each["name"]: each for each in (json.loads(p.read_bytes()) for p in paths)}
        finals = dict(each.split("|") for each in self.desk.grades("name", "final").values())
        assert len(paths) == len(finals) == len(NAMES)
        for student, name in NAMES.items():
            record = records[name.title()]
            assert finals[name.title()] == format_number(self.final(student))
            assert record["source"] == (self.counting(student) or "")
            assert len(record["attempts"]) == len(self.attempts[student])
            assert len(record["decisions"]) == sum(who == student for who, _ in self.decided)

    def import_the_upload(self, has_export, is_fresh):
        """As the summary says to. No mark is undone unless our own grade has changed."""
        due = {who: value for who in NAMES if (value := self.to_upload(who))}
        if has_export:
            assert self.desk.uploaded() == due
        if is_fresh or due != self.offered:
            name = "upload-changes.csv" if has_export and not is_fresh else "upload.csv"
            changed = {w: v for w, v in due.items() if is_fresh or self.offered.get(w) != v}
            assert self.desk.uploaded(name) == changed
            self.gradebook |= changed
        self.offered = due


def test_no_order_of_commands_loses_undoes_or_misplaces_a_grade(results):
    terms = int(os.environ.get("TERMS", 12))
    run_state_machine_as_test(
        lambda: Term(results),
        settings=settings(
            derandomize=True,
            max_examples=terms,
            stateful_step_count=15,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
