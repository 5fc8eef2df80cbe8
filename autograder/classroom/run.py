"""One run of `logitlab grade`: check all input, grade what changed, write the class's files."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import chain

from autograder.classroom.ledger import Ledger
from autograder.classroom.options import Options, choose_seed, take_up, usable_cores
from autograder.classroom.places import without_output
from autograder.classroom.regrade import moves, plan
from autograder.classroom.store import Store, open_store
from autograder.classroom.students import Student, adjust, apply_policy, gather
from autograder.classroom.summary import Summary, print_summary, progress_bar
from autograder.course.seed import fingerprints
from autograder.intake.downloads import open_download
from autograder.results import Result
from autograder.work import Work

__all__ = ["Options", "Summary", "grade_class", "print_summary"]


def grade_class(options: Options) -> Summary:
    """Raises InputError for bad input, before anything is graded or remembered."""
    assignment = options.assignment
    with ExitStack() as stack:
        found = stack.enter_context(
            open_download(options.submissions, assignment.name, options.out)
        )
        download = without_output(found, options.submissions, options.out)
        store = stack.enter_context(open_store(options.out, assignment.name))
        state = store.state
        stored = [record.handin for record in store.scan()]
        seed = choose_seed(options, state, has_results=bool(stored))
        attention = take_up(options, state)
        students = gather(download, stored, state.gradebook)
        attention += adjust(students, state.adjustments, new=bool(options.adjustments))
        attention += download.unmatched
        for student in students.values():
            apply_policy(student, state.policy)

        store.prepare(students)
        for handin in stored:
            if handin.student not in students:  # a stand-in for someone who had no submission
                store.remove(handin.student)
        ledger = Ledger(assignment, store)
        with progress_bar(len(students)) as advance:
            graded = _grade(options, seed, students, store, ledger, advance)

        moved = list(moves(state.marks, ledger.marks))
        upload = ledger.upload()
        attention += upload.attention if upload else []
        files = ledger.publish(upload, attention, moved)
    return Summary(
        title=assignment.settings.title,
        out=options.out,
        files=files,
        statuses=Counter(mark.status for mark in ledger.marks.values()),
        graded=graded,
        carried=sum(not (each.entry or each.handin.absent) for each in students.values()),
        concerns=ledger.concerns,
        attention=attention,
        moved=moved,
        gradebook=state.gradebook,
        uploaded=upload.filled if upload else 0,
    )


def _grade(
    options: Options,
    seed: int,
    students: dict[str, Student],
    store: Store,
    ledger: Ledger,
    advance: Callable[[], None],
) -> int:
    """Enter everyone in the ledger. Returns how many had to be graded."""
    terms = fingerprints(options.assignment, seed) | ({} if options.confined else {"sandbox": "no"})
    waiting: dict[str, Result] = {}

    def stale_work() -> Iterator[tuple[str, Work]]:
        for student in students.values():
            stored = store.load(student.id)
            result, work = plan(student, stored, options.assignment, terms)
            if work:
                waiting[student.id] = result
                yield student.id, work
            else:
                ledger.enter(student, result, stored)
                advance()

    works = stale_work()
    if (first := next(works, None)) is None:
        return 0
    from autograder.grading.pool import grade_all  # slow to import, and often not needed

    results = grade_all(
        options.assignment,
        seed,
        chain([first], works),
        jobs=options.jobs or usable_cores(),
        confined=options.confined,
        scheduler=options.scheduler,
    )
    graded = 0
    with closing(results):
        for result in results:
            planned = waiting.pop(result.student)
            student = students[result.student]
            student.notes += result.notes  # the grader's own notes hold for this run alone
            result.notes, result.fingerprints = planned.notes, planned.fingerprints
            ledger.enter(student, result)
            advance()
            graded += 1
    return graded
