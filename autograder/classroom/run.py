"""One run of `logitlab grade`: check all input, grade what changed, draw the class's files."""

from contextlib import closing

from autograder.classroom.deciding import take_sheets
from autograder.classroom.drawing import Drawing
from autograder.classroom.folder import mark_as_ours, open_folder
from autograder.classroom.options import Options, take_up, usable_cores
from autograder.classroom.outputs import Outputs
from autograder.classroom.places import MARKER, refuse_mixing, without_output
from autograder.classroom.receiving import Receiver
from autograder.classroom.records import Records
from autograder.classroom.students import Roll, Student
from autograder.classroom.summary import Summary, print_summary, progress_bar
from autograder.errors import InputError
from autograder.intake.downloads import DownloadReader
from autograder.messages import in_words
from autograder.results import Status
from autograder.text import counted, listed_at_most, printable

__all__ = ["Options", "Summary", "grade_class", "print_summary"]

MOST_NAMED = 5


def grade_class(options: Options) -> Summary:
    """Raises InputError for bad input, before anything is graded or remembered."""
    if options.submissions:
        refuse_mixing(options.submissions, options.out)
    elif not (options.out / MARKER).exists():
        raise InputError(f"Nothing was graded into {options.out} yet. Give the submissions.")
    with open_folder(options.out, options.assignment.name) as (records, outputs):
        seed, remarks = take_up(options, records.state, has_grades=bool(records.grades))
        seen = _receive(options, records, remarks)
        if seen is not None:
            remarks += _drop_deleted(records, outputs, seen)
        if options.adjustments:
            roll = take_sheets(options.adjustments, records)
        else:
            roll = Roll(records.state, records.attempts.values(), records.decisions)
        records.save_state()
        records.commit()
        mark_as_ours(options.out, options.assignment.name)

        drawing = Drawing(records, outputs, roll)
        graded = _grade(options, seed, roll, records, drawing)
        drawn = drawing.finish(has_export=bool(options.gradebook))
    return Summary(options.out, drawn, graded, [*_about_the_download(roll, seen), *remarks])


def _receive(options: Options, records: Records, remarks: list[str]) -> set[int] | None:
    """Returns the numbers of the attempts in the download, if there is one."""
    if not (path := options.submissions):
        return None
    assignment, state = options.assignment, records.state
    rows = state.gradebook.enrollments if state.gradebook else []
    known = {each: row.name for row in rows for each in row.ids}
    reader = DownloadReader(assignment.name, list(assignment.exercises), known, options.layout)
    source = printable(str(path.resolve()))
    with reader.open(path, options.out) as found:
        download = without_output(found, path, options.out)
        receiver = Receiver(records, assignment, source)
        attempts = receiver.receive(download)
    if options.layout:
        receiver.drop_another_reading(attempts)
    if strays := [each for each in download.strays if each.may_be_work]:
        state.strays[source] = strays
    else:
        state.strays.pop(source, None)
    others = [each for each in download.strays if not each.may_be_work]
    remarks += [f"Not used: {each.name} {each.reason}." for each in others[:MOST_NAMED]]
    return {attempt.number for attempt in attempts}


def _drop_deleted(records: Records, outputs: Outputs, seen: set[int]) -> list[str]:
    """Staff drop a student by deleting their record and leaving them out of the submissions."""
    if not (deleted := outputs.deleted_records()):
        return []
    students = Roll(records.state, records.attempts.values(), records.decisions).students
    dropped = []
    for student in (students[each] for each in sorted(deleted & students.keys())):
        own = [] if student.group else student.attempts
        if own and seen.isdisjoint(attempt.number for attempt in own):
            dropped.append(student.id)
            for attempt in own:
                attempt.is_dropped = True
                records.save_attempt(attempt)
    if not dropped:
        return []
    names = listed_at_most(dropped, MOST_NAMED)
    return [f"Dropped {names}, whose record was deleted. Giving their work again brings it back."]


def _about_the_download(roll: Roll, seen: set[int] | None) -> list[str]:
    if seen is None:
        return []
    carried, outdated = 0, []
    for student in roll.students.values():
        here = [at for at, attempt in enumerate(student.attempts) if attempt.number in seen]
        if student.counted and not here:
            carried += 1
        elif student.counted and here[-1] < student.attempts.index(student.counted.attempt):
            outdated.append(student.id)
    kept = f"Kept {counted(carried, 'earlier submission')} that this run was not given."
    names = listed_at_most(outdated or [""], MOST_NAMED)
    older = f"This download holds an older attempt of {names}, so the later one still counts."
    return [sentence for sentence, holds in ((kept, carried), (older, outdated)) if holds]


def _grade(options: Options, seed: int, roll: Roll, records: Records, drawing: Drawing) -> int:
    """Grade each work that counts and has no current grade. Returns how many there were."""
    terms = records.state.terms
    waiting: dict[str, list[Student]] = {}
    candidates = {}
    for student in roll.students.values():
        if student.counted and (candidate := student.counted.candidate):
            grade = records.grades.get(candidate.key)
            if not grade or grade.terms != terms or grade.summary.status is Status.FAULT:
                waiting.setdefault(candidate.key, []).append(student)
                candidates[candidate.key] = candidate
    if not waiting:
        return 0
    from autograder.grading.pool import grade_all  # slow to import, and often not needed

    results = grade_all(
        options.assignment,
        seed,
        ((key, records.work(candidate)) for key, candidate in candidates.items()),
        count=len(candidates),
        jobs=options.jobs or usable_cores(),
        confined=options.confined,
        scheduler=options.scheduler,
    )
    with closing(results), progress_bar(len(waiting)) as advance:
        for result in map(in_words, results):
            records.save_grade(result.student, result, terms)
            for student in waiting[result.student]:
                drawing.student(student, result)
            advance()
    return len(waiting)
